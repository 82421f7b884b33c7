package construct

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func emphasis() markdown.Extension {
	return markdown.Extension{Inlines: []parser.InlineParser{emphasisParser{}}}
}

// emphasisParser reads *, _, ~~ and == by CommonMark's CJK-friendly amendment.
type emphasisParser struct{}

func (emphasisParser) Trigger() []byte { return []byte{'*', '_', '~', '='} }

func (emphasisParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	block, at := markdown.ReadingOf(pc).Inline(parent, reader)
	sign, n := block.Text[at], 1
	for at+n < len(block.Text) && block.Text[at+n] == sign {
		n++
	}
	before, after := ' ', ' '
	if at > 0 {
		before = lastBaseRune(block.Text[:at])
	}
	if at+n < len(block.Text) {
		after = scan.FirstRune(block.Text[at+n:])
	}

	canOpen, canClose := flanks(after, before), flanks(before, after)
	switch {
	case sign == '_':
		opens := canOpen && (!canClose || util.IsPunctRune(before))
		canOpen, canClose = opens, canClose && (!canOpen || util.IsPunctRune(after))
	case sign == '=':
		if canOpen, canClose = markFlanking(n, before, after); !canOpen && !canClose || block.CodeDepth > 0 {
			return tree.Literal(reader, n)
		}
	case sign == '~' && (n > 2 || n == 1 && canOpen && canClose):
		return tree.Literal(reader, n) // 3~5 is a range
	}
	boundDelimiters(block, pc, canOpen && !canClose)
	delimiter := parser.NewDelimiter(canOpen, canClose, n, sign, emphasisProcessor(sign))
	_, position := reader.Position()
	delimiter.Segment = position.WithStop(position.Start + n)
	reader.Advance(n)
	pc.PushDelimiter(delimiter)
	return delimiter
}

// flanks reports whether a run of signs leans on the text whose nearest character is inner.
func flanks(inner, outer rune) bool {
	isWesternPunct := func(r rune) bool { return util.IsPunctRune(r) && !scan.IsCJK(r) }
	return !util.IsSpaceRune(inner) && (!isWesternPunct(inner) || util.IsSpaceRune(outer) || isWesternPunct(outer) ||
		scan.IsCJK(outer))
}

// lastBaseRune looks through a variation selector.
func lastBaseRune(content string) rune {
	r, size := utf8.DecodeLastRuneInString(content)
	if r >= 0xFE00 && unicode.Is(unicode.Variation_Selector, r) {
		return scan.LastRune(content[:len(content)-size])
	}
	return r
}

// emphasisProcessor matches runs of one sign.
type emphasisProcessor byte

func (p emphasisProcessor) IsDelimiter(b byte) bool { return b == byte(p) }

func (emphasisProcessor) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (p emphasisProcessor) OnMatch(consumes int) ast.Node {
	switch p {
	case '~':
		return east.NewStrikethrough()
	case '=':
		return &StyledText{Tag: "mark"}
	}
	return ast.NewEmphasis(consumes)
}
