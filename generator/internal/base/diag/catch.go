package diag

import (
	"path"
	"runtime"
	"strings"
)

// Catch is deferred to turn a panic into a problem of the file being worked on, so that a fault in urok
// costs one lesson or page, and stops no preview.
func Catch(file string, report func(Problem)) {
	if cause := recover(); cause != nil {
		source, line := panicOrigin()
		report(FileError(file, "urok failed here: %v (%s:%d)", cause, source, line).
			WithFix("this is a fault in urok; please report it, with the text that causes it"))
	}
}

func panicOrigin() (file string, line int) {
	const ownFrames = 3 // Callers, panicOrigin and Catch
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	for {
		if frame, more := frames.Next(); !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return path.Base(frame.File), frame.Line
		}
	}
}
