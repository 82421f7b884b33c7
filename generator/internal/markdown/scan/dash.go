package scan

import (
	"bytes"
	"io"
	"regexp"
)

const anyDash = `(?:[—–]|&[mn]dash;)`

var (
	// dashWithLead finds a dash with the space or the letter before it. Beside Russian, hyphens stand for one too.
	// The group that matches is what must stay on one line.
	dashWithLead = regexp.MustCompile(`([ \t]+` + anyDash + `|\p{Cyrillic}` + anyDash +
		`)|[\p{Cyrillic}»,]([ \t]+-{1,3})(?:[ \t]|$)|^([ \t]+-{1,3})[ \t]+\p{Cyrillic}`)
	// LeadingDash matches a text that starts with one.
	LeadingDash = regexp.MustCompile(`^(?:` + anyDash + `|-{2,3}[ \t]+\p{Cyrillic})`)
)

// GlueDashes writes the markup around each dash to out, and leaves the text to escape.
func GlueDashes(out io.StringWriter, text []byte, escape func([]byte)) {
	var Matches [][]int
	if bytes.ContainsAny(text, "—–-&") { // far quicker than the search
		Matches = dashWithLead.FindAllSubmatchIndex(text, -1)
	}
	written := 0
	for _, match := range Matches {
		from, to := max(match[2], match[4], match[6]), max(match[3], match[5], match[7])
		escape(text[written:from])
		_, _ = out.WriteString(`<span class="glued">`) // it writes to memory
		escape(text[from:to])
		_, _ = out.WriteString(`</span>`)
		written = to
	}
	escape(text[written:])
}
