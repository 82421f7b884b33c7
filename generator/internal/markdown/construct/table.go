package construct

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// tables come with the definitions of links, which have to be cut from a paragraph first.
func tables() markdown.Extension {
	return markdown.Extension{
		Transformers: []parser.ParagraphTransformer{
			boundedDefinitions{parser.LinkReferenceParagraphTransformer},
			tableTransformer{},
		},
		Collect: []markdown.Handler{markdown.On(refuseTableOfAnswers), markdown.On(collectCell)},
		Leftovers: []markdown.Leftover{{
			Starts:    []string{"|"},
			Pattern:   regexp.MustCompile(`^(?:\|[ :]*[-—–]+[ :]*)+\|$`),
			OpensLine: true,
			Name:      "this table",
			Fix:       "right under the header, write one cell of --- for each of its cells",
		}},
	}
}

var (
	delimiterCell = regexp.MustCompile(`^(:?)-+(:?)$`)
	alignmentOf   = map[string]east.Alignment{
		"-": east.AlignNone, ":-": east.AlignLeft, "-:": east.AlignRight, ":-:": east.AlignCenter,
	}
)

// tableTransformer reads GitHub's tables. Unlike goldmark's, it knows the bar in $p(w|x)$, and drops no cell.
type tableTransformer struct{}

func (tableTransformer) Transform(paragraph *ast.Paragraph, _ text.Reader, pc parser.Context) {
	r := markdown.ReadingOf(pc)
	lines := tree.SegmentsOf(paragraph.Lines())
	for i := 1; i < len(lines); i++ {
		alignments := alignmentsOf(r, lines[i])
		if alignments == nil || len(cellsOf(r, lines[i-1], len(alignments))) != len(alignments) {
			continue
		}
		table := &table{}
		table.SetPos(lines[i-1].Start)
		table.AppendChild(table, east.NewTableHeader(tableRow(r, lines[i-1], alignments)))
		rows, below := lines[i+1:], ast.NewParagraph()
		if last := len(rows) - 1; last >= 0 && startsCaption(r, rows[last]) && len(cellsOf(r, rows[last], 0)) == 1 {
			below.Lines().Append(rows[last])
			rows = rows[:last]
		}
		for _, line := range rows {
			table.AppendChild(table, tableRow(r, line, alignments))
		}
		parent := paragraph.Parent()
		parent.InsertAfter(parent, paragraph, table)
		if below.Lines().Len() > 0 {
			parent.InsertAfter(parent, table, below)
		}
		paragraph.Lines().SetSliced(0, i-1)
		if i == 1 {
			table.SetBlankPreviousLines(paragraph.HasBlankPreviousLines())
			tree.Remove(paragraph)
		} else {
			paragraph.Lines().Set(i-2, lines[i-2].TrimRightSpace(r.Source))
		}
		if below.Parent() != nil {
			captionTable(r, table, below)
		} else {
			captionTable(r, table, table.PreviousSibling())
		}
		return
	}
	// A caption between two tables goes to the first, unless that has one.
	captionTable(r, paragraph.PreviousSibling(), paragraph)
}

// alignmentsOf reads the row of dashes under the header, or returns nil.
func alignmentsOf(r *markdown.Reading, line text.Segment) []east.Alignment {
	content := r.Origin.Text[line.Start:line.Stop]
	if strings.Trim(content, "|:- \t\n") != "" || !strings.Contains(content, "|") {
		return nil
	}
	var alignments []east.Alignment
	for _, cell := range splitRow(r, line, false) {
		m := delimiterCell.FindSubmatch(cell.Value(r.Source))
		if m == nil {
			return nil
		}
		alignments = append(alignments, alignmentOf[string(m[1])+"-"+string(m[2])])
	}
	return alignments
}

// cellsOf splits at every bar if that gives the right number, since two prices in a row can look like a formula.
func cellsOf(r *markdown.Reading, line text.Segment, want int) []text.Segment {
	if cells := splitRow(r, line, false); len(cells) == want {
		return cells
	}
	return splitRow(r, line, true)
}

func splitRow(r *markdown.Reading, line text.Segment, skipAtoms bool) []text.Segment {
	line = line.TrimLeftSpace(r.Source)
	line = line.TrimRightSpace(r.Source)
	content := r.Origin.Text[line.Start:line.Stop]
	var cells []text.Segment
	start := 0
	cut := func(stop int) {
		cell := text.NewSegment(line.Start+start, line.Start+stop)
		cell = cell.TrimLeftSpace(r.Source)
		cells = append(cells, cell.TrimRightSpace(r.Source))
	}
	for at := 0; at < len(content); {
		switch {
		case content[at] == '|':
			if at > 0 {
				cut(at)
			}
			at++
			start = at
		case skipAtoms && wikiLinkLength(content[at:]) > 0:
			at += wikiLinkLength(content[at:])
		case skipAtoms && !isPriceCell(content, at):
			at = scan.SkipAtom(content, at)
		case content[at] == '\\':
			at += 2
		default:
			at++
		}
	}
	if start < len(content) {
		cut(len(content))
	}
	return cells
}

var priceCell = regexp.MustCompile(`(?:^|\|)\s*(?:\d[\d., ]*\$|\$\d[\d.,]*)\s*\|`)

// isPriceCell reports whether the "$" at row[at] belongs to a cell that holds only a price.
func isPriceCell(row string, at int) bool {
	if row[at] != '$' {
		return false
	}
	const reach = 24
	start := max(at-reach, 0)
	start += max(strings.LastIndexByte(row[start:at], '|'), 0)
	m := priceCell.FindStringIndex(scan.Head(row[start:], 2*reach))
	return m != nil && m[0] == 0 && start+m[1] > at && strings.HasSuffix(row[:start+m[1]], " |")
}

func tableRow(r *markdown.Reading, line text.Segment, alignments []east.Alignment) *east.TableRow {
	cells := cellsOf(r, line, len(alignments))
	for len(cells) > len(alignments) && cells[len(cells)-1].IsEmpty() {
		cells = cells[:len(cells)-1]
	}
	if last := len(alignments) - 1; len(cells) > len(alignments) {
		r.Warn(r.Origin.Offset(cells[last+1].Start), `add a column to the header, or write a bar in text as \|`,
			"this row has %d cells and its table has %d, so the rest joins the last cell", len(cells), len(alignments))
		cells[last].Stop = cells[len(cells)-1].Stop
	}
	row := east.NewTableRow(alignments)
	// Padding has a bound, or a few bytes of input would cost rows × columns.
	for i, alignment := range alignments[:min(len(alignments), len(cells)+maxPaddingCells)] {
		cell := east.NewTableCell()
		cell.Alignment = alignment
		if i < len(cells) && !cells[i].IsEmpty() {
			cell.Lines().Append(cells[i])
		}
		row.AppendChild(row, cell)
	}
	return row
}

const maxPaddingCells = 32

func collectCell(r *markdown.Reading, cell *east.TableCell) bool {
	unescapePipes(r, cell)
	r.CollectScope(cell)
	return true
}

// unescapePipes turns \| into | in a cell's code spans. Formulas keep it, as a norm.
func unescapePipes(r *markdown.Reading, n ast.Node) {
	for _, c := range tree.Children(n) {
		code, ok := c.(*ast.Text)
		if !ok || n.Kind() != ast.KindCodeSpan {
			unescapePipes(r, c)
			continue
		}
		for {
			at := bytes.Index(code.Value(r.Source), []byte(`\|`))
			if at < 0 {
				break
			}
			n.InsertBefore(n, code, ast.NewRawTextSegment(code.Segment.WithStop(code.Segment.Start+at)))
			code.Segment.Start += at + 1
		}
	}
}

// Scroller is the box in which a table scrolls, and which the keyboard can reach.
var Scroller = markdown.Element{Open: `<div class="scroller" tabindex="0">`, Close: "</div>"}

type table struct{ east.Table }

func (n *table) Render(w *markdown.Renderer) {
	w.Write(Scroller.Open, "<table>\n")
	w.Children(n)
	w.Write("</table>", Scroller.Close, "\n")
}

// wikiLink matches [[name|label]], whose bar parts no cells.
var wikiLink = regexp.MustCompile(`^\[\[[^\[\]\n]+\]\]`)

func wikiLinkLength(content string) int {
	if !strings.HasPrefix(content, "[[") {
		return 0
	}
	return len(wikiLink.FindString(scan.Head(content, maxAddress)))
}
