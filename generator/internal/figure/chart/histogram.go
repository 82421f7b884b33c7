package chart

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// Histogram is a bar over each bin. A bin holds its left edge, and the last one its right edge too.
type Histogram struct {
	Style
	Edges   []float64 // rising, and one more than the heights
	Heights []float64
}

// NewHistogram counts the values in each bin. As a density, a bin's area is its share of all the values,
// those beyond the edges included.
func NewHistogram(values, edges []float64, density bool) Histogram {
	h := Histogram{Edges: edges, Heights: make([]float64, max(len(edges)-1, 0))}
	for _, x := range values {
		bin := sort.Search(len(edges), func(i int) bool { return edges[i] > x }) - 1
		if bin == len(h.Heights) && x == edges[bin] {
			bin--
		}
		if 0 <= bin && bin < len(h.Heights) {
			h.Heights[bin]++
		}
	}
	for i := 0; density && i < len(h.Heights); i++ {
		h.Heights[i] /= float64(len(values)) * (edges[i+1] - edges[i])
	}
	return h
}

// BinEdges cuts the range of the values into so many equal bins. With 0 it chooses a round width, near the narrower of
// Sturges's and Freedman and Diaconis's, and gives every bin the same number of whole numbers if the values are whole.
func BinEdges(values []float64, bins int) (edges []float64) {
	const most = 60
	sorted := slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !finite(x) })
	slices.Sort(sorted)
	all, n := Axis{Range: Span(sorted...)}.scale().Range, len(sorted)
	first, width := all.Min, all.length()/float64(bins)
	if bins == 0 && n > 0 {
		width = all.length() / (math.Log2(float64(n)) + 1)
		if spread := sorted[(n-1)*3/4] - sorted[(n-1)/4]; spread > 0 {
			width = min(width, 2*spread/math.Cbrt(float64(n)))
		}
		width = roundStep(max(width/math.Sqrt2, all.length()/most))
		offset := 0.0
		if !slices.ContainsFunc(sorted, func(x float64) bool { return x != math.Trunc(x) || math.Abs(x) > 1e14 }) {
			all = Span(sorted[0], sorted[n-1]+0.5)
			if width <= 1 || sorted[0] == sorted[n-1] {
				width, offset = 1, 0.5 // each number stands in the middle of its bin
			}
		}
		first = math.Floor(all.Min/width+1e-9)*width - offset
		bins = int(min(max(math.Ceil((all.Max-first)/width-1e-9), 1), most+2))
	}
	for i := 0; i <= bins && n > 0; i++ {
		// 3 × 0.1 is above 0.3, and would put that value in the wrong bin.
		edge, _ := strconv.ParseFloat(strconv.FormatFloat(first+float64(i)*width, 'g', 15, 64), 64)
		if math.Abs(edge) < width*1e-12 {
			edge = 0
		}
		edges = append(edges, edge)
	}
	if n > 0 {
		edges[0], edges[bins] = min(edges[0], sorted[0]), max(edges[bins], sorted[n-1])
	}
	return slices.Compact(edges)
}

// extent reaches down to 0.
func (h Histogram) extent(x, y Axis) Extent {
	return Extent{x.span(h.Edges...), y.span(h.Heights...).Union(y.span(0))}
}

func (Histogram) depth() depth { return areaDepth }

// draw fills the silhouette, and parts the bins if they are wide enough.
func (h Histogram) draw(p painter) {
	const narrowest = 5
	if len(h.Heights) == 0 {
		return
	}
	outline := []vg.Point{p.nearest(h.Edges[0], 0)}
	var walls vg.Path
	for i, height := range h.Heights {
		left, right := p.nearest(h.Edges[i], height), p.nearest(h.Edges[i+1], height)
		if i > 0 && right.X-left.X >= narrowest && left.X > p.Min.X {
			walls = appendLine(walls, []vg.Point{p.nearest(h.Edges[i], 0), p.nearest(h.Edges[i], min(height, h.Heights[i-1]))})
		}
		if right.X > left.X {
			outline = append(outline, left, right)
		}
	}
	path := appendLine(nil, append(outline, p.nearest(h.Edges[len(h.Heights)], 0)))
	p.Fill(path, 0.25)
	p.Stroke(append(path, walls...), hairWidth, nil)
}

func (Histogram) swatch() Layer {
	return Histogram{Edges: []float64{0.05, 0.35, 0.65, 0.95}, Heights: []float64{0.5, 1, 0.7}}
}

// tabulate puts each height at its bin's left edge.
func (h Histogram) tabulate(_, _ Axis) []Tabulation {
	return []Tabulation{{Points: Zip(h.Edges[:len(h.Heights)], h.Heights)}}
}
