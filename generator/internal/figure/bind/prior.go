package bind

import (
	"math"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/result"
)

// PriorFamily is a way to write a prior, such as beta(a,b).
type PriorFamily struct {
	name       string
	symbol     string // as a textbook writes it
	parameters []string
	readers    []Reader[float64]
}

// A shape counts pseudo-observations, and so has the limit of a count.
var shape = numberIn("greater than 0 and at most 1000000000", func(x float64) bool { return 0 < x && x <= maxCount })

// The families of priors.
var (
	Beta    = &PriorFamily{"beta", "Beta", []string{"a", "b"}, []Reader[float64]{shape, shape}}
	Uniform = &PriorFamily{"uniform", "U", []string{"low", "high"}, []Reader[float64]{Probability, Probability}}
	Point   = &PriorFamily{"point", "θ", []string{"theta"}, []Reader[float64]{Probability}}
	Normal  = &PriorFamily{"normal", "N", []string{"mean", "sd"}, []Reader[float64]{Number, Positive}}
	// NormalByVariance is the family of normal(0,var=4), which [Normal] also admits.
	NormalByVariance = &PriorFamily{"normal", "N", []string{"mean", "var"}, Normal.readers}

	namedBetas = map[string][]float64{"uniform": {1, 1}, "jeffreys": {0.5, 0.5}}
)

func (f *PriorFamily) form() string { return f.name + "(" + strings.Join(f.parameters, ",") + ")" }

// Prior is a family with numbers that suit it. It has no family after an error.
type Prior struct {
	Family  *PriorFamily
	Numbers []float64 // in the order of the family's parameters
}

// Beta is the distribution of a prior of the family Beta.
func (p Prior) Beta() estimator.Beta {
	d, _ := estimator.NewBeta(p.Numbers[0], p.Numbers[1]) // the reader has tried it
	return d
}

// Name writes the prior as a textbook does: Beta(2, 2), or N(0, 2²).
func (p Prior) Name(loc *locale.Locale) string {
	numbers := make([]string, len(p.Numbers))
	for i, x := range p.Numbers {
		numbers[i] = loc.Given(x)
	}
	if p.Family == Normal {
		if numbers[1] += "²"; strings.Contains(numbers[1], "×") {
			numbers[1] = "(" + loc.Given(p.Numbers[1]) + ")²"
		}
	}
	separator := ", "
	if strings.Contains(strings.Join(numbers, ""), ",") {
		separator = "; "
	}
	if p.Family == Point {
		return p.Family.symbol + " = " + numbers[0]
	}
	return p.Family.symbol + "(" + strings.Join(numbers, separator) + ")"
}

// PriorOf reads a prior of one of the families. With Beta come the words uniform and jeffreys.
func PriorOf(families ...*PriorFamily) Reader[Prior] {
	return func(a *Arguments, n syntax.Node, what string) Prior {
		name := typed.Keyword(n.Text)
		bare := n.Kind == syntax.Word || n.Kind == syntax.Call && len(n.Items) == 0
		if shapes := namedBetas[name]; bare && shapes != nil && slices.Contains(families, Beta) {
			return notePrior(a, what, n, Prior{Beta, shapes})
		}
		if i := slices.IndexFunc(families, func(f *PriorFamily) bool { return f.name == name }); i >= 0 &&
			n.Kind == syntax.Call {
			return notePrior(a, what, n, readPrior(a, families[i], n))
		}
		if n.Kind != syntax.Invalid {
			a.Add(unknownPrior(n, families))
		}
		return Prior{}
	}
}

// notePrior makes the numbers of a prior inputs, as in coin.prior.a.
func notePrior(a *Arguments, argument string, n syntax.Node, p Prior) Prior {
	if isEntire(a, argument, n) {
		for i, x := range p.Numbers {
			name := p.Family.parameters[i]
			a.Inputs = append(a.Inputs, result.Of(argument+"."+name, expression.Scalar(x)))
			if short := syntax.ShortName(name); short != "" {
				a.Inputs = append(a.Inputs, result.Of(argument+"."+short, expression.Scalar(x)))
			}
		}
	}
	return p
}

func unknownPrior(n syntax.Node, families []*PriorFamily) *diag.Fault {
	var names, forms []string
	for _, f := range families {
		names, forms = append(names, f.name), append(forms, f.form())
		if f == Beta {
			names, forms = append(names, "uniform", "jeffreys"), append(forms, "uniform", "jeffreys")
		}
	}
	fault := diag.Faultf(n.Offset, "the prior must be %s, not %s", Listed(forms, "or"), n.Brief())
	switch {
	case families[0] == Normal:
		fault.Fix = "write normal(0,2) for a standard deviation of 2, or normal(0,var=4)"
	case n.Kind == syntax.String:
		fault.Fix = "write it without quotes"
	case (n.Kind == syntax.Word || n.Kind == syntax.Call) && !slices.Contains(names, typed.Keyword(n.Text)):
		return unknownOr(n.Offset, "prior", n.Text, names, forms)
	}
	return fault
}

// readPrior reads the numbers of a call such as beta(2,2), given in order or by name.
func readPrior(a *Arguments, f *PriorFamily, call syntax.Node) Prior {
	if f == Normal && slices.ContainsFunc(call.Items, func(item syntax.Argument) bool { return item.Name == "var" }) {
		f = NormalByVariance
	}
	_, places, fault := syntax.Match(call, syntax.Signature{Name: f.name, Required: f.parameters})
	if fault != nil {
		a.Add(fault)
		return Prior{}
	}
	xs := make([]float64, len(places))
	for i, place := range places {
		xs[i] = f.readers[i](a, call.Items[place].Value, f.parameters[i]+" in "+f.form())
	}
	switch {
	case slices.ContainsFunc(xs, math.IsNaN):
		return Prior{}
	case f == Beta:
		if _, err := estimator.NewBeta(xs[0], xs[1]); refuseAt(a, call.Offset, err) {
			return Prior{}
		}
	case f == Uniform && xs[0] >= xs[1]:
		a.Fail(call.Offset, "", "low must be less than high in %s", call.Brief())
		return Prior{}
	}
	a.Frame.nameAfter(Prior{f, xs}, call)
	return Prior{f, xs}
}
