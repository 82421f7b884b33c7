package construct

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func formulas() markdown.Extension {
	return markdown.Extension{
		Blocks:  []parser.BlockParser{markdown.Leaf(`$\`, readMathBlock)},
		Inlines: []parser.InlineParser{markdown.Inline(`$\`, readInlineMath)},
		Collect: []markdown.Handler{markdown.On(collectMathFence)},
	}
}

func readInlineMath(c markdown.Cursor) ast.Node {
	if c.CodeDepth > 0 {
		return nil
	}
	formula, end := markdown.ReadMath(c.Reading, c.Span, c.At)
	switch {
	case formula != nil:
		if tree.Is[*markdown.HTMLText](c.Parent) {
			formula.Text = scan.MathEntities.Replace(formula.Text)
		}
		c.Reader.Advance(end - c.At)
		return &markdown.InlineMath{Formula: formula}
	case c.Text[c.At] == '$' && end > c.At+1:
		// Both dollars of "$$" are literal, and so are those that close a blank body.
		c.Reader.Advance(end - c.At)
		return ast.NewString([]byte(c.Text[c.At:end]))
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
