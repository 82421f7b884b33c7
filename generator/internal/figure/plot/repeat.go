package plot

import (
	"slices"
	"strings"

	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

// maxRepeats is the most times that one layer is drawn.
const maxRepeats = 200

// repetition draws a layer once for each row of its matrices, or with each= for each of the first rows of the data.
// The layer's own code reads one row at a time, as it would read lists and numbers.
type repetition struct {
	row, rows int
	overData  bool            // by each=
	usesData  bool            // the layer has read a column
	isPairs   bool            // one matrix gives both x and y, as its two columns
	matrices  map[int]operand // by their offsets, so that each is computed once
}

// readRepeated reads a layer for each of its rows, of which most layers have one.
func (c *call) readRepeated(read func(*call)) {
	x, hasX := c.args["x"]
	p := &repetition{rows: 1, isPairs: hasX && x.Offset == c.args["y"].Offset, matrices: map[int]operand{}}
	if p.overData = c.has("each"); p.overData {
		if !c.a.Has("data") {
			c.a.Fail(c.args["each"].Offset, "add data=, which may be the id of a simulate or a posterior",
				"each counts rows of the data")
			return
		}
		p.rows = bind.Int(1, maxRepeats)(c.a, c.args["each"], "each")
		if c.a.Data().Table == nil {
			return
		}
		p.rows = min(p.rows, c.a.Data().Rows)
	}
	faults, first := c.a.Errors(), len(c.layers)
	c.repetition = p
	for ; p.row < p.rows && c.a.Errors() == faults; p.row++ {
		read(c)
		c.style.Label = ""
	}
	c.repetition = nil
	switch {
	case c.a.Errors() > faults:
	case p.overData && !p.usesData:
		c.a.Fail(c.args["each"].Offset, "use a column in it, or remove each=",
			"this layer reads no column, so it is the same for each row")
	case p.rows > 1 && c.has("by"):
		c.a.Fail(c.args["by"].Offset, "take one row, as in A[0]", "a layer that is drawn for several rows has no classes")
	case p.rows > 1:
		for i, l := range c.layers[first:] {
			l.Weight, l.repeats = weightOf(p.rows), i > 0
		}
	}
}

func weightOf(curves int) chart.Weight {
	if curves > 5 {
		return chart.Faint
	}
	return chart.Fine
}

// operand reads an argument, and of a matrix takes the row that is being drawn.
// If it may be a function, free are the variables of that, which hide columns.
func (r *reader) operand(n syntax.Node, what string, mayBeText bool, free ...string) operand {
	p := r.repetition
	if p == nil {
		p = &repetition{}
	}
	o, known := p.matrices[n.Offset]
	if !known {
		o = r.wholeOperand(n, what, mayBeText, free...)
	}
	isCoordinate := p.isPairs && (what == "x" || what == "y")
	switch rows := len(o.numbers) / max(o.width, 1); {
	case !o.ok:
	case isCoordinate && o.width != 2:
		r.a.Fail(n.Offset, "give x and y, or a matrix with a row for each point", "%s is not a matrix of two columns",
			o.title())
		o.ok = false
	case isCoordinate:
		p.matrices[n.Offset] = o
		o.numbers = everySecond(o.numbers[strings.Index("xy", what):])
	case o.width == 0:
	case r.repetition == nil:
		r.a.Fail(n.Offset, "take a row, A[0], or draw them all with layers=[curve(A)]",
			"%s is a matrix, and a list is needed", o.title())
		o.ok = false
	case rows > maxRepeats:
		r.a.Fail(n.Offset, "take fewer, or transpose it", "%s has %d rows to draw, and the limit is %d", o.title(), rows,
			maxRepeats)
		o.ok = false
	case rows != p.rows && (p.overData || p.rows > 1):
		r.a.Fail(n.Offset, "", "%s has %d rows, and the layer is drawn for %d", o.title(), rows, p.rows)
		o.ok = false
	default:
		p.matrices[n.Offset], p.rows = o, rows
		o.numbers = o.numbers[p.row*o.width:][:o.width]
	}
	return o
}

func everySecond(numbers []float64) (some []float64) {
	for i := 0; i < len(numbers); i += 2 {
		some = append(some, numbers[i])
	}
	return some
}

// takeDataRow makes each column of the data in an expression one number, that of the row that is being drawn.
func (r *reader) takeDataRow(e *bind.Expression) {
	for i, variable := range e.Variables() {
		in := &e.Inputs[i]
		if in.IsList() && !in.IsText() && r.hasColumn(variable.Name) && len(in.Numbers) == r.a.Data().Rows {
			*in, r.repetition.usesData = expression.Scalar(in.Numbers[r.repetition.row]), true
		}
	}
}

func (r *reader) isOverData() bool { return r.repetition != nil && r.repetition.overData }

// asPairs lets one matrix stand for both x and y.
func asPairs(items []syntax.Argument) []syntax.Argument {
	isCoordinate := func(item syntax.Argument) bool { return item.Name == "" || item.Name == "x" || item.Name == "y" }
	if len(items) > 0 && items[0].Name == "" && !slices.ContainsFunc(items[1:], isCoordinate) {
		return slices.Insert(slices.Clone(items), 0, items[0])
	}
	return items
}
