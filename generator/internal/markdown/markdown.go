// Package markdown reads lessons: CommonMark with GitHub's extensions, math, directives, callouts and linked terms.
//
// Parse lists what a lesson needs from outside (formulas, directives, links) and computes none of it.
// Render asks a Host for each of them, so one parsed lesson serves its own page, the side-by-side view and the book.
// Each construct has one file, which holds its parser, its node and its HTML.
package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/diag"
)

// Options are the course's settings that change how text is read.
type Options struct {
	Breaks     bool // a newline is a line break
	UnsafeHTML bool // all HTML passes
	// IsFigure reports whether a name is that of a figure directive.
	IsFigure func(name string) bool
}

var (
	lessonParser = parser.NewParser(
		parser.WithBlockParsers(inOrder(
			mathBlockParser{},
			figureParser{},
			calloutParser{},
			parser.NewSetextHeadingParser(),
			parser.NewThematicBreakParser(),
			depthLimited{parser.NewListParser()},
			parser.NewListItemParser(),
			parser.NewCodeBlockParser(),
			parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(),
			depthLimited{parser.NewBlockquoteParser()},
			htmlBlockParser{parser.NewHTMLBlockParser()},
			depthLimited{footnoteParser{extension.NewFootnoteBlockParser()}},
			shieldingParser{parser.NewParagraphParser()},
		)...),
		parser.WithInlineParsers(inlineParsers()...),
		parser.WithParagraphTransformers(inOrder(boundedDefinitions{parser.LinkReferenceParagraphTransformer}, tableTransformer{})...),
	)
	captionParser = parser.NewParser(
		parser.WithBlockParsers(inOrder(parser.NewParagraphParser())...),
		parser.WithInlineParsers(inlineParsers()...),
	)
)

func inlineParsers() []util.PrioritizedValue {
	return inOrder(
		extension.NewTaskCheckBoxParser(),
		parser.NewCodeSpanParser(),
		mathParser{},
		referenceParser{},
		directiveParser{},
		footnoteLinkParser{},
		termParser{},
		boundedLinkParser{parser.NewLinkParser()},
		attributesParser{},
		parser.NewAutoLinkParser(),
		rawHTMLParser{parser.NewRawHTMLParser()},
		emphasisParser{},
		extension.NewLinkifyParser(extension.WithLinkifyURLRegexp(bareURL)),
	)
}

// inOrder gives goldmark's parsers priorities, the first one tried first.
func inOrder(parsers ...any) []util.PrioritizedValue {
	values := make([]util.PrioritizedValue, len(parsers))
	for i, p := range parsers {
		values[i] = util.Prioritized(p, i)
	}
	return values
}

// Parse reads source from the byte offset body, where its front matter ends.
func Parse(source *diag.Source, body int, options Options) *Document {
	d := &Document{source: source, options: options}
	d.body = d.parse(lessonParser, spanAt(source.Text[body:], body))
	d.splitSections(body)
	return d
}

// ParseInline reads text that has no blocks, such as a definition in the glossary. It stands at offset in source.
func ParseInline(source *diag.Source, content string, offset int, options Options) *Document {
	d := &Document{source: source, options: options}
	d.body = d.parseInline(spanAt(content, offset))
	d.Sections = []*Section{{nodes: children(d.body.root)}}
	return d
}

// fragment is a tree with the text that its segments point into.
type fragment struct {
	root   ast.Node
	source []byte
}

func (d *Document) parse(p parser.Parser, origin Span) fragment {
	s := &state{doc: d, origin: origin, source: []byte(origin.Text), footnotes: map[string]*footnote{}}
	pc := parser.NewContext()
	pc.Set(stateKey, s)
	root := p.Parse(text.NewReader(s.source), parser.WithContext(pc))
	s.collect(root)
	return fragment{root, s.source}
}

func (d *Document) parseInline(origin Span) fragment {
	parsed := d.parse(captionParser, origin.trimmed())
	for _, paragraph := range children(parsed.root) {
		if ast.IsParagraph(paragraph) {
			replace(paragraph, adopt(ast.NewTextBlock(), paragraph))
		}
	}
	return parsed
}
