package chart

import (
	"fmt"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	swatchWidth  = 26
	swatchHeight = 14
)

// Entry is one item of a legend. Legends stand outside the panels, where they cover nothing and can wrap.
type Entry struct {
	Style
	sample Layer
}

// Legend lists the labelled layers of the panels in their order, each once.
func Legend(panels []Panel) (entries []Entry) {
	seen := map[Style]bool{}
	for _, p := range panels {
		for _, layer := range p.Layers {
			style := layer.Styled().Named("")
			if style.Label != "" && !seen[style] {
				seen[style] = true
				entries = append(entries, Entry{style, layer.Swatch()})
			}
		}
	}
	return entries
}

// SVG draws the entry's swatch for a page.
func (e Entry) SVG() string {
	c := &canvas{height: swatchHeight}
	e.draw(c, vg.Point{})
	return fmt.Sprintf(`<svg viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" aria-hidden="true">%s</svg>`, swatchWidth, swatchHeight, c)
}

func (e Entry) draw(c *canvas, corner vg.Point) {
	box := vg.Rectangle{Min: corner.Add(vg.Point{X: 1, Y: 1}), Max: corner.Add(vg.Point{X: swatchWidth - 1, Y: swatchHeight - 1})}
	square := Axis{Range: Range{0, 1}}.scale()
	e.sample.Draw(newPainter(draw.Canvas{Canvas: c, Rectangle: box}, square, square, Style{Role: e.Role}))
}
