package expression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
)

// Empty is the reason for a summary of no elements, such as the mean of those that fail a condition.
const Empty estimator.Reason = "empty"

// summary is one number that stands for a list.
type summary struct {
	name, doc string
	// of takes a list that is not empty, and has no NaN.
	of func(x []float64) float64
	// slopes sets the derivatives of the summary y by each element. It is nil if the summary only steps.
	slopes func(d, x []float64, y float64)
	// fold computes it with the safeguards of a [number], if it has such a form.
	fold    func(length int, at func(int) number) number
	degrees []float64 // for one that has not
	ofNone  *float64  // nil if an empty list has none
	cost    int       // for each element
	meaning Meaning
}

var summaries = []summary{
	{name: "sum", doc: "sum of a list", of: floats.Sum, slopes: sumSlopes, fold: foldBy("+"), ofNone: new(0.0)},
	{name: "prod", doc: "its product", of: floats.Prod, slopes: productSlopes, fold: foldBy("*"), ofNone: new(1.0)},
	{name: "mean", doc: "its mean", of: mean, slopes: meanSlopes, fold: foldMean},
	{name: "var", doc: "its variance, with n-1", of: variance, slopes: varianceSlopes, degrees: []float64{2}},
	{name: "sd", doc: "its standard deviation, with n-1", of: deviation, slopes: deviationSlopes, degrees: linear},
	{name: "median", doc: "its median", of: median, slopes: medianSlopes, degrees: linear, cost: sortCost},
	{name: "min", doc: "its least element", of: slices.Min[[]float64], slopes: extremeSlopes, fold: foldBy("min")},
	{name: "max", doc: "its greatest element", of: slices.Max[[]float64], slopes: extremeSlopes, fold: foldBy("max")},
	position("min", "the first position of its least element", floats.Min),
	position("max", "the first position of its greatest element", floats.Max),
	{
		name: "logsumexp", doc: "log(sum(exp(list)))", of: floats.LogSumExp, slopes: softmax,
		ofNone: new(math.Inf(-1)), cost: 20,
	},
}

func summaryFunctions() (all []Function) {
	for _, s := range summaries {
		all = append(all, reduction(s.name+"(list, axis=…)", s.doc, s.plan))
	}
	return append(all,
		reduction("cov(x, y)", "covariance of two lists, with n-1", planCovariance),
		reduction("cor(x, y)", "their correlation", planCorrelation))
}

// summarised is the shape of the first argument, which must not be a single number.
func (p *Planner) summarised() Shape {
	if !p.Args[0].IsList() {
		p.fault = diag.Faultf(p.node.Offset, "%s takes a list, and this is a single number", p.node.Function.Name)
		return Shape{1}
	}
	return p.Args[0].Shape
}

// lanes are the runs of elements that a summary takes: each has length of them, stride apart.
type lanes struct{ length, stride int }

// lanesOf reads the optional axis=, which is the argument at. Without it one lane has all the elements.
func (p *Planner) lanesOf(at int) (l lanes, rest Shape) {
	shape := p.summarised()
	if len(p.Args) <= at {
		return lanes{shape.Len(), 1}, nil
	}
	x := p.Known(at)
	if x != math.Trunc(x) || x < 0 || x >= float64(len(shape)) {
		p.Fail(at, "axis=0 runs down each column, and axis=1 along each row", "%s has no axis %g", shape.Describe(), x)
		return lanes{1, 1}, nil
	}
	axis := int(x)
	return lanes{shape[axis], shape[axis+1:].Len()}, slices.Concat(shape[:axis], shape[axis+1:])
}

func (l lanes) place(lane, i int) int { return (lane/l.stride*l.length+i)*l.stride + lane%l.stride }

func (l lanes) read(all []float64, lane int) []float64 {
	if l.stride == 1 {
		return all[lane*l.length:][:l.length]
	}
	x := make([]float64, l.length)
	for i := range x {
		x[i] = all[l.place(lane, i)]
	}
	return x
}

func (s summary) apply(x []float64) (float64, estimator.Reason) {
	switch {
	case len(x) == 0 && s.ofNone != nil:
		return *s.ofNone, ""
	case len(x) == 0:
		return math.NaN(), Empty
	case floats.HasNaN(x):
		return math.NaN(), ""
	}
	return s.of(x), ""
}

func (s summary) plan(p *Planner) Plan {
	l, rest := p.lanesOf(1)
	plan := Plan{Layout: Layout{Shape: rest, Meaning: s.meaning}, Ignores: len(p.Args) - 1, Cost: s.cost * p.Args[0].Len()}
	plan.Forward = func(out []float64, args [][]float64) (why estimator.Reason) {
		for lane := range out {
			out[lane], why = s.apply(l.read(args[0], lane))
		}
		return why
	}
	if s.slopes != nil {
		plan.Backward = func(g Gradient) {
			d := make([]float64, l.length)
			for lane, adjoint := range g.Adjoint {
				if adjoint == 0 || math.IsNaN(g.Out[lane]) {
					continue
				}
				clear(d)
				s.slopes(d, l.read(g.Args[0], lane), g.Out[lane])
				for i, slope := range d {
					g.Add(0, l.place(lane, i), adjoint*slope)
				}
			}
		}
	}
	if s.name == "sum" || s.name == "mean" {
		plan.tidy = func(out []float64, args [][]float64) {
			for lane := range out {
				out[lane] = cancelled(out[lane], s.of(absolute(l.read(args[0], lane))))
			}
		}
	}
	// Folding is slow, so it is for numbers out of range, and for what may leave the range or cancel.
	mustFold := s.name == "prod" || plan.tidy != nil && !plan.IsList()
	plan.degrees, plan.fold = s.degrees, func(list *operand) (folded []number) {
		if s.fold == nil || l.length == 0 || !mustFold && !list.isWide() {
			return nil
		}
		for lane := range rest.Len() {
			folded = append(folded, s.fold(l.length, func(i int) number { return list.at(l.place(lane, i)) }))
		}
		return folded
	}
	return plan
}

// Where is a summary, or len, of the elements of a list for which a condition holds. It takes the two as its
// arguments, so the condition may be random. It is nil for any other function.
func Where(f *Function) *Function {
	s := summary{of: func(x []float64) float64 { return float64(len(x)) }, ofNone: new(0.0)}
	if at := slices.IndexFunc(summaries, func(s summary) bool { return s.name == f.Name }); at >= 0 {
		s = summaries[at]
	} else if f.Name != "len" {
		return nil
	}
	selected := func(args [][]float64) (x []float64, places []int) {
		for i, holds := range args[1] {
			if holds != 0 {
				x, places = append(x, args[0][i]*holds), append(places, i) // a condition that is NaN must not pass for true
			}
		}
		return x, places
	}
	return &Function{Name: f.Name, isSummary: true, Plan: func(p *Planner) Plan {
		if !slices.Equal(p.Args[1].Shape, p.summarised()) {
			p.Mismatch(0, 1, "a condition needs an element for each of the list's")
		}
		return Plan{
			Cost: (s.cost + moveCost) * p.Args[0].Len(), Jumps: p.Args[1].Numbers == nil,
			Forward: func(out []float64, args [][]float64) (why estimator.Reason) {
				x, _ := selected(args)
				out[0], why = s.apply(x)
				return why
			},
			Backward: func(g Gradient) {
				if x, places := selected(g.Args); s.slopes != nil && len(x) > 0 && !math.IsNaN(g.Out[0]) {
					d := make([]float64, len(x))
					s.slopes(d, x, g.Out[0])
					for i, place := range places {
						g.Add(0, place, g.Adjoint[0]*d[i])
					}
				}
			},
		}
	}}
}

func foldBy(name string) func(int, func(int) number) number {
	return func(length int, at func(int) number) number {
		f, pair := Lookup(name, 2), numbers{at(0)}
		for i := 1; i < length; i++ {
			pair[1] = at(i)
			pair[0] = f.applyTo(&pair)
		}
		return pair[0]
	}
}

func foldMean(length int, at func(int) number) number {
	return operators["/"].applyTo(&numbers{foldBy("+")(length, at), {value: float64(length)}})
}

func absolute(x []float64) []float64 {
	sizes := make([]float64, len(x))
	for i := range x {
		sizes[i] = math.Abs(x[i])
	}
	return sizes
}

func sumSlopes(d, _ []float64, _ float64) { floats.AddConst(1, d) }

// productSlopes divides by nothing, because an element may be 0.
func productSlopes(d, x []float64, _ float64) {
	before, after := 1.0, 1.0
	for i := range x {
		d[i], before = before, before*x[i]
	}
	for i := range slices.Backward(x) {
		d[i], after = d[i]*after, after*x[i]
	}
}

func mean(x []float64) float64 { return stat.Mean(x, nil) }

func meanSlopes(d, x []float64, _ float64) { floats.AddConst(1/float64(len(x)), d) }

// variance is 0 for numbers that differ only by rounding.
func variance(x []float64) float64 {
	y := stat.Variance(x, nil)
	if math.Sqrt(y) <= rounded(x[0], variableRoundings).noise {
		return 0
	}
	return y
}

func varianceSlopes(d, x []float64, _ float64) {
	centre := mean(x)
	for i := range x {
		d[i] = 2 * (x[i] - centre) / float64(len(x)-1)
	}
}

func deviation(x []float64) float64 { return math.Sqrt(variance(x)) }

func deviationSlopes(d, x []float64, y float64) {
	varianceSlopes(d, x, 0)
	floats.Scale(0.5/y, d)
}

func median(x []float64) float64 { return quantileOfSorted(slices.Sorted(slices.Values(x)), 0.5) }

func medianSlopes(d, x []float64, _ float64) {
	places := ranking(x)
	d[places[(len(x)-1)/2]] += 0.5
	d[places[len(x)/2]] += 0.5
}

func extremeSlopes(d, x []float64, y float64) { d[slices.Index(x, y)] = 1 }

// position is argmin or argmax. Elements that differ only by rounding are tied, as they are for ==.
func position(extreme, doc string, find func([]float64) float64) summary {
	s := summary{name: "arg" + extreme, doc: doc, meaning: Position}
	s.of = func(x []float64) float64 {
		best := find(x)
		return float64(slices.IndexFunc(x, func(y float64) bool { return areEqual(y, best) }))
	}
	s.fold = func(length int, at func(int) number) number {
		best := foldBy(extreme)(length, at)
		for i := range length {
			if operators["=="].applyTo(&numbers{at(i), best}).value == 1 {
				return number{value: float64(i)}
			}
		}
		return best // which is NaN
	}
	return s
}

func softmax(d, x []float64, y float64) {
	for i := range x {
		d[i] = math.Exp(x[i] - y)
	}
}
