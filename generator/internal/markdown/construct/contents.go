package construct

import (
	"html"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

func tableOfContents() markdown.Extension {
	return markdown.Extension{Blocks: []parser.BlockParser{markdown.Leaf("[@", readContents)}}
}

var (
	contentsMarker     = regexp.MustCompile(`(?i)^(?:\[toc\]|\[\[_?toc_?\]\]|@\[toc\](?:\(.*\))?)\s*$`)
	contentsDefinition = regexp.MustCompile(`(?i)\[toc\]:`)
)

// contents is [TOC] on a line of its own: a list of the lesson's headings.
type contents struct {
	tree.BlockNode
	doc *markdown.Document // nil for all but the first, as each would cost a copy of every heading
}

type contentsState struct {
	met     bool
	defined bool // the lesson has a link of that name
}

func readContents(c markdown.Call, line text.Segment) ast.Node {
	r := c.Reading
	if !contentsMarker.Match(line.Value(r.Source)) {
		return nil
	}
	n, state := &contents{}, markdown.StateOf[contentsState](r)
	if !state.met {
		n.doc, state.met, state.defined = r.Doc, true, contentsDefinition.Match(r.Source)
	}
	if state.defined {
		return nil // it is an ordinary link
	}
	c.Reader.AdvanceToEOL()
	return n
}

func (n *contents) Render(w *markdown.Renderer) {
	if n.doc == nil || len(n.doc.Sections) < 2 {
		return
	}
	w.Write(`<nav class="lesson-contents"`, markdown.OptionalAttribute("aria-label", w.Locale.T("contents.label")), ">")
	var levels []int // of the open lists
	for _, section := range n.doc.Sections[1:] {
		h := section.Heading
		if h.Omitted {
			continue
		}
		for len(levels) > 1 && levels[len(levels)-2] >= h.Level {
			w.Write("</li></ul>")
			levels = levels[:len(levels)-1]
		}
		if len(levels) == 0 || levels[len(levels)-1] < h.Level {
			w.Write("<ul>")
			levels = append(levels, h.Level)
		} else {
			w.Write("</li>")
			levels[len(levels)-1] = h.Level
		}
		w.Write("\n", `<li><a href="#`, html.EscapeString(w.IDPrefix+w.Resolver.ID(h.Anchor)), `">`,
			h.HTML(w.View, true), "</a>")
	}
	for range levels {
		w.Write("</li></ul>")
	}
	w.Write("</nav>\n")
}
