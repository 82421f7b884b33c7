package tex

import (
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"urok/generator/internal/tex/lex"
)

// An edit replaces the bytes from start to end.
type edit struct {
	start, end int
	text       string
}

// An edited text remembers where its bytes came from.
type edited struct {
	text   string
	edits  []edit
	starts []int // of each edit's text
}

// applyEdits takes edits that are in order and do not overlap.
func applyEdits(src string, edits []edit) edited {
	if len(edits) == 0 {
		return edited{text: src}
	}
	var text strings.Builder
	starts := make([]int, len(edits))
	done := 0
	for i, e := range edits {
		text.WriteString(src[done:e.start])
		starts[i] = text.Len()
		text.WriteString(e.text)
		done = e.end
	}
	text.WriteString(src[done:])
	return edited{text.String(), edits, starts}
}

// origin maps an offset in the edited text to the source. Inserted text maps to what it replaced.
func (t edited) origin(offset int) int {
	i := sort.SearchInts(t.starts, offset+1) - 1
	if i < 0 {
		return offset
	}
	e := t.edits[i]
	if past := offset - t.starts[i] - len(e.text); past >= 0 {
		return e.end + past
	}
	return e.start
}

// clean prepares a formula for the lexer. It removes zero-width spaces, which editors leave behind, and linkMark,
// so that no author can forge a link. It escapes a percent sign inside \text, where MathJax shows it.
func clean(src string) edited {
	var texts [][]int
	if strings.Contains(src, "%") {
		texts = lex.TextWithPercent.FindAllStringIndex(src, -1)
	}
	var edits []edit
	for at, r := range src {
		if len(texts) > 0 && at >= texts[0][1] {
			texts = texts[1:]
		}
		switch {
		case r == '\u200b' || r == linkMark:
			edits = append(edits, edit{start: at, end: at + utf8.RuneLen(r)})
		case r == '%' && len(texts) > 0 && at > texts[0][0] && src[at-1] != '\\':
			edits = append(edits, edit{at, at + 1, `\%`})
		}
	}
	return applyEdits(src, edits)
}

// numberWithPercent is a percent sign after a number, where nobody means it to start a comment.
var numberWithPercent = regexp.MustCompile(`\d(?:\\[,;: ]|~)?%|\d %$`)

// StrayPercent returns the offset of a percent sign that starts a comment by mistake, as in $50%$.
func StrayPercent(src string) (offset int, found bool) {
	if !strings.Contains(src, "%") {
		return 0, false
	}
	cleaned := clean(src)
	match := numberWithPercent.FindStringIndex(cleaned.text)
	if match == nil {
		return 0, false
	}
	return cleaned.origin(match[1] - 1), true
}
