package scan

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"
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

// Dashes is text[from:to] with a dash for each "--" and "---" that stands for one. The text around decides that.
func Dashes(text []byte, from, to int) []byte {
	var out []byte
	for at := from; ; {
		next := bytes.Index(text[at:to], []byte("--"))
		if next < 0 {
			return append(out, text[at:to]...)
		}
		start := at + next
		end := to - len(bytes.TrimLeft(text[start:to], "-"))
		const reach = 64
		dash := dashFor(string(text[max(start-reach, 0):start]), string(text[start:end]),
			string(text[end:min(end+reach, len(text))]))
		out, at = append(append(out, text[at:start]...), dash...), end
	}
}

// programWord ends in what an address or a name in a program has.
var programWord = regexp.MustCompile(`(?:[/=_]|\bxn$)[^\s$]*$`)

// dashFor leaves as they are --strict, i--, -->, block--modifier, "--" and git checkout -- file.
func dashFor(before, hyphens, after string) string {
	previous, next := LastRune(" "+before), FirstRune(after+" ")
	isLower := func(r rune) bool { return 'a' <= r && r <= 'z' }
	switch {
	case StartsLine(before, len(before)) && EndsLine(after, 0): // a rule that is out of place
		return hyphens
	case len(hyphens) > 3, strings.ContainsRune(`\<!{+=-`, previous), strings.ContainsRune(">}+=-", next),
		strings.ContainsRune(`"'«`, previous) && strings.ContainsRune(`"'»`, next),
		IsLatin(previous) && programWord.MatchString(before):
		return hyphens
	case len(hyphens) == 3:
		return "—"
	case IsBlank(previous) && IsBlank(next):
		previous, next = LastRune(strings.TrimRight(before, " ")), FirstRune(strings.TrimLeft(after, " "))
		if IsDigit(previous) && IsDigit(next) {
			return "–"
		} else if isLower(previous) && (isLower(next) || next == '.') {
			return hyphens
		}
		return "—"
	case IsBlank(previous) && (next < utf8.RuneSelf || next == utf8.RuneError), isLower(previous) && isLower(next),
		previous < utf8.RuneSelf && (IsBlank(next) || strings.ContainsRune(";,.)]", next)),
		strings.ContainsRune(`(["'*«`, previous) && IsLatin(next), IsCJK(previous) && isLower(next):
		return hyphens
	case IsBlank(previous), IsBlank(next), IsCJK(previous):
		return "—"
	}
	return "–"
}
