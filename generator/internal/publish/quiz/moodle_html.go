package quiz

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// writer turns parts of a page into HTML that needs none of the site's styles, scripts or files.
type writer struct {
	strings.Builder
	sheet      *Sheet
	fields     []answer // become Cloze fields
	inSolution bool
	files      []string // to embed, by their paths in the site
}

var (
	htmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "@@", "@&#64;")
	// fieldOpening matches a brace that may begin a Cloze field or Moodle's own {#1}, also with the text that follows.
	fieldOpening = regexp.MustCompile(`\{(\d*(?:[:#]|$))`)
	// MathJax finds no delimiter that an element cuts in two.
	delimiterCutter = strings.NewReplacer(`\(`, `\<span></span>(`, `\[`, `\<span></span>[`, "$$", "$<span></span>$")
	// optionEscaper hides the signs of Cloze in an option's HTML. Moodle decodes the references once, and then takes the
	// backslash from \} and \#, so those two are encoded twice.
	optionEscaper = strings.NewReplacer(`\}`, "&#92;&amp;&#35;125;", `\#`, "&#92;&amp;&#35;35;",
		"&", "&amp;", "}", "&#125;", "#", "&#35;", "~", "&#126;", `\`, "&#92;", "=", "&#61;", "%", "&#37;")

	// droppedClasses mark what serves only the site's scripts and the preview.
	droppedClasses = []string{"controls", "downloads", "withheld", "frames", "legend", "label-anchor", "footnote-back"}
	keptAttributes = []string{"alt", "colspan", "rowspan", "start", "type", "align", "scope", "width", "height", "lang"}
	voidElements   = []string{"br", "hr", "img", "wbr", "col"}
	keptElements   = strings.Fields(
		`p div ul ol li dl dt dd blockquote pre code em strong b i u s del mark sub sup small kbd
		table thead tbody tr th td caption figure figcaption br hr img h2 h3 h4 h5 h6`,
	)
)

// escape makes text HTML in which Moodle finds no field. A browser reads the references back before MathJax sees them.
func escape(text string) string {
	return fieldOpening.ReplaceAllString(htmlEscaper.Replace(text), "&#123;$1")
}

func (w *writer) children(parent *html.Node) {
	for n := range parent.ChildNodes() {
		if n.DataAtom == atom.Summary || hasClass(n, "callout-title") && isExerciseOrSolution(parent) {
			w.title(n)
		} else {
			w.node(n)
		}
	}
}

// title leaves out the label, since Moodle numbers and names its questions itself.
func (w *writer) title(title *html.Node) {
	words := slices.DeleteFunc(slices.Collect(title.ChildNodes()), withClass("label"))
	if text := w.apart(words); text != "" {
		w.WriteString("<p><strong>" + text + "</strong></p>")
	}
}

// apart returns the HTML of nodes without writing it. Their files are embedded all the same.
func (w *writer) apart(nodes []*html.Node) string {
	part := &writer{sheet: w.sheet, files: w.files}
	for _, n := range nodes {
		part.node(n)
	}
	w.files = part.files
	return strings.TrimSpace(part.String())
}

// isDropped reports a comment, or an element that serves only the site.
func isDropped(n *html.Node) bool {
	return n.Type != html.ElementNode || slices.Contains([]string{"template", "script", "style"}, n.Data) ||
		slices.ContainsFunc(droppedClasses, func(class string) bool { return hasClass(n, class) })
}

func (w *writer) node(n *html.Node) {
	field := slices.IndexFunc(w.fields, func(a answer) bool { return a.node == n })
	switch {
	case n.Type == html.TextNode:
		w.WriteString(delimiterCutter.Replace(escape(n.Data)))
	case isDropped(n), isSolution(n) && !w.inSolution:
	case field >= 0:
		w.field(w.fields[field])
	case hasClass(n, "answer") && w.inSolution:
		w.WriteString(attribute(n, "data-answer"))
	case hasClass(n, "answer"):
		w.WriteString("______")
	case hasClass(n, "katex"):
		w.formula(n)
	case n.Data == "a":
		w.link(n)
	case slices.Contains(keptElements, n.Data):
		w.element(n)
	default:
		w.children(n)
	}
}

func (w *writer) element(n *html.Node) {
	w.WriteString("<" + n.Data)
	for _, a := range n.Attr {
		if slices.Contains(keptAttributes, a.Key) {
			w.attribute(a.Key, a.Val)
		}
	}
	switch n.Data {
	case "img":
		w.WriteString(` src="` + w.embed(attribute(n, "src")) + `" style="max-width: 100%"`)
	case "table":
		w.attribute("class", "table table-sm w-auto") // Moodle's themes style only tables that ask for it
	}
	w.WriteString(">")
	if drawing := first(n, func(n *html.Node) bool { return attribute(n, "data-format") == "SVG" }); drawing != nil &&
		n.Data == "figure" && first(n, withClass("frames")) != nil {
		w.WriteString(`<img src="` + w.embed(attribute(drawing, "href")) + `" style="max-width: 100%"`)
		w.attribute("alt", strings.TrimSpace(textOf(first(drawing.Parent.Parent, withClass("label")))))
		w.WriteString(">")
	}
	if !slices.Contains(voidElements, n.Data) {
		w.children(n)
		w.WriteString("</" + n.Data + ">")
	}
}

func (w *writer) attribute(name, value string) {
	w.WriteString(" " + name + `="` + escape(value) + `"`)
}

// formula writes TeX that needs none of the course's macros.
func (w *writer) formula(typeset *html.Node) {
	semantics := first(typeset, withTag("semantics"))
	if semantics == nil {
		return
	}
	annotation := first(semantics, withTag("annotation"))
	tex := escape(cmp.Or(attribute(semantics, "data-tex"), textOf(annotation)))
	if attribute(semantics.Parent, "display") != "block" {
		w.WriteString(`\(` + tex + `\)`)
		return
	}
	// The TeX has no \label, and the question may refer to the numbers that urok gave it.
	isTag := func(n *html.Node) bool { return hasClass(n, "katex-tag") || hasClass(n, "formula-row-tag") }
	for _, tag := range outermost(typeset, isTag) {
		if numbers := strings.ReplaceAll(textOf(tag), "\u200b", ""); numbers != "" && !strings.Contains(tex, `\tag`) {
			w.WriteString(`<div style="float: right; clear: right">` + escape(numbers) + "</div>")
		}
	}
	w.WriteString(`\[` + tex + `\]`)
}

// link keeps a link that still leads somewhere from Moodle. A file of the course goes with the question.
func (w *writer) link(n *html.Node) {
	href, base := attribute(n, "href"), w.sheet.site.BaseURL()
	switch {
	case href == "", strings.HasPrefix(href, "#"):
		href = ""
	case w.isFile(href), !strings.HasPrefix(href, "/"), strings.HasPrefix(href, "//"):
		href = w.embed(href)
	case strings.HasPrefix(base, "http"):
		href = escape(base + href[1:])
	default:
		href = ""
	}
	if href == "" {
		w.children(n)
		return
	}
	w.WriteString(`<a href="` + href + `">`)
	w.children(n)
	w.WriteString("</a>")
}

func (w *writer) isFile(href string) bool {
	return strings.HasPrefix(href, "/") && w.sheet.site.File(unescaped(href[1:])) != nil
}

// embed returns the escaped URL by which Moodle finds a file of the site. Any other URL stays as it is.
func (w *writer) embed(href string) string {
	if !w.isFile(href) {
		return escape(href)
	}
	name := unescaped(href[1:])
	if !slices.Contains(w.files, name) {
		w.files = append(w.files, name)
	}
	return "@@PLUGINFILE@@/" + embeddedName(slices.Index(w.files, name), name)
}

// embeddedName is plain, since Moodle changes the names of files that it dislikes, and not the links to them.
func embeddedName(index int, file string) string {
	return fmt.Sprintf("file%d%s", index+1, url.PathEscape(path.Ext(file)))
}

func unescaped(part string) string {
	plain, _ := url.PathUnescape(part) // package address escaped it
	return plain
}

// field writes Cloze syntax, as question/type/multianswer/questiontype.php reads it.
func (w *writer) field(a answer) {
	if hasClass(a.node, "answer") {
		fmt.Fprintf(w, "{1:NUMERICAL:=%s:%s}", a.value, a.tolerance)
		return
	}
	kind := "MULTICHOICE_V"
	if len(rightOptions(a.node)) > 1 {
		kind = "MULTIRESPONSE"
	}
	var options []string
	for _, item := range optionsOf(a.node) {
		text := optionEscaper.Replace(cmp.Or(w.apart(slices.Collect(item.ChildNodes())), "—"))
		if isTicked(boxOf(item)) {
			text = "=" + text
		}
		options = append(options, text)
	}
	fmt.Fprintf(w, "<div>{1:%s:%s}</div>", kind, strings.Join(options, "~"))
}

func (w *writer) finish(ctx context.Context) (*richText, error) {
	text := &richText{Format: "html", Text: strings.TrimSpace(w.String())}
	for i, name := range w.files {
		content, err := w.sheet.site.File(name).Bytes(ctx)
		if err != nil {
			return nil, err
		}
		text.Files = append(text.Files, embeddedFile{
			embeddedName(i, name), "/", "base64", base64.StdEncoding.EncodeToString(content),
		})
	}
	return text, nil
}
