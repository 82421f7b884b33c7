package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/russian"
	"golang.org/x/text/unicode/norm"
)

// searcher.js repeats this file for the words of a query, and a test holds the two equal.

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
		{regexp.MustCompile(`[аеиоуыэюя]$`), ""},                                    // интервала, which the stemmer takes for a verb
		{regexp.MustCompile(`([бвгджзклмнпрстфхцчшщ])[ое]([бклмнртц])ь?$`), "$1$2"}, // выборок, уровень
		{regexp.MustCompile(`([аеиоу])е([кц])$`), "${1}й$2"},                        // ячеек
		{regexp.MustCompile(`ле([кц])$`), "ль$1"},                                   // палец
		{regexp.MustCompile(`([a-rt-z])s$`), "$1"},                                  // priors
	}
	// The breve of й makes another letter, unlike a stress mark or the dots of ё.
	distinctLetters = strings.NewReplacer("и\u0306", "й", "ς", "σ")
)

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	return !unicode.Is(unicode.Han, r) && unicode.In(r, unicode.L, unicode.N, unicode.M)
}

// fold drops letter case, width and accents.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, distinctLetters.Replace(strings.ToLower(norm.NFKD.String(word))))
}

func stem(folded string) string {
	env := snowballstem.NewEnv(folded)
	russian.Stem(env)
	return env.Current()
}

// keys is a folded word followed by its stem and its bases. Words that share a key are forms of one word.
func keys(folded string) []string {
	all := []string{folded}
	if utf8.RuneCountInString(folded) > longestWord {
		return all
	}
	if base := stem(folded); base != folded {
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
