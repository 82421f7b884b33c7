package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// Rule is a line across the panel at one x, or at one y, with a text somewhere along it.
type Rule struct {
	Style
	At         float64
	Horizontal bool
	Text       string
}

func (r Rule) extent(x, y Axis) Extent {
	if r.Horizontal {
		return Extent{Span(), y.span(r.At)}
	}
	return Extent{x.span(r.At), Span()}
}

func (Rule) depth() depth { return lineDepth }

func (r Rule) draw(p painter) {
	from := vg.Point{X: p.X(p.x.share(r.At)), Y: p.Max.Y}
	to := vg.Point{X: from.X, Y: p.Min.Y}
	if r.Horizontal {
		from = vg.Point{X: p.Max.X, Y: p.Y(p.y.share(r.At))}
		to = vg.Point{X: p.Min.X, Y: from.Y}
	}
	if !p.Contains(from) {
		return
	}
	p.Stroke(appendLine(nil, []vg.Point{from, to}), thinWidth, []vg.Length{4, 3})
	var anchors []vg.Point
	for share := vg.Length(0.05); share < 1; share += 0.15 {
		anchors = append(anchors, from.Add(to.Sub(from).Scale(share)))
	}
	p.annotate(r.Text, beside, anchors...)
}

func (r Rule) swatch() Layer { return Rule{At: 0.5, Horizontal: r.Horizontal} }

func (r Rule) tabulate(_, _ Axis) []Tabulation {
	if r.Horizontal {
		return []Tabulation{{Points: []Point{{math.NaN(), r.At}}}}
	}
	return []Tabulation{{Points: []Point{{r.At, math.NaN()}}}}
}
