package construct

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
	"urok/generator/internal/tex/lex"
	"urok/generator/internal/tex/macro"
)

func macroDefinitions() markdown.Extension {
	return markdown.Extension{Blocks: []parser.BlockParser{markdown.Leaf(`\`, readDefinitions)}}
}

var definitionStart = regexp.MustCompile(`^\\(?:(?:re)?new[ce]|providecommand|Declare|[gex]?def|let\b|Newextarrow)`)

var onlyComments = regexp.MustCompile(`^(?:\s|<!--.*?-->)*(?:%.*)?$`)

// readDefinitions reads \newcommand and the like on lines of their own, as Pandoc does. In a sentence they are text.
func readDefinitions(c markdown.Call, line text.Segment) ast.Node {
	const maxLines = 40
	r := c.Reading
	if !definitionStart.Match(line.Value(r.Source)) || c.InAtom(line.Start) {
		return nil
	}

	lines := []text.Segment{line}
	for next := range r.LinesAfter(c.Parent, line) {
		if next.IsEmpty() || len(lines) == maxLines || definitionStart.Match(next.Value(r.Source)) {
			break
		}
		lines = append(lines, next)
	}
	whole := r.Span(lines...)
	length := definitionsLength(whole.Text)
	if length == 0 {
		return nil
	}
	if rest, _, _ := strings.Cut(whole.Text[length:], "\n"); strings.Contains(rest, "%") {
		markdown.Hide(r, whole.Slice(length, length+len(rest)))
	}
	tree.SkipLines(c.Reader, lines[1:1+strings.Count(whole.Text[:length], "\n")])
	return &definitions{formula: &markdown.Formula{Span: whole.Slice(0, length)}}
}

// definitionsLength is the length of the definitions that tex starts with, or 0 if other text follows them on their
// line.
func definitionsLength(tex string) int {
	for l := (lex.Lexer{Source: tex}); l.Next() != ""; {
		if _, ok := macro.Read(&l); !ok {
			break
		}
		rest, _, _ := strings.Cut(tex[l.End:], "\n")
		if onlyComments.MatchString(rest) {
			return l.End
		}
	}
	return 0
}

// definitions are a formula that shows nothing.
type definitions struct {
	tree.BlockNode
	formula *markdown.Formula
}

func (n *definitions) Collect(r *markdown.Reading) {
	markdown.ListFormula(r, n.formula)
}
