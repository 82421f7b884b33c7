package plot

import (
	"cmp"
	"slices"
	"strconv"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

// readShorthand reads y=, which is a curve, points or bars for each item, with style=, labels= and keys=.
func (r *reader) readShorthand() {
	style := asAuto
	if r.a.Has("style") {
		style = form(bind.Read(r.a, "style", bind.Choice(string(asLine), string(asPoints), string(asBars))))
	}
	items := r.shorthandItems()
	styles := make([]chart.Style, len(items))
	r.forEachItem("keys", len(items), func(i int, n syntax.Node) { styles[i] = r.keyed(n) })
	heights := make([]operand, len(items))
	for i, n := range items {
		heights[i] = r.columnOrOperand(n, "y", false, "x")
		styles[i].Role = cmp.Or(styles[i].Role, chart.SeriesRole(i))
		if len(items) > 1 {
			styles[i].Label = cmp.Or(heights[i].column, bind.Code(r.a, n, "y").Text)
		}
	}
	r.forEachItem("labels", len(items), func(i int, n syntax.Node) { styles[i].Label = r.label(n, "a label") })
	for i, y := range heights {
		if y.ok && y.isList && !r.a.Has("x") && !r.a.Has("layers") {
			r.xColumn = new(indexOf(y))
		}
		r.addGraph(layer{Style: styles[i], nature: shorthandLayer}, y, style)
		r.y.suggest(y.column)
	}
}

// shorthandItems are the items of y. Over a list of categories, a list of numbers is one item.
func (r *reader) shorthandItems() []syntax.Node {
	n := r.a.Node("y")
	numbers := n.Kind == syntax.List && !slices.ContainsFunc(n.Items, func(item syntax.Argument) bool {
		return item.Value.Kind != syntax.Number
	})
	switch {
	case numbers && r.xColumn != nil && r.xColumn.node.Kind == syntax.List:
		return []syntax.Node{n}
	case numbers && len(n.Items) == 2 && r.a.Has("layers") && r.xColumn == nil:
		r.a.Fail(n.Offset, "write ylim="+n.Brief()+" for the ends of the axis, or hline(…) for a level",
			"y lists curves, and these are two numbers")
		return nil
	}
	return bind.ForEachCurve(bind.Raw)(r.a, n, "y")
}

// forEachItem reads an argument that has an item for each curve.
func (r *reader) forEachItem(name string, curves int, read func(i int, n syntax.Node)) {
	if !r.a.Has(name) {
		return
	}
	items := bind.Read(r.a, name, bind.ForEachCurve(bind.Raw))
	if len(items) != curves && len(items) > 0 && curves > 0 {
		r.a.Fail(r.a.Node(name).Offset, "", "the lists are of unequal length: y has %s and %s has %d",
			diag.Plural(curves, "curve"), name, len(items))
	}
	for i, item := range items[:min(len(items), curves)] {
		read(i, item)
	}
}

// indexOf is what stands in square brackets to read each element of a list: its position, its step or its group.
func indexOf(list operand) operand {
	index := operand{node: list.node, ok: true, isList: true}
	for i := range list.numbers {
		index.numbers = append(index.numbers, float64(i))
	}
	for i, label := range list.groups {
		x, err := strconv.ParseFloat(label, 64)
		if err != nil {
			index.numbers, index.texts = nil, list.groups
			break
		}
		index.numbers[i] = x
	}
	return index
}
