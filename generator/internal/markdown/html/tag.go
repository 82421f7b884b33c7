package html

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	xhtml "golang.org/x/net/html"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// tag is an opening tag whose links and id depend on the page.
type tag struct {
	tree.InlineNode
	name       string
	attributes []tagAttribute
	slash      bool
}

type tagAttribute struct {
	name, value string
	link        *markdown.Link
	anchor      *markdown.Anchor
	files       *addresses // of a style or a srcset
}

func readTag(r *markdown.Reading, content ast.Node, in markdown.Span) {
	tokenizer := xhtml.NewTokenizer(strings.NewReader(in.Text))
	tokenizer.Next()
	token := tokenizer.Token()
	tags := innermost(r)
	unsafe, offset := r.Options.UnsafeHTML, in.Offset(0)
	if token.Type == xhtml.EndTagToken {
		if unsafe {
			addMarkup(content, in.Text)
		} else {
			addMarkup(content, closeTag(r, token.Data, offset))
		}
		return
	}

	refuseShownSolution(r, token.Data, offset)
	t := &tag{name: token.Data, slash: unsafe && token.Type == xhtml.SelfClosingTagToken}
	for _, a := range token.Attr {
		if a.Key == "name" && t.name == "a" && slices.Contains(token.Attr, xhtml.Attribute{Key: "id", Val: a.Val}) {
			continue // one place, named in both the old way and the new
		}
		if attribute, ok := readTagAttribute(r, t.name, a, offset); ok {
			t.attributes = append(t.attributes, attribute)
		}
	}
	switch {
	case unsafe && !slices.ContainsFunc(t.attributes, func(a tagAttribute) bool {
		return a.link != nil || a.anchor != nil || a.files != nil
	}):
		addMarkup(content, in.Text)
		return
	case unsafe, scan.VoidTags[t.name]:
	case tags.isFull():
		if !markdown.StateOf[scopes](r).tooDeep {
			markdown.StateOf[scopes](r).tooDeep = true
			r.Fail(offset, "close the earlier tags", "HTML tags are nested deeper than the limit of %d",
				markdown.MaxDepth)
		}
		return
	case t.name == "table":
		addMarkup(content, construct.Scroller.Open)
	}
	tree.Append(content, t)
	switch {
	case unsafe, scan.VoidTags[t.name]:
	case token.Type == xhtml.SelfClosingTagToken:
		addMarkup(content, closerOf(t.name))
	default:
		tags.push(t.name, offset)
	}
}

func readTagAttribute(r *markdown.Reading, element string, a xhtml.Attribute, offset int) (tagAttribute, bool) {
	attribute := tagAttribute{name: a.Key, value: a.Val}
	switch {
	case !r.Options.UnsafeHTML && !isHarmlessAttribute(a.Key, a.Val):
		report := r.Warn
		if strings.HasPrefix(a.Key, "data-") { // another tool's, and nothing that a reader would miss
			report = r.Note
		}
		report(offset, "set unsafe_html: true in course.yaml to let it pass",
			"the attribute %s of <%s> is not known to be harmless, so it is removed", a.Key, element)
		return attribute, false
	case a.Key == "href" && element == "a":
		attribute.link = r.NewLink(markdown.PageLink, a.Val, offset)
		return attribute, attribute.link != nil
	case a.Key == "style":
		attribute.files = readAddresses(r, styleAddress, scan.At(a.Val, offset))
	case strings.HasSuffix(a.Key, "href") && strings.HasPrefix(a.Val, "#"): // a part of the same drawing
	case fileAttributes[a.Key], a.Key == "data" && element == "object":
		attribute.link = r.NewLink(markdown.ImageLink, a.Val, offset)
		if attribute.link != nil {
			attribute.link.Picture = element == "img"
		}
		return attribute, attribute.link != nil
	case a.Key == "srcset":
		attribute.files = readAddresses(r, sourceCandidate, scan.At(a.Val, offset))
	case a.Key == "markdown": // asks other tools to read the element's text
		return attribute, false
	case a.Val != "" && (a.Key == "id" || a.Key == "name" && element == "a"):
		attribute.anchor = r.NewAnchor(markdown.KindPlace, norm.NFC.String(a.Val), offset)
	}
	return attribute, true
}

func (t *tag) Render(w *markdown.Renderer) {
	if w.Bare() {
		return
	}
	w.Write("<", t.name)
	for _, a := range t.attributes {
		value := a.value
		switch {
		case a.anchor != nil:
			value = w.IDPrefix + w.Resolver.ID(a.anchor)
		case a.files != nil:
			value = a.files.resolve(w)
		case a.link != nil:
			target := w.Resolver.Link(a.link)
			if target.Unlinked {
				continue
			}
			value = target.URL
		}
		w.Write(" ", a.name, `="`, xhtml.EscapeString(value), `"`)
	}
	if t.name == "details" && w.Unfolded {
		w.Write(" open")
	}
	if t.slash {
		w.Write("/")
	}
	w.Write(">")
}

func (t *tag) Plain(w *markdown.PlainWriter) {
	if selfEndingTags[t.name] || t.name == "br" {
		w.WriteByte(' ')
	}
}
