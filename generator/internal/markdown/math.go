package markdown

import (
	"html"
	"regexp"
	"strings"

	mathjax "github.com/litao91/goldmark-mathjax"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
	"urok/generator/internal/tex/lex"
	"urok/generator/internal/tex/macro"
)

// InlineMath is a formula inside a paragraph, which may still be a display formula.
type InlineMath struct {
	mathjax.InlineMath
	Formula *Formula
	// Before and After are the punctuation that touches it. Browsers break lines around a formula's boxes whatever
	// stands there, so all are written inside one unbreakable span.
	Before, After string
}

// MathBlock is a display formula on its own lines.
type MathBlock struct {
	mathjax.MathBlock
	Formula *Formula
	Extent  text.Segment // in the text being parsed
}

// ReadMath returns the formula that opens at in.Text[at], if one does, and where reading goes on.
func ReadMath(r *Reading, in Span, at int) (*Formula, int) {
	m := scan.Math(in.Text, at)
	if m.Unclosed {
		fix := `close it; a blank line may stand inside only if the opening $$ is alone on its line. Write \$ for a ` +
			`dollar`
		if in.Text[at] != '$' {
			fix = `end it with the matching \end`
		}
		r.Warn(in.Offset(at), fix, "%s is not closed, so it shows as text", in.Text[at:m.End])
	}
	if !m.Found {
		return nil, m.End
	}
	return FormulaOf(m, in)
}

// FormulaOf returns what m found in a text, with the label after it, and where reading goes on.
func FormulaOf(m scan.MathMatch, in Span) (*Formula, int) {
	formula := &Formula{Span: in.Slice(m.From, m.To).Trimmed(), Display: m.Display}
	if m.Escaped {
		formula.Span = scan.WithoutEscapes(formula.Span)
	}
	formula.Display = formula.Display || needsDisplay(formula.Text)
	return formula, readEquationLabel(formula, in, m.End)
}

// ListFormula lists a formula without its comments, since its TeX is published with it.
func ListFormula(r *Reading, f *Formula) {
	r.Doc.Formulas = append(r.Doc.Formulas, f)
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
		Hide(r, f.Slice(start, end))
	}
	f.Span = scan.Join(append(kept, f.Slice(done, len(f.Text)))...)
}

// Render writes the typeset formula.
func (n *InlineMath) Render(w *Renderer) {
	if n.Before+n.After == "" {
		w.Write(w.Resolver.Formula(n.Formula))
		return
	}
	before, after := html.EscapeString(n.Before), html.EscapeString(n.After)
	w.Write(`<span class="glued">`, before, w.Resolver.Formula(n.Formula), after, `</span>`)
}

// Render writes the typeset formula.
func (n *MathBlock) Render(w *Renderer) {
	w.Write(`<div class="equation">`, w.Resolver.Formula(n.Formula), "</div>\n")
}

// Plain writes only the number.
func (n *MathBlock) Plain(w *PlainWriter) { WriteLabel(w, Labeller.FormulaLabel, n.Formula) }

// Plain spells the formula, unless it is displayed.
func (n *InlineMath) Plain(w *PlainWriter) {
	WriteLabel(w, Labeller.FormulaLabel, n.Formula)
	if n.Formula.Display && n.Parent().Kind() != tree.KindOwn {
		w.WriteByte(' ')
	} else {
		w.WriteString(n.Before + w.resolver.FormulaText(n.Formula) + n.After)
	}
}

// Collect lists the formula.
func (n *InlineMath) Collect(r *Reading) { ListFormula(r, n.Formula) }

// Collect lists the formula.
func (n *MathBlock) Collect(r *Reading) { ListFormula(r, n.Formula) }

var equationLabel = regexp.MustCompile(`^[ \t]*\{#([^\s{}\\%]+)[ \t]*\}`)

// readEquationLabel reads Quarto's {#eq-name} at in.Text[at], after a display formula, and adds it to the formula
// as a \label. It returns where reading goes on.
func readEquationLabel(formula *Formula, in Span, at int) int {
	m := equationLabel.FindStringSubmatchIndex(scan.Head(in.Text[at:], 256))
	if m == nil || !formula.Display {
		return at
	}
	formula.AddLabel(in.Slice(at+m[2], at+m[3]))
	return at + m[1]
}

// displayOnly matches the environments that take a whole line.
var displayOnly = regexp.MustCompile(`^(?:equation|align|x{0,2}alignat|flalign|gather|multline|eqnarray|split|` +
	`displaymath|CD)\*?$`)

// needsDisplay reports TeX that MathJax takes between single dollars, though it has a number or takes a whole line.
func needsDisplay(tex string) bool {
	if !strings.Contains(tex, `\`) {
		return false
	}
	for l := (lex.Lexer{Source: tex}); l.Next() != ""; {
		switch l.Token() {
		case `\tag`, `\label`, `\eqno`, `\leqno`:
			return true
		case `\begin`:
			if name, _ := l.Group(); displayOnly.MatchString(name) {
				return true
			}
		default:
			macro.Read(&l) // what a definition holds is not shown here
		}
	}
	return false
}

// AddLabel ends a formula in a \label of a name that was written apart from it.
func (f *Formula) AddLabel(name Span) {
	open, end := scan.At("\n"+`\label{`, name.Offset(0)), scan.At("}", name.Offset(len(name.Text)))
	f.Span = scan.Join(f.Span, open, name, end)
}
