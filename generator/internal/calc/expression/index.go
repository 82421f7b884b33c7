package expression

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/syntax"
)

func planList(p *Planner) Plan {
	items := make([]Layout, len(p.Args))
	for i, item := range p.Args {
		items[i] = item.Layout
	}
	plan := Plan{Pick: inOrder}
	plan.Layout, p.fault = Stacked(p.node.Offset, items...)
	return plan
}

// planIndex gives list[i] and matrix[i, j]. An index that is a list keeps its axis, and the axes without one follow.
func planIndex(p *Planner) Plan {
	list, indices := p.Args[0], p.Args[1:]
	if len(indices) == 1 && indices[0].Meaning == Condition && len(list.Shape) > 1 &&
		slices.Equal(indices[0].Shape, list.Shape) {
		list.Shape, indices = Shape{list.Len()}, []Value{indices[0]}
		indices[0].Shape = list.Shape
	}
	switch {
	case !list.IsList():
		p.fault = diag.Faultf(p.node.Offset, "what stands before [ is a single number, not a list").
			WithFix("write a product with *, and group with round parentheses")
		return Plan{}
	case len(indices) > len(list.Shape):
		p.Fail(len(list.Shape)+1, "for several elements write a list in the brackets: w[[0, 2]]",
			"%s takes no further index", list.Describe())
		return Plan{}
	}
	plan := Plan{Layout: Layout{Meaning: list.Meaning}}
	axes := make([]axis, len(indices))
	for i, index := range indices {
		axes[i] = axis{length: list.Shape[i]}
		if i == 0 {
			axes[i].groups = list.Groups
		}
		plan.Shape = append(plan.Shape, axes[i].choose(p, i+1, index)...)
	}
	within := list.Shape[len(indices):]
	plan.Shape = append(plan.Shape, within...)
	if slices.ContainsFunc(axes, func(a axis) bool { return a.isRandom }) {
		return withRandomIndex(plan, axes, within.Len())
	}
	plan.Ignores, plan.Pick = len(indices), picker(axes, within.Len())
	return plan
}

// axis is the places that one index picks.
type axis struct {
	length   int
	groups   []string
	numbered map[float64]int // the places of the groups, if the numbers of the index are labels
	places   []int           // −1 where a random index has none
	isRandom bool
}

// choose finds the places for an index, and gives the shape that they make.
func (a *axis) choose(p *Planner, argument int, index Value) Shape {
	node := p.node.Args[argument]
	switch isSingle := !index.IsList() && index.Numbers != nil; {
	case node.Kind == Name && slices.Contains(a.groups, node.Name) && isSingle:
		p.Fail(argument, "write '"+node.Name+"' for the group, or rename the number", "%s is both a group and a number",
			node.Name)
		return nil
	case node.Kind == Name && slices.Contains(a.groups, node.Name) && (!index.IsList() || index.Groups != nil):
		a.places = []int{slices.Index(a.groups, node.Name)}
		return nil
	case index.IsText():
		a.byLabels(p, argument, index)
	case index.Meaning == Condition:
		a.byCondition(p, argument, index)
		return Shape{len(a.places)}
	default:
		a.byNumbers(p, argument, index)
	}
	return index.Shape
}

func (a *axis) byLabels(p *Planner, argument int, index Value) {
	if distinct, _ := GroupsOf(index.Words); a.groups == nil && index.IsList() && len(distinct) == a.length {
		a.groups = distinct
	}
	switch node := p.node.Args[argument]; {
	case a.groups == nil && node.Kind == Label:
		p.Fail(argument, "give it a value; this list has no groups", "unknown name %s", syntax.Quote(node.Name))
		return
	case a.groups == nil:
		p.Fail(argument, "declare it with its groups: theta[group] ~ normal(mu, tau)",
			"this list does not have one element for each group")
		return
	}
	places := map[string]int{}
	for place, group := range a.groups {
		places[folded(group)] = place
	}
	for row, label := range index.Words {
		place, ok := places[folded(label)]
		if !ok {
			a.noSuchGroup(p, argument, index, row, label)
			return
		}
		a.places = append(a.places, place)
	}
}

func (a *axis) noSuchGroup(p *Planner, argument int, index Value, row int, label string) {
	if index.IsList() && p.node.Args[argument].Kind != List {
		p.Fail(argument, "declare the groups by a column or a list that has them all",
			"row %d has %q, which is not one of the %d groups", row+1, label, len(a.groups))
	}
	p.Fail(argument, Layout{Groups: a.groups}.DescribeRows(), "the list has no group %s", syntax.Quote(label))
}

func (a *axis) byCondition(p *Planner, argument int, index Value) {
	switch {
	case !slices.Equal(index.Shape, Shape{a.length}):
		p.Fail(argument, "to choose between two elements, write if(condition, w[1], w[0])",
			"a condition selects, so it needs an element for each of %d, and this is %s", a.length, index.Describe())
	case index.Numbers == nil:
		p.Fail(argument, "summarise it at once, as in mean(w[w > 0]), or write if(condition, w, 0)",
			"this condition is random, and so is the length of what it selects")
	case slices.ContainsFunc(index.Numbers, math.IsNaN):
		p.Fail(argument, "", "this condition is undefined in row %d", slices.IndexFunc(index.Numbers, math.IsNaN)+1)
	}
	for place, holds := range index.Numbers {
		if holds != 0 {
			a.places = append(a.places, place)
		}
	}
}

func (a *axis) byNumbers(p *Planner, argument int, index Value) {
	kind := p.node.Args[argument].Kind
	if index.Meaning != Position {
		a.numbered = numberedGroups(a.groups)
		if a.groups != nil && a.numbered == nil && kind == Name && index.IsList() && index.Meaning == Plain {
			a.numbered = map[float64]int{} // a column of numbers names none of these groups
		}
	}
	isFlag := func(x float64) bool { return x == 0 || x == 1 }
	if a.isRandom = index.Numbers == nil; a.isRandom {
		return
	}
	if a.groups == nil && index.Meaning == Plain && kind != List && a.length > 2 && len(index.Numbers) == a.length &&
		!slices.ContainsFunc(index.Numbers, func(x float64) bool { return !isFlag(x) }) {
		p.fault = FlagsAsIndex(p.node.Args[argument])
	}
	a.locate(index.Numbers)
	switch row := slices.Index(a.places, -1); {
	case row >= 0 && a.numbered != nil:
		a.noSuchGroup(p, argument, index, row, syntax.FormatNumber(index.Numbers[row]))
	case row >= 0:
		p.Fail(argument, "", "the list has no element %g: its %d elements are numbered from 0", index.Numbers[row], a.length)
	}
}

// Row finds the element, or the row of a matrix, that a label or a number in square brackets names.
func (l Layout) Row(index string) (row int, ok bool) {
	if row := slices.IndexFunc(l.Groups, func(group string) bool { return folded(group) == folded(index) }); row >= 0 {
		return row, true
	}
	x, err := strconv.ParseFloat(index, 64)
	if err != nil || !l.IsList() {
		return 0, false
	}
	a := axis{length: l.Shape[0], numbered: numberedGroups(l.Groups)}
	a.locate([]float64{x})
	return a.places[0], a.places[0] >= 0
}

// Element is the inverse of [Layout.Subscript].
func (l Layout) Element(subscript string) (i int, ok bool) {
	indices := strings.SplitN(subscript, ",", len(l.Shape))
	for _, index := range indices {
		row, ok := l.Row(strings.TrimSpace(index))
		if !ok {
			return 0, false
		}
		i, l = i*l.Shape[0]+row, Layout{Shape: l.Shape[1:]}
	}
	return i, len(indices) > 0 && !l.IsList()
}

// Subscript is what stands in square brackets to read element i, counted by rows.
func (l Layout) Subscript(i int) string {
	indices := make([]string, len(l.Shape))
	for at, length := range slices.Backward(l.Shape) {
		indices[at] = strconv.Itoa(i % length)
		if at == 0 && l.Groups != nil {
			indices[at] = l.Groups[i]
		}
		i /= length
	}
	return strings.Join(indices, ", ")
}

// DescribeRows says for a message how the elements of a list are named.
func (l Layout) DescribeRows() string {
	if l.Groups != nil {
		return "its groups are " + syntax.Shorten(strings.Join(l.Groups, ", "))
	}
	if len(l.Shape) > 1 {
		return "it is " + l.Describe() + ", whose rows and columns count from 0"
	}
	return "its elements count from 0 to " + strconv.Itoa(l.Shape[0]-1)
}

// FlagsAsIndex is the fault of an index that has a 0 or a 1 for each element, but is no comparison.
func FlagsAsIndex(index *Expr) *diag.Fault {
	return diag.Faultf(index.Start(), "these are all 0 or 1, so they may be positions or a condition").
		WithFix("to select, compare: w[flag == 1]; for positions, write if(flag, w[1], w[0])")
}

// numberedGroups has the places of those groups whose labels are numbers, and is nil if there are none.
func numberedGroups(groups []string) (places map[float64]int) {
	for place, label := range groups {
		if x, err := strconv.ParseFloat(label, 64); err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
			if places == nil {
				places = map[float64]int{}
			}
			places[x] = place
		}
	}
	return places
}

func (a *axis) locate(numbers []float64) {
	a.places = make([]int, len(numbers))
	for i, x := range numbers {
		x, a.places[i] = onStep(x), -1
		if place, ok := a.numbered[x]; ok {
			a.places[i] = place
		} else if a.numbered == nil && x == math.Trunc(x) && x >= 0 && x < float64(a.length) {
			a.places[i] = int(x)
		}
	}
}

// picker gives the place of element i in the list, or −1. Each choice of the axes takes block numbers in a row.
func picker(axes []axis, block int) func(i int) int {
	return func(i int) int {
		place, stride := i%block, block
		i /= block
		for _, a := range slices.Backward(axes) {
			chosen := a.places[i%len(a.places)]
			if chosen < 0 {
				return -1
			}
			place, stride, i = place+chosen*stride, stride*a.length, i/len(a.places)
		}
		return place
	}
}

// withRandomIndex looks the places up at each run. An element that the list lacks is NaN.
func withRandomIndex(plan Plan, axes []axis, block int) Plan {
	pickerAt := func(args [][]float64) func(int) int {
		now := slices.Clone(axes)
		for i := range now {
			if now[i].isRandom {
				now[i].locate(args[i+1])
			}
		}
		return picker(now, block)
	}
	plan.Jumps = true
	plan.Forward = func(out []float64, args [][]float64) estimator.Reason {
		pick := pickerAt(args)
		for i := range out {
			out[i] = math.NaN()
			if pick(i) >= 0 {
				out[i] = args[0][pick(i)]
			}
		}
		return ""
	}
	plan.Backward = func(g Gradient) {
		pick := pickerAt(g.Args)
		for i, adjoint := range g.Adjoint {
			if pick(i) >= 0 {
				g.Add(0, pick(i), adjoint)
			}
		}
	}
	return plan
}
