package bind

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/syntax"
)

// Findings gathers what is wrong with a directive.
type Findings struct {
	faults []*diag.Fault
	failed bool
}

// Add keeps one error for each place. The directive as a whole and its data file may have several, as may notes.
func (r *Findings) Add(fault *diag.Fault) {
	r.failed = r.failed || fault.Severity == diag.Error
	several := fault.Offset == 0 || fault.Elsewhere != nil || fault.Severity != diag.Error
	if !slices.ContainsFunc(r.faults, func(f *diag.Fault) bool {
		return f.Offset == fault.Offset && f.Severity == fault.Severity && (!several || f.Message == fault.Message)
	}) {
		r.faults = append(r.faults, fault)
	}
}

// Note adds a note, which fails nothing.
func (r *Findings) Note(offset int, fix, format string, args ...any) {
	r.Add(diag.Faultf(offset, format, args...).WithFix(fix).As(diag.Note))
}

// Warn adds a warning: something is left out of the figure, or shown wrongly.
func (r *Findings) Warn(offset int, fix, format string, args ...any) {
	r.Add(diag.Faultf(offset, format, args...).WithFix(fix).As(diag.Warning))
}

// Fail adds an error. The fix may be empty.
func (r *Findings) Fail(offset int, fix, format string, args ...any) {
	r.Add(diag.Faultf(offset, format, args...).WithFix(fix))
}

// Failed reports whether there is an error, here or in a figure that the directive reads.
func (r *Findings) Failed() bool { return r.failed }

// Errors counts the directive's own errors.
func (r *Findings) Errors() (n int) {
	for _, fault := range r.faults {
		if fault.Severity == diag.Error {
			n++
		}
	}
	return n
}

// Faults lists the faults by place.
func (r *Findings) Faults() []*diag.Fault {
	return slices.SortedStableFunc(slices.Values(r.faults), func(x, y *diag.Fault) int { return x.Offset - y.Offset })
}

// Refusal is an error of the estimator, and the argument to blame for it.
type Refusal struct {
	Argument string
	Err      error
}

func (r Refusal) Error() string { return r.Err.Error() }

// Refuse reports err, unless it is nil, and says whether it did. A [Refusal] stands at its argument, and a
// [diag.Fault] at its offset of the directive. Several may be joined by [errors.Join].
func Refuse(a *Arguments, err error) bool {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			Refuse(a, each)
		}
		return true
	}
	if fault, ok := errors.AsType[*diag.Fault](err); ok {
		a.Add(fault)
		return true
	}
	offset := 0
	if refusal, ok := errors.AsType[Refusal](err); ok {
		offset, err = a.given[refusal.Argument].Value.Offset, refusal.Err
	}
	return refuseAt(a, offset, err)
}

func refuseAt(a *Arguments, offset int, err error) bool {
	if err == nil {
		return false
	}
	cause := err.Error()
	if refused, ok := errors.AsType[*estimator.Error](err); ok {
		cause = refused.Detail
	}
	a.Fail(offset, "", "%s cannot be computed: %s", a.Directive, cause)
	return true
}

// Unknown is the error for a word that is none of the known ones.
func Unknown(offset int, what, word string, known []string) *diag.Fault {
	return unknownOr(offset, what, word, known, known)
}

// unknownOr is [Unknown], which offers the forms if no known word is close.
func unknownOr(offset int, what, word string, known, forms []string) *diag.Fault {
	latin, cause := syntax.Cyrillic(word)
	if latin != "" && slices.Contains(known, latin) {
		return diag.Faultf(offset, "%s %s", syntax.Quote(word), cause).WithFix(fmt.Sprintf("type %q in Latin letters", latin))
	}
	fault := diag.Faultf(offset, "unknown %s %s", what, syntax.Quote(word))
	if latin != "" && (strings.ContainsFunc(word, syntax.IsLatin) || len(latin) == 1) {
		fault.Message += ": it " + cause
	}
	if fault.Fix = diag.DidYouMean(word, known); fault.Fix == "" && len(known) > 0 {
		fault.Fix = "use " + Listed(forms, "or")
	}
	return fault
}

// Listed joins words as English does: "a, b or c".
func Listed(words []string, conjunction string) string {
	const most = 20
	switch n := len(words); {
	case n < 2:
		return strings.Join(words, "")
	case n > most:
		return strings.Join(words[:most], ", ") + "…"
	default:
		return strings.Join(words[:n-1], ", ") + " " + conjunction + " " + words[n-1]
	}
}
