package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	curveWidth  = 2
	markerSize  = 4
	hollowSize  = 5.6
	dotSize     = 2.8
	gridSamples = 240
)

// Painter draws one layer: it has the box of the axes, their scales and the layer's style.
type Painter struct {
	draw.Canvas
	x, y scale
	ink  *ink
	look look
}

func newPainter(c draw.Canvas, x, y scale, style Style) Painter {
	return Painter{c, x, y, &ink{role: style.Role, key: style.Key, part: style.Part}, looks[style.Role]}
}

// Place maps a point to the canvas. One that is far outside is moved closer, since clipping would lose precision.
func (p Painter) Place(point Point) (at vg.Point, ok bool) {
	const far = 1e4
	x, y := p.x.share(point.X), p.y.share(point.Y)
	return vg.Point{X: p.X(min(max(x, -far), far)), Y: p.Y(min(max(y, -far), far))}, !math.IsNaN(x) && !math.IsNaN(y)
}

// Clamp moves a point onto the box of the axes.
func (p Painter) Clamp(at vg.Point) vg.Point {
	return vg.Point{X: min(max(at.X, p.Min.X), p.Max.X), Y: min(max(at.Y, p.Min.Y), p.Max.Y)}
}

// Stroke draws a line in the layer's colour.
func (p Painter) Stroke(path vg.Path, width vg.Length, dashes []vg.Length) {
	p.SetLineStyle(draw.LineStyle{Color: p.ink, Width: width, Dashes: dashes})
	p.Canvas.Stroke(path)
}

// Fill paints an area in the layer's colour.
func (p Painter) Fill(path vg.Path, opacity float64) {
	p.SetColor(tint{p.ink, opacity})
	p.Canvas.Fill(path)
}

// Polyline joins the points, but for those that have no place, and clips the result to the axes.
func (p Painter) Polyline(points []Point) (path vg.Path) {
	var run []vg.Point
	flush := func() {
		for _, line := range p.ClipLinesXY(run) {
			path = appendLine(path, simplify(line))
		}
		run = nil
	}
	for _, point := range points {
		if at, ok := p.Place(point); ok {
			run = append(run, at)
		} else {
			flush()
		}
	}
	flush()
	return path
}

func appendLine(path vg.Path, line []vg.Point) vg.Path {
	for i, at := range line {
		if i == 0 {
			path.Move(at)
		} else {
			path.Line(at)
		}
	}
	return path
}

func (p Painter) appendMarker(path vg.Path, at vg.Point, radius vg.Length) vg.Path {
	if p.look.marker == nil {
		path.Arc(at, radius, 0, 2*math.Pi)
		return path
	}
	corners := make([]vg.Point, len(p.look.marker))
	for i, corner := range p.look.marker {
		corners[i] = at.Add(corner.Scale(radius))
	}
	path = appendLine(path, corners)
	path.Close()
	return path
}

// grid is where to evaluate a function: evenly along the axis, and again within each range of focus.
func (p Painter) grid(focus ...Range) []float64 {
	var xs []float64
	for i := range gridSamples + 1 {
		share := float64(i) / gridSamples
		xs = append(xs, p.x.value(share))
		for _, r := range focus {
			if x := r.At(share); i%3 == 0 && 0 <= p.x.share(x) && p.x.share(x) <= 1 {
				xs = append(xs, x)
			}
		}
	}
	slices.Sort(xs)
	return slices.Compact(xs)
}

// sample evaluates f on a grid, and halves each step over which it jumps. A jump that stays however
// short the step is a pole or a discontinuity, and breaks the curve.
func (p Painter) sample(f func(float64) float64, xs []float64) (points []Point) {
	const smallJump, halvings, budgetPerStep = 0.04, 24, 250
	height := func(point Point) float64 { return min(max(p.y.share(point.Y), -smallJump), 1+smallJump) }
	var budget int
	var refine func(from, to Point, depth int)
	refine = func(from, to Point, depth int) {
		a, b := height(from), height(to)
		switch {
		case math.Abs(a-b) <= smallJump, math.IsNaN(a) && math.IsNaN(b), budget == 0:
		case depth == halvings:
			points = append(points, Point{from.X, math.NaN()})
		default:
			budget--
			x := from.X/2 + to.X/2
			middle := Point{x, f(x)}
			refine(from, middle, depth+1)
			points = append(points, middle)
			refine(middle, to, depth+1)
		}
	}
	for i, x := range xs {
		next := Point{x, f(x)}
		if i > 0 {
			budget = budgetPerStep
			refine(points[len(points)-1], next, 0)
		}
		points = append(points, next)
	}
	return points
}
