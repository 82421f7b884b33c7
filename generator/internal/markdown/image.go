package markdown

import (
	"html"

	"github.com/yuin/goldmark/ast"
)

// image has its description as children.
type image struct {
	inlineNode
	link       *Link // nil if the source was refused
	title      string
	anchor     *Anchor // nil without attributes
	attributes attributes
}

// imageFigure is an image with attributes, alone in its paragraph. Its children are the caption.
type imageFigure struct {
	blockNode
	image *image
}

func (s *state) imageOf(n *ast.Image) ast.Node {
	img := adopt(&image{link: s.newLink(ImageLink, unescape(n.Destination), s.offsetOf(n)), title: unescape(n.Title)}, n)
	if a, ok := attributesOf(n); ok {
		img.attributes, img.anchor = a, s.newAnchor(KindPlace, a.id, s.offsetOf(n))
		remove(n.NextSibling()) // the empty string that attributesParser left in their place
	}
	replace(n, img)
	return img
}

func (s *state) numberImage(paragraph ast.Node) {
	if img, ok := onlyChild(paragraph, s.source).(*image); ok && img.anchor != nil {
		img.anchor.Kind = KindFigure
		replace(paragraph, adopt(&imageFigure{image: img}, img))
	}
}

func (n *image) tag(r *renderer, description ast.Node, id string) {
	alt := html.EscapeString(plainText(r.source, plainMath, r.Resolver.DirectiveText, children(description)...))
	if n.link == nil || r.bare {
		r.write(alt)
		return
	}
	r.write(`<img src="`, html.EscapeString(r.Resolver.Link(n.link).URL), `" alt="`, alt, `"`,
		optionalAttribute("title", n.title), optionalAttribute("style", n.attributes.style), id, ">")
}

func (n *image) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		n.tag(r, n, r.id(n.anchor))
	}
	return ast.WalkSkipChildren
}

func (n *imageFigure) render(r *renderer, entering bool) ast.WalkStatus {
	if !entering {
		r.write("</figcaption></figure>\n")
		return ast.WalkContinue
	}
	r.write(`<figure class="picture"`, r.id(n.image.anchor), ">")
	n.image.tag(r, n, "")
	r.write(`<figcaption><span class="label">`, html.EscapeString(r.Resolver.Label(n.image.anchor)), "</span> ")
	return ast.WalkContinue
}
