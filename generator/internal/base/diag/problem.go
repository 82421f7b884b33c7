// Package diag holds the one problem type that the terminal, JSON and the browser all show.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Severity says whether a problem stops a build.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // stops a build
	Warning Severity = "warning" // stops a build under --strict
	Note    Severity = "note"    // stops nothing, so a release may add notes about input that an earlier one passed
)

// Severities lists them from the gravest.
var Severities = []Severity{Error, Warning, Note}

// Problem is something wrong at one place of a course.
type Problem struct {
	Severity Severity `json:"severity"`
	File     string   `json:"file"`             // from the course's folder, with forward slashes
	Cell     int      `json:"cell,omitempty"`   // of a notebook, from 1; the line is then the cell's
	Line     int      `json:"line,omitempty"`   // from 1; 0 when the whole file is meant
	Column   int      `json:"column,omitempty"` // from 1, in characters
	Message  string   `json:"message"`
	Excerpt  string   `json:"source,omitempty"` // the source line around the column
	Caret    int      `json:"-"`                // display columns of Excerpt before the place
	Fix      string   `json:"suggestion,omitempty"`
}

// FileError is an error about a file as a whole.
func FileError(file, format string, args ...any) Problem {
	return Problem{Severity: Error, File: file, Message: fmt.Sprintf(format, args...)}
}

// FileWarning is a warning about a file as a whole.
func FileWarning(file, format string, args ...any) Problem {
	return Problem{Severity: Warning, File: file, Message: fmt.Sprintf(format, args...)}
}

// FileNote is a note about a file as a whole.
func FileNote(file, format string, args ...any) Problem {
	return Problem{Severity: Note, File: file, Message: fmt.Sprintf(format, args...)}
}

// WithFix returns p with a suggestion.
func (p Problem) WithFix(fix string) Problem {
	p.Fix = fix
	return p
}

// Place is "file:line:column", "file:cell 3:line:column", or the file alone.
func (p Problem) Place() string {
	if p.Line == 0 {
		return p.File
	}
	if p.Cell > 0 {
		return fmt.Sprintf("%s:cell %d:%d:%d", p.File, p.Cell, p.Line, p.Column)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// String is the problem as a terminal shows it, without a final newline.
func (p Problem) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s: %s", Printable(p.Place()), p.Severity, Printable(p.Message))
	if p.Excerpt != "" {
		fmt.Fprintf(&b, "\n    %s\n    %s^", p.Excerpt, strings.Repeat(" ", p.Caret))
	}
	if p.Fix != "" {
		fmt.Fprintf(&b, "\n    fix: %s", Printable(p.Fix))
	}
	return b.String()
}

// Sorted returns the problems by place, each once.
func Sorted(problems []Problem) []Problem {
	sorted := slices.Clone(problems)
	slices.SortFunc(sorted, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Cell-b.Cell, a.Line-b.Line, a.Column-b.Column,
			cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(sorted)
}

// Strict returns the problems with every warning made an error.
func Strict(problems []Problem) []Problem {
	strict := slices.Clone(problems)
	for i := range strict {
		if strict[i].Severity == Warning {
			strict[i].Severity = Error
		}
	}
	return strict
}

// SplitNotes parts the errors and warnings from the notes. Neither list is nil.
func SplitNotes(problems []Problem) (others, notes []Problem) {
	others, notes = []Problem{}, []Problem{}
	for _, p := range problems {
		if p.Severity == Note {
			notes = append(notes, p)
		} else {
			others = append(others, p)
		}
	}
	return others, notes
}

// Count is the number of problems of one severity.
func Count(problems []Problem, severity Severity) int {
	n := 0
	for i := range problems {
		if problems[i].Severity == severity {
			n++
		}
	}
	return n
}
