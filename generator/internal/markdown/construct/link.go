package construct

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

func links() markdown.Extension {
	return markdown.Extension{
		Inlines: []parser.InlineParser{referenceParser{}, boundedLinkParser{parser.NewLinkParser()}},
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

// referenceParser reads \eqref and \ref in prose.
type referenceParser struct{}

func (referenceParser) Trigger() []byte { return []byte{'\\'} }

func (referenceParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	block, at := markdown.ReadingOf(pc).Inline(parent, reader)
	l, length := markdown.ReadReference(block.Span, at)
	if l == nil || block.CodeDepth > 0 {
		return nil
	}
	reader.Advance(length)
	return &markdown.LinkNode{Link: l}
}
