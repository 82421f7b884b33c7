// Package mkdocs reads the admonitions and tabs of MkDocs.
package mkdocs

import (
	"cmp"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Blocks: []parser.BlockParser{markdown.DepthLimited(indentedBoxParser{})},
	Leftovers: []markdown.Leftover{
		{
			Starts:    []string{"!!!", "???", "==="},
			Pattern:   regexp.MustCompile(`^...\+?[ \t]*(?:[a-z]+[ \t]*(?:"|$)|".*"$)`),
			OpensLine: true,
			Name:      "this box has no indented content, so its first line",
			Fix:       "indent the content by four spaces",
		},
		{
			Starts:    []string{"/// "},
			Pattern:   regexp.MustCompile(`^/// +[a-z]`),
			OpensLine: true,
			Name:      "this block of PyMdown",
			Fix:       "write it as a callout: > [!NOTE]",
		},
		{
			Starts:    []string{"--8<-"},
			OpensLine: true,
			Name:      "this line, which includes a file,",
			Fix:       `write each as --8<-- "FILE", on a line of its own`,
		},
	},
}

var (
	// Its groups are the marker, the name, and a title with quotation marks or without.
	admonitionLine = regexp.MustCompile(`^(!!!|\?\?\?\+?)[ \t]*([\pL][\pL\d_-]*)?` +
		`(?:(?:[ \t]+[\w-]+)*[ \t]*(["“].*["”])|(?:[ \t]+inline(?:[ \t]+end)?)|[ \t]+(.*))?$`)
	tabLine = regexp.MustCompile(`^===[!+]{0,2}[ \t]+(".*")$`)
)

// indentedBoxParser reads the admonitions (!!! and ???) and the tabs (===) of MkDocs.
type indentedBoxParser struct{ markdown.BoxParser }

func (indentedBoxParser) Trigger() []byte { return []byte{'!', '?', '='} }

func (indentedBoxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	r := markdown.ReadingOf(pc)
	start := tree.CurrentLine(reader)
	line := r.Span(start).Trimmed()
	tab, admonition := tabLine.FindStringSubmatchIndex(line.Text), admonitionLine.FindStringSubmatchIndex(line.Text)
	if tab == nil && admonition == nil {
		return nil, parser.NoChildren
	}
	indent := markdown.IndentBelow(r, parent, start)
	var b *markdown.Box
	switch {
	case admonition != nil:
		b = admonitionBox(r, line, admonition, indent > 0)
	case indent > 0:
		b = markdown.NewCalloutBox(r, &markdown.Callout{Class: markdown.KindPart, Unlabelled: true},
			scan.Unquoted(line.Slice(tab[2], tab[3])))
	}
	if b == nil {
		return nil, parser.NoChildren
	}
	b.Opener, b.Indent = line, pc.BlockIndent()+cmp.Or(indent, 4)
	reader.AdvanceToEOL()
	return b, parser.HasChildren
}

// admonitionBox takes the groups of admonitionLine. It returns nil for an exclamation such as "!!! Это важно".
func admonitionBox(r *markdown.Reading, line markdown.Span, m []int, hasBody bool) *markdown.Box {
	group := func(i int) markdown.Span { return line.Slice(max(m[2*i], 0), max(m[2*i+1], 0)) }
	marker, name, quoted, title := group(1).Text, group(2), group(3), group(4)
	kind := markdown.CalloutKind(name.Text)
	switch {
	case quoted.Text != "" && (hasBody || kind != ""):
		title = scan.Unquoted(quoted)
	case !hasBody, kind == "" && (name.Text == "" || title.Text != ""):
		return nil
	case kind == "", !scan.IsLatin(scan.FirstRune(name.Text)): // "!!! 定理 1.2" is a whole heading
		title = line.Slice(m[4], len(line.Text))
	}
	c := markdown.NewCallout(cmp.Or(kind, markdown.KindPart),
		map[string]markdown.Fold{"???": markdown.Folded, "???+": markdown.Unfolded}[marker])
	// A title there is the whole heading, often with a number of its own.
	c.Unlabelled = title.Text != "" || quoted.Text != ""
	return markdown.NewCalloutBox(r, c, title)
}

func (indentedBoxParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		reader.AdvanceToEOL()
		return parser.Continue | parser.HasChildren
	}
	r, b := markdown.ReadingOf(pc), node.(*markdown.Box)
	if width, _ := util.IndentWidth(line, reader.LineOffset()); width < b.Indent && !goesOnBelow(r, b, reader) {
		markdown.StartParagraph(r, reader)
		return parser.Close
	}
	b.Unindent(reader)
	return parser.Continue | parser.HasChildren
}

// goesOnBelow reports that the reader's line is only a comment, and that the next text is indented for the box again.
// Ending the box there would show its rest as code, even the rest of a solution.
func goesOnBelow(r *markdown.Reading, b *markdown.Box, reader text.Reader) bool {
	isComment := func(line text.Segment) bool { return r.Span(line).Trimmed().Text == scan.EmptyComment }
	_, line := reader.PeekLine()
	if !isComment(line) {
		return false
	}
	known := markdown.StateOf[resumption](r)
	if line.Start < known.at {
		return true
	}
	for next := range r.LinesAfter(b, line) {
		if next.IsEmpty() || isComment(next) {
			continue
		}
		if r.Column(next.Start) >= r.Column(line.Start)+b.Indent {
			known.at = next.Start
		}
		break
	}
	return line.Start < known.at
}

// resumption is where a box was last found to go on, so that a long run of comments is looked through once.
type resumption struct{ at int }
