package construct

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

// fencedBoxes stand between lines of colons, as in Pandoc, Quarto, VitePress, Docusaurus and MyST.
func fencedBoxes() markdown.Extension {
	return markdown.Extension{
		Blocks: []parser.BlockParser{markdown.DepthLimited(fencedBoxParser{})},
		Leftovers: []markdown.Leftover{{
			Starts:    []string{":::"},
			OpensLine: true,
			Name:      "this ::: opens or closes no box, so it",
			Fix:       "open a box with ::: and a name, and close it with a line of :::",
		}},
	}
}

var (
	openingFence = regexp.MustCompile(`^(:{3,})[ \t]*(?:(\{.*\})[ \t]*:*|(.*?)[ \t]*(?::{3,})?)$`)
	closingFence = regexp.MustCompile(`^:{3,}\s*(?:<!--.*-->\s*)?$`)
)

type fencedBoxParser struct{ markdown.BoxParser }

func (fencedBoxParser) Trigger() []byte { return []byte{':'} }

func (fencedBoxParser) CanAcceptIndentedLine() bool { return true }

func (fencedBoxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	// Authors indent a box to show that it is inside another. Anywhere else that makes code.
	indented := pc.BlockIndent() > 3
	outer, ok := parent.(*markdown.Box)
	inBox := ok && outer.HasColons()
	if indented && !inBox {
		return nil, parser.NoChildren
	}
	r := markdown.ReadingOf(pc)
	start := tree.CurrentLine(reader)
	line := r.Span(start).Trimmed()
	if !indented && closingFence.MatchString(line.Text) && closeInnermostBox(pc.OpenedBlocks()) {
		reader.AdvanceToEOL()
		return &markdown.Box{Becomes: &markdown.Division{}, Closed: true}, parser.NoChildren
	}
	m := openingFence.FindStringSubmatchIndex(line.Text)
	if m == nil {
		return nil, parser.NoChildren
	}
	o := markdown.NewOpener(r, parent, start, line.Text[:m[3]], line.Slice(max(m[4], m[6]), max(m[5], m[7])))
	b := o.Box()
	if b == nil && inBox && outer.IsKeptBack(r) && !closingFence.MatchString(line.Text) {
		r.Fail(line.Offset(0), "write a name and a title after :::, or only attributes in braces",
			"this opens no box, so its closing ::: would end the one around it, and the rest would be published")
	}
	if b == nil || !hasClosingFence(r, start.Stop) && !b.IsPrivate() {
		return nil, parser.NoChildren
	}
	b.Column = r.Column(start.Start)
	if indented || inBox && outer.Indent > 0 {
		b.Indent = pc.BlockIndent() + markdown.IndentBelow(r, parent, start)
	}
	o.Pass(reader)
	return b, parser.HasChildren
}

// closeInnermostBox takes a fence that stands outside the list item or quote that holds its box.
func closeInnermostBox(open []parser.Block) bool {
	for _, block := range slices.Backward(open) {
		if b, ok := block.Node.(*markdown.Box); ok && b.HasColons() && !b.Closed {
			b.Closed = true
			return true
		}
	}
	return false
}

// lastFence is where the last line of ::: starts: -1 if there is none, and 0 until it is looked for.
type lastFence struct{ start int }

// hasClosingFence reports whether any line from an offset on could close a box.
func hasClosingFence(r *markdown.Reading, from int) bool {
	last := markdown.StateOf[lastFence](r)
	if last.start == 0 {
		last.start = -1
		at := 0
		for line := range strings.Lines(r.Origin.Text) {
			if closingFence.MatchString(strings.TrimLeft(line, " \t>")) {
				last.start = at
			}
			at += len(line)
		}
	}
	return last.start >= from
}

func (fencedBoxParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	r, b := markdown.ReadingOf(pc), node.(*markdown.Box)
	if b.Closed {
		return parser.Close
	}
	line := tree.CurrentLine(reader)
	if !closingFence.Match(line.Value(r.Source)) || passesFenceOn(b, r.Column(line.Start), pc.OpenedBlocks()) {
		b.Unindent(reader)
		return parser.Continue | parser.HasChildren
	}
	b.Closed = true
	reader.AdvanceToEOL()
	return parser.Close
}

// passesFenceOn reports whether a closing fence belongs to one of the blocks that are open inside b.
func passesFenceOn(b *markdown.Box, column int, open []parser.Block) bool {
	inside := open[slices.IndexFunc(open, func(block parser.Block) bool { return block.Node == b })+1:]
	return slices.ContainsFunc(inside, func(block parser.Block) bool {
		switch n := block.Node.(type) {
		case *markdown.Box:
			return n.Fence != ""
		case *ast.FencedCodeBlock:
			return true
		case *ast.CodeBlock:
			return column > b.Column+3
		case *ast.HTMLBlock:
			return n.HTMLBlockType < ast.HTMLBlockType6 && !markdown.EndedOnItsLine(n)
		}
		return false
	})
}
