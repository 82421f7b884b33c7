package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// Arrow points from one place to another, with a text beside it.
type Arrow struct {
	Style
	From, To Point
	Text     string
}

func (a Arrow) extent(x, y Axis) Extent { return extentOf([]Point{a.From, a.To}, x, y) }

func (Arrow) depth() depth { return markDepth }

// draw leaves out the head of an arrow that ends beyond the axes, where it would show a wrong length.
func (a Arrow) draw(p painter) {
	const headLength, headWidth = 8, 0.38
	from, startsWell := p.Place(a.From)
	tip, endsWell := p.Place(a.To)
	if !startsWell || !endsWell {
		return
	}
	way, neck := tip.Sub(from), tip
	if length := vg.Length(math.Hypot(float64(way.X), float64(way.Y))); length > 0 && p.Contains(tip) {
		head := way.Scale(min(headLength/length, 1))
		neck = tip.Sub(head)
		barb := vg.Point{X: -head.Y, Y: head.X}.Scale(headWidth)
		p.Fill(appendRing(nil, []vg.Point{tip, neck.Add(barb), neck.Sub(barb)}), 1)
	}
	for _, shaft := range p.ClipLinesXY([]vg.Point{from, neck}) {
		p.Stroke(appendLine(nil, shaft), mediumWidth, nil)
		from, way = shaft[0], p.Clamp(tip).Sub(shaft[0])
	}
	p.annotate(
		a.Text,
		beside,
		from.Add(way.Scale(0.5)),
		from.Add(way.Scale(0.75)),
		from.Add(way),
		from.Add(way.Scale(0.25)),
	)
}

func (Arrow) swatch() Layer { return Arrow{From: Point{0, 0.5}, To: Point{1, 0.5}} }

func (a Arrow) tabulate(_, _ Axis) []Tabulation {
	return []Tabulation{{Points: []Point{a.From, a.To}}}
}
