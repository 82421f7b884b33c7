package myst

import (
	"regexp"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/dialect/jupyter"
)

var codeDirective = regexp.MustCompile(`^\{(?:code-cell|code-block|code|sourcecode)\}\s*`)

// collectCell leaves of ```{code-cell} python an ordinary block of Python, and applies its tags.
func collectCell(r *markdown.Reading, n *ast.FencedCodeBlock) bool {
	name := codeDirective.FindString(markdown.FenceInfo(r, n).Text)
	if name == "" {
		return false
	}
	n.Info.Segment.Start += len(name)
	return jupyter.ApplyTags(r, n, markdown.CutFirstLines(r, n, newOptionLines().takes))
}

// optionLines follows the options of a directive: lines of ":key: value", or YAML between two lines of dashes.
type optionLines struct{ first, inYAML bool }

func newOptionLines() *optionLines { return &optionLines{first: true} }

func (o *optionLines) takes(line string) bool {
	isRule := line == "---" && (o.first || o.inYAML)
	o.first, o.inYAML = false, o.inYAML != isRule
	return isRule || o.inYAML || optionLine.MatchString(line)
}
