package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

var (
	decoratedLanguage = regexp.MustCompile(`^(?:\{ *\.?([\w+#-]+)|([\w+#-]+)[{:])`)
	braces            = regexp.MustCompile(`\{.*\}`)
)

// FenceInfo is what follows the opening backticks.
func FenceInfo(r *Reading, n *ast.FencedCodeBlock) Span {
	if n.Info == nil {
		return scan.At("", r.OffsetOf(n))
	}
	return r.Span(n.Info.Segment)
}

// LanguageOf reads python, {python}, {.python}, python{1,3} or python title="a.py".
func LanguageOf(info string) string {
	if m := decoratedLanguage.FindStringSubmatch(info); m != nil {
		return m[1] + m[2]
	}
	word, _, _ := strings.Cut(info, " ")
	return Unescape([]byte(word))
}

func fenceAttributes(r *Reading, n *ast.FencedCodeBlock) scan.Attributes {
	info := FenceInfo(r, n)
	if m := braces.FindStringIndex(info.Text); m != nil {
		return scan.ReadAttributes(info.Slice(m[0], m[1]))
	}
	return scan.Attributes{}
}

// CutFirstLines takes the lines of options off the top of a block of code, with the blank ones around, and returns
// them.
func CutFirstLines(r *Reading, n *ast.FencedCodeBlock, isOption func(line Span) bool) string {
	lines := tree.SegmentsOf(n.Lines())
	count := slices.IndexFunc(lines, func(line text.Segment) bool {
		content := r.Span(line).Trimmed()
		return content.Text != "" && !isOption(content)
	})
	if count < 0 {
		count = len(lines)
	}
	written := r.Span(lines[:count]...).Text
	if !scan.IsBlankText(written) {
		n.Lines().SetSliced(count, len(lines))
	}
	return written
}
