package scan

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const (
	attribute = `(?:[#.][^\s{}]+|\w[\w-]*\s*=\s*(?:"[^"\n]*"|'[^'\n]*'|[^\s{}"]+)|\bhidden\b)`
	// MaxAttributes bounds the length of a list.
	MaxAttributes = 2048
)

var (
	attributeList = regexp.MustCompile(`^\{:?[ \t]*(?:-|` + attribute + `)(?:\s+` + attribute + `)*[ \t]*\}`)
	oneAttribute  = regexp.MustCompile(attribute)
	cssLength     = regexp.MustCompile(`^\d+(?:\.\d+)?(%|px|em|rem|cm|mm|in|pt)?$`)

	// foreignKeys tell other tools how to lay a thing out. So do classes, and keys with a hyphen such as fig-align.
	foreignKeys = SetOf("align alt autoslide background class lightbox loading rel state style target timing transition " +
		"visibility")
)

// Attributes are Pandoc's {#id .class key=value}.
type Attributes struct {
	ID      string
	Classes []string
	Pairs   []Pair
}

// Pair is one key=value.
type Pair struct {
	Key    string
	Value  Span // without its quotes
	Offset int
}

// ReadAttributes reads all that a list holds, and passes over what is no attribute.
func ReadAttributes(list Span) Attributes {
	var a Attributes
	for _, m := range oneAttribute.FindAllStringIndex(list.Text, -1) {
		switch item := list.Slice(m[0], m[1]); item.Text[0] {
		case '#':
			a.ID = norm.NFC.String(item.Text[1:])
		case '.':
			a.Classes = append(a.Classes, item.Text[1:])
		default:
			key, _, hasValue := strings.Cut(item.Text, "=")
			if !hasValue {
				a.Classes = append(a.Classes, key)
				continue
			}
			value := Unquoted(item.Slice(len(key)+1, len(item.Text)).Trimmed())
			a.Pairs = append(a.Pairs, Pair{strings.TrimSpace(key), value, item.Offset(0)})
		}
	}
	return a
}

// Unquoted is a text without the quotation marks around it, if it has them.
func Unquoted(in Span) Span {
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}} {
		if inner, ok := strings.CutPrefix(in.Text, quotes[0]); ok && strings.HasSuffix(inner, quotes[1]) {
			return in.Slice(len(quotes[0]), len(in.Text)-len(quotes[1])).Trimmed()
		}
	}
	return in
}

// Value is that of the first of keys that is given. Its text is "" if none is.
func (a Attributes) Value(keys ...string) Span {
	for _, p := range a.Pairs {
		if slices.Contains(keys, p.Key) {
			return p.Value
		}
	}
	return Span{}
}

// Has reports a class, written as .name or in class="…".
func (a Attributes) Has(class string) bool {
	return slices.Contains(a.Classes, class) || slices.Contains(strings.Fields(a.Value("class").Text), class)
}

// IsForeign reports a key that tells other tools how to lay a thing out.
func (p Pair) IsForeign() bool { return foreignKeys[p.Key] || strings.Contains(p.Key, "-") }

// IsForeign reports attributes that were written for another tool. Unlike {x=1} and {.5}, they cannot be prose.
func (a Attributes) IsForeign() bool {
	return slices.ContainsFunc(a.Pairs, Pair.IsForeign) || slices.ContainsFunc(a.Classes, func(class string) bool {
		return IsLatin(FirstRune(class))
	})
}

// WithUnit is a length as CSS takes it, or "" if value is no length.
func WithUnit(value string) string {
	switch m := cssLength.FindStringSubmatch(value); {
	case m == nil:
		return ""
	case m[1] == "":
		return value + "px"
	}
	return value
}

// MayHide reports attributes that hide their element, always or under a condition.
func (a Attributes) MayHide() bool {
	return a.AlwaysHide() || a.Has("content-hidden") || a.Has("content-visible")
}

// AlwaysHide reports attributes that hide their element under any condition.
func (a Attributes) AlwaysHide() bool {
	return a.Has("hidden") || a.Has("remove-cell") || slices.ContainsFunc(a.Pairs, func(p Pair) bool {
		switch value := strings.ToLower(p.Value.Text); p.Key {
		case "hidden":
			return value != "until-found"
		case "visibility", "data-visibility":
			return value == "hidden"
		case "display":
			return value == "none"
		case "style":
			return hidingStyle.MatchString(value)
		}
		return false
	})
}

var hidingStyle = regexp.MustCompile(`(?i)(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))`)

// LeadingAttributes is the list of attributes that content starts with, or "".
func LeadingAttributes(content string) string {
	return attributeList.FindString(Head(content, MaxAttributes))
}

var firstHeading = regexp.MustCompile("(?ms)^```.*?^```|^(#+)[ \t][^\n]*?(\\{[^{}\n]*\\})?[ \t]*$")

// IsUnnumbered reports a lesson whose first heading is a title that ends in {.unnumbered} or {-}.
func IsUnnumbered(body string) bool {
	if !strings.Contains(body, ".unnumbered") && !strings.Contains(body, " {-") {
		return false
	}
	for {
		m := firstHeading.FindStringSubmatchIndex(body)
		if m == nil {
			return false
		}
		if m[2] >= 0 {
			list := body[max(m[4], 0):max(m[5], 0)]
			return m[3]-m[2] == 1 && (strings.HasPrefix(list, "{-") || ReadAttributes(At(list, 0)).Has("unnumbered"))
		}
		body = body[m[1]:]
	}
}
