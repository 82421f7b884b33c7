package construct

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func emphasis() markdown.Extension {
	return markdown.Extension{Inlines: []parser.InlineParser{markdown.Inline("*_~=", readEmphasis)}}
}

// readEmphasis reads *, _, ~~ and == by CommonMark's CJK-friendly amendment.
func readEmphasis(c markdown.Cursor) ast.Node {
	sign := c.Text[c.At]
	n := len(c.Rest()) - len(strings.TrimLeft(c.Rest(), string(sign)))
	before, after := ' ', ' '
	if c.At > 0 {
		before = lastBaseRune(c.Text[:c.At])
	}
	if c.At+n < len(c.Text) {
		after = scan.FirstRune(c.Text[c.At+n:])
	}

	canOpen, canClose := flanks(after, before), flanks(before, after)
	switch {
	case sign == '_':
		opens := canOpen && (!canClose || util.IsPunctRune(before))
		canOpen, canClose = opens, canClose && (!canOpen || util.IsPunctRune(after))
	case sign == '=':
		if canOpen, canClose = markFlanking(n, before, after); !canOpen && !canClose || c.CodeDepth > 0 {
			return tree.Literal(c.Reader, n)
		}
	case sign == '~' && (n > 2 || n == 1 && canOpen && canClose):
		return tree.Literal(c.Reader, n) // 3~5 is a range
	case sign == '~' && n == 1: // so is 5%~10%, and т.~е. has LaTeX's tie
		canOpen = canOpen && (util.IsSpaceRune(before) || strings.ContainsRune("([«*_", before))
		canClose = canClose && (util.IsSpaceRune(after) || strings.ContainsRune(".,;:!?)]»*_", after))
	case sign == '*' && n == 1 && scan.IsDigit(before) && scan.IsDigit(after):
		return tree.Literal(c.Reader, n) // as emphasis, 5*3 and 2*4 would read 53 and 24
	}
	boundDelimiters(c.InlineBlock, c.Context, canOpen && !canClose)
	delimiter := parser.NewDelimiter(canOpen, canClose, n, sign, emphasisProcessor(sign))
	_, position := c.Reader.Position()
	delimiter.Segment = position.WithStop(position.Start + n)
	c.Reader.Advance(n)
	c.Context.PushDelimiter(delimiter)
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

// markFlanking says whether a run of n equals signs, between two characters, can open and close ==marked== text.
// The comparison in a==b and the arrow ==> do neither. Chinese has no spaces, so a mark may touch its words.
func markFlanking(n int, before, after rune) (canOpen, canClose bool) {
	if n != 2 || before == '<' || before == '!' && after == ' ' || after == '>' {
		return false, false
	}
	isOperand := func(r rune, brackets string) bool {
		return unicode.IsLetter(r) && !scan.IsCJK(r) || unicode.IsDigit(r) || strings.ContainsRune(brackets, r)
	}
	canOpen = flanks(after, before) && (scan.IsCJK(after) || !isOperand(before, ")]"))
	canClose = flanks(before, after) && (scan.IsCJK(before) || !isOperand(after, "(["))
	return canOpen, canClose
}
