package words

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Word is a word of a text.
type Word struct {
	Offset   int
	Spelling string
	Han      bool
	Keys     []string
}

// Related reports whether two words are forms of one.
func (w Word) Related(other Word) bool {
	return slices.ContainsFunc(w.Keys, func(key string) bool { return slices.Contains(other.Keys, key) })
}

// knownKeys holds the keys of each spelling met so far. Stemming is most of the cost of reading prose,
// and a course has few distinct words.
var knownKeys sync.Map

// KeysOf is the [Keys] of a word as it is spelled. The caller must not change them.
func KeysOf(spelling string) []string {
	keys, known := knownKeys.Load(spelling)
	if !known {
		spelling = strings.Clone(spelling) // lest it keep its whole text alive
		keys, _ = knownKeys.LoadOrStore(spelling, Keys(Fold(spelling)))
	}
	return keys.([]string)
}

// Split lists the words of a text.
func Split(text string) []Word {
	var all []Word
	for offset, spelling := range Spellings(text) {
		first, _ := utf8.DecodeRuneInString(spelling)
		all = append(all, Word{offset, spelling, IsHan(first), KeysOf(spelling)})
	}
	return all
}

// HasPrefix reports whether text begins with a phrase, in any inflection.
func HasPrefix(text, phrase []Word) bool {
	return len(phrase) <= len(text) && slices.EqualFunc(text[:len(phrase)], phrase, Word.Related)
}
