package markdown

import (
	"bytes"
	"html/template"
	"io"
	"regexp"

	"github.com/yuin/goldmark/ast"
	gmhtml "github.com/yuin/goldmark/renderer/html"
)

const anyDash = `(?:[—–]|&[mn]dash;)`

var (
	// dashWithLead finds a dash with the space or the letter before it. Beside Russian, hyphens stand for one too.
	// The group that matches is what must stay on one line.
	dashWithLead = regexp.MustCompile(`([ \t]+` + anyDash + `|\p{Cyrillic}` + anyDash + `)|[\p{Cyrillic}»,]([ \t]+-{1,3})(?:[ \t]|$)|^([ \t]+-{1,3})[ \t]+\p{Cyrillic}`)
	leadingDash  = regexp.MustCompile(`^(?:` + anyDash + `|-{2,3}[ \t]+\p{Cyrillic})`)
)

// text writes a run of text so that no dash in it starts a line, as Russian typography demands.
// It uses no non-breaking space, which would be copied with the text and would defeat a search of the page.
func (r *renderer) text(n *ast.Text) {
	content := n.Value(r.source)
	if breaksBeforeDash(n.PreviousSibling(), r.source) {
		content = append([]byte{' '}, content...)
	}
	glueDashes(r.out, content, func(piece []byte) { gmhtml.DefaultWriter.Write(r.out, piece) })
	switch {
	case n.HardLineBreak():
		r.write("<br>\n")
	case n.SoftLineBreak() && !breaksBeforeDash(n, r.source):
		r.write("\n")
	}
}

// breaksBeforeDash reports whether a node ends a line of the source, and the next line starts with a dash.
func breaksBeforeDash(node ast.Node, source []byte) bool {
	n, ok := node.(*ast.Text)
	if !ok || !n.SoftLineBreak() || n.HardLineBreak() {
		return false
	}
	next, ok := n.NextSibling().(*ast.Text)
	return ok && leadingDash.Match(next.Value(source))
}

// GlueDashes is plain text, such as a title, as HTML in which no dash starts a line.
func GlueDashes(text string) template.HTML {
	var out bytes.Buffer
	glueDashes(&out, []byte(text), func(piece []byte) { template.HTMLEscape(&out, piece) })
	return template.HTML(out.String())
}

// glueDashes writes the markup around each dash to out, and leaves the text to escape.
func glueDashes(out io.StringWriter, text []byte, escape func([]byte)) {
	var matches [][]int
	if bytes.ContainsAny(text, "—–-&") { // far quicker than the search
		matches = dashWithLead.FindAllSubmatchIndex(text, -1)
	}
	written := 0
	for _, match := range matches {
		from, to := max(match[2], match[4], match[6]), max(match[3], match[5], match[7])
		escape(text[written:from])
		_, _ = out.WriteString(`<span class="glued">`) // it writes to memory
		escape(text[from:to])
		_, _ = out.WriteString(`</span>`)
		written = to
	}
	escape(text[written:])
}
