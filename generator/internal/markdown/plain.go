package markdown

import (
	"html"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

// PlainResolver supplies what a document shows where there can be only text.
type PlainResolver interface {
	// DirectiveText is a value's number, or a figure's caption.
	DirectiveText(*Directive) string
	// FormulaText is a formula in one line of Unicode.
	FormulaText(*Formula) string
}

// formulasAs resolves formulas by a function, and directives by another resolver, or to nothing without one.
type formulasAs struct {
	spell      func(*Formula) string
	directives PlainResolver
}

func (r formulasAs) FormulaText(f *Formula) string { return r.spell(f) }

func (r formulasAs) DirectiveText(d *Directive) string {
	if r.directives == nil {
		return ""
	}
	return r.directives.DirectiveText(d)
}

func asTeX(f *Formula) string { return f.Text }

// IsBrief reports whether the formula may be short enough for a snippet or a description.
func (f *Formula) IsBrief() bool {
	const longestTeX = 160
	return !f.Display && len(f.Text) <= longestTeX
}

// brief leaves out the formulas that are too long to read as text.
func brief(r PlainResolver) PlainResolver {
	const longestText = 40
	return formulasAs{directives: r, spell: func(f *Formula) string {
		if !f.IsBrief() {
			return "…"
		}
		if text := r.FormulaText(f); utf8.RuneCountInString(text) <= longestText {
			return text
		}
		return "…"
	}}
}

// Labeller supplies the numbers that a page prints beside things, such as "Theorem 2.1" and "(2.3)", or "".
type Labeller interface {
	AnchorLabel(*Anchor) string
	FigureLabel(*Directive) string
	FormulaLabel(*Formula) string
}

// SectionText is the prose of a section, for search. Footnotes count with the last one. labels may be nil.
func (d *Document) SectionText(i int, r PlainResolver, labels Labeller) string {
	section := d.Sections[i]
	nodes := section.nodes[:len(section.nodes):len(section.nodes)]
	if section.Heading != nil {
		nodes = nodes[1:]
	}
	if i == len(d.Sections)-1 {
		for _, note := range d.footnotes {
			nodes = append(nodes, note)
		}
	}
	w := &plainWriter{source: d.text, resolver: brief(r), labels: labels}
	return w.text(nodes)
}

// Lead is the text of the first paragraph with prose in it, or "".
func (d *Document) Lead(r PlainResolver) string {
	for _, section := range d.Sections {
		for _, n := range section.nodes {
			if ast.IsParagraph(n) {
				if lead := plainText(d.text, brief(r), n); scan.HasWords(lead) {
					return lead
				}
			}
		}
	}
	return ""
}

type plainWriter struct {
	strings.Builder
	source   []byte
	resolver PlainResolver
	labels   Labeller
}

func plainText(source []byte, r PlainResolver, nodes ...ast.Node) string {
	w := &plainWriter{source: source, resolver: r}
	return w.text(nodes)
}

func (w *plainWriter) text(nodes []ast.Node) string {
	for _, n := range nodes {
		w.node(n)
	}
	return strings.Join(strings.FieldsFunc(w.String(), scan.IsBlank), " ")
}

// label is the number that stands at a node, or "".
func (w *plainWriter) label(node ast.Node) string {
	if w.labels == nil {
		return ""
	}
	switch n := node.(type) {
	case *calloutTitle:
		return w.labels.AnchorLabel(n.callout.anchor)
	case *imageFigure:
		return w.labels.AnchorLabel(n.image.anchor)
	case *caption:
		return w.labels.AnchorLabel(n.of.anchor)
	case *figureDirective:
		return w.labels.FigureLabel(n.directive)
	case *mathBlock:
		return w.labels.FormulaLabel(n.formula)
	case *inlineMath:
		return w.labels.FormulaLabel(n.formula)
	}
	return ""
}

func (w *plainWriter) node(node ast.Node) {
	if label := w.label(node); label != "" {
		w.WriteString(" " + label + " ")
	}
	switch n := node.(type) {
	case *ast.Text:
		if n.IsRaw() {
			w.Write(n.Value(w.source))
		} else {
			w.WriteString(unescape(n.Value(w.source)))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			w.WriteByte(' ')
		}
	case *ast.String:
		w.Write(n.Value)
	case *ast.AutoLink:
		w.Write(n.Label(w.source))
	case *ast.CodeBlock:
		w.Write(n.Lines().Value(w.source))
	case *codeBlock:
		w.WriteString(n.code)
	case *inlineMath:
		if n.formula.Display && n.Parent() != nil && n.Parent().Kind() != kindOwn {
			w.WriteByte(' ')
		} else {
			w.WriteString(n.before + w.resolver.FormulaText(n.formula) + n.after)
		}
	case *link:
		if n.link != nil && n.link.Kind == Citation {
			w.WriteString("…") // its number is not known here
		}
	case *inlineDirective:
		w.WriteString(w.resolver.DirectiveText(n.directive))
	case *figureDirective:
		w.WriteString(w.resolver.DirectiveText(n.directive))
	case *inlineHTML:
		w.html(n.content)
	case *blockHTML:
		w.html(n.content)
	}
	for c := node.FirstChild(); c != nil; c = c.NextSibling() {
		w.node(c)
	}
	if node.Type() == ast.TypeBlock {
		w.WriteByte(' ')
	}
}

func (w *plainWriter) html(content *htmlContent) {
	for _, part := range content.parts {
		switch {
		case part.node != nil:
			w.node(part.node)
		case part.tag != nil && (selfEndingTags[part.tag.name] || part.tag.name == "br"):
			w.WriteByte(' ')
		default:
			w.WriteString(html.UnescapeString(part.text))
		}
	}
}
