package chart

import (
	"math"
	"slices"
	"sync"
)

// Mesh is a function of two variables, known at the nodes of a grid. The grid may be sheared or bent.
// Points and Values have the same shape, with rows of equal length.
type Mesh struct {
	Points [][]Point
	Values [][]float64
	// exact is the function itself, if it is known. It places a level within an edge better than a straight line does.
	exact func(x, y float64) float64
}

// newMesh evaluates f over two axes, in so many columns unless f is too costly for that.
func newMesh(f func(x, y float64) float64, cost int, x, y scale, columns int) Mesh {
	const operations, fewest = 4_000_000, 30
	columns = min(max(int(math.Sqrt(operations/float64(max(cost, 1)))), fewest), columns)
	rows := columns * 5 / 6
	places := func(s scale, steps int) []float64 {
		all := []float64{s.value(0)}
		for i := 1; i < steps; i++ { // a little off the round numbers, where a condition may hang on the last bit
			all = append(all, s.value((float64(i)+100*nudge)/float64(steps)))
		}
		return append(all, s.value(1))
	}
	m, xs := Mesh{exact: f}, places(x, columns)
	for _, y := range places(y, rows) {
		points, values := make([]Point, len(xs)), make([]float64, len(xs))
		for i, x := range xs {
			points[i], values[i] = Point{x, y}, f(x, y)
		}
		m.Points, m.Values = append(m.Points, points), append(m.Values, values)
	}
	return m
}

// Above is the outline of where the function is at least the level, for a [Polygon].
func (m Mesh) Above(level float64) [][]Point { return outlines(m.trace(level)) }

func outlines(traced [][]crossing) (rings [][]Point) {
	for _, ring := range traced {
		points := make([]Point, len(ring))
		for i, c := range ring {
			points[i] = c.Point
		}
		rings = append(rings, points)
	}
	return rings
}

// Level is the level line, for a [Line]: its pieces are parted by NaN.
func (m Mesh) Level(level float64) []Point { return levelLine(m.trace(level)) }

func levelLine(rings [][]crossing) (line []Point) {
	for _, ring := range rings {
		start := max(slices.IndexFunc(ring, func(c crossing) bool { return !c.onLevel }), 0)
		for _, c := range slices.Concat(ring[start:], ring[:start+1]) {
			if c.onLevel {
				line = append(line, c.Point)
			} else if len(line) > 0 && !math.IsNaN(line[len(line)-1].X) {
				line = append(line, gap)
			}
		}
		line = append(line, gap)
	}
	return line
}

type node struct{ row, column int }

// edge joins a node that is at or above the level to a neighbour that is not.
type edge struct{ in, out node }

// crossing is where an outline cuts an edge. It is not on the level at the rim of the mesh,
// at a pole, and where the function ends.
type crossing struct {
	Point
	onLevel bool
}

// value is NaN beyond the mesh, which closes every outline.
func (m Mesh) value(n node) float64 {
	if n.row < 0 || n.row >= len(m.Values) || n.column < 0 || n.column >= len(m.Values[n.row]) {
		return math.NaN()
	}
	return m.Values[n.row][n.column]
}

// trace follows the outlines by marching squares. The inside is always on the same hand, so holes wind the other way.
func (m Mesh) trace(level float64) (rings [][]crossing) {
	passed := map[edge]bool{}
	for row, values := range m.Values {
		for column, value := range values {
			start := edge{node{row, column}, node{row, column - 1}}
			if !(value >= level) || m.value(start.out) >= level || passed[start] {
				continue
			}
			var ring []crossing
			for e := start; len(ring) == 0 || e != start; e = m.next(e, level) {
				if e.out.column < e.in.column {
					passed[e] = true
				}
				ring = append(ring, m.cross(e, level))
			}
			rings = append(rings, ring)
		}
	}
	return rings
}

// next is the edge by which an outline leaves the square that it enters through e.
func (m Mesh) next(e edge, level float64) edge {
	ahead := func(n node) node {
		return node{n.row + e.out.column - e.in.column, n.column - e.out.row + e.in.row}
	}
	in, out := ahead(e.in), ahead(e.out)
	inside, across := m.value(in) >= level, m.value(out) >= level
	// a saddle, which the middle decides; the sums pair opposite corners, to be the same from either side
	if across && !inside {
		across = (m.value(e.in)+m.value(out))/4+(m.value(e.out)+m.value(in))/4 >= level
	}
	switch {
	case across:
		return edge{out, e.out}
	case inside:
		return edge{in, out}
	}
	return edge{e.in, in}
}

func (m Mesh) cross(e edge, level float64) crossing {
	const halvings = 7
	in, high, low := m.Points[e.in.row][e.in.column], m.value(e.in), m.value(e.out)
	if e.out.row < 0 || e.out.row >= len(m.Points) || e.out.column < 0 || e.out.column >= len(m.Points[0]) {
		return crossing{in, false}
	}
	out, drop := m.Points[e.out.row][e.out.column], high-low
	between := func(share float64) Point { return Point{Range{in.X, out.X}.At(share), Range{in.Y, out.Y}.At(share)} }
	for i := 0; i < halvings && m.exact != nil; i++ {
		middle := between(0.5)
		if value := m.exact(middle.X, middle.Y); value >= level {
			in, high = middle, value
		} else {
			out, low = middle, value
		}
	}
	share := (high - level) / (high - low)
	if !finite(high - low) {
		share = 0.5
	}
	atPole := high-low > 2*drop // towards a level the two sides come together
	return crossing{between(share), !math.IsNaN(low) && !atPole}
}

// memo keeps what a layer has traced over a mesh, which costs much and is wanted for the page, the SVG and the CSV.
type memo[T any] struct {
	mutex  sync.Mutex
	axes   [2]Range
	traced T
}

func (m *memo[T]) get(x, y scale, trace func() T) T {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if axes := [2]Range{x.Range, y.Range}; axes != m.axes {
		m.axes, m.traced = axes, trace()
	}
	return m.traced
}
