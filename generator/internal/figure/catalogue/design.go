package catalogue

import (
	"slices"
	"sync"

	"urok/generator/estimator"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// MaxDegree is the highest power of x that a regression takes.
const MaxDegree = 20

// regression is the parameters that ridge, lasso and blr share.
type regression struct {
	design *design // nil after an error
	sigma  float64
}

// with puts the shared parameters first. If defaultSigma is "", sigma is required.
func (r *regression) with(defaultSigma string, others ...bind.Parameter) []bind.Parameter {
	sigma := bind.Required("sigma", "0.5", "the standard deviation of the noise", bind.Into(&r.sigma, bind.Positive))
	sigma.Default = defaultSigma
	return append([]bind.Parameter{
		bind.Optional("x", "[0,1,2]", "the inputs, or with data= their column", nil),
		bind.Optional("y", "[1.1,1.9,3.2]", "the targets, one for each x", nil),
		bind.Defaulted("degree", "1", "the features are 1, x, …, x^degree; up to 20", nil),
		bind.Optional("data", "FILE.csv", "a data file in place of x and y; without x=, its other columns are the features",
			nil),
		bind.Optional("target", "COLUMN", "the file's column of targets", nil),
		sigma,
	}, others...)
}

// Check reads the design, whose arguments are lists or columns according to which are given.
func (r *regression) Check(a *bind.Arguments) {
	r.design = bind.Shared(a, nil, []string{"x", "y", "target", "degree"}, func() *design { return readDesign(a) })
}

// design is the data of a regression: a polynomial in x, or a table of features.
type design struct {
	*estimator.Regression
	x, y           []float64 // x is nil for a table
	xLabel, yLabel string
	names          []string // of the weights

	// What costs much on a large file, and is the same in every frame of a sweep:
	leastSquares func() estimator.Maybe[estimator.Fit]
	scatter      func() scatter
	lassoPath    func() (estimator.Path, error)
	ridgePath    sync.Map // the weights at each λ
}

func readDesign(a *bind.Arguments) *design {
	if !slices.ContainsFunc([]string{"data", "x", "y", "target"}, a.Has) {
		a.Fail(0, "give x=[…] y=[…], or data=FILE.csv target=COLUMN", "%s needs data", a.Directive)
		return nil
	}
	if !a.Has("data") && !a.Has("target") {
		x, y := bind.Read(a, "x", bind.Numbers(bind.Number)), bind.Read(a, "y", bind.Numbers(bind.Number))
		if x != nil && y != nil && len(x) != len(y) {
			a.Fail(a.Node("y").Offset, "", "the lists are of unequal length: x has %d numbers and y has %d", len(x), len(y))
			y = nil
		}
		return polynomial(a, &design{x: x, y: y, xLabel: "x", yLabel: "y"})
	}
	a.Exclude("data= and target=", "y")
	target := bind.Read(a, "target", bind.NumberColumn)
	if a.Has("x") {
		x := bind.Read(a, "x", bind.NumberColumn)
		return polynomial(a, &design{x: x.Numbers, y: target.Numbers, xLabel: x.Name, yLabel: target.Name})
	}
	if a.Has("degree") {
		a.Fail(a.NameOffset("degree"), "add x=COLUMN, or remove degree to use all the other columns",
			"degree needs the column whose powers to take")
	}
	if target.Index < 0 {
		return nil
	}
	return features(a, target)
}

// polynomial reads the data only once for a sweep over the degree, at the highest degree.
func polynomial(a *bind.Arguments, d *design) *design {
	degree := bind.Read(a, "degree", bind.Int(0, MaxDegree))
	if d.x == nil || d.y == nil || degree < 0 {
		return nil
	}
	for i := range degree + 1 {
		d.names = append(d.names, "w"+chart.Subscript(i))
	}
	data, highest := []string{"x", "y", "target"}, max(degree, int(min(a.Frame.Greatest("degree"), MaxDegree)))
	d.scatter = bind.Shared(a, nil, data, func() func() scatter {
		return sync.OnceValue(func() scatter { return newScatter(d.x, d.y) })
	})
	d.Regression = bind.Shared(a, nil, data, func() *estimator.Regression {
		fullest, err := estimator.NewPolynomialRegression(d.x, d.y, highest)
		bind.Refuse(a, bind.Refusal{Argument: "x", Err: err})
		return fullest
	})
	if d.Regression == nil {
		return nil
	}
	if degree < highest {
		d.Regression, _ = d.LowerDegree(degree) // it is lower
	}
	d.leastSquares, d.lassoPath = sync.OnceValue(d.LeastSquares), sync.OnceValues(d.LassoPath)
	return d
}

func features(a *bind.Arguments, target bind.Column) *design {
	d, data, at := &design{y: target.Numbers, yLabel: target.Name}, a.Data(), a.Node("data").Offset
	var columns [][]float64
	for i, name := range data.Names {
		if i == target.Index {
			continue
		}
		if name == "" {
			a.Fail(at, "name it in the header, or delete it if it numbers the rows",
				"%s has a column with no name, which would become a feature", data.Name)
			return nil
		}
		d.names, columns = append(d.names, name), append(columns, bind.ColumnAt(a, i).Numbers)
	}
	if len(columns) == 0 {
		a.Fail(at, "", "%s has no column but the target %s", data.Name, syntax.Quote(d.yLabel))
		return nil
	}
	if d.y == nil || slices.ContainsFunc(columns, func(c []float64) bool { return c == nil }) {
		return nil
	}
	var err error
	if d.Regression, err = estimator.NewRegression(columns, d.y); err != nil {
		bind.Refuse(a, bind.Refusal{Argument: "data", Err: err})
		return nil
	}
	d.leastSquares, d.lassoPath = sync.OnceValue(d.LeastSquares), sync.OnceValues(d.LassoPath)
	return d
}

// weights is an index for lists of weights.
func (d *design) weights(loc *locale.Locale) *result.Index {
	if d.x == nil {
		return &result.Index{Title: loc.T("regression.feature"), Names: d.names}
	}
	return &result.Index{Title: loc.T("regression.weight"), Names: d.names}
}

func weightList(name string, weights *result.Index, fit estimator.Maybe[estimator.Fit]) result.Value {
	return result.ListUnless(name, weights, fit.Value.Weights(), fit.Reason)
}
