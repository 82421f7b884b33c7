// Package mathml reads the MathML that KaTeX makes, for places that cannot hold its HTML.
// Macros are expanded there and commands are signs, so nothing here has to know TeX.
package mathml

import (
	"strings"

	"golang.org/x/net/html"
)

// Element is an element of MathML, such as mi or msup.
type Element struct {
	Name       string
	Attributes map[string]string
	Text       string
	Children   []*Element
}

// Parse returns the formula in KaTeX's markup as one mrow, without its annotation. Other markup gives an empty mrow.
func Parse(markup string) *Element {
	_, formula, _ := strings.Cut(markup, "<semantics")
	_, formula, _ = strings.Cut(formula, ">")
	formula, _, _ = strings.Cut(formula, "<annotation ")
	root := &Element{Name: "mrow"}
	open := []*Element{root}
	for tokens := html.NewTokenizer(strings.NewReader(formula)); tokens.Next() != html.ErrorToken; {
		token, parent := tokens.Token(), open[len(open)-1]
		switch token.Type {
		case html.TextToken:
			parent.Text += token.Data
		case html.EndTagToken:
			open = open[:max(len(open)-1, 1)]
		case html.StartTagToken, html.SelfClosingTagToken:
			n := newElement(token)
			parent.Children = append(parent.Children, n)
			if token.Type == html.StartTagToken {
				open = append(open, n)
			}
		}
	}
	return root
}

func newElement(tag html.Token) *Element {
	n := &Element{Name: tag.Data}
	if len(tag.Attr) > 0 {
		n.Attributes = make(map[string]string, len(tag.Attr))
	}
	for _, attribute := range tag.Attr {
		n.Attributes[attribute.Key] = attribute.Val
	}
	return n
}
