package model

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/syntax"
)

// Law is the right side of a "~", with its parameters built.
type Law struct {
	// shape says whether a draw is a list, and of what groups. Size is its length.
	shape Value
	Size  int
	// Family is nil for those of the table [laws].
	Family     *family.Family
	Parameters []Parameter
	// low and high bound the support, element by element.
	low, high *autodiff.Node
	// atoms are the values of a law that lists them, and nil for any other.
	atoms                      *autodiff.Node
	IsWhole, IsFlat, isSimplex bool

	// logDensity sums over the elements of x. draw takes a uniform number for each element.
	logDensity func(x *autodiff.Node) *autodiff.Node
	draw       func(uniform *autodiff.Node) *autodiff.Node
	// each has the log density of each row of x, if the law is no family and parts its data into rows.
	// With isJoint the rows depend on each other, and each is given all the others.
	each    func(x *autodiff.Node) *autodiff.Node
	isJoint bool
	// fromScores, if not nil, builds an unknown from independent standard scores.
	fromScores func(scores *autodiff.Node) (x, logJacobian *autodiff.Node)
	// Interchangeable has lists of a parameter of each of a mixture's like parts.
	Interchangeable []*autodiff.Node
}

// Parameter is a number that must lie in a range.
type Parameter struct {
	family.Parameter
	Value
	Offset int
}

// require adds a parameter, which is checked wherever the model is run.
func (l *Law) require(name string, within family.Range, v Value, offset int) {
	l.Parameters = append(l.Parameters, Parameter{family.Parameter{Name: name, Range: within}, v, offset})
}

const (
	ownDensity   = "density"
	ownMass      = "mass"
	ownHeight    = "the expression"
	supportWidth = "high − low" // the name of the parameter that keeps two bounds in order
)

// laws are the distributions that are no [family.Family], because they take lists, expressions or other distributions.
// The builders lead back to this table, so init fills it.
var laws map[string]func(*lawBuilder) *Law

func init() {
	laws = map[string]func(*lawBuilder) *Law{
		expression.Mixture:   (*lawBuilder).compound,
		expression.Truncated: (*lawBuilder).compound,
		expression.MVNormal:  (*lawBuilder).mvNormal,
		increment:            (*lawBuilder).increment,
		"flat":               (*lawBuilder).flat,
		ownDensity:           (*lawBuilder).ownDensity,
		ownMass:              (*lawBuilder).ownDensity,
		"dirichlet":          (*lawBuilder).dirichlet,
		"multinomial":        (*lawBuilder).multinomial,
		"choice":             (*lawBuilder).choice,
		"categorical":        (*lawBuilder).categorical,
	}
}

func lawNames() []string {
	names := slices.Sorted(maps.Keys(laws))
	for _, f := range family.All() {
		names = append(names, f.Name)
	}
	return names
}

func (g *Graph) lawOf(s *Statement) *Law {
	l := g.buildLaw(s, g.evaluate)
	g.Laws[s] = l
	g.count(s.Offset, l.shape.Shape)
	return l
}

// buildLaw takes the function that builds expressions, because the view fit has its own.
func (g *Graph) buildLaw(s *Statement, evaluate func(*expression.Expr) Value) *Law {
	b := lawBuilder{Graph: g, Statement: s, form: s.Law, evaluate: evaluate}
	build := laws[s.Law.Name]
	if build == nil {
		build = (*lawBuilder).standard
	}
	l := build(&b)
	if l.logDensity == nil {
		l.logDensity = func(x *autodiff.Node) *autodiff.Node { return autodiff.Sum(l.each(x)) }
	}
	if l.Size == 0 { // a law of categories needs its size sooner
		b.setShape(l)
	}
	return l
}

// HasSize reports whether the statement's law has size=.
func (s *Statement) HasSize() bool { return s.Law != nil && s.Law.Size != nil }

type lawBuilder struct {
	*Graph
	*Statement
	form     *expression.Form
	evaluate func(*expression.Expr) Value
	// operands are the values that the law combines element by element.
	operands []Value
}

func (b *lawBuilder) operand(node *expression.Expr) Value {
	v := b.perGroup(b.Statement, b.evaluate(node))
	b.operands = append(b.operands, v)
	return v
}

// match gives the arguments in the order of the first signature that they fit.
func (b *lawBuilder) match(signatures ...syntax.Signature) []*expression.Expr {
	_, arguments, err := b.form.Match(signatures...)
	if err != nil {
		fail(&err.Fault)
	}
	return arguments
}

// ordered is [lawBuilder.match] for signatures that have only required parameters.
func (b *lawBuilder) ordered(parameters ...[]string) []*expression.Expr {
	signatures := make([]syntax.Signature, len(parameters))
	for i, required := range parameters {
		signatures[i] = syntax.Signature{Name: b.form.Name, Required: required}
	}
	return b.match(signatures...)
}

// sizeOf reads size=, which is a length, or the rows and the columns of a matrix.
func (b *lawBuilder) sizeOf(argument *expression.Expr) (shape expression.Shape) {
	size := b.Graph.evaluate(argument)
	for _, length := range size.Constant {
		if whole := math.Round(length); math.Abs(length-whole) < 1e-9 && whole >= 1 && whole <= MaxRows {
			shape = append(shape, int(whole))
		}
	}
	if len(shape) != size.Size || len(shape) > 2 || shape.Len() > MaxRows {
		fail(diag.Faultf(argument.Start(), "size must be a whole number from 1 to %d, or [rows, columns] with no more in all",
			MaxRows))
	}
	return shape
}

func (b *lawBuilder) setShape(l *Law) {
	operands := slices.Clip(b.operands)
	add := func(shape expression.Shape, groups []string) {
		operands = append(operands, Value{Layout: expression.Layout{Shape: shape, Groups: groups}})
	}
	switch {
	case b.HasSize():
		add(b.sizeOf(b.Law.Size), nil)
	case b.index == nil && b.Rows > 0:
		add([]int{b.Rows}, nil)
	}
	if b.index != nil {
		labels, _ := b.labelsOf(b.index)
		groups, _ := expression.GroupsOf(labels)
		b.perGroup(b.Statement, Value{})
		add([]int{len(groups)}, groups)
	}
	l.shape = shapeOf(b.form.Offset, operands...)
	if l.Size = l.shape.Len(); l.IsDiscrete() && !l.isFlag() {
		l.shape.Meaning = expression.Drawn
	}
}

func (b *lawBuilder) standard() *Law {
	f, arguments, err := b.form.Family()
	if err != nil {
		if err.Unknown != "" {
			err.Fix = cmp.Or(expression.SuggestDistribution(err.Unknown, lawNames()), "write a distribution of your own: "+
				"mass(expression, low, high) for whole numbers, or density(expression, low, high) for others")
		}
		fail(&err.Fault)
	}
	l := &Law{Family: f, IsWhole: f.Support.Whole, low: constant(f.Support.Low), high: constant(f.Support.High)}
	for i, p := range f.Parameters {
		l.require(p.Name, p.Range, b.operand(arguments[i]), arguments[i].Start())
	}
	nodes := l.Arguments()
	if f.LowBound != "" || f.HighBound != "" {
		end := func(name string, fixed *autodiff.Node) Value {
			if at := slices.Index(f.ParameterNames(), name); at >= 0 {
				return l.Parameters[at].Value
			}
			return Value{Node: fixed}
		}
		b.bound(l, end(f.LowBound, l.low), end(f.HighBound, l.high))
	}
	l.logDensity = func(x *autodiff.Node) *autodiff.Node { return logDensity(f, x, nodes) }
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		return autodiff.Apply(expression.Quantile(f), append([]*autodiff.Node{uniform}, nodes...)...)
	}
	return l
}

// bound sets the support, whose ends must be in order.
func (b *lawBuilder) bound(l *Law, low, high Value) {
	l.low, l.high = low.Node, high.Node
	width := shapeOf(b.form.Offset, low, high)
	width.Node = call("-", high.Node, low.Node)
	within := family.Positive
	if l.IsWhole {
		within = family.NonNegative
	}
	l.require(supportWidth, within, width, b.form.Offset)
}

func (b *lawBuilder) flat() *Law {
	ends := []Value{{Node: minusInfinity}, {Node: infinity}}
	for i, argument := range b.ordered(nil, []string{"low"}, []string{"low", "high"}) {
		ends[i] = b.operand(argument)
	}
	l := &Law{IsFlat: true, logDensity: func(*autodiff.Node) *autodiff.Node { return zero }}
	b.bound(l, ends[0], ends[1])
	// No result rests on a draw from an endless flat prior. It only probes the model, so any wide spread will do.
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		odds := call("/", uniform, call("-", one, uniform))
		switch {
		case isBound(l.low) && isBound(l.high):
			return between(l.low, onlyIf(call("<", l.low, l.high), l.high), uniform)
		case isBound(l.low):
			return call("+", l.low, odds)
		case isBound(l.high):
			return call("-", l.high, odds)
		}
		return call("-", odds, call("/", one, odds))
	}
	return l
}

// isBound reports whether an end of a support is random, or a finite number.
func isBound(bound *autodiff.Node) bool {
	return bound.Constant == nil || !math.IsInf(bound.Constant[0], 0)
}

func between(low, high, part *autodiff.Node) *autodiff.Node {
	return call("+", low, call("*", call("-", high, low), part))
}

// onlyIf is NaN where a condition fails. That is how a draw shows that its parameters are out of range.
func onlyIf(condition, x *autodiff.Node) *autodiff.Node {
	return call("if", condition, x, constant(math.NaN()))
}

// HasLocationAndScale reports whether the last two parameters are those, of the values or of their logarithm.
func (l *Law) HasLocationAndScale() bool {
	return l.Family != nil && len(l.Parameters) > 1 &&
		slices.Contains([]string{"normal", "student", "cauchy", "laplace", "lognormal"}, l.Family.Name)
}

// IsBoundedBelowOnly reports whether the support is a half-line upwards, as that of a spread is.
func (l *Law) IsBoundedBelowOnly() bool { return isBound(l.low) && !isBound(l.high) }

// ParameterNodes are the nodes of [Law.Parameters].
func (l *Law) ParameterNodes() []*autodiff.Node {
	return mapped(l.Parameters, func(p Parameter) *autodiff.Node { return p.Node })
}

// Arguments are the nodes of the family's parameters.
func (l *Law) Arguments() []*autodiff.Node { return l.ParameterNodes()[:len(l.Family.Parameters)] }

// drawn is the value of a draw, from a uniform number for each element.
func (l *Law) drawn(uniform *autodiff.Node) Value {
	v := l.shape
	v.Node = l.draw(uniform)
	return v
}

// isFlag reports whether the law gives only 0 and 1, which an author may mean as a condition.
func (l *Law) isFlag() bool { return l.Family != nil && l.Family.Name == "bernoulli" }

// IsImproper reports whether nothing can be drawn from the law.
func (l *Law) IsImproper() bool { return l.IsFlat && (!isBound(l.low) || !isBound(l.high)) }

// logIsInside is 0 if all of x is within the bounds, and −∞ if not.
func (l *Law) logIsInside(x *autodiff.Node) *autodiff.Node { return autodiff.Sum(l.eachLogIsInside(x)) }

func (l *Law) eachLogIsInside(x *autodiff.Node) *autodiff.Node {
	return call("log", call("and", call(">=", x, l.low), call("<=", x, l.high)))
}
