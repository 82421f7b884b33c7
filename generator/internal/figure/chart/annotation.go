package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// annotation is a text among the layers. It is placed after all of them are drawn, where it covers least.
type annotation struct {
	lines     []RichText
	ink       *ink
	anchors   []vg.Point // the places that it may describe, the best first
	placement placement
}

// placement is how an annotation stands to its anchor. Those with less freedom are placed first.
type placement int

const (
	centred placement = iota // on it, unless another text is there
	beside                   // next to it, or farther off with a leader line
	ifClear                  // on it and in small type, or nowhere
)

// overlay collects a panel's annotations, and the lines and markers that they should keep clear of.
type overlay struct {
	annotations []annotation
	drawn       []vg.Path
	typeset     Typeset

	inked map[cell]bool
	taken []vg.Rectangle
}

const inkCell = 3

// spot is a place for an annotation.
type spot struct {
	box    vg.Rectangle
	side   vg.Point // of the anchor: -1, 0 or 1 in each direction
	leader []vg.Point
	cost   float64
}

// annotate puts a text at one of the points that lie within the axes.
func (p painter) annotate(label string, how placement, anchors ...vg.Point) {
	const width = 170
	anchors = slices.DeleteFunc(anchors, func(at vg.Point) bool { return !p.Contains(at) })
	if label != "" && len(anchors) > 0 {
		own := *p.ink // a group of its own, above all the layers
		own.part = ""
		text := p.overlay.typeset.Text(label)
		if how == ifClear {
			text = face{size: 85}.write(label)
		}
		p.overlay.annotations = append(p.overlay.annotations, annotation{text.wrap(width), &own, anchors, how})
	}
}

// draw places the annotations within bounds.
func (o *overlay) draw(c *canvas, bounds vg.Rectangle) {
	if len(o.annotations) == 0 {
		return
	}
	o.inked = map[cell]bool{}
	for _, path := range o.drawn {
		o.ink(path)
	}
	slices.SortStableFunc(o.annotations, func(a, b annotation) int { return cmp.Compare(a.placement, b.placement) })
	for _, a := range o.annotations {
		best := slices.MinFunc(o.spots(a, bounds), func(a, b spot) int { return cmp.Compare(a.cost, b.cost) })
		if a.placement == ifClear && best.cost > float64(max(best.box.Size().X, best.box.Size().Y))/inkCell+3 {
			continue // more than its own line is in the way
		}
		o.taken = append(o.taken, best.box)
		covers := o.inkIn(best.box) > 0
		if leader := appendLine(nil, best.leader); leader != nil {
			c.pen = pen{tint: tint{a.ink, 0.7}, width: 0.7}
			c.Stroke(leader)
			o.ink(leader)
		}
		// The edge that faces the anchor stays put, whatever the width of the reader's font.
		at := vg.Point{X: best.box.Min.X + best.box.Size().X*(1-best.side.X)/2, Y: best.box.Max.Y + 1}
		if a.placement == ifClear {
			inset := vg.Rectangle{Min: best.box.Min.Add(vg.Point{X: -1, Y: 2}), Max: best.box.Max.Add(vg.Point{X: 1, Y: -3})}
			c.clear(a.ink, inset)
		}
		c.write(a.ink, a.lines, at, alignment(best.side.X))
		if covers && a.placement != ifClear {
			c.halo(a.ink)
		}
	}
}

// sides are in the order that map makers prefer.
var sides = []vg.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

func (o *overlay) spots(a annotation, bounds vg.Rectangle) (spots []spot) {
	const gap = 6
	half := vg.Point{X: widest(a.lines) / 2, Y: (lineHeight*vg.Length(len(a.lines)) - 2) / 2}
	add := func(anchor, side vg.Point, distance vg.Length, cost float64) {
		near := anchor.Add(side.Scale((gap + distance) / vg.Length(max(math.Hypot(float64(side.X), float64(side.Y)), 1))))
		centre := near.Add(vg.Point{X: side.X * half.X, Y: side.Y * half.Y})
		inside := vg.Point{
			X: min(max(centre.X, bounds.Min.X+half.X), bounds.Max.X-half.X),
			Y: min(max(centre.Y, bounds.Min.Y+half.Y), bounds.Max.Y-half.Y),
		}
		s := spot{box: vg.Rectangle{Min: inside.Sub(half), Max: inside.Add(half)}, side: side}
		if distance > 0 {
			end := vg.Point{X: min(max(anchor.X, s.box.Min.X), s.box.Max.X), Y: min(max(anchor.Y, s.box.Min.Y), s.box.Max.Y)}
			s.leader = []vg.Point{anchor, end}
		}
		pushed := inside.Sub(centre)
		cost += 0.4*float64(distance) + math.Abs(float64(pushed.X)) + math.Abs(float64(pushed.Y)) + o.crowding(s, a.placement)
		s.cost = math.Round(cost*100+nudge) / 100 // so that every processor picks the same spot
		spots = append(spots, s)
	}
	for i, anchor := range a.anchors {
		rank := 2 * float64(i) / float64(len(a.anchors))
		if a.placement != beside {
			add(anchor, vg.Point{}, 0, rank-1)
		}
		if a.placement == ifClear {
			continue
		}
		for j, side := range sides {
			for _, distance := range []vg.Length{0, 12, 24, 38, 54, 72, 92, 116} {
				add(anchor, side, distance, rank+0.1*float64(j))
			}
		}
	}
	return spots
}

// crowding is the cost of what a spot would cover. Any text outweighs all lines.
func (o *overlay) crowding(s spot, how placement) (cost float64) {
	for _, other := range o.taken {
		width := min(s.box.Max.X, other.Max.X) - max(s.box.Min.X, other.Min.X) + 3
		height := min(s.box.Max.Y, other.Max.Y) - max(s.box.Min.Y, other.Min.Y)
		if width > 0 && height > 0 {
			cost += 1000 + float64(width*height)
		}
		if s.leader != nil && crosses(s.leader[0], s.leader[1], other) {
			cost += 30
		}
	}
	if how == centred { // the author has chosen the place
		return cost
	}
	return cost + o.inkIn(s.box)
}

// inkIn counts the cells of a box that a line or a marker touches.
func (o *overlay) inkIn(box vg.Rectangle) (cells float64) {
	first, last := cellOf(box.Min, inkCell), cellOf(box.Max, inkCell)
	for x := first.x; x <= last.x; x++ {
		for y := first.y; y <= last.y; y++ {
			if o.inked[cell{x, y}] {
				cells++
			}
		}
	}
	return cells
}

func crosses(from, to vg.Point, box vg.Rectangle) bool {
	for at := range along(from, to, inkCell) {
		if box.Min.X < at.X && at.X < box.Max.X && box.Min.Y < at.Y && at.Y < box.Max.Y {
			return true
		}
	}
	return false
}

func (o *overlay) ink(path vg.Path) {
	var from vg.Point
	for _, step := range path {
		switch step.Type {
		case vg.LineComp:
			for at := range along(from, step.Pos, inkCell) {
				o.inked[cellOf(at, inkCell)] = true
			}
		case vg.ArcComp:
			for _, side := range sides {
				o.inked[cellOf(step.Pos.Add(side.Scale(step.Radius/2)), inkCell)] = true
			}
		}
		from = step.Pos
	}
}
