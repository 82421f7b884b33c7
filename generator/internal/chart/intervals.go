package chart

import (
	"gonum.org/v1/plot/vg"
)

// Intervals are points with a vertical whisker each.
type Intervals struct {
	Style
	Points []Point
	Radii  []float64 // how far each whisker reaches, up and down
}

// Extent holds the whiskers.
func (v Intervals) Extent(x, y Axis) Extent {
	var ends []Point
	for i, point := range v.Points {
		ends = append(ends, Point{point.X, point.Y - v.Radii[i]}, Point{point.X, point.Y + v.Radii[i]})
	}
	return extentOf(ends, x, y)
}

// Depth implements [Layer].
func (Intervals) Depth() Depth { return PointDepth }

// Draw implements [Layer].
func (v Intervals) Draw(p Painter) {
	var path vg.Path
	for i, point := range v.Points {
		path = append(path, p.Polyline([]Point{{point.X, point.Y - v.Radii[i]}, {point.X, point.Y + v.Radii[i]}})...)
	}
	p.Stroke(path, 1.5, nil)
	Dots{Points: v.Points}.Draw(p)
}

// Swatch implements [Layer].
func (v Intervals) Swatch() Layer { return Intervals{v.Style, []Point{{0.5, 0.5}}, []float64{0.5}} }
