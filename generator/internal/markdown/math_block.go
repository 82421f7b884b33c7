package markdown

import (
	"iter"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
)

// Block parsers run before inline ones, and would read the lines "=" and "- c" of a formula as a heading and a list.
// So whoever meets an opener looks ahead for its closer, and takes all lines up to it before they see them.

var endsFormulaSearch = regexp.MustCompile("^\\s*(?:#{1,6}(?:\\s|$)|```|~~~|:::)")

// mathBlockParser reads a display formula with nothing else on its lines.
type mathBlockParser struct{ leafParser }

func (mathBlockParser) Trigger() []byte { return []byte{'$', '\\'} }

func (mathBlockParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := stateOf(pc)
	line := currentLine(reader)
	d, ok := scan.DisplayOpener(s.origin.Text[line.Start:line.Stop], true)
	if !ok {
		return nil, parser.NoChildren
	}
	if last := pc.LastOpenedBlock().Node; last != nil && ast.IsParagraph(last) {
		// An unindented formula continues a list item, as text would; one in an open comment is none.
		if last.Parent() != parent || s.Atoms.PassTo(line.Start) > line.Start+len(d.Open) {
			return nil, parser.NoChildren
		}
	}
	more, end, ok := s.findCloser(parent, line, line.Start, d)
	if !ok {
		return nil, parser.NoChildren
	}
	whole := s.span(append([]text.Segment{line}, more...)...)
	m := scan.Math(whole.Text, 0)
	if !m.Found {
		return nil, parser.NoChildren
	}
	formula, labelEnd := formulaOf(m, whole)
	if !scan.IsBlankText(whole.Text[labelEnd:]) {
		return nil, parser.NoChildren
	}
	skipLines(reader, more)
	return &mathBlock{formula: formula, extent: text.NewSegment(line.Start, end)}, parser.NoChildren
}

// shieldingParser reads paragraphs, and keeps in them the lines of a display formula that shares a line with text.
type shieldingParser struct{ parser.BlockParser }

func (p shieldingParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line := currentLine(reader)
	node, status := p.BlockParser.Open(parent, reader, pc)
	if node != nil {
		s := stateOf(pc)
		s.Atoms.Next = line.Start
		s.shield(parent, node, line, reader)
	}
	return node, status
}

func (p shieldingParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line := currentLine(reader)
	status := p.BlockParser.Continue(node, reader, pc)
	if status&parser.Continue != 0 {
		stateOf(pc).shield(node.Parent(), node, line, reader)
	}
	return status
}

func (s *state) shield(parent, paragraph ast.Node, line text.Segment, reader text.Reader) {
	content := s.origin.Text
	rest := content[line.Start:line.Stop]
	wraps := strings.Contains(rest, "$") && s.nextLineWraps(parent, line)
	if !wraps && !strings.Contains(rest, "$$") && !strings.Contains(rest, `\[`) && !strings.Contains(rest, `\begin`) {
		return
	}
	for at := s.Atoms.PassTo(line.Start); at < line.Stop; at = s.Atoms.Next {
		opens := content[at] == '$' || content[at] == '\\'
		d, ok := scan.DisplayOpener(content[at:], opens && scan.StartsLine(content[line.Start:], at-line.Start))
		var more []text.Segment
		var end int
		if ok {
			if more, end, ok = s.findCloser(parent, line, at, d); !ok {
				s.Atoms.Next = at + len(d.Open)
				continue
			}
		} else if wraps && content[at] == '$' {
			more, end = s.wrappedFormula(parent, line, at)
		}
		if end == 0 {
			s.Atoms.PassTo(at + 1)
			continue
		}
		s.Atoms.Next = end
		if len(more) > 0 {
			paragraph.Lines().AppendAll(more)
			skipLines(reader, more)
			line = more[len(more)-1]
		}
	}
}

// findCloser returns the further lines of the formula that opens at an offset of line, and where the formula ends.
func (s *state) findCloser(parent ast.Node, line text.Segment, at int, d scan.Delimiters) (more []text.Segment, end int, ok bool) {
	content := s.origin.Text
	search := scan.CloserSearch{Delimiters: d}
	from := at + len(d.Open)
	if n := search.In(content[from:line.Stop]); n >= 0 {
		return nil, from + n + len(d.Close), true
	}
	alone := scan.StartsLine(content[line.Start:], at-line.Start) && (d.IsEnvironment || scan.EndsLine(content, from))
	afterBlank := false
	for next := range s.linesAfter(parent, line) {
		body := content[next.Start:next.Stop]
		if scan.IsBlankText(body) && alone {
			afterBlank = true
			continue
		}
		if next.IsEmpty() || endsFormulaSearch.MatchString(body) {
			break
		}
		n := search.In(body)
		if n >= 0 {
			body = body[:n]
		}
		if search.Abandoned || afterBlank && scan.IsPlainWords(body) {
			break
		}
		more = append(more, next)
		if n >= 0 {
			// Between escaped brackets stands ordinary Markdown, unless they hold math.
			ok = d != scan.Brackets && d != scan.DoubledBrackets || scan.Math(s.span(append([]text.Segment{line.WithStart(at)}, more...)...).Text, 0).Found
			return more, next.Start + n + len(d.Close), ok
		}
	}
	return nil, 0, false
}

// linesAfter yields the lines that follow line, without indentation and the markers of the quotes around parent.
// A blank line is an empty segment; one that ends a quote ends the lines.
func (s *state) linesAfter(parent ast.Node, line text.Segment) iter.Seq[text.Segment] {
	quotes := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindBlockquote {
			quotes++
		}
	}
	content := s.origin.Text
	return func(yield func(text.Segment) bool) {
		stop := line.Stop
		for whole := range strings.Lines(content[stop:]) {
			stop += len(whole)
			rest, markers := strings.TrimLeft(whole, " \t\n"), 0
			for ; markers < quotes && strings.HasPrefix(rest, ">"); markers++ {
				rest = strings.TrimLeft(rest[1:], " \t\n")
			}
			if rest == "" && markers < quotes || !yield(text.NewSegment(stop-len(rest), stop)) {
				return
			}
		}
	}
}

// currentLine is the rest of the reader's line, without its indentation.
func currentLine(reader text.Reader) text.Segment {
	_, line := reader.PeekLine()
	return line.TrimLeftSpace(reader.Source())
}

// skipLines leaves the reader at the end of the last of lines, or of the current line.
func skipLines(reader text.Reader, lines []text.Segment) {
	for len(lines) > 0 {
		if _, position := reader.Position(); position.Stop >= lines[len(lines)-1].Stop {
			break
		}
		reader.AdvanceLine()
	}
	reader.AdvanceToEOL()
}
