package myst

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

var (
	directiveName = regexp.MustCompile(`^\{([a-z][a-z:-]*)\}\s*`)
	// These would pass for the language of a chunk. So would any name with a hyphen or a colon.
	otherDirectives = scan.SetOf("toctree glossary include literalinclude contents grid card iframe video youtube raw")
)

// collectLiteral reads the directives whose content is no Markdown.
func collectLiteral(r *markdown.Reading, n *ast.FencedCodeBlock) bool {
	m := directiveName.FindStringSubmatch(markdown.FenceInfo(r, n).Text)
	if m == nil {
		return false
	}
	switch name, o := m[1], newOptions(); {
	case name == "math":
		n.Info.Segment.Start += len(m[0])
		markdown.CutFirstLines(r, n, o.take)
		o.cell.FoldInput = false // only code folds
		return o.cell.Apply(r, n) || collectMath(r, n, o)
	case name == "code-cell", name == "code-block", name == "code", name == "sourcecode":
		n.Info.Segment.Start += len(m[0]) // which leaves an ordinary block in that language
		markdown.CutFirstLines(r, n, func(line markdown.Span) bool {
			return o.take(line) || name == "code-cell" && o.cell.ReadLine(line.Text)
		})
		return o.cell.Apply(r, n)
	case otherDirectives[name], strings.ContainsAny(name, "-:"):
		r.Warn(r.OffsetOf(n), "write what it stands for in Markdown", "the directive {%s} of MyST shows as code", name)
		n.Info = nil
	}
	return false
}

func collectMath(r *markdown.Reading, n *ast.FencedCodeBlock, o *options) bool {
	body := r.TextOf(n).Trimmed()
	if body.Text == "" {
		body = markdown.FenceInfo(r, n)
	}
	if body.Text == "" {
		return false
	}
	block := &markdown.MathBlock{Formula: &markdown.Formula{Span: body, Display: true}}
	if label := o.label(); label.Text != "" {
		block.Formula.AddLabel(label)
	}
	tree.Replace(n, block)
	r.Collect(block)
	return true
}
