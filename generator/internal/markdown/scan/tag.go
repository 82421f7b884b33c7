package scan

import (
	"html"
	"regexp"
	"strings"
)

var (
	// Tag matches a tag at the start of a text, as leniently as browsers read one.
	Tag = regexp.MustCompile(`^<(/?)([A-Za-z][A-Za-z0-9-]*)` +
		`(?:[\s/]+[^\s"'<>/=$\\]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?|[^\s"'<>/=$\\]+\s*=\s*"[^"]*")*[\s/]*>`)
	htmlTagName = regexp.MustCompile(`^<(/?)([A-Za-z][A-Za-z0-9-]*)`)

	// VoidTags have no closing tag.
	VoidTags = SetOf("area base br col embed hr img input link meta source track wbr")
	// CodeTags hold no formulas.
	CodeTags = SetOf("code pre script style textarea")
	// LiteralTags hold text that is typed as it stands.
	LiteralTags = SetOf("code kbd pre samp tt")
	// RawTextTags hold no tags.
	RawTextTags = SetOf("script style textarea")
)

// TagName is the name, in lower case, of the tag that content starts with, or "".
func TagName(content string) (name string, closing bool) {
	if m := htmlTagName.FindStringSubmatch(Head(content, 64)); m != nil {
		return strings.ToLower(m[2]), m[1] != ""
	}
	return "", false
}

// AnyTag finds a tag anywhere. Its groups are the slash and the name.
var AnyTag = regexp.MustCompile(`<(/?)([A-Za-z][A-Za-z0-9]*)[^<>]*>`)

// TextOfHTML is markup without its tags and entities.
func TextOfHTML(markup string) string {
	return html.UnescapeString(AnyTag.ReplaceAllString(markup, ""))
}
