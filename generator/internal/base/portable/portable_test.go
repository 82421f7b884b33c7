package portable

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"testing"
	"time"
)

func TestPlaceholdersAreFiles(t *testing.T) {
	for mode, want := range map[fs.FileMode]bool{
		0o644: true, fs.ModeIrregular | 0o666: true,
		fs.ModeDir: false, fs.ModeDir | fs.ModeIrregular: false, fs.ModeSymlink: false, fs.ModeNamedPipe: false, fs.ModeDevice: false,
	} {
		if IsFile(mode) != want {
			t.Errorf("IsFile(%v) = %v", mode, !want)
		}
	}
}

// The names are those of Microsoft's "Naming Files, Paths, and Namespaces".
func TestReservedNames(t *testing.T) {
	for _, c := range []struct{ path, reserved, escaped string }{
		{"ru/a/aux.svg", "aux.svg", "ru/a/aux_.svg"},
		{"ru/CON/Nul.tar.gz", "CON", "ru/CON_/Nul_.tar.gz"},
		{"com1/lpt²", "com1", "com1_/lpt²_"},
		{"prn .csv", "prn .csv", "prn_ .csv"},
		{"aux_.svg", "", "aux__.svg"},
		{"auxiliary/com10/aux_1/a.con/null", "", "auxiliary/com10/aux_1/a.con/null"},
		{"ru/что?/a", "что?", "ru/что?/a"},
		{"ru/и т. д./a", "и т. д.", "ru/и т. д./a"},
	} {
		if reserved, escaped := Reserved(c.path), Escape(c.path); reserved != c.reserved || escaped != c.escaped {
			t.Errorf("%q: reserved %q and escaped %q, want %q and %q", c.path, reserved, escaped, c.reserved, c.escaped)
		}
	}
}

func TestRetryWaitsOnlyForALockOnWindows(t *testing.T) {
	sharing, missing := &os.LinkError{Err: syscall.Errno(32)}, &os.LinkError{Err: syscall.Errno(2)}
	for name, c := range map[string]struct {
		goos         string
		failure      error
		held, waited time.Duration
		want         error
	}{
		"released":      {"windows", sharing, time.Second, 1022 * time.Millisecond, nil},
		"stays locked":  {"windows", sharing, time.Hour, 4094 * time.Millisecond, ErrLocked},
		"another error": {"windows", missing, time.Hour, 0, missing},
		"another OS":    {"linux", sharing, time.Hour, 0, sharing},
	} {
		var waited time.Duration
		err := retry(c.goos, func() error {
			if waited < c.held {
				return c.failure
			}
			return nil
		}, func(pause time.Duration) { waited += pause })
		if !errors.Is(err, c.want) || waited != c.waited {
			t.Errorf("%s: %v after %v, want %v after %v", name, err, waited, c.want, c.waited)
		}
	}
}
