package construct

import (
	"regexp"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// StyledText is ==marked== text, or Pandoc's [text]{.class}.
type StyledText struct {
	tree.InlineNode
	Tag, Style, ID string
	Global         bool // other lessons may refer to the id alone
	anchor         *markdown.Anchor
}

func newStyledText(r *markdown.Reading, a scan.Attributes) ast.Node {
	n := &StyledText{Tag: "span", ID: a.ID}
	switch {
	case markdown.IsHidden(r, a):
		return &markdown.Hidden{}
	case a.Has("mark"):
		n.Tag = "mark"
	case a.Has("underline"):
		n.Tag = "u"
	}
	if style := a.Value("style").Text; IsHarmlessStyle(style) {
		n.Style = style
	}
	return n
}

// Collect lists its id, if it has one.
func (n *StyledText) Collect(r *markdown.Reading) {
	if n.ID != "" {
		n.anchor = r.NewAnchor(markdown.KindPlace, n.ID, r.OffsetOf(n))
		n.anchor.Global = n.Global
		if n.Global {
			n.anchor.Heading, _ = n.Parent().(*markdown.Heading)
		}
	}
	r.CollectChildren(n)
}

// Render writes its element.
func (n *StyledText) Render(w *markdown.Renderer) {
	w.Write("<", n.Tag, markdown.OptionalAttribute("style", n.Style), w.ID(n.anchor), ">")
	w.Children(n)
	w.Write("</", n.Tag, ">")
}

// activeStyle finds CSS that loads a file or covers the page. An escape could spell either.
var activeStyle = regexp.MustCompile(`(?i)url\s*\(|image-set|expression\s*\(|@import|\\|/\*|position\s*:\s*(?:fixed|` +
	`sticky)`)

// IsHarmlessStyle reports CSS that may pass without unsafe_html.
func IsHarmlessStyle(css string) bool { return !activeStyle.MatchString(css) }
