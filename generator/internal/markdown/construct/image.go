package construct

import (
	"cmp"
	"html"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func images() markdown.Extension {
	return markdown.Extension{
		Collect: []markdown.Handler{
			markdown.On(collectImage), markdown.On(collectParagraph[*ast.Paragraph]),
			markdown.On(collectParagraph[*ast.TextBlock]),
		},
	}
}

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

// MediaTag is the element that shows a file of this name, or "".
func MediaTag(name string) string {
	for tag, extensions := range mediaTags {
		if extensions[strings.ToLower(path.Ext(name))] {
			return tag
		}
	}
	return ""
}

// Image has its description as children.
type Image struct {
	tree.InlineNode
	Link     *markdown.Link // nil if the source was refused
	title    string
	Size     Size
	anchor   *markdown.Anchor // nil without attributes
	numbered bool             // if it is alone in its paragraph
}

// Size holds CSS lengths. Either may be "".
type Size struct{ width, height string }

// imageFigure is an image with attributes, alone in its paragraph. Its children are the caption.
type imageFigure struct {
	tree.BlockNode
	image *Image
}

// NewSize leaves out what is no length, and the height if there is a width, so that a narrow screen does not squeeze
// the picture.
func NewSize(width, height string) Size {
	if width = scan.WithUnit(width); width != "" {
		return Size{width: width}
	}
	return Size{height: scan.WithUnit(height)}
}

// NewImage shows the file of a link that is already listed, or nothing if that is nil.
func NewImage(link *markdown.Link, size Size) *Image {
	img := &Image{Link: link, Size: size}
	if link != nil {
		link.Picture = img.tag() == "img"
	}
	return img
}

// CutSize takes a size such as |300 off the end of a description.
func CutSize(description string) (string, Size) { return cutSizeBy(sizeInDescription, description) }

func cutSizeBy(pattern *regexp.Regexp, content string) (string, Size) {
	m := pattern.FindStringSubmatch(content)
	if m == nil {
		return content, Size{}
	}
	return strings.TrimSuffix(content, m[0]), NewSize(m[1], m[2])
}

func collectImage(r *markdown.Reading, n *ast.Image) bool {
	if !mayExpand(r, n, n.Reference, len(n.Destination)+len(n.Title)) {
		return true
	}
	destination, _ := destinationOf(n.Destination)
	destination, size := cutSizeBy(sizeInAddress, destination)
	img := tree.Adopt(NewImage(r.NewLink(markdown.ImageLink, destination, r.OffsetOf(n)), size), n)
	img.title = markdown.Unescape(n.Title)
	if last, ok := img.LastChild().(*ast.Text); ok && img.Size == (Size{}) {
		var description string
		description, img.Size = CutSize(string(last.Value(r.Source)))
		last.Segment.Stop = last.Segment.Start + len(description)
	}
	if a, ok := markdown.AttributesOf(n); ok {
		img.Size = Size{cmp.Or(scan.WithUnit(a.Value("width").Text), img.Size.width),
			cmp.Or(scan.WithUnit(a.Value("height").Text), img.Size.height)}
		img.anchor = r.NewAnchor(markdown.KindPlace, a.ID, r.OffsetOf(n))
		// Other tools number only what has an id.
		img.numbered = a.ID != "" || !a.IsForeign() || img.HasChildren()
		tree.Remove(n.NextSibling()) // the empty string that readAttributes left in their place
	}
	tree.Replace(n, img)
	r.CollectChildren(img)
	return true
}

// collectParagraph makes a figure of an image that is alone in one.
func collectParagraph[N ast.Node](r *markdown.Reading, paragraph N) bool {
	r.CollectChildren(paragraph)
	if img, ok := onlyChild(paragraph, r.Source).(*Image); ok && img.numbered && !isBarePart(img) {
		img.anchor.Kind = markdown.KindFigure
		tree.Replace(paragraph, tree.Adopt(&imageFigure{image: img}, img))
	}
	return true
}

func (n *Image) tag() string {
	file, _, _ := strings.Cut(n.Link.Destination, "#")
	return cmp.Or(MediaTag(file), "img")
}

func (z Size) style() string {
	style := ""
	if z.width != "" {
		style += "width:" + z.width + ";"
	}
	if z.height != "" {
		style += "height:" + z.height + ";"
	}
	return style
}

func (n *Image) write(w *markdown.Renderer, description ast.Node, id string) {
	alt := html.EscapeString(w.PlainText(tree.Children(description)...))
	if n.Link == nil || w.Bare() {
		w.Write(alt)
		return
	}
	target := w.Resolver.Link(n.Link)
	url := html.EscapeString(target.URL)
	common := markdown.OptionalAttribute("title", n.title) + markdown.OptionalAttribute("style", n.Size.style()) + id
	switch tag := n.tag(); {
	case target.NoPicture:
		w.Write(`<a href="`, url, `"`, id, ">", cmp.Or(alt, html.EscapeString(target.Text)), "</a>")
	case tag == "img":
		w.Write(`<img src="`, url, `" alt="`, alt, `"`, common, ">")
	default:
		w.Write("<", tag, ` controls src="`, url, `"`, common, ">", alt, "</", tag, ">")
	}
}

// Render writes a picture, a video or a sound.
func (n *Image) Render(w *markdown.Renderer) { n.write(w, n, w.ID(n.anchor)) }

func (n *imageFigure) Render(w *markdown.Renderer) {
	w.Write(`<figure class="picture"`, w.ID(n.image.anchor), ">")
	n.image.write(w, n, "")
	writeCaption(w, n.image.anchor, n)
	w.Write("</figure>\n")
}

func (n *imageFigure) Plain(w *markdown.PlainWriter) {
	markdown.WriteLabel(w, markdown.Labeller.AnchorLabel, n.image.anchor)
}

// onlyChild is the one child of n besides blank text, or nil.
func onlyChild(n ast.Node, source []byte) ast.Node {
	var only ast.Node
	for c := n.FirstChild(); c != nil; c = c.NextSibling() {
		if t, ok := c.(*ast.Text); ok && scan.IsBlankText(string(t.Value(source))) {
			continue
		}
		if only != nil {
			return nil
		}
		only = c
	}
	return only
}

// IsPicture tells slides that its paragraph is more than prose.
func (*Image) IsPicture() bool { return true }

// isBarePart reports an image with no name or caption of its own, in a figure that has the number.
func isBarePart(img *Image) bool {
	for n := img.Parent(); n != nil && img.anchor.Name == "" && !img.HasChildren(); n = n.Parent() {
		if tree.Is[*Captioned](n) {
			return true
		}
	}
	return false
}
