package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/markdown/scan"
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
	if name, _ := scan.TagName(content); !s.passes(name) && !scan.RawTextTags[name] && !strings.HasPrefix(content, "<!--") {
		return nil, parser.NoChildren
	}
	node, status := p.BlockParser.Open(parent, reader, pc)
	if node != nil {
		s.Atoms.Next = line.Start
		tags := &htmlBlockScan{}
		node.SetAttributeString(htmlScanKey, tags)
		s.followTags(tags, line.Stop)
	}
	return node, status
}

const htmlScanKey = "urok-html"

func htmlScanOf(n ast.Node) *htmlBlockScan {
	tags, _ := n.AttributeString(htmlScanKey)
	return tags.(*htmlBlockScan)
}

// isWholeHTMLBlock reports a comment, a <pre> or the like that has ended on its only line.
func isWholeHTMLBlock(n *ast.HTMLBlock) bool {
	tags := htmlScanOf(n)
	return n.Lines().Len() == 1 && tags.depth == 0 && !tags.inComment
}

func (p htmlBlockParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	s, tags := stateOf(pc), htmlScanOf(node)
	if node.(*ast.HTMLBlock).HTMLBlockType < ast.HTMLBlockType6 {
		return p.BlockParser.Continue(node, reader, pc)
	}
	whole, segment := reader.PeekLine()
	line := currentLine(reader)
	if indent, _ := util.IndentWidth(whole, reader.LineOffset()); indent < 4 && s.resumesMarkdown(tags, line) {
		return parser.Close
	}
	if line.IsEmpty() && !tags.rawText {
		return parser.Close
	}
	s.followTags(tags, line.Stop)
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (s *state) resumesMarkdown(tags *htmlBlockScan, line text.Segment) bool {
	content := s.origin.Text[line.Start:line.Stop]
	if insideAtom := s.Atoms.Next > line.Start; insideAtom || tags.literalDepth > 0 || tags.rawText {
		return false
	}
	if name, _ := scan.TagName(content); name != "" || strings.HasPrefix(content, "<!") {
		return false
	}
	return tags.depth == 0 || tags.afterSummary || markdownBlockStart.MatchString(content)
}

// followTags reads the block up to an offset.
func (s *state) followTags(tags *htmlBlockScan, stop int) {
	for at := s.Atoms.Next; at < stop; at = s.Atoms.PassTo(at + 1) {
		rest := s.origin.Text[at:stop]
		switch rest[0] {
		case '<':
			tags.meetTag(s.origin.Text[at:])
			if strings.HasPrefix(rest, "<!--") {
				tags.inComment = scan.CommentLength(scan.Head(rest, scan.MaxAtom)) == 0
			}
		case '*', '[', ']', '`', '^', '~', '=':
			if !tags.hasMarkdown {
				rest, previous := scan.Head(rest, maxAddress), scan.LastRune(s.origin.Text[:at])
				tags.hasMarkdown = markdownInlineStart.MatchString(rest) || (previous == '>' || scan.IsBlank(previous)) && italicWords.MatchString(rest)
			}
		}
	}
}

func (tags *htmlBlockScan) meetTag(markup string) {
	name, closing := scan.TagName(markup)
	if name == "" || tags.rawText && !scan.RawTextTags[name] {
		return
	}
	tag := scan.Tag.FindString(scan.Head(markup, scan.MaxAtom))
	tags.afterSummary = closing && name == "summary"
	tags.hasLiteral = tags.hasLiteral || tag == "" && harmlessTags[name] || scan.CodeTags[name] && name != "code" || name == "svg" || name == "table" && strings.Contains(tag, "dataframe")
	step := 1
	switch {
	case scan.VoidTags[name], strings.HasSuffix(tag, "/>"):
		return
	case closing:
		step = -1
	}
	tags.depth = max(tags.depth+step, 0)
	if scan.CodeTags[name] || name == "table" || name == "svg" {
		tags.literalDepth = max(tags.literalDepth+step, 0)
	}
	if scan.RawTextTags[name] {
		tags.rawText = !closing
	}
}

func (p htmlBlockParser) Close(node ast.Node, reader text.Reader, _ parser.Context) {
	tags := htmlScanOf(node)
	if node.(*ast.HTMLBlock).HTMLBlockType < ast.HTMLBlockType6 || !tags.hasMarkdown || tags.hasLiteral {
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
