package markdown

import "github.com/yuin/goldmark/ast"

// styledText is ==marked== text, or Pandoc's [text]{.class}.
type styledText struct {
	inlineNode
	tag, style, id string
	anchor         *Anchor
}

func (s *state) newStyledText(a attributes) ast.Node {
	n := &styledText{tag: "span", id: a.id}
	switch {
	case s.isHidden(a):
		return &hidden{}
	case a.has("mark"):
		n.tag = "mark"
	case a.has("underline"):
		n.tag = "u"
	}
	if style := a.value("style").Text; isHarmlessAttribute("style", style) {
		n.style = style
	}
	return n
}

func (n *styledText) collect(s *state, tags *openTags) {
	if n.id != "" {
		n.anchor = s.newAnchor(KindPlace, n.id, s.offsetOf(n))
	}
	s.collectChildren(n, tags)
}

func (n *styledText) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.write("<", n.tag, optionalAttribute("style", n.style), r.id(n.anchor), ">")
	} else {
		r.write("</", n.tag, ">")
	}
	return ast.WalkContinue
}
