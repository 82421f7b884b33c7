// Package markdown reads lessons: CommonMark with GitHub's extensions, math, directives, callouts and linked terms,
// and what the Markdown of Obsidian, Typora, Jupyter, Quarto, MkDocs and VitePress adds.
//
// Parse lists what a lesson needs from outside (formulas, directives, links) and computes none of it.
// Render asks a Resolver for each of them, so one parsed lesson serves its own page, the side-by-side view and the book.
// Each construct has one file, which holds its parser, its node and its HTML.
package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown/scan"
)

// Options are the course's settings that change how text is read.
type Options struct {
	Breaks     bool // a newline is a line break
	UnsafeHTML bool // all HTML passes
	Citations  bool // the course has a bibliography
	Solutions  Solutions
	Slides     Slides
	// Metadata is the YAML that Quarto would apply to the lesson, such as _metadata.yml and _quarto.yml, the nearest first.
	Metadata []string
	// SpeakerNotes keeps them for the slides. Nothing that is published may be parsed so.
	SpeakerNotes bool
	// IsFigure reports whether a name is that of a figure directive.
	IsFigure func(name string) bool
}

var (
	lessonParser = parser.NewParser(
		blockParsers(),
		// Only a lesson has a list of notes.
		parser.WithInlineParsers(inlineParsers(inlineNoteParser{})...),
		parser.WithParagraphTransformers(inOrder(boundedDefinitions{parser.LinkReferenceParagraphTransformer}, tableTransformer{})...),
	)
	outlineParser = parser.NewParser(blockParsers())
	captionParser = parser.NewParser(
		parser.WithBlockParsers(inOrder(parser.NewParagraphParser())...),
		parser.WithInlineParsers(inlineParsers()...),
	)
)

func blockParsers() parser.Option {
	return parser.WithBlockParsers(inOrder(
		mathBlockParser{},
		definitionsParser{},
		figureParser{},
		calloutParser{},
		contentsParser{},
		depthLimited{fencedBoxParser{}},
		depthLimited{indentedBoxParser{}},
		depthLimited{codeBoxParser{}},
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
		paragraphAfterBox{shieldingParser{parser.NewParagraphParser()}},
		shieldingParser{parser.NewParagraphParser()},
	)...)
}

func inlineParsers(more ...any) []util.PrioritizedValue {
	return inOrder(append(more,
		extension.NewTaskCheckBoxParser(),
		parser.NewCodeSpanParser(),
		mathParser{},
		referenceParser{},
		directiveParser{},
		footnoteLinkParser{},
		wikiLinkParser{},
		blockIDParser{},
		crossReferenceParser{},
		citationParser{},
		termParser{},
		bracketEndParser{},
		boundedLinkParser{parser.NewLinkParser()},
		attributesParser{},
		parser.NewAutoLinkParser(),
		rawHTMLParser{parser.NewRawHTMLParser()},
		emphasisParser{},
		linkifyParser,
		touchingURLParser{},
	)...)
}

// inOrder gives goldmark's parsers priorities, the first one tried first.
func inOrder(parsers ...any) []util.PrioritizedValue {
	values := make([]util.PrioritizedValue, len(parsers))
	for i, p := range parsers {
		values[i] = util.Prioritized(p, i)
	}
	return values
}

// Parse reads a lesson from the byte offset body, where its front matter ends.
func Parse(source *diag.Source, body int, title Title, options Options) *Document {
	options.Metadata = append([]string{frontMatter(source.Text[:body])}, options.Metadata...)
	d := &Document{source: source, options: options}
	d.parse(lessonParser, scan.At(source.Text[body:], body))
	d.splitSections(body)
	d.chooseTitle(title)
	return d
}

// ParseInline reads text that has no blocks, such as a definition in the glossary. It stands at offset in source.
func ParseInline(source *diag.Source, content string, offset int, options Options) *Document {
	return parseInline(source, scan.At(content, offset), options)
}

// ParseCaption reads the caption of one of d's figures, which starts at figure.Text[at], as a document of its own.
func (d *Document) ParseCaption(figure *Directive, content string, at int) *Document {
	origin := figure.Slice(at, len(figure.Text))
	origin.Text = content
	caption := parseInline(d.source, origin, d.options)
	for _, formula := range caption.Formulas {
		formula.Caption = figure
	}
	for _, inner := range caption.Directives {
		inner.Caption = figure
	}
	return caption
}

func (d *Document) parse(p parser.Parser, origin Span) {
	blocks := p
	if p == lessonParser {
		blocks = outlineParser
	}
	origin, comments := d.withoutComments(origin, blocks)
	for _, m := range commentDefinition.FindAllStringIndex(origin.Text, -1) {
		d.markHidden(rangeOf(origin.Slice(m[0], m[1])))
	}
	root, s := d.read(p, origin)
	d.origin, d.root, d.text = origin, root, s.source
	s.privateNotes = footnotesIn(comments)
	s.collect(root)
}

// read returns goldmark's tree, before it is collected.
func (d *Document) read(p parser.Parser, origin Span) (ast.Node, *state) {
	s := &state{doc: d, published: d, origin: origin, Atoms: scan.Atoms{Text: origin.Text}, source: []byte(origin.Text), footnotes: map[string]*footnote{}, leftovers: map[int]int{}}
	pc := parser.NewContext()
	pc.Set(stateKey, s)
	return p.Parse(text.NewReader(s.source), parser.WithContext(pc)), s
}

func parseInline(source *diag.Source, origin Span, options Options) *Document {
	d := &Document{source: source, options: options}
	d.parse(captionParser, origin.Trimmed())
	for _, paragraph := range children(d.root) {
		if ast.IsParagraph(paragraph) {
			replace(paragraph, adopt(ast.NewTextBlock(), paragraph))
		}
	}
	d.Sections = []*Section{{nodes: children(d.root)}}
	return d
}
