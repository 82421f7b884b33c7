package chart

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"urok/generator/internal/base/locale"
)

const (
	sheetMargin = 12
	sheetGap    = 18
	sheetFonts  = "Helvetica, Arial, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"
)

// Frame is a figure at one value of a sweep, or the whole of any other figure.
type Frame struct {
	Heading string
	Panels  []Panel
}

// SameLegend reports whether one legend serves all the frames.
func SameLegend(frames []Frame) bool {
	first := Legend(frames[0].Panels)
	for _, frame := range frames[1:] {
		if !slices.EqualFunc(first, Legend(frame.Panels), func(a, b LegendItem) bool { return a.Style == b.Style }) {
			return false
		}
	}
	return true
}

// Sheet is a standalone SVG file of the frames, two panels to a row, with the legend. Its styles are
// attributes with plain colours, which slides and drawing programs read as browsers do.
func Sheet(frames []Frame, loc *locale.Locale) []byte {
	panels := 1
	for _, frame := range frames {
		panels = max(panels, len(frame.Panels))
	}
	perRow := min(len(frames), max(2/panels, 1))
	frameWidth := vg.Length(panels*(panelWidth+sheetGap) - sheetGap)
	width := vg.Length(perRow)*(frameWidth+sheetGap) - sheetGap
	shared := SameLegend(frames)

	var s sheet
	var top, bottom vg.Length
	for i, frame := range frames {
		if i > 0 && i%perRow == 0 {
			top = bottom + sheetGap
		}
		left := vg.Length(i%perRow) * (frameWidth + sheetGap)
		y := s.frame(frame, left, top, loc)
		if !shared {
			y = s.legend(Legend(frame.Panels), left, y, frameWidth)
		}
		bottom = max(bottom, y)
	}
	if shared {
		bottom = s.legend(Legend(frames[0].Panels), 0, bottom, width)
	}

	var descriptions []string
	for _, p := range frames[0].Panels {
		descriptions = append(descriptions, p.Description)
	}
	return fmt.Appendf(nil, sheetSVG, unit(width+2*sheetMargin), unit(bottom+2*sheetMargin), loc.Lang.Tag(),
		sheetFonts, fontSize, escape(strings.Join(descriptions, " ")), s.String())
}

const sheetSVG = `<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %[1]s %[2]s" role="img"` +
	` xml:lang="%s" font-family="%s" font-size="%g">
<title>%s</title>
<rect width="%[1]s" height="%[2]s" fill="#ffffff"/>
%[7]s</svg>
`

// sheet collects canvases at their places. Its methods return the bottom of what they have drawn.
type sheet struct{ strings.Builder }

func (s *sheet) place(c *canvas, left, top vg.Length) {
	fmt.Fprintf(s, "<g transform=\"translate(%s %s)\">\n%s</g>\n", unit(left+sheetMargin), unit(top+sheetMargin), c)
}

func (s *sheet) frame(frame Frame, left, top vg.Length, loc *locale.Locale) vg.Length {
	if frame.Heading != "" {
		c := &canvas{standalone: true}
		c.write(&ink{role: Data}, []RichText{Plain(frame.Heading).shorten(panelWidth)}, vg.Point{X: 1}, toRight)
		c.groups[0].textAttributes += ` font-weight="bold"`
		s.place(c, left, top)
		top += lineHeight + 2
	}
	bottom := top
	for i, p := range frame.Panels {
		c := &canvas{standalone: true}
		p.draw(c, loc)
		s.place(c, left+vg.Length(i*(panelWidth+sheetGap)), top)
		bottom = max(bottom, top+c.height)
	}
	return bottom
}

func (s *sheet) legend(items []LegendItem, left, top, width vg.Length) vg.Length {
	if len(items) == 0 {
		return top
	}
	const space = 5
	c, words := &canvas{standalone: true}, &ink{role: Data}
	at := vg.Point{Y: -space} // the canvas has no height, so it extends downwards
	bottom := at.Y
	for _, item := range items {
		lines := item.Text.wrap(width - swatchWidth - space)
		length := swatchWidth + space + widest(lines)
		if at.X > 0 && at.X+length > width {
			at = vg.Point{Y: bottom - 2}
		}
		item.draw(c, at.Sub(vg.Point{Y: (lineHeight + swatchHeight) / 2}))
		c.write(words, lines, at.Add(vg.Point{X: swatchWidth + space}), toRight)
		at.X, bottom = at.X+length+2*space, min(bottom, at.Y-lineHeight*vg.Length(max(len(lines), 1)))
	}
	s.place(c, left, top)
	return top - bottom
}
