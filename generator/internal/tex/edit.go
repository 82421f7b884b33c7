package tex

import (
	"sort"
	"strings"
	"unicode/utf8"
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

// dropInvisible removes zero-width spaces, which editors leave behind, and linkMark, so that no author can forge a link.
func dropInvisible(src string) edited {
	var edits []edit
	for at, r := range src {
		if r == '\u200b' || r == linkMark {
			edits = append(edits, edit{start: at, end: at + utf8.RuneLen(r)})
		}
	}
	return applyEdits(src, edits)
}
