package chart

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// MostVertices is as many as a diagram has room for.
const MostVertices = 30

// Vertex is a quantity in a diagram of a model.
type Vertex struct {
	Style
	Symbol  string
	Parents []int  // the nodes that point to it, which come before it
	Random  bool   // it is round
	Known   bool   // it is shaded
	Plate   string // the label of the frame that it shares with others; "" for none
}

// The lengths of a diagram, in SVG units.
const (
	diagramWidth = panelWidth - 2*rightMargin
	rowHeight    = 60
	nodeRadius   = 15
	plateMargin  = 6
)

// NewDiagram draws a directed graph from the top down, with plates.
func NewDiagram(nodes []Vertex, description string) Panel {
	p := Panel{Description: description, Bare: true, Diagram: true, Typeset: Typeset{}}
	radii, widest := make([]float64, len(nodes)), 0.0
	for i, n := range nodes {
		p.Typeset[n.Symbol] = Symbol(n.Symbol).shorten(diagramWidth / 4)
		radii[i] = max(float64(p.Typeset[n.Symbol].width())/2+6, nodeRadius)
		widest = max(widest, radii[i])
	}
	columns := min(int(diagramWidth/(2*(widest+plateMargin+2))), 7)
	cells, pitch := arrange(nodes, columns), min(diagramWidth/float64(columns), 2*widest+30)
	last := bounds(cells)[1]
	p.X.Range, p.Y.Range = Range{0, diagramWidth}, Range{0, float64(rowHeight * (last.y + 1))}
	centre := func(i int) Point {
		fromMiddle := float64(cells[i].x) - float64(last.x)/2
		return Point{
			diagramWidth/2 + fromMiddle*pitch,
			p.Y.Max - float64(cells[i].y*rowHeight) - nodeRadius - plateMargin - 1,
		}
	}
	plates := map[string]Extent{}
	for i, n := range nodes {
		p.Layers = append(p.Layers, n.layers(centre(i), radii[i])...)
		for _, parent := range n.Parents {
			from := nodes[parent].rim(centre(parent), radii[parent], centre(i))
			to := n.rim(centre(i), radii[i], centre(parent))
			p.Layers = append(p.Layers, Arrow{Style: Style{Role: label}, From: from, To: to})
		}
		extent := extentOf(box(centre(i), radii[i]+plateMargin, nodeRadius+plateMargin), Axis{}, Axis{})
		if earlier, ok := plates[n.Plate]; ok {
			extent = extent.Union(earlier)
		}
		plates[n.Plate] = extent
	}
	for _, name := range slices.Sorted(maps.Keys(plates)) {
		if name != "" {
			p.Layers = append(p.Layers, p.plate(name, plates[name])...)
		}
	}
	return p
}

func (n Vertex) layers(centre Point, radius float64) []Layer {
	shape := Polygon{Style: n.Style, Opacity: 0.02, Round: n.Random}
	shape.Rings = [][]Point{box(centre, radius, nodeRadius-3)}
	if n.Random {
		shape.Rings[0] = oval(centre, radius, nodeRadius)
	}
	shape.Dashed = n.Role == Evidence // so that a prediction differs from an unknown in grey print too
	if n.Known {
		shape.Opacity = 0.22
	}
	return []Layer{shape, Pin{Bare: true, Style: Style{Role: Data}, At: centre, Text: n.Symbol}}
}

// rim is where a line from the node's centre to a point has just left it.
func (n Vertex) rim(centre Point, radius float64, towards Point) Point {
	const clearance = 1.5
	dx, dy := towards.X-centre.X, towards.Y-centre.Y
	reach := max(math.Abs(dx)/(radius+clearance), math.Abs(dy)/(nodeRadius-3+clearance))
	if n.Random {
		reach = math.Hypot(dx/(radius+clearance), dy/(nodeRadius+clearance))
	}
	return Point{centre.X + dx/reach, centre.Y + dy/reach}
}

// plate is a frame, with its label in the lower right corner.
func (p Panel) plate(name string, around Extent) []Layer {
	const labelHeight = 11
	text := face{size: 85}.write(name).shorten(vg.Length(around.X.length()) + 20)
	width := float64(text.width())
	around.X = around.X.Pad(max(width+6-around.X.length(), 0) / 2 / around.X.length())
	around.Y.Min -= labelHeight
	p.Typeset[name] = text
	centre, style := Point{around.X.At(0.5), around.Y.At(0.5)}, Style{Role: label}
	return []Layer{
		Polygon{Style: style, Rings: [][]Point{box(centre, around.X.length()/2, around.Y.length()/2)}, Opacity: 0.03},
		Pin{Bare: true, Style: style, At: Point{around.X.Max - width/2 - 3, around.Y.Min + labelHeight - 3}, Text: name},
	}
}
