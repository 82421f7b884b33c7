package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/metadata"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

var readingKey = parser.NewContextKey()

// Reading is one text while it is parsed and collected.
type Reading struct {
	Doc     *Document // where things are listed; inside hidden text, one that is then dropped
	Options Options
	Origin  Span   // the text without its comments, and where it stands in the file
	Source  []byte // Origin.Text, as goldmark wants it
	Atoms   scan.Atoms

	parser    *Parser
	grammar   grammar
	published *Document
	comments  []string
	block     InlineBlock
	states    []any
}

func (d *Document) newReading(g grammar, origin Span) *Reading {
	return &Reading{
		Doc: d, Options: d.options, Origin: origin, Source: []byte(origin.Text), Atoms: scan.Atoms{Text: origin.Text},
		parser: d.parser, grammar: g, published: d,
	}
}

// build returns what goldmark makes of the text, before it is collected.
func (r *Reading) build(p parser.Parser) ast.Node {
	pc := parser.NewContext()
	pc.Set(readingKey, r)
	return p.Parse(text.NewReader(r.Source), parser.WithContext(pc))
}

// StateOf is the one value of a type that belongs to a reading. It starts as zero.
func StateOf[S any](r *Reading) *S {
	for _, state := range r.states {
		if s, ok := state.(*S); ok {
			return s
		}
	}
	s := new(S)
	r.states = append(r.states, s)
	return s
}

// Collect lists a node and its content in the document, and may put another in its place.
func (r *Reading) Collect(node ast.Node) {
	for _, handle := range r.parser.handlers {
		if handle(r, node) {
			return
		}
	}
	if n, ok := node.(Collector); ok {
		n.Collect(r)
	} else {
		r.CollectChildren(node)
	}
}

// CollectChildren collects the content of a node.
func (r *Reading) CollectChildren(parent ast.Node) {
	for _, gather := range r.parser.gather {
		gather(r, parent)
	}
	for _, n := range tree.Children(parent) {
		next := n.NextSibling()
		r.Collect(n)
		if n.Type() == ast.TypeBlock && !tree.Is[*ast.ListItem](n) && !isTablePart(n) {
			r.parser.elements.AfterBlock(r, parent, next)
		}
	}
	for _, settle := range r.parser.settle {
		settle(r, parent)
	}
}

// CollectScope collects the content of a block that HTML tags cannot reach out of.
func (r *Reading) CollectScope(block ast.Node) {
	r.parser.elements.EnterScope(r)
	r.CollectChildren(block)
	r.parser.elements.LeaveScope(r, block)
}

// InCaption reports a text that has no blocks.
func (r *Reading) InCaption() bool { return r.grammar == r.parser.caption }

// InHidden reports whether what is being collected is never published.
func (r *Reading) InHidden() bool { return r.Doc != r.published }

// InlineBlock is the paragraph, heading or cell whose inline content is being read.
type InlineBlock struct {
	Span
	node        ast.Node
	lineStarts  []int            // in Text
	CodeDepth   int              // open <code> tags
	Runs        int              // emphasis runs not yet matched
	closers     map[int]int      // see CloserOf
	bracketEnds map[int]*bracket // by index
}

// ReadingOf is the reading that a parser is called for.
func ReadingOf(pc parser.Context) *Reading {
	return pc.Get(readingKey).(*Reading)
}

// Inline returns the whole text of parent, and the reader's place in it.
func (r *Reading) Inline(parent ast.Node, reader text.Reader) (*InlineBlock, int) {
	if r.block.node != parent {
		r.block = InlineBlock{Span: r.TextOf(parent), node: parent}
		at := 0
		for _, line := range tree.SegmentsOf(parent.Lines()) {
			r.block.lineStarts = append(r.block.lineStarts, at)
			at += line.Stop - line.Start
		}
	}
	line, position := reader.Position()
	return &r.block, r.block.lineStarts[line] + position.Start - parent.Lines().At(line).Start
}

// Note gives advice about an offset of the file.
func (r *Reading) Note(offset int, fix, format string, args ...any) {
	r.Doc.Problems = append(r.Doc.Problems, r.Doc.source.Notef(offset, format, args...).WithFix(fix))
}

// Warn reports content that is lost or shown wrongly.
func (r *Reading) Warn(offset int, fix, format string, args ...any) {
	r.Doc.Problems = append(r.Doc.Problems, r.Doc.source.Warningf(offset, format, args...).WithFix(fix))
}

// Fail reports what must stop a build.
func (r *Reading) Fail(offset int, fix, format string, args ...any) {
	r.Doc.Problems = append(r.Doc.Problems, r.Doc.source.Errorf(offset, format, args...).WithFix(fix))
}

// OffsetOf is where a node starts in the file.
func (r *Reading) OffsetOf(n ast.Node) int {
	return r.Origin.Offset(max(n.Pos(), 0))
}

// Span joins lines of the text being parsed.
func (r *Reading) Span(lines ...text.Segment) Span {
	if len(lines) == 0 {
		return scan.At("", r.Origin.Offset(0))
	}
	parts := make([]Span, len(lines))
	for i, line := range lines {
		parts[i] = r.Origin.Slice(line.Start, line.Stop)
	}
	return scan.Join(parts...)
}

// TextOf joins the lines of a block.
func (r *Reading) TextOf(block ast.Node) Span { return r.Span(tree.SegmentsOf(block.Lines())...) }

// Segment is the inverse of Span, for a part of one line.
func (r *Reading) Segment(part Span) text.Segment {
	if part.Text == "" {
		return text.Segment{}
	}
	start := r.Origin.Index(part.Offset(0))
	return text.NewSegment(start, start+len(part.Text))
}

// NewAnchor lists something that can be linked to.
func (r *Reading) NewAnchor(kind, name string, offset int) *Anchor {
	anchor := &Anchor{Kind: kind, Name: name, Offset: offset}
	r.Doc.Anchors = append(r.Doc.Anchors, anchor)
	return anchor
}

func isTablePart(n ast.Node) bool {
	return tree.Is[*east.TableHeader](n) || tree.Is[*east.TableRow](n) || tree.Is[*east.TableCell](n)
}

// frontMatter is the YAML between the two lines of dashes, or "".
func frontMatter(top string) string {
	inner, ok := strings.CutPrefix(strings.TrimSpace(top), "---")
	if !ok {
		return ""
	}
	return inner[:max(strings.LastIndexByte(inner, '\n'), 0)]
}

// Settings are those of the front matter and of Options.Metadata, decoded when they are first asked for.
func (r *Reading) Settings() metadata.Settings {
	settings := StateOf[metadata.Settings](r)
	if *settings == nil {
		*settings = metadata.Read(r.Options.Metadata)
	}
	return *settings
}
