package markdown

import (
	"html"
	"strings"

	"urok/generator/internal/diag"
	"urok/generator/internal/locale"
	"urok/templates"
)

// echoHost shows what the renderer asked for: <m>inline</m>, <d>display</d>, <x>directive</x>.
type echoHost struct{}

func (echoHost) Formula(f *Formula) string {
	if f.Display {
		return "<d>" + html.EscapeString(f.Text) + "</d>"
	}
	return "<m>" + html.EscapeString(f.Text) + "</m>"
}

func (echoHost) Directive(d *Directive, caption string) string {
	return "<x>" + strings.Trim(d.Text, "<>") + caption + "</x>"
}

func (echoHost) Link(l *Link) Target    { return Target{URL: l.Destination, Text: "filled"} }
func (echoHost) Label(a *Anchor) string { return a.Kind }

var echoView = func() View {
	all, err := locale.LoadStrings(templates.FS)
	if err != nil {
		panic(err)
	}
	return View{Host: echoHost{}, Locale: all.Locale(locale.Russian)}
}()

func parseText(content string, options Options) *Document {
	options.IsFigure = func(name string) bool { return strings.EqualFold(name, "map") }
	doc := Parse(diag.NewSource("a.md", content), 0, options)
	for _, anchor := range doc.Anchors {
		anchor.ID = anchor.Name
	}
	return doc
}
