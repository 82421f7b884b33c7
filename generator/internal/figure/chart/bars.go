package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Bars rise from 0 to their points. Several sets stand side by side, each in its slot.
type Bars struct {
	Style
	Points      []Point // by increasing X
	Errors      []Range // a whisker on each bar; nil for none
	Slot, Slots int
	// Step is the distance between the bars of all the sets. It is 0 to take that of the points.
	Step float64
}

// Spacing is the least distance between points that come by increasing X, or 1 if they have none.
func Spacing(points []Point) float64 {
	least := math.Inf(1)
	for i := 1; i < len(points); i++ {
		if step := points[i].X - points[i-1].X; step > 0 {
			least = min(least, step)
		}
	}
	if math.IsInf(least, 1) {
		return 1
	}
	return least
}

func (b Bars) step() float64 { return cmp.Or(b.Step, Spacing(b.Points)) }

// extent reaches down to 0, and holds the whole width of the outer bars.
func (b Bars) extent(x, y Axis) Extent {
	e := Intervals{Points: b.Points, Ranges: b.Errors}.extent(x, y)
	if half := b.step() / 2; !x.Log {
		e.X = Span(e.X.Min-half, e.X.Max+half)
	}
	return Extent{e.X, e.Y.Union(y.span(0))}
}

func (Bars) depth() depth { return areaDepth }

func (b Bars) draw(p painter) {
	const fullness, widest, thinnest, many = 0.78, 44, 1.2, 60
	var tops []vg.Point
	var errors []Range
	slots, step := vg.Length(max(b.Slots, 1)), b.step()
	pitch := widest * slots
	for i, point := range b.Points {
		top, ok := p.Place(point)
		if !ok || !p.ContainsX(top.X) {
			continue
		}
		if next, _ := p.Place(Point{point.X + step, point.Y}); !p.x.Log {
			pitch = min(pitch, next.X-top.X)
		} else if n := len(tops); n > 0 && top.X > tops[n-1].X {
			pitch = min(pitch, top.X-tops[n-1].X)
		}
		tops = append(tops, p.Clamp(top))
		if b.Errors != nil {
			errors = append(errors, b.Errors[i])
		}
	}
	foot, width := p.level(0), pitch*fullness/slots
	if width < thinnest && len(tops) > many { // so many bars merge into their silhouette
		first, last := vg.Point{X: tops[0].X, Y: foot}, vg.Point{X: tops[len(tops)-1].X, Y: foot}
		path := appendLine(nil, slices.Concat([]vg.Point{first}, simplify(envelope(tops)), []vg.Point{last}))
		p.Fill(path, 0.25)
		p.Stroke(path, 1, p.look.dashes)
		return
	}
	var path, whiskers vg.Path
	corner := func(x, y vg.Length) vg.Point { return p.Clamp(vg.Point{X: x, Y: y}) }
	for i, top := range tops {
		middle, half := top.X+width*(vg.Length(b.Slot)+0.5-slots/2), max(width*0.88, thinnest)/2
		path = appendRing(path, []vg.Point{
			corner(middle-half, foot), corner(middle-half, top.Y), corner(middle+half, top.Y), corner(middle+half, foot),
		})
		if errors != nil {
			whiskers = appendLine(whiskers, []vg.Point{
				corner(middle, p.level(errors[i].Min)), corner(middle, p.level(errors[i].Max)),
			})
		}
	}
	if p.look.hollow {
		p.Fill(path, 0.15)
		p.Stroke(path, 1, nil)
	} else {
		p.Fill(path, 0.9)
	}
	p.stroke(whiskers, pen{tint: tint{&ink{role: Data, key: p.ink.key}, 1}, width: mediumWidth})
}

func (Bars) swatch() Layer { return Bars{Points: []Point{{0.5, 1}}, Step: 0.5} }

func (b Bars) tabulate(x, y Axis) []Tabulation {
	return Intervals{Points: b.Points, Ranges: b.Errors}.tabulate(x, y)
}
