package construct

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// Block parsers run before inline ones, and would read the lines "=" and "- c" of a formula as a heading and a list.
// So whoever meets an opener looks ahead for its closer, and takes all lines up to it before they see them.

var endsFormulaSearch = regexp.MustCompile("^\\s*(?:#{1,6}(?:\\s|$)|```|~~~|:::)")

// readMathBlock reads a display formula with nothing else on its lines.
func readMathBlock(c markdown.Call, line text.Segment) ast.Node {
	r := c.Reading
	d, ok := scan.DisplayOpener(r.Origin.Text[line.Start:line.Stop], true)
	if !ok {
		return nil
	}
	if last := c.Context.LastOpenedBlock().Node; last != nil && ast.IsParagraph(last) {
		// An unindented formula continues a list item, as text would; one in an open comment is none.
		if last.Parent() != c.Parent || r.Atoms.PassTo(line.Start) > line.Start+len(d.Open) {
			return nil
		}
	}
	more, end, ok := findCloser(r, c.Parent, line, line.Start, d)
	if !ok {
		return nil
	}
	whole := r.Span(append([]text.Segment{line}, more...)...)
	m := scan.Math(whole.Text, 0)
	if !m.Found {
		return nil
	}
	formula, labelEnd := markdown.FormulaOf(m, whole)
	if !scan.IsBlankText(whole.Text[labelEnd:]) {
		return nil
	}
	tree.SkipLines(c.Reader, more)
	return &markdown.MathBlock{Formula: formula, Extent: text.NewSegment(line.Start, end)}
}

// shieldingParser reads paragraphs, and keeps in them the lines of a display formula that shares a line with text.
type shieldingParser struct{ parser.BlockParser }

func (p shieldingParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line := tree.CurrentLine(reader)
	node, status := p.BlockParser.Open(parent, reader, pc)
	if node != nil {
		r := markdown.ReadingOf(pc)
		r.Atoms.Next = line.Start
		shield(r, parent, node, line, reader)
	}
	return node, status
}

func (p shieldingParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line := tree.CurrentLine(reader)
	status := p.BlockParser.Continue(node, reader, pc)
	if status&parser.Continue != 0 {
		shield(markdown.ReadingOf(pc), node.Parent(), node, line, reader)
	}
	return status
}

func shield(r *markdown.Reading, parent, paragraph ast.Node, line text.Segment, reader text.Reader) {
	content := r.Origin.Text
	rest := content[line.Start:line.Stop]
	wraps := strings.Contains(rest, "$") && nextLineWraps(r, parent, line)
	if !wraps && !strings.Contains(rest, "$$") && !strings.Contains(rest, `\[`) && !strings.Contains(rest, `\begin`) {
		return
	}
	for at := r.Atoms.PassTo(line.Start); at < line.Stop; at = r.Atoms.Next {
		opens := content[at] == '$' || content[at] == '\\'
		d, ok := scan.DisplayOpener(content[at:], opens && scan.StartsLine(content[line.Start:], at-line.Start))
		var more []text.Segment
		var end int
		if ok {
			if more, end, ok = findCloser(r, parent, line, at, d); !ok {
				r.Atoms.Next = at + len(d.Open)
				continue
			}
		} else if wraps && content[at] == '$' {
			more, end = wrappedFormula(r, parent, line, at)
		}
		if end == 0 {
			r.Atoms.PassTo(at + 1)
			continue
		}
		r.Atoms.Next = end
		if len(more) > 0 {
			paragraph.Lines().AppendAll(more)
			tree.SkipLines(reader, more)
			line = more[len(more)-1]
		}
	}
}

// findCloser returns the further lines of the formula that opens at an offset of line, and where the formula ends.
func findCloser(r *markdown.Reading, parent ast.Node, line text.Segment, at int,
	d scan.Delimiters) (more []text.Segment, end int, ok bool) {
	content := r.Origin.Text
	search := scan.CloserSearch{Delimiters: d}
	from := at + len(d.Open)
	if n := search.In(content[from:line.Stop]); n >= 0 {
		return nil, from + n + len(d.Close), true
	}
	alone := scan.StartsLine(content[line.Start:], at-line.Start) && (d.IsEnvironment || scan.EndsLine(content, from))
	afterBlank := false
	for next := range r.LinesAfter(parent, line) {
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
			ok = d != scan.Brackets && d != scan.DoubledBrackets ||
				scan.Math(r.Span(append([]text.Segment{line.WithStart(at)}, more...)...).Text, 0).Found
			return more, next.Start + n + len(d.Close), ok
		}
	}
	return nil, 0, false
}

// wrapsAtSign matches a line that would start a list or a quote, or underline a heading.
var wrapsAtSign = regexp.MustCompile(`^(?:[-+*>][ \t]|=)`)

// wrappedFormula returns the further lines of an inline formula that opens at an offset of line, if it was wrapped
// before a sign, as in "$a_1" and "+ b_1$". Two list items with a dollar each are no formula.
func wrappedFormula(r *markdown.Reading, parent ast.Node, line text.Segment, at int) (more []text.Segment, end int) {
	const maxLines = 8
	first := r.Origin.Text[at+1 : line.Stop]
	if strings.Contains(first, "$") || !strings.ContainsAny(first, scan.MathSigns) ||
		scan.IsBlank(scan.FirstRune(first)) || scan.IsDigit(scan.LastRune(r.Origin.Text[:at])) {
		return nil, 0
	}
	for next := range r.LinesAfter(parent, line) {
		if more = append(more, next); next.IsEmpty() || len(more) > maxLines {
			break
		}
		closer := strings.IndexByte(r.Origin.Text[next.Start:next.Stop], '$')
		if closer < 0 {
			continue
		}
		whole := r.Span(append([]text.Segment{line.WithStart(at)}, more...)...).Text
		m := scan.Math(whole, 0)
		if !m.Found || scan.IsBlank(scan.LastRune(whole[:m.To])) || m.To != len(whole)-next.Len()+closer ||
			hasProse(whole[m.From:m.To]) {
			break
		}
		return more, next.Start + closer + 1
	}
	return nil, 0
}

var commandOrGroup = regexp.MustCompile(`\\[A-Za-z]+|\{[^{}]*\}`)

// hasProse reports words in TeX outside its commands and their arguments.
func hasProse(tex string) bool { return scan.HasWords(commandOrGroup.ReplaceAllString(tex, " ")) }

// nextLineWraps reports whether the line after line starts with a sign.
func nextLineWraps(r *markdown.Reading, parent ast.Node, line text.Segment) bool {
	for next := range r.LinesAfter(parent, line) {
		return wrapsAtSign.Match(next.Value(r.Source))
	}
	return false
}
