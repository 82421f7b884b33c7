// Package family is the one table of the distributions that authors can name: in a prior, an expression or a model.
// It adds names and derivatives to the distributions of package estimator.
//
// A new distribution is a file such as poisson.go, and a line in table.go.
package family

import (
	"math"
	"slices"
	"strings"

	"urok/generator/estimator"
)

// Parameters are the values of a family's parameters, in order. An array passes through hot loops without allocation.
type Parameters [3]float64

// Family is a distribution whose parameters are not yet given.
type Family struct {
	Name       string
	Parameters []Parameter
	Summary    string
	// OtherNames, in lower case, are those of textbooks and other programs. An error answers them with Name.
	OtherNames []string
	// NeedsNames says that the parameters must be given by name, because books order or define them differently.
	NeedsNames bool
	// Support holds the values of every member of the family.
	Support estimator.Domain
	// LowBound and HighBound name the parameters, if any, that narrow the support of a member.
	LowBound, HighBound string
	// New makes a member.
	New func(Parameters) (estimator.Distribution, error)
	// LogDensity is NaN where New fails.
	LogDensity func(x float64, p Parameters) float64
	// Score holds the derivatives of LogDensity. Those by whole numbers are 0.
	Score func(x float64, p Parameters) (byX float64, byParameters Parameters)
}

// Parameter is one parameter of a family.
type Parameter struct {
	Name  string
	Range Range
}

// Range is the values that a parameter may take, in words that follow "must be".
type Range string

// The ranges.
const (
	Real        Range = "a finite number"
	Positive    Range = "positive"
	NonNegative Range = "0 or more"
	Chance      Range = "from 0 to 1"
	Count       Range = "a whole number, 0 or more"
	Whole       Range = "a whole number"
)

// Excludes reports whether x lies beyond the range. Its limits, such as 0 for [Positive], are not beyond it.
func (r Range) Excludes(x float64) bool {
	switch r {
	case Real:
		return false
	case Chance:
		return x < 0 || x > 1
	case Whole:
		return x != math.Trunc(x)
	case Count:
		return x < 0 || x != math.Trunc(x)
	default:
		return x < 0
	}
}

// IsWhole reports whether the range has only whole numbers, by which nothing has a derivative.
func (r Range) IsWhole() bool { return r == Count || r == Whole }

// ParameterNames lists the parameters in order.
func (f *Family) ParameterNames() []string {
	names := make([]string, len(f.Parameters))
	for i, parameter := range f.Parameters {
		names[i] = parameter.Name
	}
	return names
}

// Signature is the family as an author writes it: "normal(mean, sd)".
func (f *Family) Signature() string {
	if f.NeedsNames {
		return f.Name + "(" + strings.Join(f.ParameterNames(), "=…, ") + "=…)"
	}
	return f.Name + "(" + strings.Join(f.ParameterNames(), ", ") + ")"
}

// All lists the families. A name appears once for each number of parameters.
func All() []*Family { return slices.Clone(families) }

// Named lists the families of a name, in lower case.
func Named(name string) []*Family {
	return slices.DeleteFunc(All(), func(f *Family) bool { return f.Name != name })
}

// Find is the family of a name that takes so many parameters, or nil.
func Find(name string, parameters int) *Family {
	for _, f := range Named(name) {
		if len(f.Parameters) == parameters {
			return f
		}
	}
	return nil
}

// ByOtherName is the family that others call by a name, in lower case, or nil.
func ByOtherName(name string) *Family {
	if at := slices.IndexFunc(families, func(f *Family) bool { return slices.Contains(f.OtherNames, name) }); at >= 0 {
		return families[at]
	}
	return nil
}

// define fills in New and LogDensity. Being generic, LogDensity makes its distribution on the stack.
func define[D estimator.Distribution](f Family, member func(Parameters) (D, error)) *Family {
	f.New = func(p Parameters) (estimator.Distribution, error) { return member(p) }
	f.LogDensity = func(x float64, p Parameters) float64 {
		d, err := member(p)
		if err != nil {
			return math.NaN()
		}
		return d.LogDensity(x)
	}
	return &f
}

var (
	unitInterval = estimator.Domain{High: 1}
	counts       = estimator.Domain{High: math.Inf(1), Whole: true}
)

// over is a/b, with 0/0 = 0: a term whose exponent is 0 is absent.
func over(a, b float64) float64 {
	if a == 0 {
		return 0
	}
	return a / b
}
