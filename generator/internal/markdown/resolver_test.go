package markdown

import (
	"html"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/markdown/scan"
	"urok/templates"
)

// echoResolver shows what the renderer asked for: <m>inline</m>, <d>display</d>, <x>directive</x>.
type echoResolver struct{}

func (echoResolver) Formula(f *Formula) string {
	if f.Display {
		return "<d>" + html.EscapeString(f.Text) + "</d>"
	}
	return "<m>" + html.EscapeString(f.Text) + "</m>"
}

func (echoResolver) Directive(d *Directive) string {
	return "<x>" + strings.Trim(d.Text, "<>") + "</x>"
}

func (echoResolver) Link(l *Link) Target             { return Target{URL: l.Destination, Text: "filled"} }
func (echoResolver) DirectiveText(*Directive) string { return "" }
func (echoResolver) FormulaText(f *Formula) string   { return f.Text }
func (echoResolver) ID(a *Anchor) string             { return a.Name }
func (echoResolver) Label(a *Anchor) string          { return a.Kind }

var echoView = func() View {
	all, err := locale.LoadStrings(templates.FS)
	if err != nil {
		panic(err)
	}
	return View{Resolver: echoResolver{}, Locale: all.Locale(locale.Russian)}
}()

// parseText is Parse without the choice of a title, so every heading stays as it is written.
func parseText(content string, options Options) *Document {
	options.IsFigure = func(name string) bool { return strings.EqualFold(name, "map") || name == "table" }
	source := diag.NewSource("a.md", content)
	doc := &Document{source: source, options: options}
	doc.parse(lessonParser, scan.At(content, 0))
	doc.splitSections(0)
	return doc
}
