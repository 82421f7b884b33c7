package markdown

import (
	"cmp"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/markdown/scan"
)

var (
	admonitionLine = regexp.MustCompile(`^(!!!|\?\?\?\+?)[ \t]*([\pL][\pL\d_-]*)?(?:(?:[ \t]+[\w-]+)*[ \t]*(["“].*["”])|(?:[ \t]+inline(?:[ \t]+end)?)|[ \t]+(.*))?$`)
	tabLine        = regexp.MustCompile(`^===[!+]{0,2}[ \t]+(".*")$`)
)

// indentedBoxParser reads the admonitions (!!! and ???) and the tabs (===) of MkDocs.
type indentedBoxParser struct{ boxParser }

func (indentedBoxParser) Trigger() []byte { return []byte{'!', '?', '='} }

func (indentedBoxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := stateOf(pc)
	start := currentLine(reader)
	line := s.span(start).Trimmed()
	tab, admonition := tabLine.FindStringSubmatchIndex(line.Text), admonitionLine.FindStringSubmatchIndex(line.Text)
	if tab == nil && admonition == nil {
		return nil, parser.NoChildren
	}
	indent := s.indentBelow(parent, start)
	var b *box
	switch {
	case admonition != nil:
		b = s.admonitionBox(line, admonition, indent > 0)
	case indent > 0:
		b = s.newCalloutBox(&callout{kind: kindPart, unlabelled: true}, unquoted(line.Slice(tab[2], tab[3])))
	}
	if b == nil {
		return nil, parser.NoChildren
	}
	b.opener, b.indent = line, pc.BlockIndent()+cmp.Or(indent, 4)
	reader.AdvanceToEOL()
	return b, parser.HasChildren
}

// indentBelow is how much deeper than line the next line with text stands: 2 to 4 columns, or else 0.
func (s *state) indentBelow(parent ast.Node, line text.Segment) int {
	for next := range s.linesAfter(parent, line) {
		if next.IsEmpty() {
			continue
		}
		if indent := s.column(next.Start) - s.column(line.Start); indent >= 2 {
			return min(indent, 4)
		}
		break
	}
	return 0
}

// admonitionBox takes the groups of admonitionLine. It returns nil for an exclamation such as "!!! Это важно".
func (s *state) admonitionBox(line Span, m []int, hasBody bool) *box {
	group := func(i int) Span { return line.Slice(max(m[2*i], 0), max(m[2*i+1], 0)) }
	marker, name, quoted, title := group(1).Text, group(2), group(3), group(4)
	kind := calloutKind(name.Text)
	switch {
	case quoted.Text != "" && (hasBody || kind != ""):
		title = unquoted(quoted)
	case !hasBody, kind == "" && (name.Text == "" || title.Text != ""):
		return nil
	case kind == "", !scan.IsLatin(scan.FirstRune(name.Text)): // "!!! 定理 1.2" is a whole heading
		title = line.Slice(m[4], len(line.Text))
	}
	c := newCallout(cmp.Or(kind, kindPart), map[string]fold{"???": folded, "???+": unfolded}[marker])
	// A title there is the whole heading, often with a number of its own.
	c.unlabelled = title.Text != "" || quoted.Text != ""
	return s.newCalloutBox(c, title)
}

func (indentedBoxParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, segment := reader.PeekLine()
	if util.IsBlank(line) {
		reader.AdvanceToEOL()
		return parser.Continue | parser.HasChildren
	}
	b := node.(*box)
	if width, _ := util.IndentWidth(line, reader.LineOffset()); width < b.indent {
		stateOf(pc).afterBox = segment.Stop
		return parser.Close
	}
	b.unindent(reader)
	return parser.Continue | parser.HasChildren
}

// paragraphAfterBox starts a paragraph at the line that ends an indented box. goldmark would add that line
// to the box's last paragraph, as it does in a quote.
type paragraphAfterBox struct{ parser.BlockParser }

func (paragraphAfterBox) CanInterruptParagraph() bool { return true }

func (p paragraphAfterBox) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if _, line := reader.PeekLine(); stateOf(pc).afterBox != line.Stop {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}
