package diag

import "fmt"

// Fault is what is wrong at one place of a piece of text, such as a formula, a directive or an expression,
// whose reader does not know which file holds it. [Source.Locate] makes it a [Problem].
type Fault struct {
	Severity Severity
	Offset   int // in bytes, from the start of the piece
	Message  string
	Fix      string // may be empty

	// Elsewhere is the problem, if it lies in another file that the piece names at Offset.
	Elsewhere *Problem
}

// Faultf is an error at a byte offset.
func Faultf(offset int, format string, args ...any) *Fault {
	return &Fault{Severity: Error, Offset: offset, Message: fmt.Sprintf(format, args...)}
}

func (f *Fault) Error() string { return f.Message }

// WithFix returns a copy with a suggestion.
func (f Fault) WithFix(fix string) *Fault {
	f.Fix = fix
	return &f
}

// As returns a copy of another severity.
func (f Fault) As(severity Severity) *Fault {
	f.Severity = severity
	return &f
}

// Shifted returns a copy whose offset counts from the start of an outer text, in which the piece begins at start.
func (f Fault) Shifted(start int) *Fault {
	f.Offset += start
	return &f
}

// Locate places the fault of a piece that begins at the byte offset start of the file.
func (s *Source) Locate(start int, f *Fault) Problem {
	if f.Elsewhere != nil {
		return *f.Elsewhere
	}
	return s.problem(f.Severity, start+f.Offset, f.Message).WithFix(f.Fix)
}
