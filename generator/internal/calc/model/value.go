package model

import (
	"slices"
	"strconv"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// Value is what an expression of the model stands for.
type Value struct {
	*autodiff.Node
	IsList bool
	// Groups names the elements of a list that has one for each group.
	Groups []string
	// Divisors are the nodes at whose zeros the value is infinite.
	Divisors []*autodiff.Node
}

// fail ends the building of a graph. [guarded] turns the panic into its result.
func fail(fault *diag.Fault) { panic(fault) }

// guarded runs build, and returns the fault with which that failed, if any. Every step of building can fail, and
// none can go on without the step before, so they do not each return a fault.
func guarded(build func()) (fault *diag.Fault) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *diag.Fault:
			fault = r
		default:
			panic(r)
		}
	}()
	build()
	return nil
}

// evaluate builds an expression.
func (g *Graph) evaluate(node *expression.Node) Value {
	switch node.Kind {
	case expression.Number:
		return Value{Node: autodiff.Constant(node.Value)}
	case expression.Name:
		return g.lookUp(node)
	case expression.Index:
		return g.index(node)
	}
	arguments := make([]Value, len(node.Args))
	for i, argument := range node.Args {
		arguments[i] = g.evaluate(argument)
	}
	return g.combine(node, arguments)
}

func (g *Graph) lookUp(name *expression.Node) Value {
	if s := g.Named[name.Name]; s != nil {
		v, isBuilt := g.Values[s]
		if !isBuilt {
			fail(diag.Faultf(name.Offset, "%s cannot bound itself", name.Name))
		}
		return v
	}
	switch datum := g.Data[name.Name]; {
	case datum.Labels != nil:
		fail(diag.Faultf(name.Offset, "%s holds text, so it cannot be computed with", name.Name).WithFix("use it to name groups: theta[" + name.Name + "]"))
	case len(datum.Numbers) == 0:
		fail(diag.Faultf(name.Offset, "%s is empty", name.Name))
	case len(datum.Numbers) > MaxRows:
		fail(diag.Faultf(name.Offset, "%s has %d rows, and a model takes at most %d", name.Name, len(datum.Numbers), MaxRows))
	}
	return Value{Node: autodiff.Constant(g.Data[name.Name].Numbers...), IsList: g.Data[name.Name].IsList}
}

// combine builds a call, a reduction or a list from the values of its arguments.
func (g *Graph) combine(node *expression.Node, arguments []Value) Value {
	var result Value
	switch node.Kind {
	case expression.Call:
		result = shapeOf(node.Offset, arguments...)
		result.Node = autodiff.Apply(node.Function, nodesOf(arguments)...)
	case expression.Reduction:
		if !arguments[0].IsList {
			fail(expression.NotAList(node))
		}
		result.Node = autodiff.Reduce(node.Function, arguments[0].Node)
	default:
		result = Value{Node: autodiff.Concat(nodesOf(arguments)...), IsList: true}
	}
	result.Divisors = divisorsOf(node, arguments)
	g.count(node.Offset, result.Size)
	return result
}

// count keeps the graph within its limits.
func (g *Graph) count(offset, size int) {
	if g.numbers += size; g.numbers > maxNumbers || size > MaxRows {
		fail(diag.Faultf(offset, "the model is too large: a list has at most %d numbers, and all its steps together %d", MaxRows, maxNumbers).
			WithFix("use fewer rows, or fewer terms"))
	}
}

func nodesOf(values []Value) []*autodiff.Node {
	nodes := make([]*autodiff.Node, len(values))
	for i, v := range values {
		nodes[i] = v.Node
	}
	return nodes
}

// shapeOf checks that values can be combined element by element, and gives isList and groups of the result.
func shapeOf(offset int, values ...Value) (shape Value) {
	size := 0
	for _, v := range values {
		if !v.IsList {
			continue
		}
		if shape.IsList && v.Size != size {
			fault := expression.UnequalLengths(offset, size, v.Size)
			if (shape.Groups == nil) != (v.Groups == nil) {
				fault.Fix = "one has an element for each group: look up each row's, as in theta[group]"
			}
			fail(fault)
		}
		if shape.Groups != nil && v.Groups != nil && !slices.Equal(shape.Groups, v.Groups) {
			fail(diag.Faultf(offset, "these lists are over different groups").WithFix("look up each row's element: a[school] + b[year]"))
		}
		if shape.IsList, size = true, v.Size; v.Groups != nil {
			shape.Groups = v.Groups
		}
	}
	return shape
}

// divisorsOf follows the poles of the arguments through the functions that keep a pole a pole.
func divisorsOf(node *expression.Node, arguments []Value) (divisors []*autodiff.Node) {
	name := "list"
	if node.Function != nil {
		name = node.Function.Name
	}
	switch name {
	case "/":
		return append(slices.Clone(arguments[0].Divisors), arguments[1].Node)
	case "tan":
		return []*autodiff.Node{autodiff.Call("cos", arguments[0].Node)}
	case "^", "pow":
		if power := arguments[1].Constant; power != nil && slices.Min(power) <= -1 {
			return []*autodiff.Node{arguments[0].Node}
		} else if power != nil && slices.Max(power) >= 1 {
			return arguments[0].Divisors
		}
	case "+", "-", "*", "neg", "abs", "exp", "sum", "mean", "list":
		for _, argument := range arguments {
			for _, divisor := range argument.Divisors {
				if !slices.Contains(divisors, divisor) {
					divisors = append(divisors, divisor)
				}
			}
		}
	}
	return divisors
}

// labelsOf gives the elements of an index as text, and as numbers if they are such.
func (g *Graph) labelsOf(index *expression.Node) (labels []string, numbers []float64, isList bool) {
	if index.Kind == expression.Name && g.Named[index.Name] == nil && g.Data[index.Name].Labels != nil {
		g.count(index.Offset, len(g.Data[index.Name].Labels))
		return g.Data[index.Name].Labels, nil, true
	}
	v := g.evaluate(index)
	if v.Constant == nil {
		fail(diag.Faultf(index.Start(), "an index must come from the data, and this one is random").WithFix("choose between values with if(condition, a, b)"))
	}
	for _, x := range v.Constant {
		labels = append(labels, strconv.FormatFloat(x, 'f', -1, 64))
	}
	return labels, v.Constant, v.IsList
}

// index builds list[index]. A list of labels looks groups up. Anything else counts from 0.
func (g *Graph) index(node *expression.Node) Value {
	list, index := g.evaluate(node.Args[0]), node.Args[1]
	if !list.IsList {
		fail(expression.NotAList(node))
	}
	labels, numbers, isList := g.labelsOf(index)
	groups := list.Groups
	if distinct, _ := groupsOf(labels); groups == nil && numbers == nil && len(distinct) == list.Size {
		groups = distinct
	}
	positions := make([]int, len(labels))
	switch {
	case groups != nil && isList && index.Kind != expression.List:
		places := map[string]int{}
		for i, group := range groups {
			places[group] = i
		}
		for row, label := range labels {
			place, ok := places[label]
			if positions[row] = place; !ok {
				fail(diag.Faultf(index.Start(), "row %d has %q, which is not one of the %d groups", row+1, label, len(groups)).
					WithFix("declare the groups by a column or a list that has them all"))
			}
		}
	case numbers == nil:
		fail(diag.Faultf(node.Offset, "this list does not have one element for each group").WithFix("declare it with its groups: theta[group] ~ normal(mu, tau)"))
	default:
		for i, number := range numbers {
			var fault *diag.Fault
			if positions[i], fault = expression.Position(index.Start(), number, list.Size); fault != nil {
				fail(fault)
			}
		}
	}
	return Value{Node: autodiff.Gather(list.Node, positions...), IsList: isList, Divisors: list.Divisors}
}

// groupsOf lists the distinct labels in order of appearance, and the group of each row.
func groupsOf(labels []string) (groups []string, ofRow []int) {
	places := map[string]int{}
	for _, label := range labels {
		if _, seen := places[label]; !seen {
			places[label], groups = len(groups), append(groups, label)
		}
		ofRow = append(ofRow, places[label])
	}
	return groups, ofRow
}
