package chart

import (
	"fmt"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"urok/generator/internal/diag"
)

const (
	fontSize   vg.Length = 12.5
	lineHeight vg.Length = 17
	ascent     vg.Length = 13
	maxLines             = 2
)

// textHandler is gonum's text handler for a canvas. gonum's own measures Han as nothing, and places text by its
// left edge, which is right only in gonum's font; here the browser aligns it, in whatever font the reader has.
type textHandler struct{ canvas *canvas }

func (c *canvas) textStyle(i *ink, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: i, XAlign: x, YAlign: y, Handler: textHandler{c}}
}

func (textHandler) Cache() *font.Cache        { return font.DefaultCache }
func (textHandler) Lines(txt string) []string { return strings.Split(txt, "\n") }

func (textHandler) Extents(font.Font) font.Extents {
	return font.Extents{Ascent: lineHeight, Height: lineHeight}
}

func (textHandler) Box(txt string, _ font.Font) (width, height, depth vg.Length) {
	return textWidth(txt), lineHeight, 0
}

func (l textHandler) Draw(_ vg.Canvas, txt string, style text.Style, at vg.Point) {
	if txt == "" {
		return
	}
	c := l.canvas
	c.SetColor(style.Color)
	g := c.group(c.pen.ink)
	anchor := map[text.XAlignment]string{text.XLeft: "start", text.XCenter: "middle", text.XRight: "end"}[style.XAlign]
	g.textAttributes = fmt.Sprintf(` fill="%s" text-anchor="%s"`, c.colour(g.ink), anchor)
	top := c.height - at.Y - vg.Length(1+style.YAlign)*style.Height(txt)
	for i, line := range l.Lines(txt) {
		if line != "" {
			fmt.Fprintf(&g.text, `<text x="%s" y="%s">%s</text>`, unit(at.X), unit(top+ascent+vg.Length(i)*lineHeight), escape(line))
		}
	}
}

// textWidth is an estimate, on the wide side of the usual sans-serif fonts.
func textWidth(txt string) vg.Length {
	ems := 0
	for _, r := range txt {
		ems += runeWidth(r)
	}
	return vg.Length(ems) * fontSize / 100
}

// runeWidth is in hundredths of an em.
func runeWidth(r rune) int {
	switch {
	case strings.ContainsRune(" .,:;!|'()[]ijlft", r):
		return 36
	case strings.ContainsRune("MWmw%@…—ЖМФШЩЫЮжфшщю", r):
		return 98
	case unicode.IsUpper(r), unicode.IsSymbol(r):
		return 78
	case diag.Width(string(r)) == 2:
		return 100
	}
	return 64 * diag.Width(string(r))
}

// wrap breaks a label into at most maxLines lines of a width, at spaces where it can, and cuts what is left.
func wrap(txt string, width vg.Length) string {
	rest := strings.Join(strings.Fields(txt), " ")
	var lines []string
	for rest != "" {
		n := fitting(rest, width)
		if n < len(rest) && len(lines) == maxLines-1 {
			return strings.Join(append(lines, shorten(rest, width)), "\n")
		}
		if n < len(rest) {
			if space := strings.LastIndexByte(rest[:n+1], ' '); space > n/2 {
				n = space
			}
		}
		lines, rest = append(lines, rest[:n]), strings.TrimSpace(rest[n:])
	}
	return strings.Join(lines, "\n")
}

func shorten(txt string, width vg.Length) string {
	if fitting(txt, width) == len(txt) {
		return txt
	}
	return txt[:fitting(txt, width-textWidth("…"))] + "…"
}

// fitting is the length of the longest start of txt that fits a width.
func fitting(txt string, width vg.Length) int {
	room := int(width * 100 / fontSize)
	for i, r := range txt {
		if room -= runeWidth(r); room < 0 {
			return i
		}
	}
	return len(txt)
}
