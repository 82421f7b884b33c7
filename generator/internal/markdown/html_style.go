package markdown

import (
	"regexp"
	"strings"

	"urok/generator/internal/markdown/scan"
)

// styleAddress finds a file that CSS loads. The group that matches is its address.
var styleAddress = regexp.MustCompile(`(?i)(?:url\(\s*|@import\s+)(?:"([^"#][^"]*)"|'([^'#][^']*)')|url\(\s*([^\s"'#)][^\s)]*)`)

// styleSheet is CSS, cut around the addresses of the files that it loads.
type styleSheet struct {
	texts []string // one more than links
	links []*Link
}

// readStyleSheet returns nil for CSS that loads no file.
func (s *state) readStyleSheet(css Span) *styleSheet {
	sheet, done := &styleSheet{}, 0
	for _, m := range styleAddress.FindAllStringSubmatchIndex(css.Text, -1) {
		from, to := max(m[2], m[4], m[6]), max(m[3], m[5], m[7])
		if address := css.Text[from:to]; !strings.HasPrefix(address, "data:") {
			sheet.texts = append(sheet.texts, css.Text[done:from])
			sheet.links = append(sheet.links, s.newLink(ImageLink, address, css.Offset(from)))
			done = to
		}
	}
	if sheet.links == nil {
		return nil
	}
	sheet.texts = append(sheet.texts, css.Text[done:])
	return sheet
}

var addressInCSS = strings.NewReplacer(`"`, "%22", "'", "%27", "(", "%28", ")", "%29", "<", "%3C")

func (sheet *styleSheet) resolve(r *renderer) string {
	var css strings.Builder
	for i, l := range sheet.links {
		css.WriteString(sheet.texts[i] + addressInCSS.Replace(r.Resolver.Link(l).URL))
	}
	return css.String() + sheet.texts[len(sheet.links)]
}

// readRawTextElement lets a whole script or style through, and lists the files that it loads.
func (s *state) readRawTextElement(content *htmlContent, in Span, tags *openTags) {
	name, _ := scan.TagName(in.Text)
	length := len(scan.Tag.FindString(in.Text))
	if length > 0 {
		s.readTag(content, in.Slice(0, length), tags)
	}
	rest := in.Slice(length, len(in.Text))
	if name == "style" {
		if sheet := s.readStyleSheet(rest); sheet != nil {
			content.parts = append(content.parts, htmlPart{style: sheet})
			return
		}
	}
	content.addMarkup(rest.Text)
}
