package translation

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// contextWords is how many unchanged words stand on each side of a change.
const contextWords = 6

var (
	// diffWord is a line's quote markers, which count as white space, or else a word: a TeX command, a number,
	// a run of letters, one Chinese character or one sign.
	diffWord = regexp.MustCompile(
		`(?m)^[ \t>]+|(\\[A-Za-z]+|\d+(?:[.,]\d+)*|\p{Han}|[^\PL\p{Han}](?:[^\PL\p{Han}]|\pM)*|[^\s\pZ])`,
	)
	// blockOpening starts a list item, a table's row or a heading.
	blockOpening = regexp.MustCompile(`^(?:[-+*] |\d+[.)] |\||#+ )`)
)

// word is a unit of a diff.
type word struct {
	text   string
	offset int
	spaced bool // white space precedes it
}

func wordsOf(text string) (words []word, texts []string) {
	end := 0
	for _, m := range diffWord.FindAllStringSubmatchIndex(text, -1) {
		if start := m[2]; start >= 0 {
			w := word{norm.NFC.String(text[start:m[3]]), start, start > end}
			words, texts, end = append(words, w), append(texts, w.text), m[3]
		}
	}
	return words, texts
}

// change is a changed passage, with the offset in the old text where it begins.
type change struct {
	offset int
	text   string
}

// wordDiff lists the passages in which two texts differ by more than white space.
func wordDiff(was, now string) []change {
	var words [2][]word
	var texts [2][]string
	words[0], texts[0] = wordsOf(was)
	words[1], texts[1] = wordsOf(now)
	rows := match(texts[0], texts[1], func(i, j int) int {
		if texts[0][i] == texts[1][j] {
			return 1
		}
		return 0
	})

	var changes []change
	blocks := blockStarts(was)
	offset := 0 // of the latest word of the old text
	for first := 0; first < len(rows); first++ {
		if i := rows[first][0]; i != none {
			offset = words[0][i].offset
		}
		if onlySide(rows[first]) == none {
			continue
		}
		// A passage runs on while changes are close together, and within one block.
		last := first
		for r := first; r < len(rows) && r <= last+contextWords; r++ {
			if i := rows[r][0]; i != none && r > last+1 && blockAt(blocks, words[0][i].offset) != blockAt(blocks, offset) {
				break
			}
			if onlySide(rows[r]) != none {
				last = r
			}
		}
		changes = append(changes, change{offset, writePassage(words, rows, first, last)})
		first = last
	}
	return changes
}

// writePassage writes the rows from first to last, with the unchanged words around them.
func writePassage(words [2][]word, rows [][2]int, first, last int) string {
	from, to := first, last+1
	for from > max(first-contextWords, 0) && onlySide(rows[from-1]) == none {
		from--
	}
	for to < min(last+1+contextWords, len(rows)) && onlySide(rows[to]) == none {
		to++
	}

	var b strings.Builder
	if from > 0 {
		b.WriteString("…")
	}
	var pending [2][]word // removed and added
	flush := func() {
		writeWords(&b, pending[0], "[-", "-]", true)
		writeWords(&b, pending[1], "{+", "+}", len(pending[0]) == 0)
		pending = [2][]word{}
	}
	for _, row := range rows[from:to] {
		if side := onlySide(row); side != none {
			pending[side] = append(pending[side], words[side][row[side]])
			continue
		}
		flush()
		writeWords(&b, words[1][row[1]:row[1]+1], "", "", true)
	}
	flush()
	if to < len(rows) {
		b.WriteString("…")
	}
	return strings.TrimSpace(b.String())
}

func writeWords(b *strings.Builder, words []word, opening, closing string, spaced bool) {
	for i, w := range words {
		if w.spaced && (i > 0 || spaced) {
			b.WriteByte(' ')
		}
		if i == 0 {
			b.WriteString(opening)
		}
		b.WriteString(w.text)
	}
	if len(words) > 0 {
		b.WriteString(closing)
	}
}

// blockStarts lists where each paragraph, list item, table row and heading of a text begins, and the text itself.
func blockStarts(text string) []int {
	var starts []int
	offset, open := 0, false
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(strings.TrimLeft(line, "> \t"))
		if content != "" && (!open || blockOpening.MatchString(content)) {
			starts = append(starts, offset)
		}
		offset += len(line)
		open = content != "" && content[0] != '#'
	}
	if len(starts) == 0 {
		return []int{0}
	}
	return starts
}

func blockAt(starts []int, offset int) int {
	return max(sort.SearchInts(starts, offset+1)-1, 0)
}

// alignBlocks maps an offset in a section to the start of the block that translates it there, or of the nearest before.
func alignBlocks(original, translated string) func(offset int) int {
	var starts [2][]int
	var blocks [2][]features
	for side, text := range [2]string{original, translated} {
		starts[side] = blockStarts(text)
		ends := slices.Concat(starts[side][1:], []int{len(text)})
		for i, start := range starts[side] {
			blocks[side] = append(blocks[side], featuresOfText(text[start:ends[i]]))
		}
	}
	counterparts, last := make([]int, len(blocks[0])), 0
	similarity := func(i, j int) int { return blocks[0][i].similarity(&blocks[1][j]) }
	for _, row := range match(make([]string, len(blocks[0])), make([]string, len(blocks[1])), similarity) {
		last = max(last, row[1])
		if row[0] != none {
			counterparts[row[0]] = starts[1][last]
		}
	}
	return func(offset int) int { return counterparts[blockAt(starts[0], offset)] }
}
