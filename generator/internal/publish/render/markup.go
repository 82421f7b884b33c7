package render

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var mediaTags = []string{"<img", "<svg", "<video", "<audio", "<iframe", "<input"}

func hasMedia(markup string) bool {
	return slices.ContainsFunc(mediaTags, func(tag string) bool { return strings.Contains(markup, tag) })
}

// isVisible is false of HTML that draws nothing, such as a bare anchor or a formula that only defines macros.
func isVisible(markup string) bool { return hasText(markup) || hasMedia(markup) }

func hasText(markup string) bool {
	for rest := markup; rest != ""; {
		text, tag, _ := strings.Cut(rest, "<")
		if strings.TrimSpace(text) != "" {
			return true
		}
		end := ">"
		if strings.HasPrefix(tag, "math") { // it is for screen readers, and holds the TeX
			end = "</math>"
		}
		_, rest, _ = strings.Cut(tag, end)
	}
	return false
}

// idsIn is the set of the ids that pieces of HTML define.
func idsIn(pieces ...string) map[string]bool {
	ids := map[string]bool{}
	for _, piece := range pieces {
		for _, after := range strings.Split(piece, ` id="`)[1:] {
			id, _, _ := strings.Cut(after, `"`)
			ids[html.UnescapeString(id)] = true
		}
	}
	return ids
}

// redirectLinks leads each link to an id that is not among ids to that id in another page.
func redirectLinks(markup string, ids map[string]bool, page string) string {
	const start = `<a href="`
	parts := strings.Split(markup, start+"#")
	if len(parts) == 1 || strings.HasPrefix(page, "#") { // or the other page is a part of this one
		return markup
	}
	for i, after := range parts[1:] {
		fragment, _, _ := strings.Cut(after, `"`)
		parts[i+1] = "#" + after
		if id, _ := url.PathUnescape(html.UnescapeString(fragment)); !ids[id] {
			parts[i+1] = html.EscapeString(page) + parts[i+1]
		}
	}
	return strings.Join(parts, start)
}

// openElements are the start tags of an author's elements that hold several blocks, the outermost first.
type openElements []html.Token

// containerTags need an end tag, and may hold blocks.
var containerTags = strings.Fields("aside blockquote center details div dl figure ol section table ul")

// follow reads the next block.
func (open *openElements) follow(markup string) {
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); {
		case !slices.Contains(containerTags, token.Data):
		case token.Type == html.StartTagToken:
			// It may be written again, and its id may not.
			token.Attr = slices.DeleteFunc(token.Attr, func(a html.Attribute) bool { return a.Key == "id" })
			*open = append(*open, token)
		case token.Type == html.EndTagToken && len(*open) > 0:
			*open = (*open)[:len(*open)-1]
		}
	}
}

func (open *openElements) startTags() string {
	var tags strings.Builder
	for _, token := range *open {
		tags.WriteString(token.String())
	}
	return tags.String()
}

func (open *openElements) endTags() string {
	var tags strings.Builder
	for _, token := range slices.Backward(*open) {
		tags.WriteString("</" + token.Data + ">")
	}
	return tags.String()
}
