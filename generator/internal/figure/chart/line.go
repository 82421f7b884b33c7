package chart

// Line joins points in their order. It breaks at a NaN.
type Line struct {
	Style
	Points []Point
	Marked bool // each point gets the role's marker
}

// Extent implements [Layer].
func (l Line) Extent(x, y Axis) Extent { return extentOf(l.Points, x, y) }

// Depth implements [Layer].
func (Line) Depth() Depth { return LineDepth }

// Draw implements [Layer].
func (l Line) Draw(p Painter) {
	switch p.weight {
	case Faint:
		p.stroke(p.Polyline(l.Points), pen{tint: tint{p.ink, 0.45}, width: hairWidth})
	case Fine:
		p.Stroke(p.Polyline(l.Points), hairWidth, nil)
	default:
		p.Stroke(p.Polyline(l.Points), curveWidth, p.look.dashes)
	}
	if l.Marked {
		Dots{Points: l.Points}.Draw(p)
	}
}

// Swatch implements [Layer].
func (l Line) Swatch() Layer {
	l.Points = []Point{{-1, 0.5}, {0.5, 0.5}, {2, 0.5}}
	return l
}

// Trace is a line whose points wait for the final range of the horizontal axis, which a sweep may widen.
type Trace struct {
	Style
	Points func(xs Range) []Point
}

// Extent implements [Layer].
func (t Trace) Extent(x, y Axis) Extent { return Extent{Span(), extentOf(t.Points(x.Range), x, y).Y} }

// Depth implements [Layer].
func (Trace) Depth() Depth { return LineDepth }

// Draw implements [Layer].
func (t Trace) Draw(p Painter) {
	Line{Points: t.Points(Span(p.x.value(0), p.x.value(1)))}.Draw(p)
}

// Swatch implements [Layer].
func (t Trace) Swatch() Layer { return Line{Style: t.Style}.Swatch() }

// Tabulate implements [Layer].
func (l Line) Tabulate(_, _ Axis) []Tabulation {
	return []Tabulation{{Points: l.Points}}
}

// Tabulate implements [Layer].
func (t Trace) Tabulate(x, _ Axis) []Tabulation {
	return []Tabulation{{Points: t.Points(x.Range)}}
}
