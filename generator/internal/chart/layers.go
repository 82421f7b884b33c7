package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Layer is one thing drawn in a panel.
type Layer interface {
	style() Style
	draw(stage)
	// swatch is the layer in small, on the unit square, for the legend.
	swatch() Layer
}

// Curve is the graph of a function. It breaks at a pole, at a jump and where F is NaN.
type Curve struct {
	Style
	F     func(x float64) float64
	Focus []Range // where F has detail that may be too narrow for an even grid
}

func (c Curve) draw(s stage) {
	Line{Points: s.sample(c.F, s.grid(c.Focus...))}.draw(s)
}

func (c Curve) swatch() Layer { return Line{Style: c.Style}.swatch() }

// Line joins points in their order. It breaks at a NaN.
type Line struct {
	Style
	Points []Point
	Marked bool // each point gets the role's marker
}

func (l Line) draw(s stage) {
	s.stroke(s.polyline(l.Points), curveWidth, s.look.dashes)
	if l.Marked {
		Dots{Points: l.Points}.draw(s)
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

func (t Trace) draw(s stage) {
	Line{Points: t.Points(Span(s.x.value(0), s.x.value(1)))}.draw(s)
}

func (t Trace) swatch() Layer { return Line{Style: t.Style}.swatch() }

// Dots are points, each drawn as the role's marker.
type Dots struct {
	Style
	Points []Point
}

func (d Dots) draw(s stage) {
	if d.isCloud() {
		d.drawCloud(s)
		return
	}
	var path vg.Path
	for _, p := range d.Points {
		if at, ok := s.place(p); ok && s.Contains(at) {
			path = s.appendMarker(path, at, dotSize)
		}
	}
	s.fill(path, 1)
}

// isCloud reports whether the dots are so many that markers would hide one another, and the curves.
func (d Dots) isCloud() bool { return len(d.Points) > 150 }

// drawCloud draws faint specks, each the round end of a very short line, and only one in each small cell.
func (d Dots) drawCloud(s stage) {
	const cell = 20 // tenths
	var path vg.Path
	taken := map[[2]int]bool{}
	for _, p := range d.Points {
		at, ok := s.place(p)
		if spot := [2]int{tenths(at.X) / cell, tenths(at.Y) / cell}; ok && s.Contains(at) && !taken[spot] {
			taken[spot] = true
			path = appendLine(path, []vg.Point{at, at.Add(vg.Point{X: 0.1})})
		}
	}
	s.SetLineStyle(draw.LineStyle{Color: wash{s.ink, 0.4}, Width: 3})
	s.Stroke(path)
}

func (d Dots) swatch() Layer { return Dots{d.Style, []Point{{0.5, 0.5}}} }

// Band shades between two functions.
type Band struct {
	Style
	Low, High func(x float64) float64 // a nil Low is 0
	Over      Range
	Focus     []Range
	Opacity   float64 // 0 for the usual
}

func (b Band) draw(s stage) {
	xs := slices.DeleteFunc(s.grid(append([]Range{b.Over}, b.Focus...)...), func(x float64) bool {
		return !(b.Over.Min <= x && x <= b.Over.Max)
	})
	edge := func(f func(float64) float64) []vg.Point {
		line := make([]vg.Point, len(xs))
		for i, x := range xs {
			p := Point{X: x}
			if f != nil {
				if p.Y = f(x); math.IsNaN(s.y.share(p.Y)) {
					p.Y = 0
				}
			}
			at, _ := s.place(p)
			line[i] = s.clamp(at)
		}
		return simplify(line)
	}
	low := edge(b.Low)
	slices.Reverse(low)
	path := appendLine(nil, append(edge(b.High), low...))
	if len(path) > 0 {
		path.Close()
	}
	s.fill(path, cmp.Or(b.Opacity, 0.16))
}

func (b Band) swatch() Layer {
	return Band{Style: b.Style, High: func(float64) float64 { return 1 }, Over: Range{0, 1}, Opacity: b.Opacity}
}

// Bars rise from 0 to their points. Several sets stand side by side, each in its slot.
type Bars struct {
	Style
	Points      []Point // by increasing X
	Slot, Slots int
}

func (b Bars) draw(s stage) {
	const fullness, widest, thinnest = 0.78, 44, 1.2
	var tops, feet []vg.Point
	pitch := vg.Length(widest)
	for _, p := range b.Points {
		top, ok := s.place(p)
		if !ok || !s.ContainsX(top.X) {
			continue
		}
		if n := len(tops); n > 0 && top.X > tops[n-1].X {
			pitch = min(pitch, top.X-tops[n-1].X)
		}
		foot, _ := s.place(Point{p.X, 0})
		tops, feet = append(tops, s.clamp(top)), append(feet, s.clamp(foot))
	}
	width := pitch * fullness / vg.Length(b.Slots)
	var path vg.Path
	if width < thinnest && len(tops) > 60 { // so many bars merge into their silhouette
		path = appendLine(nil, slices.Concat(feet[:1], simplify(tops), feet[len(feet)-1:]))
		s.fill(path, 0.25)
		s.stroke(path, 1, s.look.dashes)
		return
	}
	for i, top := range tops {
		left := top.X + width*(vg.Length(b.Slot)-vg.Length(b.Slots)/2)
		corner := func(x, y vg.Length) vg.Point { return s.clamp(vg.Point{X: x, Y: y}) }
		right := left + max(width*0.88, thinnest)
		path = appendLine(path, []vg.Point{corner(left, feet[i].Y), corner(left, top.Y), corner(right, top.Y), corner(right, feet[i].Y)})
		path.Close()
	}
	if s.look.hollow {
		s.fill(path, 0.15)
		s.stroke(path, 1, nil)
	} else {
		s.fill(path, 0.9)
	}
}

func (b Bars) swatch() Layer {
	return Bars{Style: b.Style, Points: []Point{{0.5, 1}}, Slots: 3, Slot: 1}
}

// Mark is a marker on a thin stem. With a Y beyond the axis it stands at the edge; with a NaN it is absent.
type Mark struct {
	Style
	At Point
}

func (m Mark) draw(s stage) {
	var stem, head vg.Path
	size, dashes := vg.Length(markerSize), []vg.Length(nil)
	if s.look.hollow { // an outline around a solid mark at the same place
		size, dashes = hollowSize, []vg.Length{3, 3}
	}
	if at, ok := s.place(m.At); ok && s.ContainsX(at.X) {
		at = s.clamp(at)
		stem = appendLine(nil, []vg.Point{{X: at.X, Y: s.Min.Y}, at})
		head = s.appendMarker(nil, at, size)
	}
	s.stroke(stem, 1, dashes)
	if s.look.hollow {
		s.stroke(head, 1.5, nil)
	} else {
		s.fill(head, 1)
	}
}

func (m Mark) swatch() Layer { return Mark{m.Style, Point{0.5, 0.6}} }

// Intervals are points with a vertical whisker each.
type Intervals struct {
	Style
	Points []Point
	Radii  []float64 // how far each whisker reaches, up and down
}

func (v Intervals) draw(s stage) {
	var path vg.Path
	for i, p := range v.Points {
		path = append(path, s.polyline([]Point{{p.X, p.Y - v.Radii[i]}, {p.X, p.Y + v.Radii[i]}})...)
	}
	s.stroke(path, 1.5, nil)
	Dots{Points: v.Points}.draw(s)
}

func (v Intervals) swatch() Layer { return Intervals{v.Style, []Point{{0.5, 0.5}}, []float64{0.5}} }
