package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// Bars rise from 0 to their points. Several sets stand side by side, each in its slot.
type Bars struct {
	Style
	Points      []Point // by increasing X
	Slot, Slots int
}

// Extent reaches down to 0.
func (b Bars) Extent(x, y Axis) Extent {
	tops := extentOf(b.Points, x, y)
	return Extent{tops.X, tops.Y.Union(y.span(0))}
}

// Depth implements [Layer].
func (Bars) Depth() Depth { return AreaDepth }

// Draw implements [Layer].
func (b Bars) Draw(p Painter) {
	const fullness, widest, thinnest = 0.78, 44, 1.2
	var tops, feet []vg.Point
	pitch := vg.Length(widest)
	for _, point := range b.Points {
		top, ok := p.Place(point)
		if !ok || !p.ContainsX(top.X) {
			continue
		}
		if n := len(tops); n > 0 && top.X > tops[n-1].X {
			pitch = min(pitch, top.X-tops[n-1].X)
		}
		foot, _ := p.Place(Point{point.X, 0})
		tops, feet = append(tops, p.Clamp(top)), append(feet, p.Clamp(foot))
	}
	width := pitch * fullness / vg.Length(b.Slots)
	var path vg.Path
	if width < thinnest && len(tops) > 60 { // so many bars merge into their silhouette
		path = appendLine(nil, slices.Concat(feet[:1], simplify(tops), feet[len(feet)-1:]))
		p.Fill(path, 0.25)
		p.Stroke(path, 1, p.look.dashes)
		return
	}
	for i, top := range tops {
		left := top.X + width*(vg.Length(b.Slot)-vg.Length(b.Slots)/2)
		corner := func(x, y vg.Length) vg.Point { return p.Clamp(vg.Point{X: x, Y: y}) }
		right := left + max(width*0.88, thinnest)
		path = appendLine(path, []vg.Point{corner(left, feet[i].Y), corner(left, top.Y), corner(right, top.Y), corner(right, feet[i].Y)})
		path.Close()
	}
	if p.look.hollow {
		p.Fill(path, 0.15)
		p.Stroke(path, 1, nil)
	} else {
		p.Fill(path, 0.9)
	}
}

// Swatch implements [Layer].
func (b Bars) Swatch() Layer {
	return Bars{Style: b.Style, Points: []Point{{0.5, 1}}, Slots: 3, Slot: 1}
}
