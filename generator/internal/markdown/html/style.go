package html

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// styleAddress finds a file that CSS loads. The group that matches is its address.
var styleAddress = regexp.MustCompile(`(?i)(?:url\(\s*|@import\s+)(?:"([^"#][^"]*)"|'([^'#][^']*)')|` +
	`url\(\s*([^\s"'#)][^\s)]*)`)

// styleSheet is CSS, cut around the addresses of the files that it loads.
type styleSheet struct {
	tree.InlineNode
	texts []string // one more than links
	links []*markdown.Link
}

// readStyleSheet returns nil for CSS that loads no file.
func readStyleSheet(r *markdown.Reading, css markdown.Span) *styleSheet {
	sheet, done := &styleSheet{}, 0
	for _, m := range styleAddress.FindAllStringSubmatchIndex(css.Text, -1) {
		from, to := max(m[2], m[4], m[6]), max(m[3], m[5], m[7])
		if address := css.Text[from:to]; !strings.HasPrefix(address, "data:") {
			sheet.texts = append(sheet.texts, css.Text[done:from])
			sheet.links = append(sheet.links, r.NewLink(markdown.ImageLink, address, css.Offset(from)))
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

func (sheet *styleSheet) resolve(w *markdown.Renderer) string {
	var css strings.Builder
	for i, l := range sheet.links {
		css.WriteString(sheet.texts[i] + addressInCSS.Replace(w.Resolver.Link(l).URL))
	}
	return css.String() + sheet.texts[len(sheet.links)]
}

func (sheet *styleSheet) Render(w *markdown.Renderer) {
	if !w.Bare() {
		w.Write(sheet.resolve(w))
	}
}

// readRawTextElement lets a whole script or style through, and lists the files that it loads.
func readRawTextElement(r *markdown.Reading, content ast.Node, in markdown.Span) {
	name, _ := scan.TagName(in.Text)
	length := len(scan.Tag.FindString(in.Text))
	if length > 0 {
		readTag(r, content, in.Slice(0, length))
	}
	rest := in.Slice(length, len(in.Text))
	if name == "style" {
		if sheet := readStyleSheet(r, rest); sheet != nil {
			tree.Append(content, sheet)
			return
		}
	}
	addMarkup(content, rest.Text)
}
