package quiz

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func hasClass(n *html.Node, class string) bool {
	return slices.Contains(strings.Fields(attribute(n, "class")), class)
}

func withClass(class string) func(*html.Node) bool {
	return func(n *html.Node) bool { return hasClass(n, class) }
}

func withTag(tags ...string) func(*html.Node) bool {
	return func(n *html.Node) bool { return n.Type == html.ElementNode && slices.Contains(tags, n.Data) }
}

// outermost lists the nodes under root that match, but not those inside them.
func outermost(root *html.Node, matches func(*html.Node) bool) (found []*html.Node) {
	for n := range root.ChildNodes() {
		if matches(n) {
			found = append(found, n)
		} else {
			found = append(found, outermost(n, matches)...)
		}
	}
	return found
}

// first is the first node under root that matches, or nil.
func first(root *html.Node, matches func(*html.Node) bool) *html.Node {
	for n := range root.Descendants() {
		if matches(n) {
			return n
		}
	}
	return nil
}

// textOf is "" for nil.
func textOf(root *html.Node) string {
	if root == nil {
		return ""
	}
	var text strings.Builder
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
	}
	return text.String()
}
