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
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown/scan"
)

var footnoteMarker = regexp.MustCompile(`^\[\^([^\[\]\n]+)\]`)

// footnote is kept even if nothing refers to it; goldmark's own would drop it in silence.
type footnote struct {
	blockNode
	label   string
	number  int // 0 until it is first referred to
	uses    int
	usedAt  int // the offset of the first reference to it
	written diag.Range
	extent  extent // of its definition; empty for a note written in the text
}

type footnoteLink struct {
	inlineNode
	note  *footnote
	first bool
}

// footnoteParser finds definitions with goldmark's parser, and keeps them itself.
type footnoteParser struct{ parser.BlockParser }

func (p footnoteParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := stateOf(pc)
	offset := s.origin.Offset(currentLine(reader).Start)
	node, status := p.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, status
	}
	note := &footnote{label: string(node.(*east.Footnote).Ref)}
	if key := strings.ToLower(note.label); s.footnotes[key] == nil {
		s.footnotes[key] = note
	} else {
		s.warn(offset, "give it a name of its own", "the footnote [^%s] is defined twice; the text refers to the first", note.label)
		note.uses = -1
	}
	s.doc.footnotes = append(s.doc.footnotes, note)
	return note, status
}

func (footnoteParser) Close(ast.Node, text.Reader, parser.Context) {}

type footnoteLinkParser struct{}

func (footnoteLinkParser) Trigger() []byte { return []byte{'[', '!'} }

func (footnoteLinkParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	s := stateOf(pc)
	block, at := s.inline(parent, reader)
	rest, exclaims := strings.CutPrefix(scan.Head(block.Text[at:], 256), "!")
	m := footnoteMarker.FindStringSubmatch(rest)
	if m == nil {
		return nil
	}
	note := s.footnotes[strings.ToLower(m[1])]
	switch {
	case note != nil && exclaims:
		return literal(reader, 1) // "Wow![^1]" is no image
	case note != nil:
		reader.Advance(len(m[0]))
		return &footnoteLink{note: note}
	case !exclaims && (len(s.footnotes) > 0 || strings.Trim(m[1], "0123456789") == "") && !strings.HasPrefix(rest[len(m[0]):], "("):
		s.warn(block.Offset(at), "add a line "+m[0]+": with its text", "the footnote %s is not defined", m[0])
	}
	return nil
}

// collectDefinition lists a footnote's content in the lesson even if a hidden box holds it, as shown text may refer to it.
func (s *state) collectDefinition(note *footnote) {
	note.written = s.rangeOf(note)
	remove(note)
	around := s.doc
	if around != s.published {
		s.privateNotes[strings.ToLower(note.label)] = true
	}
	s.doc = s.published
	s.doc.definitions = append(s.doc.definitions, note)
	end := s.origin.Offset(textEnd(note))
	note.extent = s.extentOf(note, func() { s.collectScope(note) })
	note.extent.last = max(note.extent.last, end)
	s.doc = around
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

func (s *state) numberFootnote(n *footnoteLink) {
	if s.doc != s.published {
		s.privateNotes[strings.ToLower(n.note.label)] = true
		return
	}
	s.footnoteLinks = append(s.footnoteLinks, n)
	if n.note.uses++; n.note.uses == 1 {
		s.footnoteCount++
		n.note.number, n.note.usedAt, n.first = s.footnoteCount, s.offsetOf(n), true
	}
}

// dropPrivateFootnotes takes out of the document the footnotes that only hidden text refers to, with all that they list.
func (s *state) dropPrivateFootnotes() {
	var private []*footnote
	for _, note := range s.doc.footnotes {
		if note.uses <= 0 && s.privateNotes[strings.ToLower(note.label)] {
			private = append(private, note)
		}
	}
	if private == nil {
		return
	}
	dropped, droppedLinks := map[*footnote]bool{}, map[*footnoteLink]bool{}
	for i := 0; i < len(private); i++ { // the list grows
		dropped[private[i]] = true
		s.doc.markHidden(private[i].written)
		for _, link := range private[i].extent.footnoteLinks {
			if droppedLinks[link] {
				continue
			}
			droppedLinks[link] = true
			if link.note.uses--; link.note.uses == 0 {
				private = append(private, link.note)
			}
		}
	}
	d := s.doc
	isPrivate := func(offset int) bool { return dropped[d.definitionAt(offset)] }
	d.Links = slices.DeleteFunc(d.Links, func(l *Link) bool { return isPrivate(l.Offset) })
	d.Anchors = slices.DeleteFunc(d.Anchors, func(a *Anchor) bool { return isPrivate(a.Offset) })
	d.Headings = slices.DeleteFunc(d.Headings, func(h *Heading) bool { return isPrivate(h.Anchor.Offset) })
	d.Formulas = slices.DeleteFunc(d.Formulas, func(f *Formula) bool { return isPrivate(f.Offset(0)) })
	d.Directives = slices.DeleteFunc(d.Directives, func(x *Directive) bool { return isPrivate(x.Offset(0)) })
	d.footnotes = slices.DeleteFunc(d.footnotes, func(note *footnote) bool { return dropped[note] })
	s.renumberFootnotes(slices.DeleteFunc(slices.Clone(s.footnoteLinks), func(l *footnoteLink) bool { return droppedLinks[l] }))
}

func (s *state) collectFootnotes() {
	for _, note := range s.doc.footnotes {
		if note.uses == 0 {
			s.warn(s.offsetOf(note), "refer to it with [^"+note.label+"], or remove it", "nothing refers to the footnote [^%s]", note.label)
		}
		if note.number == 0 {
			s.footnoteCount++
			note.number = s.footnoteCount
		}
	}
	slices.SortFunc(s.doc.footnotes, func(a, b *footnote) int { return a.number - b.number })
}

func (n *footnoteLink) render(r *renderer, entering bool) ast.WalkStatus {
	if !entering || r.bare {
		return ast.WalkContinue
	}
	number, id := strconv.Itoa(n.note.number), ""
	if n.first {
		id = r.idAttribute("fnref:" + number)
	}
	r.write(`<sup class="footnote-ref"`, id, `><a href="#`, html.EscapeString(r.IDPrefix), "fn:", number, `" role="doc-noteref">`, number, "</a></sup>")
	return ast.WalkContinue
}

func (n *footnote) render(r *renderer, entering bool) ast.WalkStatus {
	number := strconv.Itoa(n.number)
	switch {
	case entering:
		r.write("<li", r.idAttribute("fn:"+number), ">\n")
	case n.uses > 0:
		r.write(`<a class="footnote-back" href="#`, html.EscapeString(r.IDPrefix), "fnref:", number, `" role="doc-backlink"`,
			optionalAttribute("aria-label", r.Locale.T("footnote.back")), ">↑</a></li>\n")
	default:
		r.write("</li>\n")
	}
	return ast.WalkContinue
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
