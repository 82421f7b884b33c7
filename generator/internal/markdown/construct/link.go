package construct

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

func links() markdown.Extension {
	return markdown.Extension{
		Inlines: []parser.InlineParser{markdown.Inline(`\`, readReference), boundedLinkParser{parser.NewLinkParser()}},
		Collect: []markdown.Handler{markdown.On(collectLink)},
		Leftovers: []markdown.Leftover{{
			Starts:  []string{"![", "]("},
			Pattern: regexp.MustCompile(`^(?:!\[[^\]]*\]\(|\]\([^()]*(?:://|\.(?:md|png|jpe?g|svg|gif|pdf)\b))`),
			Name:    "this link or image is not well formed, so it",
			Fix:     "put the address between < and >, and close the parenthesis",
		}},
	}
}

func collectLink(r *markdown.Reading, n *ast.Link) bool {
	if !mayExpand(r, n, n.Reference, len(n.Destination)+len(n.Title)) {
		return true
	}
	l := tree.Adopt(&markdown.LinkNode{Title: markdown.Unescape(n.Title)}, n)
	destination, spaced := destinationOf(n.Destination)
	l.Link = r.NewLink(markdown.PageLink, destination, r.OffsetOf(n))
	if l.Link != nil {
		l.Link.Empty = !l.HasChildren()
	}
	if spaced {
		l.AsWritten = [2]string{"[", "](" + destination + ")"}
	}
	tree.Replace(n, l)
	r.CollectChildren(l)
	return true
}

// readReference reads \eqref and \ref in prose.
func readReference(c markdown.Cursor) ast.Node {
	l, length := markdown.ReadReference(c.Span, c.At)
	if l == nil || c.CodeDepth > 0 {
		return nil
	}
	c.Reader.Advance(length)
	return &markdown.LinkNode{Link: l}
}
