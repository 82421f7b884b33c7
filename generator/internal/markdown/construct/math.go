package construct

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func formulas() markdown.Extension {
	return markdown.Extension{
		Blocks:  []parser.BlockParser{mathBlockParser{}},
		Inlines: []parser.InlineParser{mathParser{}},
		Collect: []markdown.Handler{markdown.On(collectMathFence)},
	}
}

type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte{'$', '\\'} }

func (mathParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	r := markdown.ReadingOf(pc)
	block, at := r.Inline(parent, reader)
	if block.CodeDepth > 0 {
		return nil
	}
	formula, end := markdown.ReadMath(r, block.Span, at)
	switch {
	case formula != nil:
		if tree.Is[*markdown.HTMLText](parent) {
			formula.Text = scan.MathEntities.Replace(formula.Text)
		}
		reader.Advance(end - at)
		return &markdown.InlineMath{Formula: formula}
	case block.Text[at] == '$' && end > at+1:
		// Both dollars of "$$" are literal, and so are those that close a blank body.
		reader.Advance(end - at)
		return ast.NewString([]byte(block.Text[at:end]))
	}
	return nil
}

// collectMathFence takes GitHub's ```math, and Pandoc's ```{=tex} if it holds an environment.
func collectMathFence(r *markdown.Reading, n *ast.FencedCodeBlock) bool {
	language := markdown.LanguageOf(markdown.FenceInfo(r, n).Text)
	isMath, isTeX := strings.EqualFold(language, "math"), language == "{=tex}" || language == "{=latex}"
	if !isMath && !isTeX {
		return false
	}
	body := r.TextOf(n).Trimmed()
	if body.Text == "" || isTeX && !scan.StartsEnvironment(body.Text) {
		return false
	}
	// GitHub's fence is sometimes filled with a formula that brings its own dollars.
	m := scan.DoubleDollars.Match(body.Text+"  ", 0)
	if strings.HasPrefix(body.Text, "$$") && m.Found && m.End == len(body.Text) {
		body = body.Slice(m.From, m.To).Trimmed()
	}
	block := &markdown.MathBlock{Formula: &markdown.Formula{Span: body, Display: true}}
	tree.Replace(n, block)
	block.Collect(r)
	return true
}
