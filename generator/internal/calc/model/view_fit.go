package model

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// fit builds a quantity anew, with a grid in place of a column. Whatever does not depend on the column keeps its value,
// as the mean in x - mean(x) must. If it has one for each row, as another column does, it is held at its mean.
type fit struct {
	*graph
	column    string
	grid      value
	dependent map[*statement]bool
	rebuilt   map[*statement]value
	// uniforms counts the numbers that its draws take, after the graph's own inputs.
	uniforms int
	// law is that of the quantity, if it is random.
	law *law
}

// fitted returns the quantity of a view on a grid.
func (g *graph) fitted(view View, grid []float64) (*fit, value) {
	pick, column := view.Picks[0], g.data[view.Column]
	if !column.IsList || column.Numbers == nil {
		fail(diag.Faultf(0, "%s is no column or list of numbers that the model uses", view.Column).WithFix("write fit(COLUMN, QUANTITY), as in fit(x, mu)"))
	}
	f := &fit{
		graph: g, column: view.Column, grid: value{Node: autodiff.Constant(grid...), isList: true},
		dependent: map[*statement]bool{}, rebuilt: map[*statement]value{},
	}
	s := g.observation(pick.Name)
	if s == nil || g.named[pick.Name] != nil {
		s = g.picked(pick)
	}
	if pick.Element != "" || !slices.ContainsFunc(s.expressions(), f.depends) {
		fail(diag.Faultf(0, "%s does not depend on %s", pick.Name, view.Column).WithFix("define the curve in the model, as in mu = a + b*" + view.Column))
	}
	return f, f.rebuild(s)
}

// observation is the likelihood whose left side is a name, or a formula of it alone, such as log(y).
func (m *Model) observation(name string) *statement {
	for _, s := range m.statements {
		if s.role == Observed && s.formula.Any(func(n *expression.Node) bool { return n.Kind == expression.Name && n.Name == name }) {
			return s
		}
	}
	return nil
}

func (f *fit) depends(node *expression.Node) bool { return f.dependsOn(node, f.column, f.dependent) }

func (f *fit) rebuild(s *statement) value {
	if v, ok := f.rebuilt[s]; ok {
		return v
	}
	if s.index != nil || slices.Contains(f.unknowns, s) {
		fail(diag.Faultf(0, "%s has its own value for each row or group, so it is no curve in %s", s.name, f.column).WithFix("define the curve by a formula, or use intervals(…)"))
	}
	var v value
	if s.role == Derived {
		v, f.law = f.along(s.formula), nil
	} else {
		l := f.buildLaw(s, f.along)
		if l.size != f.grid.Size || l.family == nil {
			fail(diag.Faultf(0, "fit cannot draw from %s", s.law.Name).WithFix("define the curve by a formula, as in mu = a + b*" + f.column))
		}
		// One uniform number serves the whole grid, which makes the band smooth.
		v, f.law = value{Node: l.draw(autodiff.Input(f.inputs+f.uniforms, 1)), isList: true}, l
		f.uniforms++
	}
	f.rebuilt[s] = v
	return v
}

func (f *fit) along(node *expression.Node) value {
	switch {
	case !f.depends(node):
		v := f.evaluate(node)
		if v.isList {
			return value{Node: autodiff.Mean(v.Node)}
		}
		return v
	case node.Kind == expression.Name && node.Name == f.column:
		return f.grid
	case node.Kind == expression.Name:
		return f.rebuild(f.named[node.Name])
	case node.Kind != expression.Call:
		fail(diag.Faultf(0, "%s names groups or positions here, so it has no values in between", f.column).WithFix("use intervals(…)"))
	}
	arguments := make([]value, len(node.Args))
	for i, argument := range node.Args {
		arguments[i] = f.along(argument)
	}
	return f.combine(node, arguments)
}

func (s *solution) drawFit(ctx context.Context, p *Picture, level float64) error {
	column := s.data[p.Column].Numbers
	p.Curve.X = floats.Span(make([]float64, 61), slices.Min(column), slices.Max(column))
	var f *fit
	var curve value
	if fault := guarded(func() { f, curve = s.fitted(p.View, p.Curve.X) }); fault != nil {
		return fault
	}
	cloud, err := s.cloud(ctx)
	if err != nil {
		return err
	}
	all := slices.Concat(cloud...)
	var points [][]float64
	for i := 0; i < len(all); i += 1 + len(all)/cloudSize/2 {
		point := slices.Clone(all[i])
		for j := range f.uniforms {
			_, uniform := math.Modf(float64(len(points)+1) * math.Sqrt(float64(4*j+2)))
			point = append(point, uniform)
		}
		points = append(points, point)
	}
	draws, err := evaluateAll(ctx, points, curve.Node)
	if err != nil {
		return err
	}
	centres := draws
	if f.law != nil {
		if centres, err = evaluateAll(ctx, points, centreOf(f.law)); err != nil {
			return err
		}
	}
	for i := range draws {
		p.Curve.Y = append(p.Curve.Y, stat.Mean(centres[i], nil))
		slices.Sort(draws[i])
		p.Low = append(p.Low, stat.Quantile((1-level)/2, stat.Empirical, draws[i], nil))
		p.High = append(p.High, stat.Quantile((1+level)/2, stat.Empirical, draws[i], nil))
	}
	p.IsRandom = f.uniforms > 0
	s.addData(p, f.law == nil)
	return nil
}

// centreOf is the mean of a law given its parameters, or its median if it has no mean.
func centreOf(l *law) *autodiff.Node {
	var parameters []*autodiff.Node
	for _, p := range l.parameters[:len(l.family.Parameters)] {
		parameters = append(parameters, p.Node)
	}
	return autodiff.Apply(&expression.Function{Name: "centre", Apply: func(a expression.Args) float64 {
		d, err := l.family.New(family.Parameters(a[:3]))
		if err != nil {
			return math.NaN()
		}
		centre, _ := d.Moments()
		if !estimator.Reals().Contains(centre) {
			centre, _ = d.Quantile(0.5)
		}
		return centre
	}}, parameters...)
}

// addData adds the observations that go with the column: those that the quantity is or feeds, or else the first that depend on the column.
// Under a formula that is a chance, binomial counts are shown as shares.
func (s *solution) addData(p *Picture, isFormula bool) {
	column, name := s.data[p.Column].Numbers, p.Picks[0].Name
	candidates := []*statement{s.observation(name)}
	for _, needed := range []string{name, p.Column} {
		memo := map[*statement]bool{}
		for _, candidate := range s.statements {
			if candidate.role == Observed && slices.ContainsFunc(candidate.expressions(), func(e *expression.Node) bool { return s.dependsOn(e, needed, memo) }) {
				candidates = append(candidates, candidate)
			}
		}
	}
	at := slices.IndexFunc(candidates, func(c *statement) bool { return c != nil && s.values[c].Size == len(column) })
	if at < 0 {
		return
	}
	observed := candidates[at]
	data := s.values[observed].Node
	p.Observed = observed.name
	if l := s.laws[observed]; isFormula && observed.law.Name == "binomial" && l.parameters[0].Constant != nil && slices.Min(p.Low) >= 0 && slices.Max(p.High) <= 1 {
		data = autodiff.Call("/", data, l.parameters[0].Node)
		p.Observed = name
	}
	p.Points = XY{column, data.Constant}
}
