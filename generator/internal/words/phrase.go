package words

import (
	"slices"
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

// Splitter cuts texts into words, and stems each spelling once. Make it with Splitter{}. It is not safe for concurrent use.
type Splitter map[string][]string

// Split lists the words of a text.
func (s Splitter) Split(text string) []Word {
	var all []Word
	for offset, spelling := range Spellings(text) {
		first, _ := utf8.DecodeRuneInString(spelling)
		keys := s[spelling]
		if keys == nil {
			if keys = []string{spelling}; !IsHan(first) {
				keys = Keys(Fold(spelling))
			}
			s[spelling] = keys
		}
		all = append(all, Word{offset, spelling, IsHan(first), keys})
	}
	return all
}

// HasPrefix reports whether text begins with a phrase, in any inflection.
func HasPrefix(text, phrase []Word) bool {
	return len(phrase) <= len(text) && slices.EqualFunc(text[:len(phrase)], phrase, Word.Related)
}

// Index is where a phrase first stands in text, in any inflection, or -1.
func Index(text, phrase []Word) int {
	for i := range text {
		if HasPrefix(text[i:], phrase) {
			return i
		}
	}
	return -1
}
