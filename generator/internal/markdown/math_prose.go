package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/tex/lex"
	"urok/generator/internal/tex/macro"
)

// displayOnly matches the environments that take a whole line.
var displayOnly = regexp.MustCompile(`^(?:equation|align|x{0,2}alignat|flalign|gather|multline|eqnarray|split|displaymath|CD)\*?$`)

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

// definitionsParser reads \newcommand and the like on lines of their own, as Pandoc does. In a sentence they are text.
type definitionsParser struct{ leafParser }

var definitionStart = regexp.MustCompile(`^\\(?:(?:re)?new[ce]|providecommand|Declare|[gex]?def|let\b|Newextarrow)`)

func (definitionsParser) Trigger() []byte { return []byte{'\\'} }

func (definitionsParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	const maxLines = 40
	s, line := stateOf(pc), currentLine(reader)
	if !definitionStart.Match(line.Value(s.source)) {
		return nil, parser.NoChildren
	}
	if last := pc.LastOpenedBlock().Node; last != nil && ast.IsParagraph(last) && s.Atoms.PassTo(line.Start) > line.Start {
		return nil, parser.NoChildren // within a formula or a code span
	}
	lines := []text.Segment{line}
	for next := range s.linesAfter(parent, line) {
		if next.IsEmpty() || len(lines) == maxLines || definitionStart.Match(next.Value(s.source)) {
			break
		}
		lines = append(lines, next)
	}
	whole := s.span(lines...)
	length := definitionsLength(whole.Text)
	if length == 0 {
		return nil, parser.NoChildren
	}
	skipLines(reader, lines[1:1+strings.Count(whole.Text[:length], "\n")])
	return &definitions{formula: &Formula{Span: whole.Slice(0, length)}}, parser.NoChildren
}

// definitionsLength is the length of the definitions that tex starts with, or 0 if other text follows them on their line.
func definitionsLength(tex string) int {
	for l := (lex.Lexer{Source: tex}); l.Next() != ""; {
		if _, ok := macro.Read(&l); !ok {
			break
		}
		rest, _, _ := strings.Cut(tex[l.End:], "\n")
		if rest = strings.TrimSpace(rest); rest == "" || rest[0] == '%' {
			return l.End
		}
	}
	return 0
}

// definitions are a formula that shows nothing.
type definitions struct {
	blockNode
	formula *Formula
}

func (n *definitions) collect(s *state, _ *openTags) {
	s.listFormula(n.formula)
}

func (*definitions) render(*renderer, bool) ast.WalkStatus { return ast.WalkSkipChildren }
