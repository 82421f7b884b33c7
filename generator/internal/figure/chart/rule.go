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

// Extent implements [Layer].
func (r Rule) Extent(x, y Axis) Extent {
	if r.Horizontal {
		return Extent{Span(), y.span(r.At)}
	}
	return Extent{x.span(r.At), Span()}
}

// Depth implements [Layer].
func (Rule) Depth() Depth { return LineDepth }

// Draw implements [Layer].
func (r Rule) Draw(p Painter) {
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
	p.Annotate(r.Text, anchors...)
}

// Swatch implements [Layer].
func (r Rule) Swatch() Layer { return Rule{Style: r.Style, At: 0.5, Horizontal: r.Horizontal} }

// Tabulate implements [Layer].
func (r Rule) Tabulate(_, _ Axis) []Tabulation {
	if r.Horizontal {
		return []Tabulation{{Points: []Point{{math.NaN(), r.At}}}}
	}
	return []Tabulation{{Points: []Point{{r.At, math.NaN()}}}}
}
