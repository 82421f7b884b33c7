package markdown

import (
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
	w := &PlainWriter{source: d.text, resolver: brief(r), labels: labels}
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

// PlainWriter gathers the text of nodes.
type PlainWriter struct {
	strings.Builder
	source       []byte
	resolver     PlainResolver
	labels       Labeller
	keepsHyphens bool
}

func plainText(source []byte, r PlainResolver, nodes ...ast.Node) string {
	w := &PlainWriter{source: source, resolver: r}
	return w.text(nodes)
}

func (w *PlainWriter) text(nodes []ast.Node) string {
	for _, n := range nodes {
		w.node(n)
	}
	return strings.Join(strings.FieldsFunc(w.String(), scan.IsBlank), " ")
}

// Plainer is a node with text of its own, which comes before that of its children.
type Plainer interface{ Plain(*PlainWriter) }

// WriteLabel writes the number that stands at a node, if numbers are asked for and it has one.
func WriteLabel[T any](w *PlainWriter, label func(Labeller, T) string, of T) {
	if w.labels == nil {
		return
	}
	if number := label(w.labels, of); number != "" {
		w.WriteString(" " + number + " ")
	}
}

func (w *PlainWriter) node(node ast.Node) {
	switch n := node.(type) {
	case Plainer:
		n.Plain(w)
	case *ast.Text:
		switch {
		case n.IsRaw():
			w.Write(n.Value(w.source))
		case w.keepsHyphens:
			w.WriteString(Unescape(n.Value(w.source)))
		default:
			w.WriteString(Unescape(shownText(n, w.source)))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			w.WriteByte(' ')
		}
	case *ast.String:
		w.Write(n.Value)
	case *ast.CodeBlock:
		w.Write(n.Lines().Value(w.source))
	}
	for c := node.FirstChild(); c != nil; c = c.NextSibling() {
		w.node(c)
	}
	if node.Type() == ast.TypeBlock {
		w.WriteByte(' ')
	}
}
