package markdown

import (
	"cmp"
	"html"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

var (
	// Obsidian ends the description in |300 or |300x200. Typora and others end the address in =300x200, =300x or =x200.
	sizeInDescription = regexp.MustCompile(`\s*\\?\|\s*(\d{2,4})(?:x(\d{1,4}))?\s*$`)
	sizeInAddress     = regexp.MustCompile(` +=(\d+%?)?(?:[xX*](\d+%?)?)?$`)

	mediaTags = map[string]map[string]bool{
		"img":   scan.SetOf(".apng .avif .bmp .gif .ico .jfif .jpeg .jpg .png .svg .tif .tiff .webp"),
		"video": scan.SetOf(".mkv .mov .mp4 .ogv .webm"),
		"audio": scan.SetOf(".flac .m4a .mp3 .ogg .wav"),
	}
)

// mediaTag is the element that shows a file of this name, or "".
func mediaTag(name string) string {
	for tag, extensions := range mediaTags {
		if extensions[strings.ToLower(path.Ext(name))] {
			return tag
		}
	}
	return ""
}

// image has its description as children.
type image struct {
	inlineNode
	link     *Link // nil if the source was refused
	title    string
	size     size
	anchor   *Anchor // nil without attributes
	numbered bool    // if it is alone in its paragraph
}

// size holds CSS lengths. Either may be "".
type size struct{ width, height string }

// imageFigure is an image with attributes, alone in its paragraph. Its children are the caption.
type imageFigure struct {
	blockNode
	image *image
}

func cutSize(description string) (string, size) { return cutSizeBy(sizeInDescription, description) }

// cutSizeBy leaves out the height if there is a width, so that a narrow screen does not squeeze the picture.
func cutSizeBy(pattern *regexp.Regexp, content string) (string, size) {
	switch m := pattern.FindStringSubmatch(content); {
	case m == nil:
		return content, size{}
	case m[1] != "":
		return strings.TrimSuffix(content, m[0]), size{width: withUnit(m[1])}
	default:
		return strings.TrimSuffix(content, m[0]), size{height: withUnit(m[2])}
	}
}

func (s *state) imageOf(n *ast.Image) ast.Node {
	img := adopt(&image{title: unescape(n.Title)}, n)
	destination, _ := destinationOf(n.Destination)
	destination, img.size = cutSizeBy(sizeInAddress, destination)
	if img.link = s.newLink(ImageLink, destination, s.offsetOf(n)); img.link != nil {
		img.link.Picture = img.tag() == "img"
	}
	if last, ok := img.LastChild().(*ast.Text); ok && img.size == (size{}) {
		var description string
		description, img.size = cutSize(string(last.Value(s.source)))
		last.Segment.Stop = last.Segment.Start + len(description)
	}
	if a, ok := attributesOf(n); ok {
		img.size = size{cmp.Or(withUnit(a.value("width").Text), img.size.width), cmp.Or(withUnit(a.value("height").Text), img.size.height)}
		img.anchor = s.newAnchor(KindPlace, a.id, s.offsetOf(n))
		// Other tools number only what has an id.
		img.numbered = a.id != "" || !a.isForeign() || img.HasChildren()
		remove(n.NextSibling()) // the empty string that attributesParser left in their place
	}
	replace(n, img)
	return img
}

func (s *state) numberImage(paragraph ast.Node) {
	if img, ok := onlyChild(paragraph, s.source).(*image); ok && img.numbered {
		img.anchor.Kind = KindFigure
		replace(paragraph, adopt(&imageFigure{image: img}, img))
	}
}

func (n *image) tag() string {
	file, _, _ := strings.Cut(n.link.Destination, "#")
	return cmp.Or(mediaTag(file), "img")
}

func (z size) style() string {
	style := ""
	if z.width != "" {
		style += "width:" + z.width + ";"
	}
	if z.height != "" {
		style += "height:" + z.height + ";"
	}
	return style
}

func (n *image) write(r *renderer, description ast.Node, id string) {
	alt := html.EscapeString(plainText(r.source, r.Resolver, children(description)...))
	if n.link == nil || r.bare {
		r.write(alt)
		return
	}
	target := r.Resolver.Link(n.link)
	url := html.EscapeString(target.URL)
	common := optionalAttribute("title", n.title) + optionalAttribute("style", n.size.style()) + id
	switch tag := n.tag(); {
	case target.NoPicture:
		r.write(`<a href="`, url, `"`, id, ">", cmp.Or(alt, html.EscapeString(target.Text)), "</a>")
	case tag == "img":
		r.write(`<img src="`, url, `" alt="`, alt, `"`, common, ">")
	default:
		r.write("<", tag, ` controls src="`, url, `"`, common, ">", alt, "</", tag, ">")
	}
}

func (n *image) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		n.write(r, n, r.id(n.anchor))
	}
	return ast.WalkSkipChildren
}

func (n *imageFigure) render(r *renderer, entering bool) ast.WalkStatus {
	if !entering {
		r.write("</figcaption></figure>\n")
		return ast.WalkContinue
	}
	r.write(`<figure class="picture"`, r.id(n.image.anchor), ">")
	n.image.write(r, n, "")
	r.openCaption(n.image.anchor)
	return ast.WalkContinue
}
