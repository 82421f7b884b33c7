package chart

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Dots are points, each drawn as the role's marker.
type Dots struct {
	Style
	Points []Point
}

// Extent implements [Layer].
func (d Dots) Extent(x, y Axis) Extent { return extentOf(d.Points, x, y) }

// Depth puts a cloud behind the lines, which it would hide.
func (d Dots) Depth() Depth {
	if d.isCloud() {
		return AreaDepth
	}
	return PointDepth
}

// Draw implements [Layer].
func (d Dots) Draw(p Painter) {
	if d.isCloud() {
		d.drawCloud(p)
		return
	}
	var path vg.Path
	for _, point := range d.Points {
		if at, ok := p.Place(point); ok && p.Contains(at) {
			path = p.appendMarker(path, at, dotSize)
		}
	}
	p.Fill(path, 1)
}

// isCloud reports whether the dots are so many that markers would hide one another, and the curves.
func (d Dots) isCloud() bool { return len(d.Points) > 150 }

// drawCloud draws small translucent dots, each the round end of a very short line, and only one in each small cell.
func (d Dots) drawCloud(p Painter) {
	const cell = 20 // tenths
	var path vg.Path
	taken := map[[2]int]bool{}
	for _, point := range d.Points {
		at, ok := p.Place(point)
		if spot := [2]int{tenths(at.X) / cell, tenths(at.Y) / cell}; ok && p.Contains(at) && !taken[spot] {
			taken[spot] = true
			path = appendLine(path, []vg.Point{at, at.Add(vg.Point{X: 0.1})})
		}
	}
	p.SetLineStyle(draw.LineStyle{Color: tint{p.ink, 0.4}, Width: 3})
	p.Canvas.Stroke(path)
}

// Swatch implements [Layer].
func (d Dots) Swatch() Layer { return Dots{d.Style, []Point{{0.5, 0.5}}} }
