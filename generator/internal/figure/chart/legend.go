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

// LegendItem names a layer. Legends stand outside the panels, where they cover nothing and can wrap.
type LegendItem struct {
	Style
	Text   RichText // the label, typeset
	swatch Layer
}

// Legend lists the labelled layers of the panels in their order, each once.
func Legend(panels []Panel) (items []LegendItem) {
	seen := map[Style]bool{}
	for _, p := range panels {
		for _, layer := range p.Layers {
			style := layer.Styled()
			style.Name, style.Part = "", ""
			if style.Label != "" && !seen[style] {
				seen[style] = true
				items = append(items, LegendItem{style, p.Typeset.Text(style.Label), layer.swatch()})
			}
		}
	}
	return items
}

// SVG draws the item's swatch for a page.
func (item LegendItem) SVG() string {
	c := &canvas{height: swatchHeight}
	item.draw(c, vg.Point{})
	return fmt.Sprintf(`<svg viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" aria-hidden="true">%s</svg>`, swatchWidth,
		swatchHeight, c)
}

func (item LegendItem) draw(c *canvas, corner vg.Point) {
	box := vg.Rectangle{
		Min: corner.Add(vg.Point{X: 1, Y: 1}),
		Max: corner.Add(vg.Point{X: swatchWidth - 1, Y: swatchHeight - 1}),
	}
	square := Axis{Range: Range{0, 1}}.scale()
	p := painter{Canvas: draw.Canvas{Canvas: c, Rectangle: box}, x: square, y: square, overlay: &overlay{}}
	weight := min(max(item.Weight, item.swatch.Styled().Weight), Fine)
	item.swatch.draw(p.with(Style{Role: item.Role, Weight: weight}))
}
