// Package markdown reads lessons: CommonMark with GitHub's extensions, math, directives, callouts and linked terms.
//
// A [Parser] lists what a lesson needs from outside (formulas, directives, links) and computes none of it. A [View]
// asks a [Resolver] for each of them, so one parsed lesson serves its own page, the side-by-side view and the book.
//
// A construct is an [Extension]: one file with its parser, its node and its HTML, one line in a list, and a file of
// cases in testdata. This package has those that a [Document] must know, and package construct the rest. Package html
// adds an author's own HTML. Each package under dialect maps the syntax of another editor onto their nodes, and package
// dialect joins them all into the parser that lessons use. Packages scan and tree are helpers for text and for nodes,
// and package metadata reads the settings of other tools.
package markdown

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// Options are the course's settings that change how text is read.
type Options struct {
	Breaks     bool // a newline is a line break
	UnsafeHTML bool // all HTML passes
	Citations  bool // the course has a bibliography
	Solutions  Solutions
	Slides     Slides
	// Metadata is the YAML that Quarto would apply to the lesson, such as _metadata.yml and _quarto.yml, the nearest
	// first.
	Metadata []string
	// SpeakerNotes keeps them for the slides. Nothing that is published may be parsed so.
	SpeakerNotes bool
	// IsFigure reports whether a name is that of a figure directive.
	IsFigure func(name string) bool
}

// Parser reads the core and a set of extensions. It may be used concurrently.
type Parser struct {
	lesson, caption grammar

	comments  []CommentSyntax
	boxes     []func(*Reading, *Opener) *Box
	gather    []func(*Reading, ast.Node)
	handlers  []Handler
	text      []func(r *Reading, start, stop int) bool
	leftovers []Leftover
	settle    []func(*Reading, ast.Node)
	finish    []func(*Reading)
	elements  Elements
}

// grammar is goldmark's parser for a kind of text, and a quicker one for its blocks alone.
type grammar struct {
	whole, blocks parser.Parser
}

// NewParser returns a parser that asks the core first, and then the extensions in their order.
// One of them must read paragraphs, and one must set Elements.
func NewParser(extensions ...Extension) *Parser {
	p := &Parser{}
	var all Extension
	for _, e := range slices.Concat(core(), extensions) {
		all.Blocks = append(all.Blocks, e.Blocks...)
		all.Transformers = append(all.Transformers, e.Transformers...)
		all.Inlines = append(all.Inlines, e.Inlines...)
		p.comments = append(p.comments, e.Comments...)
		p.handlers = append(p.handlers, e.Collect...)
		p.leftovers = append(p.leftovers, e.Leftovers...)
		p.boxes, p.text, p.finish = appendSet(p.boxes, e.Box), appendSet(p.text, e.Text), appendSet(p.finish, e.Finish)
		p.gather, p.settle = appendSet(p.gather, e.Gather), appendSet(p.settle, e.Settle)
		p.elements = cmp.Or(p.elements, e.Elements)
	}
	// A section runs to the next heading, so it is gathered after all that has an end of its own.
	p.gather = append(p.gather, gatherHiddenSections, gatherSolutionSections)
	blocks := parser.WithBlockParsers(inOrder(all.Blocks)...)
	inlines := parser.WithInlineParsers(inOrder(all.Inlines)...)
	transformers := parser.WithParagraphTransformers(inOrder(all.Transformers)...)
	paragraphs := parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0))
	p.lesson = grammar{parser.NewParser(blocks, inlines, transformers), parser.NewParser(blocks)}
	p.caption = grammar{parser.NewParser(paragraphs, inlines), parser.NewParser(paragraphs)}
	return p
}

// appendSet appends a function unless it is nil.
func appendSet[F any](list []F, f F) []F {
	if reflect.ValueOf(f).IsNil() {
		return list
	}
	return append(list, f)
}

// inOrder gives goldmark's parsers priorities, the first one tried first.
func inOrder[P any](parsers []P) []util.PrioritizedValue {
	values := make([]util.PrioritizedValue, len(parsers))
	for i, p := range parsers {
		values[i] = util.Prioritized(p, i)
	}
	return values
}

// Parse reads a lesson from the byte offset body, where its front matter ends.
func (p *Parser) Parse(source *diag.Source, body int, title Title, options Options) *Document {
	d := p.ParseBody(source, body, options)
	d.chooseTitle(title)
	return d
}

// ParseBody is Parse without the choice of a title, so every heading stays as it is written.
func (p *Parser) ParseBody(source *diag.Source, body int, options Options) *Document {
	options.Metadata = append([]string{frontMatter(source.Text[:body])}, options.Metadata...)
	d := &Document{parser: p, source: source, options: options}
	d.parse(p.lesson, scan.At(source.Text[body:], body))
	d.splitSections(body)
	return d
}

// ParseInline reads text that has no blocks, such as a definition in the glossary. It stands at offset in source.
func (p *Parser) ParseInline(source *diag.Source, content string, offset int, options Options) *Document {
	return (&Document{parser: p, source: source, options: options}).parseInline(scan.At(content, offset))
}

// ParseCaption reads the caption of one of d's figures, which starts at figure.Text[at], as a document of its own.
func (d *Document) ParseCaption(figure *Directive, content string, at int) *Document {
	origin := figure.Slice(at, len(figure.Text))
	origin.Text = content
	caption := d.blank().parseInline(origin)
	for _, formula := range caption.Formulas {
		formula.Caption = figure
	}
	for _, inner := range caption.Directives {
		inner.Caption = figure
	}
	return caption
}

// blank is an empty document of the same source.
func (d *Document) blank() *Document {
	return &Document{parser: d.parser, source: d.source, options: d.options}
}

func (d *Document) parse(g grammar, origin Span) {
	origin, comments := withoutComments(d.newReading(g, origin))
	r := d.newReading(g, origin)
	d.origin, d.root, d.text, r.comments = origin, r.build(g.whole), r.Source, comments
	r.CollectScope(d.root)
	for _, finish := range d.parser.finish {
		finish(r)
	}
}

func (d *Document) parseInline(origin Span) *Document {
	d.parse(d.parser.caption, origin.Trimmed())
	for _, paragraph := range tree.Children(d.root) {
		if ast.IsParagraph(paragraph) {
			tree.Replace(paragraph, tree.Adopt(ast.NewTextBlock(), paragraph))
		}
	}
	d.Sections = []*Section{{nodes: tree.Children(d.root)}}
	return d
}
