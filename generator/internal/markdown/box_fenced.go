package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
)

var (
	// After the colons stands a name, with or without a title, or else a list of attributes.
	namedFence     = regexp.MustCompile(`^:{3,}[ \t]*(?:([\pL][\pL\d_-]*)|\{([A-Za-z-]+)\})((?:[ \t\[{].*?)??)[ \t]*(?::{3,})?$`)
	attributeFence = regexp.MustCompile(`^:{3,}[ \t]*(\{.*\})[ \t]*:*$`)
	closingFence   = regexp.MustCompile(`^:{3,}\s*(?:<!--.*-->\s*)?$`)
)

// fencedBoxParser reads the ::: boxes of Pandoc, Quarto, VitePress, Docusaurus and MyST.
type fencedBoxParser struct{ boxParser }

func (fencedBoxParser) Trigger() []byte { return []byte{':'} }

func (fencedBoxParser) CanAcceptIndentedLine() bool { return true }

func (fencedBoxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	// Authors indent a box to show that it is inside another. Anywhere else that makes code.
	indented := pc.BlockIndent() > 3
	outer, ok := parent.(*box)
	inBox := ok && outer.fenced
	if indented && !inBox {
		return nil, parser.NoChildren
	}
	s := stateOf(pc)
	start := currentLine(reader)
	line := s.span(start).Trimmed()
	if !indented && closingFence.MatchString(line.Text) && closeInnermostBox(pc.OpenedBlocks()) {
		reader.AdvanceToEOL()
		return &box{becomes: &division{}, closed: true}, parser.NoChildren
	}
	var b *box
	if m := namedFence.FindStringSubmatchIndex(line.Text); m != nil {
		name := line.Slice(max(m[2], m[4]), max(m[3], m[5]))
		b = s.namedBox(name, line.Slice(m[6], m[7]).Trimmed())
	} else if m := attributeFence.FindStringSubmatchIndex(line.Text); m != nil {
		b = s.quartoBox(readAttributes(line.Slice(m[2], m[3])))
	}
	if b == nil || !s.hasClosingFence(start.Stop) && !b.isPrivate() {
		return nil, parser.NoChildren
	}
	b.fenced, b.opener, b.column = true, line, s.column(start.Start)
	if indented || inBox && outer.indent > 0 {
		b.indent = pc.BlockIndent() + s.indentBelow(parent, start)
	}
	reader.AdvanceToEOL()
	return b, parser.HasChildren
}

// closeInnermostBox takes a fence that stands outside the list item or quote that holds its box.
func closeInnermostBox(open []parser.Block) bool {
	for _, block := range slices.Backward(open) {
		if b, ok := block.Node.(*box); ok && b.fenced && !b.closed {
			b.closed = true
			return true
		}
	}
	return false
}

// hasClosingFence reports whether any line from an offset on could close a box.
func (s *state) hasClosingFence(from int) bool {
	if s.lastFence == 0 {
		s.lastFence = -1
		at := 0
		for line := range strings.Lines(s.origin.Text) {
			if closingFence.MatchString(strings.TrimLeft(line, " \t>")) {
				s.lastFence = at
			}
			at += len(line)
		}
	}
	return s.lastFence >= from
}

// namedBox reads "::: tip Title", ":::tip[Title]" and "::: tip {#id}".
func (s *state) namedBox(name, title Span) *box {
	if gate := newGate(name.Text); gate != nil {
		return &box{becomes: gate}
	}
	switch {
	case name.Text == "hidden", name.Text == "notes", name.Text == "content-hidden" && !strings.HasPrefix(title.Text, "{"):
		return s.quartoBox(attributes{classes: []string{name.Text}})
	case title.Text == "" && !scan.IsLatin(scan.FirstRune(name.Text)): // no class is named so
		title = name
	case title.Text == "", attributeList.FindString(title.Text) == title.Text:
		a := readAttributes(title)
		a.classes = append(a.classes, name.Text)
		return s.quartoBox(a)
	case strings.HasPrefix(title.Text, "[") && strings.HasSuffix(title.Text, "]"):
		title = title.Slice(1, len(title.Text)-1)
	}
	c := newCallout(cmp.Or(calloutKind(strings.TrimPrefix(name.Text, "callout-")), kindPart), fixed)
	if foldedClasses[name.Text] {
		c.fold = folded
	}
	if words, ok := strings.CutSuffix(title.Text, "{open}"); ok {
		title, c.fold = title.Slice(0, len(words)).Trimmed(), unfolded
	}
	c.unlabelled = !c.isMathematical()
	return s.newCalloutBox(c, unquoted(title))
}

func (fencedBoxParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	s, b := stateOf(pc), node.(*box)
	if b.closed {
		return parser.Close
	}
	line := currentLine(reader)
	if !closingFence.Match(line.Value(s.source)) || b.passesFenceOn(s.column(line.Start), pc.OpenedBlocks()) {
		b.unindent(reader)
		return parser.Continue | parser.HasChildren
	}
	b.closed = true
	reader.AdvanceToEOL()
	return parser.Close
}

// passesFenceOn reports whether a closing fence belongs to one of the blocks that are open inside b.
func (b *box) passesFenceOn(column int, open []parser.Block) bool {
	inside := open[slices.IndexFunc(open, func(block parser.Block) bool { return block.Node == b })+1:]
	return slices.ContainsFunc(inside, func(block parser.Block) bool {
		switch n := block.Node.(type) {
		case *box:
			return n.fenced || n.codeFence != ""
		case *ast.FencedCodeBlock:
			return true
		case *ast.CodeBlock:
			return column > b.column+3
		case *ast.HTMLBlock:
			return n.HTMLBlockType < ast.HTMLBlockType6 && !isWholeHTMLBlock(n)
		}
		return false
	})
}

func (fencedBoxParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	stateOf(pc).checkClosed(node.(*box), ":::")
}
