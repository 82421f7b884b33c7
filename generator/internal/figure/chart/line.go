package chart

// Line joins points in their order. It breaks at a NaN.
type Line struct {
	Style
	Points []Point
	All    func() []Point // the points before [Thin], or nil
	Marked bool           // each point gets the role's marker
}

func (l Line) extent(x, y Axis) Extent { return extentOf(l.Points, x, y) }

func (Line) depth() depth { return lineDepth }

func (l Line) draw(p painter) {
	switch p.weight {
	case Faint:
		p.stroke(p.Polyline(l.Points), pen{tint: tint{p.ink, 0.45}, width: hairWidth})
	case Fine:
		p.Stroke(p.Polyline(l.Points), hairWidth, nil)
	default:
		p.Stroke(p.Polyline(l.Points), curveWidth, p.look.dashes)
	}
	if l.Marked {
		Dots{Points: l.Points}.draw(p)
	}
}

func (l Line) swatch() Layer {
	l.Points = []Point{{-1, 0.5}, {0.5, 0.5}, {2, 0.5}}
	return l
}

// Trace is a line whose points wait for the final range of the horizontal axis, which a sweep may widen.
type Trace struct {
	Style
	Points func(xs Range) []Point
}

func (t Trace) extent(x, y Axis) Extent { return Extent{Span(), extentOf(t.Points(x.Range), x, y).Y} }

func (Trace) depth() depth { return lineDepth }

func (t Trace) draw(p painter) {
	Line{Points: t.Points(Span(p.x.value(0), p.x.value(1)))}.draw(p)
}

func (Trace) swatch() Layer { return Line{}.swatch() }

func (l Line) tabulate(_, _ Axis) []Tabulation {
	return []Tabulation{{Points: l.Points, All: l.All}}
}

func (t Trace) tabulate(x, _ Axis) []Tabulation {
	return []Tabulation{{Points: t.Points(x.Range)}}
}
