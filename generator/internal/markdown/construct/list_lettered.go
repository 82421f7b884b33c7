package construct

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/width"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// letteredLists are marked а), (a), A. or ii). Each item keeps the marker that it was given, since a text refers to
// "пункт в)", and alphabets differ in the letters that they skip.
func letteredLists() markdown.Extension {
	return markdown.Extension{
		Blocks: []parser.BlockParser{markdown.DepthLimited(letteredParser{})}, Gather: gatherLetteredItems,
	}
}

var letterMarker = regexp.MustCompile(`^([(（]?)([a-zA-Zа-яА-Я]|[ivx]{2,4}|[IVX]{2,4})(?:([).])[ \t]+|(）)[ \t]*)(\S.?)`)

var romanNumerals = strings.Fields("i ii iii iv v vi vii viii ix x xi xii")

type marker struct {
	open, letter, close string
	length              int // with the spaces after it
}

func readMarker(line string) (marker, bool) {
	m := letterMarker.FindStringSubmatch(scan.Head(line, 32))
	if m == nil {
		return marker{}, false
	}
	isAbbreviation := m[3] == "." && (m[1] != "" || strings.HasSuffix(m[5], ".")) // А. С. Пушкин, т. е.
	return marker{m[1], m[2], m[3] + m[4], len(m[0]) - len(m[5])}, !isAbbreviation
}

// follows reports whether m is the next marker after another.
func (m marker) follows(before marker) bool {
	if m.open != before.open || m.close != before.close {
		return false
	}
	i := slices.Index(romanNumerals, strings.ToLower(m.letter))
	if i > 0 && romanNumerals[i-1] == strings.ToLower(before.letter) {
		return true
	}
	// An a looks the same in both alphabets, and Russian lists skip some letters.
	last, next := scan.FirstRune(before.letter), scan.FirstRune(m.letter)
	switch pair := strings.ToLower(before.letter + m.letter); pair {
	case "aб", "аb", "bс", "сd", "дe", "жи", "ик", "нп":
		return true
	default:
		return utf8.RuneCountInString(pair) == 2 && next == last+1
	}
}

// letteredItem is an item before it is put in a list.
type letteredItem struct {
	tree.ItemNode
	marker marker
	indent int // of its further lines
}

// lastMarker is that of the latest item at each column.
type lastMarker struct{ byColumn map[int]marker }

type letteredParser struct{ markdown.BoxParser }

// Trigger has the first bytes of the letters and parentheses.
func (letteredParser) Trigger() []byte {
	return []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ(" + "а"[:1] + "я"[:1] + "（"[:1])
}

// Open takes only a marker that has a neighbour in its alphabet: one alone may be a sentence that was wrapped.
func (letteredParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	r, line := markdown.ReadingOf(pc), tree.CurrentLine(reader)
	m, ok := readMarker(r.Origin.Text[line.Start:line.Stop])
	if !ok {
		return nil, parser.NoChildren
	}
	last, column := markdown.StateOf[lastMarker](r), r.Column(line.Start)
	if !m.follows(last.byColumn[column]) && !tree.Is[*letteredItem](parent.LastChild()) &&
		!hasNextItem(r, parent, line, m) {
		return nil, parser.NoChildren
	}
	if last.byColumn == nil {
		last.byColumn = map[int]marker{}
	}
	last.byColumn[column] = m
	item := &letteredItem{marker: m, indent: pc.BlockIndent() + 2}
	reader.Advance(pc.BlockOffset() + m.length)
	return item, parser.HasChildren
}

func hasNextItem(r *markdown.Reading, parent ast.Node, line text.Segment, m marker) bool {
	const reach = 40
	count := 0
	for next := range r.LinesAfter(parent, line) {
		content := r.Origin.Text[next.Start:next.Stop]
		if other, ok := readMarker(content); ok && other.follows(m) {
			return true
		} else if count++; count == reach || ok && other == m || strings.HasPrefix(content, "#") {
			break
		}
	}
	return false
}

func (letteredParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	item := node.(*letteredItem)
	line, _ := reader.PeekLine()
	width, _ := util.IndentWidth(line, reader.LineOffset())
	switch {
	case util.IsBlank(line):
		reader.AdvanceToEOL()
	case width < item.indent:
		return parser.Close
	default:
		reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(width, item.indent+2)))
	}
	return parser.Continue | parser.HasChildren
}

func (letteredParser) Close(ast.Node, text.Reader, parser.Context) {}

// gatherLetteredItems makes a list of each run of items. One right under a numbered item is a part of that.
func gatherLetteredItems(_ *markdown.Reading, parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if !tree.Is[*letteredItem](n) {
			continue
		}
		last, touches := n, !n.HasBlankPreviousLines()
		for tree.Is[*letteredItem](last.NextSibling()) {
			last = last.NextSibling()
		}
		list := tree.Wrap(ast.NewList(')'), n, last)
		list.Start = 1
		list.SetBlankPreviousLines(!touches)
		makeItems(list)
		n = list
		if outer, ok := list.PreviousSibling().(*ast.List); ok && touches && outer.IsOrdered() {
			tree.Append(outer.LastChild(), list)
			if rest, ok := outer.NextSibling().(*ast.List); ok && rest.Start == outer.Start+outer.ChildCount() {
				tree.Adopt(outer, rest)
				tree.Remove(rest)
			}
			n = outer
		}
	}
}

func makeItems(list *ast.List) {
	items := tree.Children(list)
	tight := !slices.ContainsFunc(items[1:], ast.Node.HasBlankPreviousLines)
	for _, written := range items {
		m := written.(*letteredItem).marker
		item := tree.Adopt(ast.NewListItem(0), written)
		item.SetPos(written.Pos())
		shown := width.Narrow.String(m.open + m.letter + m.close) // wide parentheses would hang off a phone's screen
		item.SetAttributeString("style", "list-style-type:'"+shown+" '")
		tree.Replace(written, item)
		if first := item.FirstChild(); tight && tree.Is[*ast.Paragraph](first) {
			block := tree.Adopt(ast.NewTextBlock(), first)
			block.SetLines(first.Lines())
			tree.Replace(first, block)
		}
	}
}
