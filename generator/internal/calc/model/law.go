package model

import (
	"cmp"
	"math"
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// Law is the right side of a "~", with its parameters built.
type Law struct {
	// shape says whether a draw is a list, and of what groups. Size is its length.
	shape Value
	Size  int
	// Family is nil for flat, density, dirichlet and multinomial.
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
}

// Parameter is a number that must lie in a range.
type Parameter struct {
	family.Parameter
	Value
	Offset int
}

const (
	ownDensity   = "density"
	ownMass      = "mass"
	supportWidth = "high − low" // the name of the parameter that keeps two bounds in order
)

func lawNames() []string {
	names := []string{"flat", ownDensity, ownMass, "dirichlet", "multinomial"}
	for _, f := range family.All() {
		names = append(names, f.Name)
	}
	return names
}

func (g *Graph) lawOf(s *Statement) *Law {
	l := g.buildLaw(s, g.evaluate)
	g.Laws[s] = l
	g.count(s.Offset, l.Size)
	return l
}

// buildLaw takes the function that builds expressions, because the view fit has its own.
func (g *Graph) buildLaw(s *Statement, evaluate func(*expression.Node) Value) *Law {
	form := *s.Law
	form.Arguments = slices.DeleteFunc(slices.Clone(form.Arguments), isSize)
	b := lawBuilder{Graph: g, Statement: s, form: &form, evaluate: evaluate}
	var l *Law
	switch form.Name {
	case "flat":
		l = b.flat()
	case ownDensity, ownMass:
		l = b.ownDensity()
	case "dirichlet":
		return b.dirichlet()
	case "multinomial":
		return b.multinomial()
	default:
		l = b.standard()
	}
	b.setShape(l)
	return l
}

func isSize(argument expression.Argument) bool { return argument.Keyword == "size" }

// HasSize reports whether the statement's law has size=.
func (s *Statement) HasSize() bool {
	return s.Law != nil && slices.ContainsFunc(s.Law.Arguments, isSize)
}

type lawBuilder struct {
	*Graph
	*Statement
	form     *expression.Form
	evaluate func(*expression.Node) Value
	// operands are the values that the law combines element by element.
	operands []Value
}

func (b *lawBuilder) operand(node *expression.Node) Value {
	v := b.perGroup(b.Statement, b.evaluate(node))
	b.operands = append(b.operands, v)
	return v
}

// ordered gives the arguments for the one of the signatures that has as many parameters.
func (b *lawBuilder) ordered(usage string, signatures ...[]string) []*expression.Node {
	count := len(b.form.Arguments)
	for _, parameters := range signatures {
		if len(parameters) == count {
			nodes, err := b.form.Order(parameters)
			if err != nil {
				fail(&err.Fault)
			}
			return nodes
		}
	}
	fail(&b.form.WrongCount([]string{usage}, count == len(signatures[len(signatures)-1])+1).Fault)
	return nil
}

func (b *lawBuilder) setShape(l *Law) {
	list := func(size int, groups []string) Value {
		return Value{Node: &autodiff.Node{Size: size}, IsList: true, Groups: groups}
	}
	operands := slices.Clone(b.operands)
	switch at := slices.IndexFunc(b.Law.Arguments, isSize); {
	case at >= 0:
		argument := b.Law.Arguments[at]
		size := b.Graph.evaluate(argument.Value)
		if size.IsList || size.Constant == nil || family.Count.Excludes(size.Constant[0]-1) || !(size.Constant[0] <= MaxRows) {
			fail(diag.Faultf(argument.Offset, "size must be a whole number from 1 to %d", MaxRows))
		}
		operands = append(operands, list(int(size.Constant[0]), nil))
	case b.Statement.index == nil && b.Rows > 0:
		operands = append(operands, list(b.Rows, nil))
	}
	if b.Statement.index != nil {
		labels, _, _ := b.labelsOf(b.Statement.index)
		groups, _ := groupsOf(labels)
		b.perGroup(b.Statement, Value{})
		operands = append(operands, list(len(groups), groups))
	}
	l.shape, l.Size = shapeOf(b.form.Offset, operands...), autodiff.Size(nodesOf(operands)...)
	for _, operand := range b.operands {
		l.shape.Divisors = append(l.shape.Divisors, operand.Divisors...)
	}
	if l.IsWhole {
		l.shape.Divisors = nil
	}
}

func (b *lawBuilder) standard() *Law {
	f, arguments, err := b.form.Family()
	if err != nil {
		if err.Unknown != "" {
			err.Fix = cmp.Or(diag.DidYouMean(err.Unknown, lawNames()), "write a distribution of your own: "+
				"mass(expression, low, high) for whole numbers, or density(expression, low, high) for others")
			if f := family.ByOtherName(err.Unknown); f != nil {
				err.Fix = "write " + f.Signature()
			}
		}
		fail(&err.Fault)
	}
	l := &Law{Family: f, IsWhole: f.Support.Whole, low: autodiff.Constant(f.Support.Low), high: autodiff.Constant(f.Support.High)}
	var nodes []*autodiff.Node
	for i, argument := range arguments {
		v := b.operand(argument)
		l.Parameters, nodes = append(l.Parameters, Parameter{f.Parameters[i], v, argument.Start()}), append(nodes, v.Node)
	}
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
	width.Node = autodiff.Call("-", high.Node, low.Node)
	within := family.Positive
	if l.IsWhole {
		within = family.NonNegative
	}
	l.Parameters = append(l.Parameters, Parameter{family.Parameter{Name: supportWidth, Range: within}, width, b.form.Offset})
}

func (b *lawBuilder) flat() *Law {
	ends := []Value{{Node: autodiff.Constant(math.Inf(-1))}, {Node: autodiff.Constant(math.Inf(1))}}
	for i, argument := range b.ordered("flat(), flat(low) or flat(low, high)", nil, []string{"low"}, []string{"low", "high"}) {
		ends[i] = b.operand(argument)
	}
	l := &Law{IsFlat: true, logDensity: func(*autodiff.Node) *autodiff.Node { return autodiff.Constant(0) }}
	b.bound(l, ends[0], ends[1])
	// No result rests on a draw from an endless flat prior. It only probes the model, so any wide spread will do.
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		odds := autodiff.Call("/", uniform, autodiff.Call("-", autodiff.Constant(1), uniform))
		switch {
		case isFinite(l.low) && isFinite(l.high):
			return between(l.low, l.high, uniform)
		case isFinite(l.low):
			return autodiff.Call("+", l.low, odds)
		case isFinite(l.high):
			return autodiff.Call("-", l.high, odds)
		}
		return autodiff.Call("-", odds, autodiff.Call("/", autodiff.Constant(1), odds))
	}
	return l
}

func isFinite(bound *autodiff.Node) bool {
	return bound.Constant == nil || !math.IsInf(bound.Constant[0], 0)
}

func between(low, high, part *autodiff.Node) *autodiff.Node {
	return autodiff.Call("+", low, autodiff.Call("*", autodiff.Call("-", high, low), part))
}

// HasLocationAndScale reports whether the last two parameters are those, of the values or of their logarithm.
func (l *Law) HasLocationAndScale() bool {
	return l.Family != nil && len(l.Parameters) > 1 && slices.Contains([]string{"normal", "student", "cauchy", "laplace", "lognormal"}, l.Family.Name)
}

// IsBoundedBelowOnly reports whether the support is a half-line upwards, as that of a spread is.
func (l *Law) IsBoundedBelowOnly() bool { return isFinite(l.low) && !isFinite(l.high) }

// Arguments are the nodes of the family's parameters.
func (l *Law) Arguments() (nodes []*autodiff.Node) {
	for _, p := range l.Parameters[:len(l.Family.Parameters)] {
		nodes = append(nodes, p.Node)
	}
	return nodes
}

// IsImproper reports whether nothing can be drawn from the law.
func (l *Law) IsImproper() bool { return l.IsFlat && (!isFinite(l.low) || !isFinite(l.high)) }

// logIsInside is 0 if all of x is within the bounds, and −∞ if not.
func (l *Law) logIsInside(x *autodiff.Node) *autodiff.Node {
	return autodiff.Sum(autodiff.Call("log", autodiff.Call("and", autodiff.Call(">=", x, l.low), autodiff.Call("<=", x, l.high))))
}
