// Package html reads the HTML that an author writes in a lesson. It lets only harmless tags through unless the course
// allows all, closes what a block leaves open, lists the files that tags refer to, and cuts what a browser would hide.
package html

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	xhtml "golang.org/x/net/html"

	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// Extension adds HTML to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		{Start: "<!--", Read: readComment},
		// A word processor or a Chinese keyboard may have changed the signs of a comment.
		markdown.CommentBetween("<", `<(?:[!！] ?[—–]|！-|! -)`, `[-—–][ ]?[>》]`, "-->"),
		{Start: "<", Opens: opensHiddenElement, Read: readHiddenElement},
	},
	Blocks:   []parser.BlockParser{blockParser{parser.NewHTMLBlockParser()}},
	Inlines:  []parser.InlineParser{tagParser{parser.NewRawHTMLParser()}},
	Gather:   gatherSolutions,
	Collect:  []markdown.Handler{refuseTablesOfAnswers, markdown.On(collectBlock), markdown.On(collectTag)},
	Elements: elements{},
}

func passes(r *markdown.Reading, name string) bool {
	return r.Options.UnsafeHTML || harmlessTags[name]
}

// tagParser follows <code> tags in a paragraph, between which nothing is a formula.
type tagParser struct{ parser.InlineParser }

func (p tagParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	block, at := markdown.ReadingOf(pc).Inline(parent, reader)
	var node ast.Node
	if tree.Is[*markdown.HTMLText](parent) {
		node = lenientTag(reader)
	}
	if node == nil {
		node = p.InlineParser.Parse(parent, reader, pc)
	}
	if node != nil {
		block.CodeDepth = codeDepthAfter(block.CodeDepth, block.Text[at:])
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
	tag.Segments.Append(tree.Literal(reader, length).Segment)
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

func collectTag(r *markdown.Reading, n *ast.RawHTML) bool {
	content := &markdown.InlineHTML{}
	readMarkup(r, content, r.Span(tree.SegmentsOf(n.Segments)...))
	tree.Replace(n, content)
	return true
}

func collectBlock(r *markdown.Reading, n *ast.HTMLBlock) bool {
	lines := tree.SegmentsOf(n.Lines())
	if n.HasClosure() {
		lines = append(lines[:len(lines):len(lines)], n.ClosureLine)
	}
	in, content := r.Span(lines...), &markdown.BlockHTML{}
	content.SetPos(lines[0].Start)
	escape := func(words string) string { return escapeText(r, words) }
	codeDepth := innermost(r).codeDepth()
	for at := 0; at < len(in.Text); {
		start, end := nextMarkup(r, in.Text, at)
		if between := in.Slice(at, start); codeDepth > 0 {
			addText(content, escape(between.Text))
		} else {
			markdown.ReadText(r, content, between, escape, func(tag markdown.Span) {
				warnOfTag(r, tag.Text, tag.Offset(0))
			})
		}
		if start < end {
			readMarkup(r, content, in.Slice(start, end))
			if name, _ := scan.TagName(in.Text[start:]); !scan.RawTextTags[name] {
				codeDepth = codeDepthAfter(codeDepth, in.Text[start:])
			}
		}
		at = end
	}
	tree.Replace(n, content)
	return true
}

// nextMarkup finds the next comment, known tag or whole script. Other tags may be part of a formula, as in $a<x>b$.
func nextMarkup(r *markdown.Reading, content string, from int) (start, end int) {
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
		case name != "" && passes(r, name):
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

// escapeText keeps the author's entities, and lets no tag through that nextMarkup did not find.
func escapeText(r *markdown.Reading, content string) string {
	if r.Options.UnsafeHTML {
		return content
	}
	return strings.ReplaceAll(content, "<", "&lt;")
}

// readMarkup reads one comment, tag, declaration or whole script.
func readMarkup(r *markdown.Reading, content ast.Node, in markdown.Span) {
	name, _ := scan.TagName(in.Text)
	isComment := strings.HasPrefix(in.Text, "<!--")
	switch {
	case isComment:
	case r.Options.UnsafeHTML && scan.RawTextTags[name] && scan.Tag.FindString(in.Text) != in.Text:
		readRawTextElement(r, content, in)
	case r.Options.UnsafeHTML && scan.Tag.FindString(in.Text) != in.Text:
		addMarkup(content, in.Text)
	case name == "style" && tableStyle.MatchString(in.Text):
	case passes(r, name):
		readTag(r, content, in)
	default:
		warnOfTag(r, in.Text, in.Offset(0))
		addText(content, xhtml.EscapeString(in.Text))
	}
}

func warnOfTag(r *markdown.Reading, markup string, offset int) {
	name, closing := scan.TagName(markup)
	switch {
	case closing: // its opener had the warning
	case markdown.WouldWithhold(r) && scan.MentionsSolution(name):
		markdown.RefuseSolution(r, offset, markup)
	case name == "":
		r.Warn(offset, markdown.UnsafeFix, "this HTML declaration shows as text")
	default:
		r.Warn(offset, markdown.UnsafeFix, "<%s> is not one of the harmless HTML tags, so it shows as text", name)
	}
}

func addText(to ast.Node, escaped string) { tree.Append(to, &markdown.EscapedText{HTML: escaped}) }

func addMarkup(to ast.Node, markup string) { tree.Append(to, &markdown.Markup{HTML: markup}) }
