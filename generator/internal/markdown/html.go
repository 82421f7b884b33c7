package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/markdown/scan"
)

var (
	// Inside HTML an author has to write these for < and &, in a formula too.
	mathEntities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&", "&nbsp;", " ")
)

// htmlContent is an author's HTML, cut around the parts that depend on the page: formulas, directives, links and ids.
type htmlContent struct{ parts []htmlPart }

// htmlPart has one field set.
type htmlPart struct {
	markup string
	text   string // escaped
	prose  bool   // the text is no code, so markup may be put into it
	tag    *tag
	style  *styleSheet
	node   ownNode
}

func (c *htmlContent) addText(escaped string)  { c.parts = append(c.parts, htmlPart{text: escaped}) }
func (c *htmlContent) addMarkup(markup string) { c.parts = append(c.parts, htmlPart{markup: markup}) }

type inlineHTML struct {
	inlineNode
	content *htmlContent
}

type blockHTML struct {
	blockNode
	content *htmlContent
	start   int // in the document's text
}

func (s *state) passes(name string) bool {
	return s.doc.options.UnsafeHTML || harmlessTags[name]
}

// rawHTMLParser follows <code> tags in a paragraph, between which nothing is a formula.
type rawHTMLParser struct{ parser.InlineParser }

func (p rawHTMLParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	block, at := stateOf(pc).inline(parent, reader)
	var node ast.Node
	if is[*htmlText](parent) {
		node = lenientTag(reader)
	}
	if node == nil {
		node = p.InlineParser.Parse(parent, reader, pc)
	}
	if node != nil {
		block.codeDepth = codeDepthAfter(block.codeDepth, block.Text[at:])
	}
	return node
}

// lenientTag reads a tag that browsers take and CommonMark may not, such as <img src="a"width="1">.
func lenientTag(reader text.Reader) ast.Node {
	line, _ := reader.PeekLine()
	length := len(scan.Tag.Find(line[:min(len(line), scan.MaxAtom)]))
	if length == 0 {
		return nil
	}
	tag := ast.NewRawHTML()
	tag.Segments.Append(literal(reader, length).Segment)
	return tag
}

func codeDepthAfter(depth int, tag string) int {
	switch name, closing := scan.TagName(tag); {
	case !scan.CodeTags[name]:
		return depth
	case closing:
		return max(depth-1, 0)
	}
	return depth + 1
}

func (s *state) readRawHTML(n *ast.RawHTML, tags *openTags) ast.Node {
	content := &htmlContent{}
	s.readMarkup(content, s.span(segmentsOf(n.Segments)...), tags)
	return &inlineHTML{content: content}
}

func (s *state) readHTMLBlock(n *ast.HTMLBlock, tags *openTags) ast.Node {
	lines := segmentsOf(n.Lines())
	if n.HasClosure() {
		lines = append(lines[:len(lines):len(lines)], n.ClosureLine)
	}
	in, content := s.span(lines...), &htmlContent{}
	codeDepth := tags.codeDepth()
	for at := 0; at < len(in.Text); {
		start, end := s.nextMarkup(in.Text, at)
		if between := in.Slice(at, start); codeDepth > 0 {
			content.addText(s.escapeHTMLText(between.Text))
		} else {
			s.readHTMLText(content, between, s.escapeHTMLText)
		}
		if start < end {
			s.readMarkup(content, in.Slice(start, end), tags)
			if name, _ := scan.TagName(in.Text[start:]); !scan.RawTextTags[name] {
				codeDepth = codeDepthAfter(codeDepth, in.Text[start:])
			}
		}
		at = end
	}
	return &blockHTML{content: content, start: lines[0].Start}
}

// nextMarkup finds the next comment, known tag or whole script. Other tags may be part of a formula, as in $a<x>b$.
func (s *state) nextMarkup(content string, from int) (start, end int) {
	for at := from; ; at++ {
		next := strings.IndexByte(content[at:], '<')
		if next < 0 {
			return len(content), len(content)
		}
		at += next
		rest := content[at:]
		name, closing := scan.TagName(rest)
		length := 0
		switch {
		case strings.HasPrefix(rest, syntax.Open):
			at = scan.SkipAtom(content, at) - 1
		case strings.HasPrefix(rest, "<!--"):
			if length = scan.CommentLength(rest); length == 0 {
				length = len(rest)
			}
		case scan.RawTextTags[name] && !closing:
			length = len(rest)
			if m := rawTextEnd.FindStringIndex(rest); m != nil {
				length = m[1]
			}
		case name != "" && s.passes(name):
			length = len(scan.Tag.FindString(rest))
		}
		if length > 0 {
			return at, at + length
		}
	}
}

// tableStyle matches the style sheet that pandas and Colab write before a table. The theme has its own.
var tableStyle = regexp.MustCompile(`^<style[^>]*(?:\bscoped\b|>\s*(?:\.dataframe|\.colab-df|#T_|</style>))`)

var rawTextEnd = regexp.MustCompile(`(?i)</(?:script|style|textarea)\s*>`)

// escapeHTMLText keeps the author's entities, and lets no tag through that nextMarkup did not find.
func (s *state) escapeHTMLText(content string) string {
	if s.doc.options.UnsafeHTML {
		return content
	}
	return strings.ReplaceAll(content, "<", "&lt;")
}

// readHTMLText reads the formulas, directives and references in text that is not Markdown.
func (s *state) readHTMLText(content *htmlContent, in Span, escape func(string) string) {
	addProse := func(escaped string) {
		// Unsafe HTML may have text where no element can stand, as in an SVG.
		content.parts = append(content.parts, htmlPart{text: escaped, prose: !s.doc.options.UnsafeHTML})
	}
	done := 0
	for at := 0; at < len(in.Text); {
		node, end := s.readInText(in, at)
		switch {
		case node != nil:
			addProse(escape(in.Text[done:at]))
			content.parts = append(content.parts, htmlPart{node: node})
			s.collectNode(node, nil)
			done = end
		case strings.HasPrefix(in.Text[at:], `\$`):
			addProse(escape(in.Text[done:at]))
			done = at + 1
		}
		at = end
	}
	addProse(escape(in.Text[done:]))
}

func (s *state) readInText(in Span, at int) (node ownNode, end int) {
	switch in.Text[at] {
	case '$', '\\':
		if l, length := readReference(in, at); l != nil {
			return &link{link: l}, at + length
		}
		formula, end := s.readMath(in, at)
		if formula == nil {
			return nil, end
		}
		formula.Text = mathEntities.Replace(formula.Text)
		return &inlineMath{formula: formula}, end
	case '<':
		if directive := s.readDirective(in, at, true); directive != nil {
			return &inlineDirective{directive: directive}, at + len(directive.Text)
		}
		if strings.HasPrefix(in.Text[at:], syntax.Open) {
			return nil, at + len(syntax.Open)
		}
		// A title has no source of its own, and is text whatever it holds.
		if tag := scan.Tag.FindString(scan.Head(in.Text[at:], scan.MaxAtom)); tag != "" && s.source != nil {
			s.warnOfTag(tag, in.Offset(at))
			return nil, at + len(tag)
		}
	}
	return nil, at + 1
}

// readMarkup reads one comment, tag, declaration or whole script.
func (s *state) readMarkup(content *htmlContent, in Span, tags *openTags) {
	name, _ := scan.TagName(in.Text)
	isComment := strings.HasPrefix(in.Text, "<!--")
	switch {
	case isComment:
	case s.doc.options.UnsafeHTML && scan.RawTextTags[name] && scan.Tag.FindString(in.Text) != in.Text:
		s.readRawTextElement(content, in, tags)
	case s.doc.options.UnsafeHTML && scan.Tag.FindString(in.Text) != in.Text:
		content.addMarkup(in.Text)
	case name == "style" && tableStyle.MatchString(in.Text):
	case s.passes(name):
		s.readTag(content, in, tags)
	default:
		s.warnOfTag(in.Text, in.Offset(0))
		content.addText(html.EscapeString(in.Text))
	}
}

func (s *state) warnOfTag(markup string, offset int) {
	name, closing := scan.TagName(markup)
	switch {
	case closing: // its opener had the warning
	case name == "":
		s.warn(offset, unsafeFix, "this HTML declaration shows as text")
	default:
		s.warn(offset, unsafeFix, "<%s> is not one of the harmless HTML tags, so it shows as text", name)
	}
}

func (c *htmlContent) render(r *renderer, entering bool) ast.WalkStatus {
	if !entering {
		return ast.WalkContinue
	}
	for _, part := range c.parts {
		switch {
		case part.node != nil:
			part.node.render(r, true)
			part.node.render(r, false)
		case part.prose:
			glueDashes(r.out, []byte(part.text), func(piece []byte) { r.write(string(piece)) })
		case part.text != "":
			r.write(part.text)
		case r.bare:
		case part.style != nil:
			r.write(part.style.resolve(r))
		case part.tag != nil:
			part.tag.render(r)
		default:
			r.write(part.markup)
		}
	}
	return ast.WalkContinue
}

func (n *inlineHTML) render(r *renderer, entering bool) ast.WalkStatus {
	return n.content.render(r, entering)
}

func (n *blockHTML) render(r *renderer, entering bool) ast.WalkStatus {
	return n.content.render(r, entering)
}
