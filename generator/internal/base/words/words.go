// Package words cuts text into words, and tells which are forms of one another. A Chinese character counts as a word.
//
// templates/js/searcher.js repeats this for the words of a query, and a test of package search holds the two equal.
package words

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/russian"
	"golang.org/x/text/unicode/norm"
)

// A base shorter than shortestBase would join unrelated words, and a word longer than longestWord is not language.
const (
	shortestBase = 3
	longestWord  = 40
)

var (
	// bases rewrite a word to a form that the stemmer gives its relatives but not the word itself.
	bases = []struct {
		ending      *regexp.Regexp
		replacement string
	}{
		// интервала, which the stemmer takes for a verb
		{regexp.MustCompile(`[аеиоуыэюя]$`), ""},
		// выборок, уровень
		{regexp.MustCompile(`([бвгджзклмнпрстфхцчшщ])[ое]([бклмнртц])ь?$`), "$1$2"},
		{regexp.MustCompile(`([аеиоу])е([кц])$`), "${1}й$2"}, // ячеек
		{regexp.MustCompile(`ле([кц])$`), "ль$1"},            // палец
		{regexp.MustCompile(`([a-rt-z])s$`), "$1"},           // priors
	}
	// The breve of й makes another letter, unlike a stress mark or the dots of ё. A comma is a decimal one.
	distinctLetters = strings.NewReplacer("и\u0306", "й", "ς", "σ", ",", ".")
)

// Spellings yields the words of a text with their offsets. A number keeps its point or comma: 2.1 is one word.
func Spellings(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(text); {
			r, size := utf8.DecodeRuneInString(text[start:])
			end := start + size
			letter := isWordRune(r)
			if letter {
				end = wordEnd(text, end)
			}
			if (letter || IsHan(r)) && !yield(start, text[start:end]) {
				return
			}
			start = end
		}
	}
}

func wordEnd(text string, from int) int {
	isDigit := func(i int) bool { return i < len(text) && '0' <= text[i] && text[i] <= '9' }
	for i, r := range text[from:] {
		at := from + i
		inNumber := (r == '.' || r == ',') && isDigit(at-1) && isDigit(at+1)
		if !inNumber && !isWordRune(r) {
			return at
		}
	}
	return len(text)
}

// IsHan reports a Chinese character.
func IsHan(r rune) bool { return r >= '⺀' && unicode.Is(unicode.Han, r) }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	return !IsHan(r) && unicode.In(r, unicode.L, unicode.N, unicode.M)
}

// Fold drops letter case, width and accents.
func Fold(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, distinctLetters.Replace(strings.ToLower(norm.NFKD.String(word))))
}

// Stem is Snowball's stem of a Russian word.
func Stem(folded string) string {
	env := snowballstem.NewEnv(folded)
	russian.Stem(env)
	return env.Current()
}

// Keys is a folded word followed by its stem and its bases. Words that share a key are forms of one word.
func Keys(folded string) []string {
	all := []string{folded}
	if utf8.RuneCountInString(folded) > longestWord {
		return all
	}
	if base := Stem(folded); base != folded {
		all = append(all, base)
	}
	for _, rule := range bases {
		base := rule.ending.ReplaceAllString(folded, rule.replacement)
		if utf8.RuneCountInString(base) >= shortestBase && !slices.Contains(all, base) {
			all = append(all, base)
		}
	}
	return all
}
