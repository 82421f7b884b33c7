package directive

import (
	"slices"
	"sync"

	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/directive/syntax"
)

// designParameters are the data of ridge, lasso and blr.
var designParameters = []parameter{
	{name: "x", example: "[0,1,2]", optional: true, doc: "the inputs, or with data= their column"},
	{name: "y", example: "[1.1,1.9,3.2]", optional: true, doc: "the targets, one for each x"},
	{name: "degree", fallback: "1", doc: "the features are 1, x, …, x^degree; up to 20"},
	{name: "data", example: "FILE.csv", optional: true, doc: "a CSV file in place of x and y; without x=, its other columns are the features"},
	{name: "target", example: "COLUMN", optional: true, doc: "the file's column of targets"},
	encodingParameter,
}

var sigmaParameter = parameter{name: "sigma", example: "0.5", doc: "the standard deviation of the noise"}

func withDesign(parameters ...parameter) []parameter {
	return slices.Concat(designParameters, parameters)
}

// design is the data of a regression: a polynomial in x, or a table of features.
type design struct {
	*estimator.Regression
	x, y           []float64 // x is nil for a table
	xLabel, yLabel string
	weights        *index
	paths          lassoPaths

	// What costs much on a large file, and is the same in every frame of a sweep:
	leastSquares func() estimator.Maybe[estimator.Fit]
	scatter      func() scatter
	fullest      *estimator.Regression // at the highest degree of the sweep
}

// design returns nil after an error. The frames of a sweep share it, unless the sweep is in the data.
func (a *arguments) design() *design {
	inData := slices.ContainsFunc(designParameters, func(p parameter) bool { return p.name == a.swept })
	if a.sharedDesign == nil || inData {
		if a.sharedDesign = a.readDesign(); a.sharedDesign != nil {
			a.sharedDesign.leastSquares = sync.OnceValue(a.sharedDesign.LeastSquares)
		}
	}
	return a.sharedDesign
}

func (a *arguments) readDesign() *design {
	if !a.has("data") && !a.has("x") && !a.has("y") && !a.has("target") {
		a.fail(0, "give x=[…] y=[…], or data=FILE.csv target=COLUMN", "%s needs data", a.spec.name)
		return nil
	}
	if !a.has("data") && !a.has("target") {
		a.exclude("x=[…] y=[…]", "encoding")
		x, y := a.numbers("x", anyNumber), a.numbers("y", anyNumber)
		if x != nil && y != nil && len(x) != len(y) {
			a.fail(a.get("y").Offset, "", "the lists are of unequal length: x has %d numbers and y has %d", len(x), len(y))
			y = nil
		}
		return a.polynomial(&design{x: x, y: y, xLabel: "x", yLabel: "y"})
	}
	a.exclude("data= and target=", "y")
	d := &design{}
	target := a.findColumn(a.get("target"), "target")
	d.yLabel, d.y = a.column(target)
	if a.has("x") {
		d.xLabel, d.x = a.column(a.findColumn(a.get("x"), "x"))
		return a.polynomial(d)
	}
	if a.has("degree") {
		a.fail(a.given["degree"].Offset, "add x=COLUMN, or remove degree to use all the other columns", "degree needs the column whose powers to take")
	}
	if target < 0 {
		return nil
	}
	return a.features(d, target)
}

func (a *arguments) polynomial(d *design) *design {
	degree := int(a.number("degree", whole(0, maxDegree)))
	if d.x == nil || d.y == nil || a.blamed[a.get("degree").Offset] && a.has("degree") {
		return nil
	}
	d.weights = &index{title: a.loc.T("regression.weight")}
	for i := range degree + 1 {
		d.weights.names = append(d.weights.names, "w"+chart.Subscript(i))
	}
	if a.refuse("x", d.fitPowers(a, degree)) {
		return nil
	}
	return d
}

// fitPowers reads the data only once for a sweep over the degree.
func (d *design) fitPowers(a *arguments, degree int) (err error) {
	d.scatter = sync.OnceValue(func() scatter { return newScatter(d.x, d.y) })
	if a.swept != "degree" {
		d.Regression, err = estimator.NewPolynomialRegression(d.x, d.y, degree)
		return err
	}
	if earlier := a.sharedDesign; earlier != nil {
		d.fullest, d.scatter = earlier.fullest, earlier.scatter
	} else if d.fullest, err = estimator.NewPolynomialRegression(d.x, d.y, int(min(a.sweptMax, maxDegree))); err != nil {
		return err
	}
	d.Regression, err = d.fullest.LowerDegree(degree)
	return err
}

func (a *arguments) features(d *design, target int) *design {
	file, at := a.dataFile(), a.get("data").Offset
	d.weights = &index{title: a.loc.T("regression.feature")}
	var columns [][]float64
	for i, name := range file.Names {
		if i == target {
			continue
		}
		if name == "" {
			a.fail(at, "name it in the header, or delete it if it numbers the rows", "%s has a column with no name, which would become a feature", file.name)
			return nil
		}
		_, numbers := a.column(i)
		d.weights.names, columns = append(d.weights.names, name), append(columns, numbers)
	}
	if len(columns) == 0 {
		a.fail(at, "", "%s has no column but the target %s", file.name, syntax.Quote(d.yLabel))
		return nil
	}
	if d.y == nil || slices.ContainsFunc(columns, func(c []float64) bool { return c == nil }) {
		return nil
	}
	var err error
	if d.Regression, err = estimator.NewRegression(columns, d.y); a.refuse("data", err) {
		return nil
	}
	return d
}

func (d *design) weightList(name string, fit estimator.Maybe[estimator.Fit]) value {
	if fit.Reason != "" {
		return absentList(name, d.weights, fit.Reason)
	}
	return list(name, d.weights, fit.Value.Weights())
}
