package chart

import (
	"cmp"
	"math"
	"math/bits"

	"gonum.org/v1/plot/vg"
)

// Dots are points, each drawn as the role's marker. Thousands become a translucent cloud.
type Dots struct {
	Style
	Points []Point
	All    func() []Point // the points before [Thin], or nil
	// Total counts the points of all the sets that share the panel, so that they look alike. It is 0 for a lone set.
	Total int
	Large bool // to stand out among other markers
}

// Past these numbers markers would hide one another, and the curves.
const (
	mostSolidDots = 150
	mostMarkers   = 1200
)

func (d Dots) total() int { return cmp.Or(d.Total, len(d.Points)) }

func (d Dots) extent(x, y Axis) Extent { return extentOf(d.Points, x, y) }

// depth puts many dots behind the lines, which they would hide.
func (d Dots) depth() depth {
	if d.total() > mostSolidDots {
		return cloudDepth
	}
	if d.Large {
		return markDepth
	}
	return pointDepth
}

func (d Dots) draw(p painter) {
	places := make([]vg.Point, 0, len(d.Points))
	for _, point := range d.Points {
		if at, ok := p.Place(point); ok && p.Contains(at) {
			places = append(places, at)
		}
	}
	size, opacity := vg.Length(dotSize), 1.0
	switch {
	case d.total() > mostMarkers:
		drawCloud(p, places, float64(len(d.Points))/float64(d.total()))
		return
	case d.total() > mostSolidDots:
		size, opacity = 1.9, 0.6
	case d.Large:
		size = markerSize
	}
	var path vg.Path
	for _, at := range places {
		path = p.appendMarker(path, at, size)
	}
	p.Fill(path, opacity)
}

// drawCloud draws the first point in each small cell, the darker the more points share the cell. The cells grow until
// the cloud is within its share of the dots that a panel may have, which bounds the size of the SVG.
func drawCloud(p painter, places []vg.Point, share float64) {
	const mostDots = 20_000
	for size := vg.Length(2); ; size++ {
		columns := int(p.Size().X/size) + 2
		counts := make([]int, columns*(int(p.Size().Y/size)+2))
		index := func(at vg.Point) int {
			c := cellOf(at.Sub(p.Min), size)
			return c.y*columns + c.x
		}
		var firsts []vg.Point
		densest := 1
		for _, at := range places {
			i := index(at)
			if counts[i]++; counts[i] == 1 {
				firsts = append(firsts, at)
			}
			densest = max(densest, counts[i])
		}
		if float64(len(firsts)) > math.Ceil(share*mostDots) {
			continue
		}
		opacities := []float64{0.25, 0.4, 0.55, 0.7}
		shades := make([]vg.Path, len(opacities))
		doublings := max(bits.Len(uint(densest)), len(shades))
		for _, at := range firsts {
			shade := (bits.Len(uint(counts[index(at)])) - 1) * len(shades) / doublings
			shades[shade] = appendLine(shades[shade], []vg.Point{at, at.Add(vg.Point{X: 0.1})}) // its round ends make a dot
		}
		for i, path := range shades {
			p.stroke(path, pen{tint: tint{p.ink, opacities[i]}, width: 3})
		}
		return
	}
}

func (d Dots) swatch() Layer {
	return Dots{Points: []Point{{0.5, 0.5}}, Large: d.Large}
}

func (d Dots) tabulate(_, _ Axis) []Tabulation {
	return []Tabulation{{Points: d.Points, All: d.All}}
}
