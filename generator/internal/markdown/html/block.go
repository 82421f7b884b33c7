package html

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// In CommonMark all from a tag at the start of a line to the next blank line is HTML. Editors are more lenient,
// so a block of HTML also ends where Markdown plainly resumes, and its text is Markdown if it plainly has some.

var (
	markdownBlockStart = regexp.MustCompile("^(?:#{1,6}[ \t]|[-*+][ \t]+\\S|1[.)][ \t]|> |```|~~~|\\||:::|!!! |" +
		"\\?\\?\\?\\+? )")
	markdownInlineStart = regexp.MustCompile("^(?:\\]\\([^\n]*\\)|\\]\\{(?:k=|\\.)|\\[\\[|\\[\\^|\\^\\[|`[^`\n]+`|" +
		"\\*\\*[^\\s*][^\n]*\\*\\*|~~[^\n]+~~|==[^\\s=][^\n]*==)")
	italicWords = regexp.MustCompile(`^\*\pL[^\n*]*\*`)
)

// maxMarkup bounds the look-ahead for the end of a link or an emphasis.
const maxMarkup = 1024

// blockTags follows the tags of the open block of HTML.
type blockTags struct {
	depth        int  // elements that it has opened and not closed
	literalDepth int  // those of them that Markdown blocks cannot stand in
	rawText      bool // it is inside a style or a script
	afterSummary bool // the last tag was </summary>
	inComment    bool // a comment goes on past the line on which it opened
	hasMarkdown  bool
	hasLiteral   bool // code or data, whose asterisks and brackets are its own
}

// blockParser opens no block for a tag that will show as text, so the Markdown after an accidental <int> is still read.
type blockParser struct{ parser.BlockParser }

func (p blockParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	r := markdown.ReadingOf(pc)
	line := tree.CurrentLine(reader)
	content := r.Origin.Text[line.Start:line.Stop]
	name, _ := scan.TagName(content)
	if !passes(r, name) && !scan.RawTextTags[name] && !strings.HasPrefix(content, "<!--") {
		return nil, parser.NoChildren
	}
	node, status := p.BlockParser.Open(parent, reader, pc)
	if node != nil {
		r.Atoms.Next = line.Start
		tags := &blockTags{}
		node.SetAttributeString(tagsKey, tags)
		followTags(r, tags, line.Stop)
		if tags.depth == 0 && !tags.inComment {
			markdown.MarkEnded(node.(*ast.HTMLBlock))
		}
	}
	return node, status
}

const tagsKey = "urok-html"

func tagsOf(n ast.Node) *blockTags {
	tags, _ := n.AttributeString(tagsKey)
	return tags.(*blockTags)
}

func (p blockParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	r, tags := markdown.ReadingOf(pc), tagsOf(node)
	if node.(*ast.HTMLBlock).HTMLBlockType < ast.HTMLBlockType6 {
		return p.BlockParser.Continue(node, reader, pc)
	}
	whole, segment := reader.PeekLine()
	line := tree.CurrentLine(reader)
	if indent, _ := util.IndentWidth(whole, reader.LineOffset()); indent < 4 && resumesMarkdown(r, tags, line) {
		return parser.Close
	}
	if line.IsEmpty() && !tags.rawText {
		return parser.Close
	}
	followTags(r, tags, line.Stop)
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func resumesMarkdown(r *markdown.Reading, tags *blockTags, line text.Segment) bool {
	content := r.Origin.Text[line.Start:line.Stop]
	if insideAtom := r.Atoms.Next > line.Start; insideAtom || tags.literalDepth > 0 || tags.rawText {
		return false
	}
	if name, _ := scan.TagName(content); name != "" || strings.HasPrefix(content, "<!") {
		return false
	}
	return tags.depth == 0 || tags.afterSummary || markdownBlockStart.MatchString(content)
}

// followTags reads the block up to an offset.
func followTags(r *markdown.Reading, tags *blockTags, stop int) {
	for at := r.Atoms.Next; at < stop; at = r.Atoms.PassTo(at + 1) {
		rest := r.Origin.Text[at:stop]
		switch rest[0] {
		case '<':
			tags.meetTag(r.Origin.Text[at:])
			if strings.HasPrefix(rest, "<!--") {
				tags.inComment = scan.CommentLength(scan.Head(rest, scan.MaxAtom)) == 0
			}
		case '*', '[', ']', '`', '^', '~', '=':
			if !tags.hasMarkdown {
				rest, previous := scan.Head(rest, maxMarkup), scan.LastRune(r.Origin.Text[:at])
				tags.hasMarkdown = markdownInlineStart.MatchString(rest) ||
					(previous == '>' || scan.IsBlank(previous)) && italicWords.MatchString(rest)
			}
		}
	}
}

func (tags *blockTags) meetTag(markup string) {
	name, closing := scan.TagName(markup)
	if name == "" || tags.rawText && !scan.RawTextTags[name] {
		return
	}
	tag := scan.Tag.FindString(scan.Head(markup, scan.MaxAtom))
	tags.afterSummary = closing && name == "summary"
	tags.hasLiteral = tags.hasLiteral || tag == "" && harmlessTags[name] || scan.CodeTags[name] && name != "code" ||
		name == "svg" || name == "table" && strings.Contains(tag, "dataframe")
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

func (p blockParser) Close(node ast.Node, reader text.Reader, _ parser.Context) {
	tags := tagsOf(node)
	if node.(*ast.HTMLBlock).HTMLBlockType < ast.HTMLBlockType6 || !tags.hasMarkdown || tags.hasLiteral {
		return
	}
	block := &markdown.HTMLText{}
	block.SetPos(node.Pos())
	block.SetBlankPreviousLines(node.HasBlankPreviousLines())
	for _, line := range tree.SegmentsOf(node.Lines()) {
		block.Lines().Append(line.TrimLeftSpace(reader.Source()))
	}
	tree.Replace(node, block)
}
