package estimator

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Errors of the methods that take a [Target].
var (
	// ErrImpossible reports a density that is zero wherever it was tried.
	ErrImpossible = errors.New("the density is zero everywhere")
	// ErrImproper reports a density whose integral is infinite. The error is an [*ImproperError].
	ErrImproper = errors.New("the density has no finite integral")
	// ErrWork reports that [Target.MaxEvaluations] did not suffice.
	ErrWork = errors.New("too many evaluations of the density")
)

// ImproperError says along which coordinate a density fails to fall off.
type ImproperError struct {
	Coordinate int
	Towards    float64 // an end of its domain
}

func (e *ImproperError) Error() string {
	return fmt.Sprintf("%v: it does not fall off as coordinate %d goes to %g", ErrImproper, e.Coordinate, e.Towards)
}

// Unwrap gives [ErrImproper].
func (*ImproperError) Unwrap() error { return ErrImproper }

// Target is a density of one or more numbers, known up to a constant factor: typically prior times likelihood.
type Target struct {
	// Domains has the interval of each coordinate.
	Domains []Domain
	// LogDensity is the log of the density at x. NaN counts as −∞. If gradient is not nil, LogDensity also writes the
	// derivatives there; [Quadrature] never asks for them. It is called from several goroutines at once, and must keep neither slice.
	LogDensity func(x, gradient []float64) float64
	// Guesses are points at which to start looking for the mass, such as draws from the prior. They are optional,
	// but a second mode or a narrow support may be missed without them.
	Guesses [][]float64
	// Turns, if not nil, gives numbers at whose zeros the density may change abruptly, such as x − 3 for a narrow peak
	// at 3. It gives equally many each time, in a new slice. [Explore] and [Normalise] look at those places.
	Turns func(x []float64) []float64
	// ManyTurns, if not nil, gives further turns, too many to visit as a rule. [Explore] tries a few, and visits the rest
	// if one of those has a peak to which no slope leads.
	ManyTurns func(x []float64) []float64
	// Breaks, if not nil, lists for each coordinate the rising values at which the density is known to have a jump or
	// a kink, as that of a change point has at each datum. [Quadrature] then need not search for them.
	Breaks [][]float64
	// HasJumps says that the density is not continuous, as that of a change point is not. Shorter steps do not make
	// a jump smaller, and unless it is told so, [Sample] shortens them without end.
	HasJumps bool
	// MaxEvaluations bounds the calls of LogDensity, roughly. 0 means 20 million.
	MaxEvaluations int
}

func (t Target) check() error {
	if t.LogDensity == nil || len(t.Domains) == 0 {
		return errorf(ErrSize, "a target needs a log density and at least one domain")
	}
	for i, d := range t.Domains {
		if !(d.Low < d.High) || d.Whole {
			return errorf(ErrDomain, "domain %d is not an interval", i)
		}
	}
	if slices.ContainsFunc(t.Guesses, func(x []float64) bool { return len(x) != len(t.Domains) }) {
		return errorf(ErrSize, "each guess needs %d coordinates", len(t.Domains))
	}
	if t.Breaks != nil && len(t.Breaks) != len(t.Domains) {
		return errorf(ErrSize, "the breaks need a list for each of %d coordinates", len(t.Domains))
	}
	return nil
}

func (t Target) breaksAlong(coordinate int) []float64 {
	if t.Breaks == nil {
		return nil
	}
	return t.Breaks[coordinate]
}

// IsCostly reports whether the target allows so few evaluations that a digit of precision is not worth their time.
func (t Target) IsCostly() bool { return t.maxEvaluations() < 400_000 }

func (t Target) maxEvaluations() int {
	if t.MaxEvaluations > 0 {
		return t.MaxEvaluations
	}
	return 20_000_000
}

// Constrain maps the whole line onto the domain: by the logistic function between two ends, and by exp beside one.
// The methods work on that line, where no step can leave the domain.
func (d Domain) Constrain(u float64) float64 {
	switch hasLow, hasHigh := isFinite(d.Low), isFinite(d.High); {
	case hasLow && hasHigh && u > 0:
		return d.High - (d.High-d.Low)/(1+math.Exp(u))
	case hasLow && hasHigh:
		return d.Low + (d.High-d.Low)/(1+math.Exp(-u))
	case hasLow:
		return d.Low + math.Exp(u)
	case hasHigh:
		return d.High - math.Exp(-u)
	}
	return u
}

// Unconstrain is the inverse of [Domain.Constrain].
func (d Domain) Unconstrain(x float64) float64 {
	switch hasLow, hasHigh := isFinite(d.Low), isFinite(d.High); {
	case hasLow && hasHigh:
		return math.Log((x - d.Low) / (d.High - x))
	case hasLow:
		return math.Log(x - d.Low)
	case hasHigh:
		return -math.Log(d.High - x)
	}
	return x
}

// derivatives are that of Constrain where it gives x, and that of the logarithm of this slope.
func (d Domain) derivatives(x float64) (slope, growth float64) {
	switch hasLow, hasHigh := isFinite(d.Low), isFinite(d.High); {
	case hasLow && hasHigh:
		p, q := (x-d.Low)/(d.High-d.Low), (d.High-x)/(d.High-d.Low)
		return (x - d.Low) * q, q - p
	case hasLow:
		return x - d.Low, 1
	case hasHigh:
		return d.High - x, -1
	}
	return 1, 0
}

// unconstrained is a target as a function on the whole space. It is not safe for concurrent use.
type unconstrained struct {
	Target
	// asDensity includes the Jacobian, so that the mass is kept. Without it the place of the maximum is kept.
	asDensity   bool
	x           []float64
	bounded     []int // the coordinates whose domain has an end
	evaluations int
}

func (t Target) unconstrained(asDensity bool) *unconstrained {
	isFree := func(i int) bool { return t.Domains[i] == Reals() }
	bounded := slices.DeleteFunc(allCoordinates(len(t.Domains)), isFree)
	return &unconstrained{Target: t, asDensity: asDensity, x: make([]float64, len(t.Domains)), bounded: bounded}
}

// at is the log density at u, or −∞ if it or its gradient is not finite. gradient may be nil.
func (f *unconstrained) at(u, gradient []float64) float64 {
	f.evaluations++
	copy(f.x, u)
	for _, i := range f.bounded {
		f.x[i] = f.Domains[i].Constrain(u[i])
	}
	value := f.LogDensity(f.x, gradient)
	for _, i := range f.bounded {
		slope, growth := f.Domains[i].derivatives(f.x[i])
		if !f.asDensity {
			growth = 0
		} else if slope != 1 {
			value += math.Log(slope)
		}
		if gradient != nil {
			gradient[i] = gradient[i]*slope + growth
		}
	}
	if !isFinite(value) || !isFinite(floats.Sum(gradient)) {
		return math.Inf(-1)
	}
	return value
}

func (t Target) constrain(u []float64) []float64 {
	x := make([]float64, len(u))
	for i, d := range t.Domains {
		x[i] = d.Constrain(u[i])
	}
	return x
}

func (t Target) unconstrain(x []float64) []float64 {
	u := make([]float64, len(x))
	for i, d := range t.Domains {
		u[i] = d.Unconstrain(x[i])
	}
	return u
}
