package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// In CommonMark all from a tag at the start of a line to the next blank line is HTML. Editors are more lenient,
// so a block of HTML also ends where Markdown plainly resumes, and its text is Markdown if it plainly has some.

var (
	markdownBlockStart  = regexp.MustCompile("^(?:#{1,6}[ \t]|[-*+][ \t]+\\S|1[.)][ \t]|> |```|~~~|\\||:::|!!! |\\?\\?\\?\\+? )")
	markdownInlineStart = regexp.MustCompile("^(?:\\]\\([^\n]*\\)|\\]\\{k=|\\[\\[|\\[\\^|\\^\\[|`[^`\n]+`|\\*\\*[^\\s*][^\n]*\\*\\*|~~[^\n]+~~|==[^\\s=][^\n]*==)")
	italicWords         = regexp.MustCompile(`^\*\pL[^\n*]*\*`)
)

// htmlBlockScan follows the tags of the open block of HTML.
type htmlBlockScan struct {
	depth        int  // elements that it has opened and not closed
	literalDepth int  // those of them that Markdown blocks cannot stand in
	rawText      bool // it is inside a style or a script
	afterSummary bool // the last tag was </summary>
	inComment    bool // a comment goes on past the line on which it opened
	hasMarkdown  bool
	hasLiteral   bool // code or data, whose asterisks and brackets are its own
}

// htmlText is a block of HTML whose text is Markdown.
type htmlText struct{ blockNode }

// htmlBlockParser opens no block for a tag that will show as text, so the Markdown after an accidental <int> is still read.
type htmlBlockParser struct{ parser.BlockParser }

func (p htmlBlockParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := stateOf(pc)
	line := currentLine(reader)
	content := s.origin.Text[line.Start:line.Stop]
	if name, _ := tagName(content); !s.passes(name) && !rawTextTags[name] && !strings.HasPrefix(content, "<!--") {
		return nil, parser.NoChildren
	}
	node, status := p.BlockParser.Open(parent, reader, pc)
	if node != nil {
		s.scan.next = line.Start
		scan := &htmlBlockScan{}
		node.SetAttributeString(htmlScanKey, scan)
		s.followTags(scan, line.Stop)
	}
	return node, status
}

const htmlScanKey = "urok-html"

func htmlScanOf(n ast.Node) *htmlBlockScan {
	scan, _ := n.AttributeString(htmlScanKey)
	return scan.(*htmlBlockScan)
}

// isWholeHTMLBlock reports a comment, a <pre> or the like that has ended on its only line.
func isWholeHTMLBlock(n *ast.HTMLBlock) bool {
	scan := htmlScanOf(n)
	return n.Lines().Len() == 1 && scan.depth == 0 && !scan.inComment
}

func (p htmlBlockParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	s, scan := stateOf(pc), htmlScanOf(node)
	if node.(*ast.HTMLBlock).HTMLBlockType < ast.HTMLBlockType6 {
		return p.BlockParser.Continue(node, reader, pc)
	}
	whole, segment := reader.PeekLine()
	line := currentLine(reader)
	if indent, _ := util.IndentWidth(whole, reader.LineOffset()); indent < 4 && s.resumesMarkdown(scan, line) {
		return parser.Close
	}
	if line.IsEmpty() && !scan.rawText {
		return parser.Close
	}
	s.followTags(scan, line.Stop)
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (s *state) resumesMarkdown(scan *htmlBlockScan, line text.Segment) bool {
	content := s.origin.Text[line.Start:line.Stop]
	if insideAtom := s.scan.next > line.Start; insideAtom || scan.literalDepth > 0 || scan.rawText {
		return false
	}
	if name, _ := tagName(content); name != "" || strings.HasPrefix(content, "<!") {
		return false
	}
	return scan.depth == 0 || scan.afterSummary || markdownBlockStart.MatchString(content)
}

// followTags reads the block up to an offset.
func (s *state) followTags(scan *htmlBlockScan, stop int) {
	for at := s.scan.next; at < stop; at = s.scanTo(at + 1) {
		rest := s.origin.Text[at:stop]
		switch rest[0] {
		case '<':
			scan.meetTag(s.origin.Text[at:])
			if strings.HasPrefix(rest, "<!--") {
				scan.inComment = commentLength(head(rest, maxAtom)) == 0
			}
		case '*', '[', ']', '`', '^', '~', '=':
			if !scan.hasMarkdown {
				rest, previous := head(rest, maxAddress), lastRune(s.origin.Text[:at])
				scan.hasMarkdown = markdownInlineStart.MatchString(rest) || (previous == '>' || isBlank(previous)) && italicWords.MatchString(rest)
			}
		}
	}
}

func (scan *htmlBlockScan) meetTag(markup string) {
	name, closing := tagName(markup)
	if name == "" || scan.rawText && !rawTextTags[name] {
		return
	}
	tag := htmlTag.FindString(head(markup, maxAtom))
	scan.afterSummary = closing && name == "summary"
	scan.hasLiteral = scan.hasLiteral || tag == "" && harmlessTags[name] || codeTags[name] && name != "code" || name == "svg" || name == "table" && strings.Contains(tag, "dataframe")
	step := 1
	switch {
	case voidTags[name], strings.HasSuffix(tag, "/>"):
		return
	case closing:
		step = -1
	}
	scan.depth = max(scan.depth+step, 0)
	if codeTags[name] || name == "table" || name == "svg" {
		scan.literalDepth = max(scan.literalDepth+step, 0)
	}
	if rawTextTags[name] {
		scan.rawText = !closing
	}
}

func (p htmlBlockParser) Close(node ast.Node, reader text.Reader, _ parser.Context) {
	scan := htmlScanOf(node)
	if node.(*ast.HTMLBlock).HTMLBlockType < ast.HTMLBlockType6 || !scan.hasMarkdown || scan.hasLiteral {
		return
	}
	block := &htmlText{}
	block.SetPos(node.Pos())
	block.SetBlankPreviousLines(node.HasBlankPreviousLines())
	for _, line := range segmentsOf(node.Lines()) {
		block.Lines().Append(line.TrimLeftSpace(reader.Source()))
	}
	replace(node, block)
}
