package estimator

import (
	"errors"
	"fmt"
	"math"
)

// Every error of this package wraps one of these.
var (
	// ErrDomain reports a number outside its range. NaN and infinity are outside every range.
	ErrDomain = errors.New("out of range")
	// ErrSize reports an empty list, or lists whose lengths do not agree.
	ErrSize = errors.New("wrong size")
	// ErrPrecision reports valid input whose result overflows or would be lost to rounding.
	ErrPrecision = errors.New("beyond floating-point precision")
)

// Error is an error of a known kind, with its particulars.
type Error struct {
	Kind   error // such as [ErrDomain]
	Detail string
}

func (e *Error) Error() string { return e.Kind.Error() + ": " + e.Detail }

// Unwrap gives the kind.
func (e *Error) Unwrap() error { return e.Kind }

func errorf(kind error, format string, args ...any) error {
	return &Error{kind, fmt.Sprintf(format, args...)}
}

// Reason says why a result does not exist. The strings are stable, so they can serve as keys.
type Reason string

// The reasons.
const (
	NoData         Reason = "no_data"         // there are no trials
	Flat           Reason = "flat"            // the density is constant, so every point is a mode
	UShaped        Reason = "u_shaped"        // the density grows without bound at both ends
	Unbounded      Reason = "unbounded"       // the value is infinite
	Impossible     Reason = "impossible"      // the data have probability zero
	RankDeficient  Reason = "rank_deficient"  // the features are linearly dependent
	IllConditioned Reason = "ill_conditioned" // the result exists, but rounding would swamp it
	NotUnique      Reason = "not_unique"      // many weight vectors are equally good
)

// Maybe is a result, or the reason why there is none.
type Maybe[T any] struct {
	Value  T      // the zero value when there is no result
	Reason Reason // empty when there is a result
}

// Get returns the result and whether it exists.
func (m Maybe[T]) Get() (T, bool) {
	return m.Value, m.Reason == ""
}

func defined[T any](value T) Maybe[T] {
	return Maybe[T]{Value: value}
}

func undefined[T any](reason Reason) Maybe[T] {
	return Maybe[T]{Reason: reason}
}

func checkRange(name string, value, low, high float64) error {
	if value >= low && value <= high {
		return nil
	}
	return errorf(ErrDomain, "%s is %g, but must be from %g to %g", name, value, low, high)
}

func checkPositive(name string, value float64) error {
	if value > 0 && isFinite(value) {
		return nil
	}
	return errorf(ErrDomain, "%s is %g, but must be positive and finite", name, value)
}

func checkNumber(name string, value float64) error {
	if isFinite(value) {
		return nil
	}
	return errorf(ErrDomain, "%s is %g, but must be finite", name, value)
}

func isFinite(x float64) bool {
	return math.Abs(x) <= math.MaxFloat64
}

func checkLevel(level float64) error {
	if level > 0 && level < 1 {
		return nil
	}
	return errorf(ErrDomain, "level is %g, but must be between 0 and 1", level)
}

func checkWhole(name string, value, most float64) error {
	if value != math.Trunc(value) {
		return errorf(ErrDomain, "%s is %g, but must be whole", name, value)
	}
	return checkRange(name, value, 0, most)
}
