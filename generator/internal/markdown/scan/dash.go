package scan

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var dashes = []string{"—", "–", "&mdash;", "&ndash;"}

func dashLength(text string) int {
	for _, dash := range dashes {
		if strings.HasPrefix(text, dash) {
			return len(dash)
		}
	}
	return 0
}

// StartsWithDash reports a text that must not start a line.
func StartsWithDash(text []byte) bool { return dashLength(Head(string(text), len("&mdash;"))) > 0 }

// GlueDashes writes to out the markup that keeps each dash on one line with the space or the Russian letter before it,
// and leaves the text to escape. Beside Russian, a hyphen between spaces stands for a dash too.
func GlueDashes(out io.StringWriter, text []byte, escape func([]byte)) {
	content, written := string(text), 0
	for at := range len(content) {
		if c := content[at]; c != '-' && c != '&' && c != "—"[0] || at < written {
			continue
		}
		if from, to := gluedAround(content, written, at); to > 0 {
			escape(text[written:from])
			_, _ = out.WriteString(`<span class="glued">`) // it writes to memory
			escape(text[from:to])
			_, _ = out.WriteString(`</span>`)
			written = to
		}
	}
	escape(text[written:])
}

// gluedAround is what must stay on one line with a dash at an offset. It ends at 0 if there is nothing.
func gluedAround(content string, written, at int) (from, to int) {
	isRussian := func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }
	before := strings.TrimRight(content[written:at], " \t")
	from, previous, length := written+len(before), LastRune(before), dashLength(content[at:])
	switch after := content[at+1:]; {
	case length > 0 && from < at:
		return from, at + length
	case length > 0 && isRussian(previous):
		return at - utf8.RuneLen(previous), at + length
	case content[at] != '-', from == at, after != "" && after[0] != ' ' && after[0] != '\t':
	case isRussian(previous), previous == '»', previous == ',',
		from == 0 && isRussian(FirstRune(strings.TrimLeft(after, " \t"))):
		return from, at + 1
	}
	return 0, 0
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
