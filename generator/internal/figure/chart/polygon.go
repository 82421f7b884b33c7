package chart

import (
	"cmp"
	"math"

	"gonum.org/v1/plot/vg"
)

// Polygon is a filled shape with a thin outline. Shapes that lie one within another get darker inwards.
type Polygon struct {
	Style
	Rings   [][]Point // a hole winds the other way
	Opacity float64   // 0 for the usual
	Dashed  bool      // its outline has the dashes of its role
	Round   bool      // so is its swatch
	Behind  float64   // the opacity of the shapes that it lies within, which its swatch has too
}

func (g Polygon) extent(x, y Axis) Extent {
	e := Extent{Span(), Span()}
	for _, ring := range g.Rings {
		e = e.Union(extentOf(ring, x, y))
	}
	return e
}

func (Polygon) depth() depth { return areaDepth }

func (g Polygon) draw(p painter) {
	p.Fill(p.polygon(g.Rings), cmp.Or(g.Opacity, areaOpacity))
	var outline vg.Path
	for _, ring := range g.Rings {
		if len(ring) > 0 {
			outline = append(outline, p.Polyline(append(ring[:len(ring):len(ring)], ring[0]))...)
		}
	}
	if !g.Dashed {
		p.look.dashes = nil
	}
	p.Stroke(outline, thinWidth, p.look.dashes)
}

func (g Polygon) swatch() Layer {
	g.Rings = [][]Point{box(Point{0.5, 0.5}, 0.5, 0.5)}
	if g.Round {
		g.Rings[0] = oval(Point{0.5, 0.5}, 0.5, 0.5)
	}
	g.Opacity = math.Round(100*(g.Behind+(1-g.Behind)*cmp.Or(g.Opacity, areaOpacity))) / 100
	return g
}

// box and oval take half the width and half the height.
func box(centre Point, width, height float64) []Point {
	left, right, bottom, top := centre.X-width, centre.X+width, centre.Y-height, centre.Y+height
	return []Point{{left, bottom}, {right, bottom}, {right, top}, {left, top}}
}

func oval(centre Point, width, height float64) []Point {
	return Ellipse(centre, [][]float64{{width * width, 0}, {0, height * height}}, 1)
}

// Ellipse is the outline at a Mahalanobis distance from the centre, for a 2×2 covariance.
func Ellipse(centre Point, cov [][]float64, radius float64) []Point {
	const steps = 120
	a := math.Sqrt(cov[0][0])
	b := cov[0][1] / a
	c := math.Sqrt(max(cov[1][1]-b*b, 0))
	outline := make([]Point, steps+1)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / steps)
		outline[i] = Point{centre.X + radius*a*cos, centre.Y + radius*(b*cos+c*sin)}
	}
	return outline
}

func (g Polygon) tabulate(_, _ Axis) []Tabulation {
	var outline []Point
	for _, ring := range g.Rings {
		outline = append(append(outline, ring...), gap)
	}
	return []Tabulation{{Points: outline}}
}
