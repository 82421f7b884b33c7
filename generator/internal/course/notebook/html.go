package notebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"urok/generator/internal/markdown/scan"
)

// htmlOutput is the part of an output's HTML that needs neither scripts nor styles.
type htmlOutput struct {
	markup   string // on one line; "" if it shows nothing
	rows     int
	hasTable bool
	isActive bool // it had a script, a frame or the like
	hides    bool // it had a comment or a hidden element
	hasForm  bool // it had controls, as scikit-learn's diagrams do, so its plain text reads better
}

var (
	keptTags = strings.Fields(`a b blockquote br caption code dd details div dl dt em hr i img li ol p pre strong sub
summary sup table tbody td tfoot th thead tr u ul`)
	activeTags = strings.Fields("script iframe canvas object embed video audio svg")
	// The content of these is no text for readers.
	droppedTags = strings.Fields("head style template noscript button select textarea")
	dataImage   = regexp.MustCompile(`(?s)^data:(image/[a-z+]+);base64,(.*)`)
)

func (w *writer) readHTML(text string) (out htmlOutput) {
	root, err := html.Parse(strings.NewReader(text))
	if err != nil { // it is nested too deeply
		return htmlOutput{isActive: true}
	}
	var b strings.Builder
	shows := false
	var visit func(n *html.Node)
	visit = func(n *html.Node) {
		switch {
		case n.Type == html.TextNode:
			b.WriteString(escape(n.Data))
			shows = shows || strings.TrimSpace(n.Data) != ""
			return
		case n.Type == html.CommentNode, slices.Contains(droppedTags, n.Data), isHidden(n):
			out.isActive = out.isActive || hasScript(n)
			out.hides = out.hides || !slices.Contains(droppedTags, n.Data)
			return
		case slices.Contains(activeTags, n.Data):
			out.isActive = true
			return
		case n.Data == "input":
			out.hasForm = true
		case n.Data == "tr":
			out.rows, out.hasTable = out.rows+1, !out.hasForm
		}
		if tag := w.openingTag(n); tag != "" {
			b.WriteString(tag)
			shows = shows || n.Data == "img"
			if !slices.Contains([]string{"br", "hr", "img"}, n.Data) {
				defer b.WriteString("</" + n.Data + ">")
			}
		}
		for child := range n.ChildNodes() {
			visit(child)
		}
	}
	visit(root)
	if shows {
		out.markup = b.String()
	}
	return out
}

func isHidden(n *html.Node) bool {
	var all scan.Attributes
	for _, a := range n.Attr {
		all.Pairs = append(all.Pairs, scan.Pair{Key: a.Key, Value: scan.At(a.Val, 0)})
	}
	return all.AlwaysHide()
}

func hasScript(n *html.Node) bool {
	for inner := range n.Descendants() {
		if inner.Type == html.ElementNode && inner.Data == "script" {
			return true
		}
	}
	return false
}

// openingTag is "" for an element whose content shows without it. Headings become paragraphs, since an output is no
// section of the lesson.
func (w *writer) openingTag(n *html.Node) string {
	if len(n.Data) == 2 && n.Data[0] == 'h' && n.Data != "hr" {
		n.Data = "p"
	}
	if n.Type != html.ElementNode || !slices.Contains(keptTags, n.Data) {
		return ""
	}
	tag := []string{n.Data}
	for _, a := range n.Attr {
		if m := dataImage.FindStringSubmatch(a.Val); m != nil && a.Key == "src" {
			a.Val = w.saveImage(m[1], m[2], true)
		}
		if slices.Contains([]string{"colspan", "rowspan", "src", "alt", "width"}, a.Key) ||
			a.Key == "href" && strings.HasPrefix(a.Val, "http") {
			tag = append(tag, a.Key+`="`+escape(a.Val)+`"`)
		}
	}
	return "<" + strings.Join(tag, " ") + ">"
}

// escape also hides the signs that a lesson would read as a formula, a comment or Markdown: an output is data.
func escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strings.ContainsRune("<>&\"\n\r$\\%*`[]{}^~=@", r) {
			fmt.Fprintf(&b, "&#%d;", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
