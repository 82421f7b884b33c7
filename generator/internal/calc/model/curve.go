package model

import (
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// fit builds a quantity anew, with a grid in place of a column. Whatever does not depend on the column keeps its value,
// as the mean in x - mean(x) must. If it has one for each row, as another column does, it is held at its mean.
type fit struct {
	*Graph
	column    string
	grid      Value
	dependent map[*Statement]bool
	rebuilt   map[*Statement]Value
	curve     Curve
}

// Curve is a quantity as a function of a column.
type Curve struct {
	*autodiff.Node
	// Uniforms counts the numbers that its draws take, after the graph's own inputs.
	Uniforms int
	// Law is that of the quantity, if it is random.
	Law *Law
}

// CurveOf builds a quantity, or the distribution of some data, on a grid that takes the place of a column.
func (g *Graph) CurveOf(name, column string, grid []float64) (curve Curve, fault *diag.Fault) {
	if datum := g.Data[column]; len(datum.Shape) != 1 || datum.Numbers == nil {
		return curve, diag.Faultf(0, "%s is no column or list of numbers that the model uses", column).
			WithFix("write fit(COLUMN, QUANTITY), as in fit(x, mu)")
	}
	f := &fit{
		Graph: g, column: column, grid: listOf(constant(grid...)),
		dependent: map[*Statement]bool{}, rebuilt: map[*Statement]Value{},
	}
	s := g.Observation(name)
	if s == nil || g.Named[name] != nil {
		if s, fault = g.Find(name); fault != nil {
			return curve, fault
		}
	}
	if !slices.ContainsFunc(s.expressions(), f.depends) {
		return curve, diag.Faultf(0, "%s does not depend on %s", name, column).
			WithFix("define the curve in the model, as in mu = a + b*" + column)
	}
	fault = guarded(func() { f.curve.Node = f.rebuild(s).Node })
	return f.curve, fault
}

// DependsOn reports whether a statement's right side reads a name, itself or through others, outside sum and its like.
func (m *Model) DependsOn(s *Statement, name string) bool {
	memo := map[*Statement]bool{}
	return slices.ContainsFunc(s.expressions(), func(e *expression.Expr) bool { return m.dependsOn(e, name, memo) })
}

// Observation is the likelihood whose left side is a name, or a formula of it alone, such as log(y).
func (m *Model) Observation(name string) *Statement {
	for _, s := range m.Statements {
		if s.Role == Observed && s.formula.Reads(name) {
			return s
		}
	}
	return nil
}

func (f *fit) depends(node *expression.Expr) bool { return f.dependsOn(node, f.column, f.dependent) }

func (f *fit) rebuild(s *Statement) Value {
	if v, ok := f.rebuilt[s]; ok {
		return v
	}
	if s.index != nil || slices.Contains(f.Unknowns, s) {
		fail(diag.Faultf(0, "%s has its own value for each row or group, so it is no curve in %s", s.Name, f.column).
			WithFix("define the curve by a formula, or use intervals(…)"))
	}
	var v Value
	if s.Role == Derived {
		v, f.curve.Law = f.along(s.formula), nil
	} else {
		l := f.buildLaw(s, f.along)
		if l.Size != f.grid.Size || l.Family == nil && !s.Law.IsCompound() {
			fail(diag.Faultf(0, "fit cannot draw from %s", s.Law.Name).
				WithFix("define the curve by a formula, as in mu = a + b*" + f.column))
		}
		// One uniform number serves the whole grid, which makes the band smooth.
		v, f.curve.Law = listOf(l.draw(autodiff.Input(f.Inputs+f.curve.Uniforms, 1))), l
		f.curve.Uniforms++
	}
	f.rebuilt[s] = v
	return v
}

func (f *fit) along(node *expression.Expr) Value {
	switch {
	case !f.depends(node):
		v := f.evaluate(node)
		if v.IsList() {
			return Value{Node: autodiff.Mean(v.Node)}
		}
		return v
	case node.Kind == expression.Name && node.Name == f.column:
		return f.grid
	case node.Kind == expression.Name:
		return f.rebuild(f.Named[node.Name])
	case node.Kind == expression.Transform:
		fail(diag.Faultf(0, "%s takes all of %s at once, so fit cannot move it", node.Function.Name, f.column).
			WithFix("write the curve element by element, as in mu = b[0] + b[1]*" + f.column))
	case node.Kind != expression.Call:
		fail(diag.Faultf(0, "%s names groups or positions here, so it has no values in between", f.column).
			WithFix("use intervals(…)"))
	}
	return f.combine(node, mapped(node.Args, f.along))
}
