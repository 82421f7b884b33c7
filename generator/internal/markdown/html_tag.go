package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown/scan"
)

// tag is an opening tag whose links and id depend on the page.
type tag struct {
	name       string
	attributes []tagAttribute
	slash      bool
}

type tagAttribute struct {
	name, value string
	link        *Link
	anchor      *Anchor
	style       *styleSheet
	sources     []imageSource // of a srcset
}

func (s *state) readTag(content *htmlContent, in Span, tags *openTags) {
	tokenizer := html.NewTokenizer(strings.NewReader(in.Text))
	tokenizer.Next()
	token := tokenizer.Token()
	unsafe, offset := s.doc.options.UnsafeHTML, in.Offset(0)
	if token.Type == html.EndTagToken {
		if unsafe {
			content.addMarkup(in.Text)
		} else {
			content.addMarkup(s.closeTag(token.Data, offset, tags))
		}
		return
	}

	s.refuseShownSolution(token.Data, offset)
	t := &tag{name: token.Data, slash: unsafe && token.Type == html.SelfClosingTagToken}
	for _, a := range token.Attr {
		if a.Key == "name" && t.name == "a" && slices.Contains(token.Attr, html.Attribute{Key: "id", Val: a.Val}) {
			continue // one place, named in both the old way and the new
		}
		if attribute, ok := s.readTagAttribute(t.name, a, offset); ok {
			t.attributes = append(t.attributes, attribute)
		}
	}
	switch {
	case unsafe && !slices.ContainsFunc(t.attributes, func(a tagAttribute) bool {
		return a.link != nil || a.anchor != nil || a.sources != nil || a.style != nil
	}):
		content.addMarkup(in.Text)
		return
	case unsafe, scan.VoidTags[t.name]:
	case tags.isFull():
		if !s.tooDeep {
			s.tooDeep = true
			s.fail(offset, "close the earlier tags", "HTML tags are nested deeper than the limit of %d", maxDepth)
		}
		return
	case t.name == "table":
		content.addMarkup(openScroller)
	}
	content.parts = append(content.parts, htmlPart{tag: t})
	switch {
	case unsafe, scan.VoidTags[t.name]:
	case token.Type == html.SelfClosingTagToken:
		content.addMarkup(closerOf(t.name))
	default:
		tags.push(t.name, offset)
	}
}

func (s *state) readTagAttribute(element string, a html.Attribute, offset int) (tagAttribute, bool) {
	attribute := tagAttribute{name: a.Key, value: a.Val}
	switch {
	case !s.doc.options.UnsafeHTML && !isHarmlessAttribute(a.Key, a.Val):
		report := s.warn
		if strings.HasPrefix(a.Key, "data-") { // another tool's, and nothing that a reader would miss
			report = s.note
		}
		report(offset, "set unsafe_html: true in course.yaml to let it pass", "the attribute %s of <%s> is not known to be harmless, so it is removed", a.Key, element)
		return attribute, false
	case a.Key == "href" && element == "a":
		attribute.link = s.newLink(PageLink, a.Val, offset)
		return attribute, attribute.link != nil
	case a.Key == "style":
		attribute.style = s.readStyleSheet(scan.At(a.Val, offset))
	case strings.HasSuffix(a.Key, "href") && strings.HasPrefix(a.Val, "#"): // a part of the same drawing
	case a.Key == "href", a.Key == "xlink:href", a.Key == "src", a.Key == "poster", a.Key == "background", a.Key == "data" && element == "object":
		attribute.link = s.newLink(ImageLink, a.Val, offset)
		if attribute.link != nil {
			attribute.link.Picture = element == "img"
		}
		return attribute, attribute.link != nil
	case a.Key == "srcset":
		attribute.sources = s.readSourceSet(a.Val, offset)
		return attribute, attribute.sources != nil
	case a.Key == "markdown": // asks other tools to read the element's text
		return attribute, false
	case a.Val != "" && (a.Key == "id" || a.Key == "name" && element == "a"):
		attribute.anchor = s.newAnchor(KindPlace, norm.NFC.String(a.Val), offset)
	}
	return attribute, true
}

func (t *tag) render(r *renderer) {
	r.write("<", t.name)
	for _, a := range t.attributes {
		value := a.value
		switch {
		case a.anchor != nil:
			value = r.IDPrefix + r.Resolver.ID(a.anchor)
		case a.style != nil:
			value = a.style.resolve(r)
		case a.sources != nil:
			value = r.sourceSet(a.sources)
		case a.link != nil:
			target := r.Resolver.Link(a.link)
			if target.Unlinked {
				continue
			}
			value = target.URL
		}
		r.write(" ", a.name, `="`, html.EscapeString(value), `"`)
	}
	if t.name == "details" && r.Unfolded {
		r.write(" open")
	}
	if t.slash {
		r.write("/")
	}
	r.write(">")
}

// openTags are the elements that an author has opened in one block. They are closed with it, and nothing else is,
// so a slip in a lesson cannot break the page around it.
type openTags []openTag

type openTag struct {
	name   string
	offset int
}

func (t *openTags) push(name string, offset int) {
	if last := len(*t) - 1; selfEndingTags[name] && last >= 0 && selfEndingTags[(*t)[last].name] {
		*t = (*t)[:last]
	}
	*t = append(*t, openTag{name, offset})
}

func (t *openTags) has(name string) bool {
	return slices.ContainsFunc(*t, func(open openTag) bool { return open.name == name })
}

func (t *openTags) isFull() bool { return len(*t) >= maxDepth }

func (t *openTags) names() []string {
	var names []string
	for _, open := range *t {
		if !selfEndingTags[open.name] {
			names = append(names, open.name)
		}
	}
	return names
}

func (t *openTags) codeDepth() int {
	return len(slices.DeleteFunc(t.names(), func(name string) bool { return !scan.CodeTags[name] }))
}

func closerOf(name string) string {
	if name == "table" {
		return "</table>" + closeScroller
	}
	return "</" + name + ">"
}

// closeTag returns the markup that closes the innermost element with this name.
func (s *state) closeTag(name string, offset int, tags *openTags) string {
	for i, open := range slices.Backward(*tags) {
		if open.name == name {
			inner := s.unwind((*tags)[i+1:])
			*tags = (*tags)[:i]
			return inner + closerOf(name)
		}
	}
	switch {
	case name == "br":
		return "<br>" // as browsers read it
	case len(s.lateClosers) < maxDepth && slices.ContainsFunc(s.scopes, func(outer *openTags) bool { return outer.has(name) }) && !selfEndingTags[name]:
		s.lateClosers = append(s.lateClosers, openTag{name, offset})
	case !selfEndingTags[name] && !scan.VoidTags[name]:
		s.warn(offset, "remove it, or open the element in the same quote or list item", "</%s> closes nothing, so it is left out", name)
	}
	return ""
}

// placeLateClosers closes the elements of this scope whose closing tags stood inside a list, a quote or a heading
// that has just ended, as the last line of "<div>", "- item</div>" does. They go before next.
func (s *state) placeLateClosers(parent, next ast.Node, tags *openTags) {
	waiting := s.lateClosers
	s.lateClosers = nil
	for _, closer := range waiting {
		if !tags.has(closer.name) {
			s.closeTag(closer.name, closer.offset, tags) // it waits for a scope further out, or closes nothing
			continue
		}
		content := &htmlContent{}
		content.addMarkup(s.closeTag(closer.name, closer.offset, tags))
		if next == nil {
			parent.AppendChild(parent, &blockHTML{content: content})
		} else {
			parent.InsertBefore(parent, next, &blockHTML{content: content})
		}
	}
}

func (s *state) unwind(tags openTags) string {
	var closers strings.Builder
	for _, open := range slices.Backward(tags) {
		if !selfEndingTags[open.name] {
			s.warn(open.offset, "close it with </"+open.name+">, or put it in `backticks` to show it as code", "<%s> is not closed", open.name)
			closers.WriteString(closerOf(open.name))
		}
	}
	return closers.String()
}

func (s *state) closeTags(block ast.Node, tags *openTags) {
	if closers := s.unwind(*tags); closers != "" {
		content := &htmlContent{}
		content.addMarkup(closers)
		block.AppendChild(block, &blockHTML{content: content})
	}
}
