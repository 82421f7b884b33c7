package plot

import (
	"cmp"
	"maps"
	"slices"

	"urok/generator/internal/figure/chart"
)

// group is the rows of one class, and their layer.
type group struct {
	layer layer
	rows  []int
}

// readBy reads by=, if it is given, whose values are text or numbers. It is ok if they and the columns are all
// right and of one length.
func (c *call) readBy(columns ...*operand) (by operand, ok bool) {
	if c.has("by") {
		by, columns = c.operand(c.args["by"], "by", true), append(columns, &by)
	}
	ok = c.sameLength(columns...)
	return by, ok
}

// classes parts n rows by by=: texts in the order in which they first come, and numbers by size.
// Without by= they are one group.
func (c *call) classes(by operand, n int) (groups []group) {
	if !c.has("by") {
		all := make([]int, n)
		for i := range all {
			all[i] = i
		}
		return []group{{layer{Style: c.style, nature: dataLayer}, all}}
	}
	type key struct {
		text   string
		number float64
	}
	rows := map[key][]int{}
	for row := range n {
		var k key
		if by.texts != nil {
			k.text = by.texts[row]
		} else {
			k.number = by.numbers[row]
		}
		rows[k] = append(rows[k], row)
	}
	if len(rows) > chart.DistinctSeries {
		c.a.Fail(by.node.Offset, `part the rows by a column of classes, or by a condition such as by="age > 40"`,
			"%s has %d distinct values, and the limit is %d classes", by.title(), len(rows), chart.DistinctSeries)
		return nil
	}
	for _, k := range slices.SortedFunc(maps.Keys(rows),
		func(a, b key) int { return cmp.Or(cmp.Compare(a.number, b.number), rows[a][0]-rows[b][0]) }) {
		l := layer{Style: c.style, nature: classLayer}
		l.Role = ""
		if by.texts == nil {
			l.Label, l.class = cmp.Or(l.Label, by.column, by.node.Text), &k.number
		} else {
			l.Label = c.joined(l.Label, ": ", k.text)
		}
		groups = append(groups, group{l, rows[k]})
	}
	return groups
}

// joined is a label made of two, whose formulas stay typeset.
func (p *Plot) joined(first, between, second string) string {
	if first == "" {
		return second
	}
	p.typeset[first+between+second] = slices.Concat(p.typeset.Text(first), chart.Plain(between), p.typeset.Text(second))
	return first + between + second
}
