package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Contours are the level lines of a function of x and y. If they are several, each carries its level where there is room.
type Contours struct {
	Style
	F      func(x, y float64) float64
	Cost   int       // of F, in operations, if it is large: the grid is then coarser
	Levels []float64 // nil to have round ones chosen
	Count  int       // about how many to choose; 0 for the usual

	memo memo[[]contour]
}

type contour struct {
	level float64
	line  []Point
}

// extent is empty: contours fill whatever axes they are given.
func (*Contours) extent(_, _ Axis) Extent { return Extent{Span(), Span()} }

func (*Contours) depth() depth { return lineDepth }

func (c *Contours) draw(p painter) {
	contours := c.trace(p.x, p.y)
	if len(c.Levels) == 1 {
		Line{Points: contours[0].line}.draw(p)
		return
	}
	var all []Point
	inner := draw.Crop(p.Canvas, 14, -14, 8, -8) // a number on the edge would be taken for a tick's
	for _, contour := range contours {
		level, line := contour.level, contour.line
		all = append(all, line...)
		var anchors []vg.Point
		for i := 0; i < len(line) && len(line) > 40; i += len(line)/40 + 1 { // a number would hide a shorter line
			if at, ok := p.Place(line[i]); ok && inner.Contains(at) {
				anchors = append(anchors, at)
			}
		}
		p.annotate(compact(level, math.Abs(level), p.loc.Given), ifClear, anchors...)
	}
	p.Stroke(p.Polyline(all), thinWidth, nil)
}

func (c *Contours) swatch() Layer {
	if len(c.Levels) != 1 {
		return Line{Style: Style{Weight: Fine}}.swatch()
	}
	return Line{}.swatch()
}

// roundLevels are evenly spaced, but for a bowl, such as a loss or a log likelihood. It grows so fast that even levels
// would all lie far from its bottom, so there the lines are evenly spaced instead.
func (m Mesh) roundLevels(count int) []float64 {
	var values []float64
	rim := Span()
	for i, row := range m.Values {
		for j, value := range row {
			if finite(value) {
				values = append(values, value)
			}
			if i == 0 || j == 0 || i == len(m.Values)-1 || j == len(row)-1 {
				rim = rim.Union(Span(value))
			}
		}
	}
	slices.Sort(values)
	if len(values) == 0 {
		return nil
	}
	quantile := func(share float64) float64 { return values[int(share*float64(len(values)-1))] }
	low, middle, high := quantile(0.002), quantile(0.5), quantile(0.998) // without the tip of a pole
	if !(high-low > 1e-12*max(math.Abs(low), math.Abs(high))) {
		return nil
	}
	switch bottom, top := quantile(0) < rim.Min, quantile(1) > rim.Max; {
	case bottom && !top && middle-low < high-middle:
		return bowlLevels(count, quantile)
	case top && !bottom && high-middle < middle-low:
		return bowlLevels(count, func(share float64) float64 { return quantile(1 - share) })
	}
	inner := Range{Range{low, high}.At(0.01), Range{low, high}.At(1 - 0.01)}
	return multiples(inner, roundStep((high-low)/(1.4*float64(count))), 2*count)
}

// bowlLevels are those of rings whose radii grow evenly, each rounded as far as its distance from the last allows.
func bowlLevels(count int, enclosing func(area float64) float64) (levels []float64) {
	last := enclosing(0)
	for i := 1; i <= count; i++ {
		radius := float64(i) / (float64(count) + 0.5)
		level := enclosing(radius * radius)
		if level != last {
			step := roundStep(math.Abs(level-last) / 5)
			levels = append(levels, math.Round(level/step+nudge)*step)
		}
		last = level
	}
	return slices.Compact(levels)
}

// trace finds the line of each level, and chooses the levels unless they are given.
func (c *Contours) trace(x, y scale) []contour {
	const columns, usualCount = 120, 6
	return c.memo.get(x, y, func() (contours []contour) {
		mesh, levels := newMesh(c.F, c.Cost, x, y, columns), c.Levels
		if levels == nil {
			levels = mesh.roundLevels(cmp.Or(c.Count, usualCount))
		}
		for _, level := range levels {
			contours = append(contours, contour{level, mesh.Level(level)})
		}
		return contours
	})
}

// tabulate gives each level line.
func (c *Contours) tabulate(x, y Axis) (lines []Tabulation) {
	for _, contour := range c.trace(x.scale(), y.scale()) {
		name := " = " + strconv.FormatFloat(contour.level, 'g', 6, 64)
		lines = append(lines, Tabulation{Name: name, Points: contour.line})
	}
	return lines
}
