package translation

import (
	"regexp"
	"strings"
)

var (
	// These capture a heading's words, without the hashes or the underline after them.
	hashedHeading     = regexp.MustCompile(`\A {0,3}#{1,6}[ \t]+(.*?)(?:[ \t]+#+)?[ \t]*(?:\n|\z)`)
	underlinedHeading = regexp.MustCompile(`\A((?s:.*?))[ \t]*\n {0,3}(?:=+|-+)[ \t]*(?:\n|\z)`)
	// headingClasses are attributes of another tool, such as {.unnumbered}, which the id has to join.
	headingClasses = regexp.MustCompile(`\s\{(?:-|:? *\.[A-Za-z][^{}]*)\}$`)
)

// DraftBody is the text from which a translation starts: that of the twin after its front matter. Each heading gets
// its id written out, so that links to it hold and the sections stay aligned once it is translated.
func (t *Twin) DraftBody() string {
	var b strings.Builder
	for _, section := range t.Sections {
		b.WriteString(section.textWithID())
	}
	return b.String()
}

func (s Section) textWithID() string {
	if s.Level == 0 || s.ID != "" {
		return s.Text
	}
	m := hashedHeading.FindStringSubmatchIndex(s.Text)
	if m == nil {
		m = underlinedHeading.FindStringSubmatchIndex(s.Text)
	}
	if m == nil || m[2] == m[3] {
		return s.Text
	}
	heading, rest := s.Text[:m[3]], strings.TrimLeft(s.Text[m[3]:], " \t#")
	if headingClasses.MatchString(heading) {
		return strings.TrimSuffix(heading, "}") + " #" + s.Slug + "}" + rest
	}
	return heading + " {#" + s.Slug + "}" + rest
}
