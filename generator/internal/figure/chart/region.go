package chart

// Region shades where a condition holds, and draws its border.
type Region struct {
	Style
	Holds func(x, y float64) bool
	Cost  int // of Holds, in operations, if it is large: the grid is then coarser

	memo memo[[][]crossing]
}

// extent is empty: a region fills whatever axes it is given.
func (*Region) extent(_, _ Axis) Extent { return Extent{Span(), Span()} }

func (*Region) depth() depth { return areaDepth }

func (r *Region) draw(p painter) {
	rings := r.trace(p.x, p.y)
	p.Fill(p.polygon(outlines(rings)), areaOpacity)
	p.Stroke(p.Polyline(levelLine(rings)), mediumWidth, nil)
}

func (r *Region) trace(x, y scale) [][]crossing {
	const columns = 240 // about one to a unit of the canvas, which keeps corners sharp
	indicator := func(x, y float64) float64 {
		if r.Holds(x, y) {
			return 1
		}
		return 0
	}
	return r.memo.get(x, y, func() [][]crossing { return newMesh(indicator, r.Cost, x, y, columns).trace(0.5) })
}

func (*Region) swatch() Layer { return Polygon{}.swatch() }

// tabulate gives the border.
func (r *Region) tabulate(x, y Axis) []Tabulation {
	return []Tabulation{{Points: levelLine(r.trace(x.scale(), y.scale()))}}
}
