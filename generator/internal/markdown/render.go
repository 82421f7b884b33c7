package markdown

import (
	"bufio"
	"bytes"
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gmrenderer "github.com/yuin/goldmark/renderer"
	gmhtml "github.com/yuin/goldmark/renderer/html"

	"urok/generator/internal/base/locale"
)

// Resolver supplies what a document only names: typeset formulas, computed directives, addresses, ids and numbers.
type Resolver interface {
	PlainResolver
	// Formula and Directive return HTML.
	Formula(*Formula) string
	Directive(*Directive) string
	Link(*Link) ResolvedLink
	// ID is an anchor's id in its own page, or "" for none.
	ID(*Anchor) string
	// Label is the title of something numbered: "Теорема 2.1."
	Label(*Anchor) string
}

// ResolvedLink is where a link leads.
type ResolvedLink struct {
	URL       string
	Text      string // fills an empty link
	Unlinked  bool   // show the text alone
	Missing   bool   // what the link names does not exist
	NoPicture bool   // browsers cannot show this file as an image, so link to it
}

// View is one place where a lesson is shown.
type View struct {
	Resolver Resolver
	Locale   *locale.Locale
	IDPrefix string         // keeps ids unique where lessons share a page
	Unfolded bool           // what a screen folds is open, as on paper
	OnSlide  bool           // it has pauses and notes, and lacks what is kept off slides
	Inserts  map[int]Insert // by the index of a section

	bare bool // no links and no ids
}

// Insert is HTML to put into a section: after its heading, and after all its text.
type Insert struct{ Start, End string }

func (d *Document) sectionNodes(v View, i int) []ast.Node {
	nodes, insert, body := d.Sections[i].nodes, v.Inserts[i], 0
	if d.Sections[i].Heading != nil {
		body = 1
	}
	return slices.Concat(nodes[:body], []ast.Node{&Markup{HTML: insert.Start}}, nodes[body:],
		[]ast.Node{&Markup{HTML: insert.End}})
}

// HTML is the lesson's body, without its title.
func (d *Document) HTML(v View) string {
	var nodes []ast.Node
	for i := range d.Sections {
		nodes = append(nodes, d.sectionNodes(v, i)...)
	}
	return v.html(d.text, nodes...) + d.Footnotes(v)
}

// SectionHTML is one section, well formed even if an author's element spans its heading.
func (d *Document) SectionHTML(v View, i int) string {
	var before, after strings.Builder
	if h := d.Sections[i].Heading; h != nil {
		for _, element := range h.within {
			before.WriteString(element.Open)
		}
	}
	if i+1 < len(d.Sections) {
		for _, element := range slices.Backward(d.Sections[i+1].Heading.within) {
			after.WriteString(element.Close)
		}
	}
	return before.String() + v.html(d.text, d.sectionNodes(v, i)...) + after.String()
}

// standardNodes are goldmark's renderers, for the nodes that we leave as they are.
type standardNodes map[ast.NodeKind]gmrenderer.NodeRendererFunc

func (s standardNodes) Register(kind ast.NodeKind, render gmrenderer.NodeRendererFunc) {
	s[kind] = render
}

var standard = sync.OnceValue(func() standardNodes {
	nodes := standardNodes{}
	// Unsafe only stops goldmark from judging autolinks a second time.
	gmhtml.NewRenderer(gmhtml.WithUnsafe()).RegisterFuncs(nodes)
	// The default way to align a cell writes to the tree, which pages share.
	align := extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)
	extension.NewTableHTMLRenderer(align).RegisterFuncs(nodes)
	extension.NewStrikethroughHTMLRenderer().RegisterFuncs(nodes)
	return nodes
})

// Renderer writes the HTML of nodes for a view.
type Renderer struct {
	View
	source []byte
	out    *bufio.Writer
}

// buffers are reused, as typeset formulas make a page megabytes long, and growing to that size is most of a build's
// garbage.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (v View) html(source []byte, nodes ...ast.Node) string {
	b := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(b)
	b.Reset()
	w := &Renderer{View: v, source: source, out: bufio.NewWriterSize(b, 512)}
	for _, n := range nodes {
		w.node(n)
	}
	_ = w.out.Flush() // it writes to memory
	return b.String()
}

func (w *Renderer) node(node ast.Node) {
	if w.OnSlide && cueOf(node) == offSlide {
		return
	}
	if n, ok := node.(Renderable); ok {
		n.Render(w)
	} else if n, ok := node.(*ast.Text); ok && !n.IsRaw() {
		w.text(n)
	} else if render := standard()[node.Kind()]; render != nil {
		// Neither call can fail: they write to memory.
		if status, _ := render(w.out, w.source, node, true); status != ast.WalkSkipChildren {
			w.Children(node)
		}
		_, _ = render(w.out, w.source, node, false)
	} else {
		w.Children(node)
	}
}

// Children writes the content of a node.
func (w *Renderer) Children(parent ast.Node) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		w.node(child)
	}
}

// Write writes HTML as it is.
func (w *Renderer) Write(parts ...string) {
	for _, part := range parts {
		_, _ = w.out.WriteString(part)
	}
}

// ID is the id attribute of an anchor, or "".
func (w *Renderer) ID(anchor *Anchor) string {
	if anchor == nil {
		return ""
	}
	return w.idAttribute(w.Resolver.ID(anchor))
}

func (w *Renderer) idAttribute(id string) string {
	if id == "" || w.bare {
		return ""
	}
	return OptionalAttribute("id", w.IDPrefix+id)
}

// OptionalAttribute is an attribute with a space before it, or "" if it has no value.
func OptionalAttribute(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + html.EscapeString(value) + `"`
}

// Bare reports that what is written stands inside a link, and so has no links, ids or tags of the author's.
func (w *Renderer) Bare() bool { return w.bare }

// Renderable is a node that writes its own HTML, content included, so that a construct stays in one file.
type Renderable interface{ Render(*Renderer) }

// PlainText is nodes as text, for an attribute.
func (w *Renderer) PlainText(nodes ...ast.Node) string {
	return plainText(w.source, w.Resolver, nodes...)
}
