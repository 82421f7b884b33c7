package markdown

import (
	"html"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var (
	contentsMarker     = regexp.MustCompile(`(?i)^(?:\[toc\]|\[\[_?toc_?\]\]|@\[toc\](?:\(.*\))?)\s*$`)
	contentsDefinition = regexp.MustCompile(`(?i)\[toc\]:`)
)

// contents is [TOC] on a line of its own: a list of the lesson's headings.
type contents struct {
	blockNode
	doc *Document // nil for all but the first, as each would cost a copy of every heading
}

type contentsParser struct{ leafParser }

func (contentsParser) Trigger() []byte { return []byte{'[', '@'} }

func (contentsParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := stateOf(pc)
	if line := currentLine(reader); !contentsMarker.Match(line.Value(s.source)) {
		return nil, parser.NoChildren
	}
	n := &contents{}
	if s.contentsMarkers++; s.contentsMarkers == 1 {
		n.doc, s.definesTOC = s.doc, contentsDefinition.Match(s.source)
	}
	if s.definesTOC {
		return nil, parser.NoChildren // it is an ordinary link
	}
	reader.AdvanceToEOL()
	return n, parser.NoChildren
}

func (n *contents) render(r *renderer, entering bool) ast.WalkStatus {
	if !entering || n.doc == nil || len(n.doc.Sections) < 2 {
		return ast.WalkContinue
	}
	r.write(`<nav class="lesson-contents"`, optionalAttribute("aria-label", r.Locale.T("contents.label")), ">")
	var levels []int // of the open lists
	for _, section := range n.doc.Sections[1:] {
		h := section.Heading
		if h.omitted {
			continue
		}
		for len(levels) > 1 && levels[len(levels)-2] >= h.Level {
			r.write("</li></ul>")
			levels = levels[:len(levels)-1]
		}
		if len(levels) == 0 || levels[len(levels)-1] < h.Level {
			r.write("<ul>")
			levels = append(levels, h.Level)
		} else {
			r.write("</li>")
			levels[len(levels)-1] = h.Level
		}
		r.write("\n", `<li><a href="#`, html.EscapeString(r.IDPrefix+r.Resolver.ID(h.Anchor)), `">`, h.HTML(r.View, true), "</a>")
	}
	for range levels {
		r.write("</li></ul>")
	}
	r.write("</nav>\n")
	return ast.WalkContinue
}
