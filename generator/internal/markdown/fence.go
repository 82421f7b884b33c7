package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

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

// CutFirstLines takes the lines of options off the top of a block of code, with the blank ones around.
func CutFirstLines(r *Reading, n *ast.FencedCodeBlock, isOption func(line Span) bool) {
	count, hasOptions := 0, false
	for _, line := range tree.SegmentsOf(n.Lines()) {
		content := r.Span(line).Trimmed()
		if content.Text != "" && !isOption(content) {
			break
		}
		count, hasOptions = count+1, hasOptions || content.Text != ""
	}
	if hasOptions {
		n.Lines().SetSliced(count, n.Lines().Len())
	}
}
