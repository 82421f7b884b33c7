package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"urok/generator/internal/base/locale"
)

// Widths of lines and radii of markers, in SVG units.
const (
	curveWidth  = 2
	mediumWidth = 1.5
	thinWidth   = 1
	hairWidth   = 0.8
	markerSize  = 4
	hollowSize  = 5.6
	dotSize     = 2.8
)

const areaOpacity = 0.16

// gap breaks a line.
var gap = Point{math.NaN(), math.NaN()}

// painter draws one layer: it has the box of the axes, their scales and the layer's style.
type painter struct {
	draw.Canvas
	x, y    scale
	loc     *locale.Locale
	overlay *overlay
	ink     *ink
	look    look
	weight  Weight
}

func (p painter) with(style Style) painter {
	p.ink, p.look = &ink{role: style.Role, key: style.Key, part: style.Part}, looks[style.Role]
	p.weight = style.Weight
	return p
}

// level is where a height lies on the canvas, or the nearer edge. What a logarithmic axis cannot show is below it.
func (p painter) level(y float64) vg.Length {
	if share := p.y.share(y); share > 0 {
		return p.Y(min(share, 1))
	}
	return p.Min.Y
}

// nearest is where a point lies on the canvas, or the nearest place within the axes.
func (p painter) nearest(x, y float64) vg.Point {
	return p.Clamp(vg.Point{X: p.X(p.x.share(x)), Y: p.level(y)})
}

// Contains reports whether a point is within the axes, but for rounding.
func (p painter) Contains(at vg.Point) bool {
	off := at.Sub(p.Clamp(at))
	return off.Dot(off) < 1e-6
}

// Place maps a point to the canvas. One that is far outside is moved closer, since clipping would lose precision.
func (p painter) Place(point Point) (at vg.Point, ok bool) {
	const far = 1e4
	x, y := p.x.share(point.X), p.y.share(point.Y)
	return vg.Point{X: p.X(min(max(x, -far), far)), Y: p.Y(min(max(y, -far), far))}, !math.IsNaN(x) && !math.IsNaN(y)
}

// Clamp moves a point onto the box of the axes.
func (p painter) Clamp(at vg.Point) vg.Point {
	return vg.Point{X: min(max(at.X, p.Min.X), p.Max.X), Y: min(max(at.Y, p.Min.Y), p.Max.Y)}
}

// Stroke draws a line in the layer's colour.
func (p painter) Stroke(path vg.Path, width vg.Length, dashes []vg.Length) {
	p.stroke(path, pen{tint{p.ink, 1}, width, dashes})
}

func (p painter) stroke(path vg.Path, with pen) {
	p.SetLineStyle(draw.LineStyle{Color: with.tint, Width: with.width, Dashes: with.dashes})
	p.Canvas.Stroke(path)
	p.overlay.drawn = append(p.overlay.drawn, path)
}

// Fill paints an area in the layer's colour.
func (p painter) Fill(path vg.Path, opacity float64) {
	p.SetColor(tint{p.ink, opacity})
	p.Canvas.Fill(path)
	p.overlay.drawn = append(p.overlay.drawn, path)
}

// Polyline joins the points, but for those that have no place, and clips the result to the axes.
func (p painter) Polyline(points []Point) (path vg.Path) {
	var lines [][]vg.Point
	run, inside := make([]vg.Point, 0, len(points)), true
	for i := range len(points) + 1 {
		if i < len(points) {
			if at, ok := p.Place(points[i]); ok {
				run, inside = append(run, at), inside && p.Contains(at)
				continue
			}
		}
		if !inside {
			lines = append(lines, p.ClipLinesXY(run)...)
		} else if len(run) > 1 {
			lines = append(lines, run)
		}
		run, inside = run[len(run):], true
	}
	for i, line := range lines {
		lines[i] = envelope(line)
	}
	for _, line := range withoutOverdraw(lines, p.Rectangle) {
		path = appendLine(path, simplify(line))
	}
	return path
}

// polygon closes each ring, and clips it to the axes.
func (p painter) polygon(rings [][]Point) (path vg.Path) {
	for _, ring := range rings {
		var corners []vg.Point
		for _, point := range ring {
			if at, ok := p.Place(point); ok {
				corners = append(corners, at)
			}
		}
		path = appendRing(path, simplify(p.ClipPolygonXY(corners)))
	}
	return path
}

func appendRing(path vg.Path, corners []vg.Point) vg.Path {
	path = appendLine(path, corners)
	if len(corners) > 0 {
		path.Close()
	}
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

func (p painter) appendMarker(path vg.Path, at vg.Point, radius vg.Length) vg.Path {
	if p.look.marker == nil {
		path.Arc(at, radius, 0, 2*math.Pi)
		return path
	}
	corners := make([]vg.Point, len(p.look.marker))
	for i, corner := range p.look.marker {
		corners[i] = at.Add(corner.Scale(radius))
	}
	return appendRing(path, corners)
}
