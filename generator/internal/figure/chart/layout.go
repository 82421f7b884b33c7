package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"urok/generator/internal/base/locale"
)

// A panel's size and margins, in SVG units.
const (
	panelWidth  = 340
	panelHeight = 226 // unless it needs more
	rightMargin = 10
	minGutter   = 28  // for the labels of the vertical axis, so that stacked panels line up
	gutterGap   = 9.5 // from those labels to the box, which keeps a mark on the edge clear of them
	tickLength  = 4

	leastBoxHeight = 140
	mostBoxHeight  = 240 // for axes of one scale
	mostRows       = 40  // of categories
)

// Aspect says whether a unit is as long on one axis as on the other.
type Aspect int

// The aspects.
const (
	AnyScale Aspect = iota
	// SameScale widens one of the ranges, so that the panel keeps the shape of its neighbours.
	SameScale
	// SameScaleAndRanges shapes the panel to its ranges, and widens one only if they are very unlike.
	SameScaleAndRanges
)

// layout is where the parts of a panel go. Its box is in the canvas's coordinates, which rise from the bottom.
type layout struct {
	height         vg.Length
	box            vg.Rectangle
	x, y           scale
	xTicks, yTicks ticks
	xTitle, yTitle []RichText
}

func (p Panel) layout(loc *locale.Locale) layout {
	p = p.fitted()
	l := layout{
		xTitle: p.Typeset.Text(p.X.Label).
			wrap(panelWidth - 2*rightMargin),
		yTitle: p.Typeset.Text(p.Y.Label).wrap(panelWidth - rightMargin),
	}
	l.x, l.y = p.X.scale(), p.Y.scale()
	l.y.reversed = p.Y.Names != nil
	x, y := l.x, l.y
	top := lineHeight*vg.Length(len(l.yTitle)) + lineHeight/2 + 2
	left, right := max(minGutter, textWidth(p.Reserve))+gutterGap, vg.Length(rightMargin)
	below := lineHeight
	if p.Bare {
		left, below = rightMargin, 0
	}

	// The ticks depend on the size of the box, and the margins on the ticks. Margins only grow, so the two soon agree.
	for range 5 {
		bottom := l.xTitleHeight() + below + tickLength + 0.5
		room := vg.Point{
			X: panelWidth - left - right,
			Y: max(panelHeight-top-bottom, leastBoxHeight, lineHeight*vg.Length(min(len(p.Y.Names), mostRows))),
		}
		size := room
		if p.Diagram {
			size.Y = vg.Length(y.length())
		}
		if p.Aspect == SameScaleAndRanges {
			size = shaped(room.X, x, y)
		}
		if p.Aspect != AnyScale {
			l.x, l.y = sameScale(x, y, size)
		}
		corner := vg.Point{X: left + (room.X-size.X)/2, Y: bottom}
		l.box, l.height = vg.Rectangle{Min: corner, Max: corner.Add(size)}, bottom+size.Y+top
		if p.Bare {
			break
		}
		l.xTicks, l.yTicks = p.horizontalTicks(l.x, size.X, loc), p.verticalTicks(l.y, size.Y, loc)

		before, after := l.xTicks.overhang(size.X)
		was := [...]vg.Length{left, right, below}
		left, right, below = max(left, before, l.yTicks.width()+1+gutterGap), max(right, after), max(below, l.xTicks.height())
		if was == [...]vg.Length{left, right, below} {
			break
		}
	}
	return l
}

// xTitleHeight leaves room for the accents and the scripts of a formula.
func (l layout) xTitleHeight() vg.Length {
	if slices.ContainsFunc(slices.Concat(l.xTitle...), func(c char) bool { return c.face != face{} }) {
		return lineHeight*vg.Length(len(l.xTitle)) + 5
	}
	return lineHeight * vg.Length(len(l.xTitle))
}

// shaped is the largest box with the proportions of the ranges, but neither a strip nor much taller than the usual.
func shaped(width vg.Length, x, y scale) vg.Point {
	const leastWidth, leastHeight = 130, 90
	slope := vg.Length(y.length() / x.length())
	height := min(max(width*slope, leastHeight), mostBoxHeight)
	return vg.Point{X: min(max(height/slope, leastWidth), width), Y: height}
}

// sameScale widens one of the axes about its middle, so that a unit is as long on both in a box of this size.
func sameScale(x, y scale, size vg.Point) (scale, scale) {
	unit := max(x.length()/float64(size.X), y.length()/float64(size.Y))
	widen := func(s scale, length vg.Length) scale {
		s.Range = s.Pad(max(unit*float64(length)/s.length()-1, 0) / 2)
		if !finite(s.length()) {
			s.Range = Range{-huge, huge}
		}
		return s
	}
	return widen(x, size.X), widen(y, size.Y)
}
