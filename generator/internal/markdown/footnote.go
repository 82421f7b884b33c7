package markdown

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func footnotes() Extension {
	return Extension{
		Blocks:  []parser.BlockParser{DepthLimited(footnoteParser{extension.NewFootnoteBlockParser()})},
		Inlines: []parser.InlineParser{Inline("[!", readFootnoteLink)},
		Finish:  numberUnusedFootnotes,
	}
}

var (
	footnoteMention = regexp.MustCompile(`\[\^([^\[\]\n]+)\]`)
	footnoteMarker  = regexp.MustCompile(`^\[\^([^\[\]\n]+)\]`)
)

// notes are the footnotes of one reading.
type notes struct {
	byLabel map[string]*footnote
	private map[string]bool // the labels that a comment or a hidden box mentions
	links   []*footnoteLink // in reading order
	count   int
}

func notesOf(r *Reading) *notes {
	n := StateOf[notes](r)
	if n.byLabel == nil {
		n.byLabel, n.private = map[string]*footnote{}, map[string]bool{}
	}
	return n
}

// footnote is kept even if nothing refers to it; goldmark's own would drop it in silence.
type footnote struct {
	tree.BlockNode
	label   string
	number  int // 0 until it is first referred to
	uses    int
	usedAt  int // the offset of the first reference to it
	written diag.Range
	extent  extent // of its definition; empty for a note written in the text

	inSolution bool // its definition stands in a withheld one
}

type footnoteLink struct {
	tree.InlineNode
	note  *footnote
	first bool
}

// footnoteParser finds definitions with goldmark's parser, and keeps them itself.
type footnoteParser struct{ parser.BlockParser }

func (p footnoteParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	r := ReadingOf(pc)
	offset := r.Origin.Offset(tree.CurrentLine(reader).Start)
	node, status := p.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, status
	}
	note := &footnote{label: string(node.(*east.Footnote).Ref)}
	if key := strings.ToLower(note.label); notesOf(r).byLabel[key] == nil {
		notesOf(r).byLabel[key] = note
	} else {
		r.Warn(offset, "give it a name of its own", "the footnote [^%s] is defined twice; the text refers to the first",
			note.label)
		note.uses = -1
	}
	r.Doc.footnotes = append(r.Doc.footnotes, note)
	return note, status
}

func (footnoteParser) Close(ast.Node, text.Reader, parser.Context) {}

func readFootnoteLink(c Cursor) ast.Node {
	r := c.Reading
	rest, exclaims := strings.CutPrefix(scan.Head(c.Rest(), 256), "!")
	m := footnoteMarker.FindStringSubmatch(rest)
	if m == nil {
		return nil
	}
	note := notesOf(r).byLabel[strings.ToLower(m[1])]
	switch {
	case note != nil && exclaims:
		return tree.Literal(c.Reader, 1) // "Wow![^1]" is no image
	case note != nil:
		c.Reader.Advance(len(m[0]))
		return &footnoteLink{note: note}
	case !exclaims && (len(notesOf(r).byLabel) > 0 || strings.Trim(m[1], "0123456789") == "") &&
		!strings.HasPrefix(rest[len(m[0]):], "("):
		r.Warn(c.Offset(c.At), "add a line "+m[0]+": with its text", "the footnote %s is not defined", m[0])
	}
	return nil
}

// Collect lists a footnote's content in the lesson even if a hidden box holds it, as shown text may refer to it.
func (note *footnote) Collect(r *Reading) {
	note.written, note.inSolution = blockRange(r, note), StateOf[solutionState](r).inside
	tree.Remove(note)
	around := r.Doc
	if r.InHidden() {
		notesOf(r).private[strings.ToLower(note.label)] = true
	}
	r.Doc = r.published
	r.Doc.definitions = append(r.Doc.definitions, note)
	end := r.Origin.Offset(textEnd(note))
	note.extent = extentOf(r, note, func() { r.CollectScope(note) })
	note.extent.last = max(note.extent.last, end)
	r.Doc = around
}

// textEnd is the index of the last byte of a block's text, or 0 if it has none.
func textEnd(block ast.Node) (end int) {
	for n := block; n != nil && n.Type() == ast.TypeBlock; n = n.LastChild() {
		if lines := n.Lines(); lines.Len() > 0 {
			end = max(lines.At(lines.Len()-1).Stop-1, 0)
		}
	}
	return end
}

// ReadAt is where a reader meets what stands at an offset: for the text of a footnote, at the first reference to it.
func (d *Document) ReadAt(offset int) int {
	if note := d.definitionAt(offset); note != nil {
		return cmp.Or(note.usedAt, offset)
	}
	return offset
}

// definitionAt is the footnote whose definition holds an offset, or nil.
func (d *Document) definitionAt(offset int) *footnote {
	next := sort.Search(len(d.definitions), func(i int) bool { return d.definitions[i].extent.first > offset })
	if next > 0 && offset <= d.definitions[next-1].extent.last {
		return d.definitions[next-1]
	}
	return nil
}

func (n *footnoteLink) Collect(r *Reading) {
	if r.InHidden() {
		notesOf(r).private[strings.ToLower(n.note.label)] = true
		return
	}
	notesOf(r).links = append(notesOf(r).links, n)
	if n.note.uses++; n.note.uses == 1 {
		notesOf(r).count++
		n.note.number, n.note.usedAt, n.first = notesOf(r).count, r.OffsetOf(n), true
	}
}

func numberUnusedFootnotes(r *Reading) {
	for _, note := range r.Doc.footnotes {
		if note.uses == 0 {
			r.Warn(r.OffsetOf(note), "refer to it with [^"+note.label+"], or remove it",
				"nothing refers to the footnote [^%s]", note.label)
		}
		if note.number == 0 {
			notesOf(r).count++
			note.number = notesOf(r).count
		}
	}
	slices.SortFunc(r.Doc.footnotes, func(a, b *footnote) int { return a.number - b.number })
}

func (n *footnoteLink) Render(w *Renderer) {
	if w.bare {
		return
	}
	number, id := strconv.Itoa(n.note.number), ""
	if n.first {
		id = w.idAttribute("fnref:" + number)
	}
	w.Write(`<sup class="footnote-ref"`, id, `><a href="#`, html.EscapeString(w.IDPrefix), "fn:", number,
		`" role="doc-noteref">`, number, "</a></sup>")
}

func (note *footnote) Render(w *Renderer) {
	number := strconv.Itoa(note.number)
	w.Write("<li", w.idAttribute("fn:"+number), ">\n")
	w.Children(note)
	if note.uses > 0 {
		w.Write(`<a class="footnote-back" href="#`, html.EscapeString(w.IDPrefix), "fnref:", number,
			`" role="doc-backlink"`, OptionalAttribute("aria-label", w.Locale.T("footnote.back")), ">↑</a>")
	}
	w.Write("</li>\n")
}

// Footnotes is the list that ends a lesson, or "".
func (d *Document) Footnotes(v View) string {
	if len(d.footnotes) == 0 {
		return ""
	}
	notes := make([]ast.Node, len(d.footnotes))
	for i, note := range d.footnotes {
		notes[i] = note
	}
	return `<ol class="footnotes">` + "\n" + v.html(d.text, notes...) + "</ol>\n"
}

// InlineNote is a footnote written where it is referred to. Its children are its text.
type InlineNote struct{ tree.InlineNode }

// Collect moves its text to the list of notes.
func (n *InlineNote) Collect(r *Reading) {
	note := &footnote{}
	body := tree.Adopt(ast.NewParagraph(), n)
	note.AppendChild(note, body)
	r.Doc.footnotes = append(r.Doc.footnotes, note)
	reference := &footnoteLink{note: note}
	tree.Replace(n, reference)
	reference.Collect(r)
	r.CollectScope(note)
}
