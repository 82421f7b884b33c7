package search

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/words"
)

// name is a name of a term, cut into words.
type name struct {
	text  string
	words []words.Word
}

// withImplied adds to a glossary the names that follow from it, since no author lists them all.
func withImplied(glossary []Term) []Term {
	terms := make([][]name, len(glossary))
	for i, term := range glossary {
		for _, text := range term {
			if split := words.Split(text); len(split) > 0 {
				terms[i] = append(terms[i], name{text, split})
			}
		}
	}
	return append(withCompounds(terms), sharedWords(terms)...)
}

// withCompounds translates each name that is a symbol and another term: as "regularisation" is 正则化,
// "L1 regularisation" is also L1 正则化.
func withCompounds(terms [][]name) []Term {
	type entry struct {
		term  int
		words []words.Word
	}
	byFirstWord := map[string][]entry{}
	for i, names := range terms {
		for _, n := range names {
			for _, key := range n.words[0].Keys {
				byFirstWord[key] = append(byFirstWord[key], entry{i, n.words})
			}
		}
	}
	translations := func(phrase []words.Word) []name {
		for _, key := range phrase[0].Keys {
			for _, e := range byFirstWord[key] {
				if len(e.words) == len(phrase) && words.HasPrefix(phrase, e.words) {
					return terms[e.term]
				}
			}
		}
		return nil
	}

	all := make([]Term, len(terms))
	for i, names := range terms {
		var compounds []string
		for _, n := range names {
			all[i] = append(all[i], n.text)
			if len(n.words) < 2 || !isSymbol(n.words[0].Spelling) {
				continue
			}
			for _, translation := range translations(n.words[1:]) {
				compounds = append(compounds, n.words[0].Spelling+" "+translation.text)
			}
		}
		for _, compound := range compounds {
			if !slices.Contains(all[i], compound) {
				all[i] = append(all[i], compound)
			}
		}
	}
	return all
}

// isSymbol reports a word that every language writes alike: L1, MAP, t, χ2.
func isSymbol(word string) bool {
	if languageOf(word) != neither {
		return false
	}
	return utf8.RuneCountInString(word) == 1 || !strings.ContainsFunc(word, unicode.IsLower)
}

// neither is the language of English words, and of symbols.
const neither locale.Lang = ""

func languageOf(text string) locale.Lang {
	switch {
	case strings.ContainsFunc(text, words.IsHan):
		return locale.Chinese
	case strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }):
		return locale.Russian
	}
	return neither
}

// part is a word of a name, or a run of two to four Chinese characters.
type part struct {
	language locale.Lang
	key      string // a word's stem
}

// sharedWords finds the translations of the words that several terms share. The terms with «регрессия» in their
// names are those with 回归 and "regression" in theirs, so these three are one word.
func sharedWords(terms [][]name) (implied []Term) {
	spellings, termsOf := map[part]string{}, map[part][]int{}
	partsOf := make([][]part, len(terms))
	for i, names := range terms {
		for _, n := range mainNames(names) {
			for p, spelling := range n.parts() {
				if !slices.Contains(partsOf[i], p) {
					partsOf[i], termsOf[p] = append(partsOf[i], p), append(termsOf[p], i)
				}
				if known := spellings[p]; known == "" || len(n.words) == 1 {
					spellings[p] = spelling
				}
			}
		}
	}

	// best is the part in a language whose terms are most nearly those of p, by Dice's coefficient.
	best := func(p part, in locale.Lang) (found part) {
		const leastShared, leastLikeness = 2, 0.55
		shared := map[part]int{}
		for _, term := range termsOf[p] {
			for _, other := range partsOf[term] {
				if other.language == in {
					shared[other]++
				}
			}
		}
		highest := leastLikeness
		for _, other := range slices.SortedFunc(maps.Keys(shared), longestFirst) {
			likeness := 2 * float64(shared[other]) / float64(len(termsOf[p])+len(termsOf[other]))
			if shared[other] >= leastShared && likeness > highest {
				found, highest = other, likeness
			}
		}
		return found
	}
	for _, p := range slices.SortedFunc(maps.Keys(termsOf), longestFirst) {
		if p.language != locale.Russian || len(termsOf[p]) < 2 {
			continue
		}
		term := Term{spellings[p]}
		for _, in := range []locale.Lang{locale.Chinese, neither} {
			if other := best(p, in); other.key != "" && best(other, locale.Russian) == p {
				term = append(term, spellings[other])
			}
		}
		implied = append(implied, term)
	}
	return implied
}

// mainNames is the first name in each language. Synonyms are seldom translated word for word.
func mainNames(names []name) (main []name) {
	for _, n := range names {
		if !slices.ContainsFunc(main, func(m name) bool { return languageOf(m.text) == languageOf(n.text) }) {
			main = append(main, n)
		}
	}
	return main
}

func longestFirst(a, b part) int {
	return cmp.Or(len(b.key)-len(a.key), strings.Compare(a.key, b.key), cmp.Compare(a.language, b.language))
}

// parts maps the parts of a name to their spellings. Short words are prepositions.
func (n name) parts() map[part]string {
	const shortestWord, longestRun = 4, 4
	parts := map[part]string{}
	for i, word := range n.words {
		if !word.Han {
			if utf8.RuneCountInString(word.Spelling) >= shortestWord {
				parts[part{languageOf(word.Spelling), words.Stem(word.Keys[0])}] = word.Spelling
			}
			continue
		}
		for _, last := range n.words[i+1 : min(i+longestRun, len(n.words))] {
			if !last.Han {
				break
			}
			run := n.text[word.Offset : last.Offset+len(last.Spelling)]
			parts[part{locale.Chinese, run}] = run
		}
	}
	return parts
}
