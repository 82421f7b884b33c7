package translation

import (
	"regexp"
	"strings"
)

// headingLine captures a heading that has no attributes, without its closing hashes.
var headingLine = regexp.MustCompile(`^( {0,3}#{1,6}[ \t].*?[^}\s#])(?:[ \t]+#+)?[ \t]*$`)

// DraftBody is the text from which a translation starts: that of the twin after its front matter. Each heading gets
// its id written out, so that links to it hold and the sections stay aligned once it is translated.
func (t *Twin) DraftBody() string {
	var b strings.Builder
	for _, section := range t.Sections {
		line, _, _ := strings.Cut(section.Text, "\n")
		m := headingLine.FindStringSubmatch(line)
		if section.Level == 0 || section.ID != "" || m == nil {
			b.WriteString(section.Text)
			continue
		}
		b.WriteString(m[1] + " {#" + section.Slug + "}" + section.Text[len(line):])
	}
	return b.String()
}
