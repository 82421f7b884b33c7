package portable

import (
	"errors"
	"runtime"
	"syscall"
	"time"
)

// ErrLocked means that another program kept a file open for as long as [Retry] waited.
var ErrLocked = errors.New("another program has it open, or it is read-only; close it there, and try again")

// Retry repeats a rename or a removal for a few seconds while Windows refuses it because the file is open,
// as it is in a PDF viewer, or for a moment in a virus scanner.
func Retry(change func() error) error {
	return retry(runtime.GOOS, change, time.Sleep)
}

func retry(goos string, change func() error, sleep func(time.Duration)) error {
	// The pauses double, and add up to four seconds.
	for pause := 2 * time.Millisecond; ; pause *= 2 {
		err := change()
		if goos != "windows" || !isLock(err) {
			return err
		}
		if pause > 3*time.Second {
			return ErrLocked
		}
		sleep(pause)
	}
}

func isLock(err error) bool {
	const accessDenied, sharingViolation, lockViolation = 5, 32, 33
	code, _ := errors.AsType[syscall.Errno](err)
	return code == accessDenied || code == sharingViolation || code == lockViolation
}
