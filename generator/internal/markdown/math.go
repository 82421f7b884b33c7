package markdown

import (
	"strings"

	mathjax "github.com/litao91/goldmark-mathjax"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/tex/lex"
)

// inlineMath is a formula inside a paragraph, which may still be a display formula.
type inlineMath struct {
	mathjax.InlineMath
	formula *Formula
	glue
}

// mathBlock is a display formula on its own lines.
type mathBlock struct {
	mathjax.MathBlock
	formula *Formula
	extent  text.Segment // in the text being parsed
}

type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte{'$', '\\'} }

func (mathParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	s := stateOf(pc)
	block, at := s.inline(parent, reader)
	if block.codeDepth > 0 {
		return nil
	}
	formula, end := s.readMath(block.Span, at)
	switch {
	case formula != nil:
		if is[*htmlText](parent) {
			formula.Text = mathEntities.Replace(formula.Text)
		}
		reader.Advance(end - at)
		return &inlineMath{formula: formula}
	case block.Text[at] == '$' && end > at+1:
		// Both dollars of "$$" are literal, and so are those that close a blank body.
		reader.Advance(end - at)
		return ast.NewString([]byte(block.Text[at:end]))
	}
	return nil
}

// readMath returns the formula that opens at in.Text[at], if one does, and where reading goes on.
func (s *state) readMath(in Span, at int) (*Formula, int) {
	m := scan.Math(in.Text, at)
	if m.Unclosed {
		fix := `close it; a blank line may stand inside only if the opening $$ is alone on its line. Write \$ for a dollar`
		if in.Text[at] != '$' {
			fix = `end it with the matching \end`
		}
		s.warn(in.Offset(at), fix, "%s is not closed, so it shows as text", in.Text[at:m.End])
	}
	if !m.Found {
		return nil, m.End
	}
	return formulaOf(m, in)
}

// formulaOf returns what m found in a text, with the label after it, and where reading goes on.
func formulaOf(m scan.MathMatch, in Span) (*Formula, int) {
	formula := &Formula{Span: in.Slice(m.From, m.To).Trimmed(), Display: m.Display}
	if m.Escaped {
		formula.Span = scan.WithoutEscapes(formula.Span)
	}
	formula.Display = formula.Display || needsDisplay(formula.Text)
	return formula, readEquationLabel(formula, in, m.End)
}

// listFormula lists a formula without its comments, since its TeX is published with it.
func (s *state) listFormula(f *Formula) {
	s.doc.Formulas = append(s.doc.Formulas, f)
	if !strings.Contains(f.Text, "%") {
		return
	}
	masked := []byte(f.Text)
	for start, end := range f.Values() {
		copy(masked[start:], strings.Repeat("0", end-start))
	}
	var kept []Span
	done := 0
	for start, end := range lex.Comments(string(masked)) {
		if scan.IsBlankText(f.Text[start+1 : end]) {
			continue
		}
		// A sign that touches the TeX stays: it swallows the end of its line, or is a slip for \% that gets a warning.
		if start == 0 || !scan.IsBlank(scan.LastRune(f.Text[:start])) {
			start++
		}
		kept, done = append(kept, f.Slice(done, start)), end
		s.published.markHidden(rangeOf(f.Slice(start, end)))
	}
	f.Span = scan.Join(append(kept, f.Slice(done, len(f.Text)))...)
}

func (n *inlineMath) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.glued(n.glue, r.Resolver.Formula(n.formula))
	}
	return ast.WalkSkipChildren
}

func (n *mathBlock) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.write(`<div class="equation">`, r.Resolver.Formula(n.formula), "</div>\n")
	}
	return ast.WalkSkipChildren
}
