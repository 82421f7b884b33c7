package translation

import (
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/words"
	"urok/generator/internal/course/content"
)

// Glossary finds terms in prose.
type Glossary struct {
	terms []content.Term
	byKey map[string][]termName // by each key of the name's first word
}

type termName struct {
	term  int
	words []words.Word
	main  bool // it is the term's name in a language, not a synonym
}

// NewGlossary indexes the terms that have a name in both languages.
func NewGlossary(terms []content.Term) *Glossary {
	g := &Glossary{terms: terms, byKey: map[string][]termName{}}
	for i, term := range terms {
		if len(term.Name) < len(locale.Langs) {
			continue
		}
		for _, name := range term.Name {
			g.index(i, name, true)
		}
		g.index(i, term.English, false)
		for _, name := range term.Synonyms {
			g.index(i, name, false)
		}
	}
	return g
}

func (g *Glossary) index(term int, name string, main bool) {
	if split := words.Split(name); len(split) > 0 {
		for _, key := range split[0].Keys {
			g.byKey[key] = append(g.byKey[key], termName{term, split, main})
		}
	}
}

// termUse is a place where a term is named.
type termUse struct {
	term, offset int
	// alone is set if the term's main name stands there, and not as a part of a longer term's name.
	alone bool
}

// vocabulary is the terms and words of some sections.
type vocabulary struct {
	uses  []termUse
	words map[string]bool // the keys of each word, and each pair of Chinese characters
}

func (g *Glossary) vocabularyOf(sections []*Section) vocabulary {
	v := vocabulary{words: map[string]bool{}}
	for _, section := range sections {
		for _, paragraph := range section.Paragraphs {
			text := words.Split(paragraph.Text)
			v.uses = append(v.uses, g.uses(text, paragraph.Offset)...)
			for i := range text {
				for _, key := range keysAt(text, i) {
					v.words[key] = true
				}
			}
		}
	}
	return v
}

// keysAt is the keys of a word, or the pairs that a Chinese character makes with its neighbours.
func keysAt(text []words.Word, i int) (keys []string) {
	if !text[i].Han {
		return text[i].Keys
	}
	for j := max(i, 1); j <= min(i+1, len(text)-1); j++ {
		keys = append(keys, text[j-1].Spelling+text[j].Spelling)
	}
	return keys
}

// hasMostOf reports whether over half of a name is there, as prose shortens it: «наименьшие квадраты», “拉普拉斯先验”.
func (v vocabulary) hasMostOf(name []words.Word) bool {
	const wordWeight, hanWeight = 5, 2
	balance := 0
	for i, word := range name {
		weight := wordWeight
		if word.Han {
			weight = hanWeight
		}
		if !slices.ContainsFunc(keysAt(name, i), func(key string) bool { return v.words[key] }) {
			weight = -weight
		}
		balance += weight
	}
	return balance > 0
}

func (g *Glossary) uses(text []words.Word, offset func(int) int) (uses []termUse) {
	covered := 0 // the end of the longest name so far
	for i, word := range text {
		var names []termName
		for _, key := range word.Keys {
			for _, name := range g.byKey[key] {
				if words.HasPrefix(text[i:], name.words) {
					names = append(names, name)
				}
			}
		}
		slices.SortStableFunc(names, func(a, b termName) int { return len(b.words) - len(a.words) })
		for _, name := range names {
			end := i + len(name.words)
			uses = append(uses, termUse{name.term, offset(word.Offset), name.main && end > covered})
			covered = max(covered, end)
		}
	}
	return uses
}

// noteTerms notes each term that one side's section names, and the other side calls by none of its names.
// A translation often spells out what its source only implies, so there a single use is not enough.
func (c *comparison) noteTerms(row int, reach [2][]*Section, source locale.Lang, g *Glossary) {
	if len(g.byKey) == 0 {
		return
	}
	vocabularies := [2]vocabulary{g.vocabularyOf(reach[0]), g.vocabularyOf(reach[1])}
	for side, lang := range locale.Langs {
		own, other := reach[side][0], vocabularies[1-side]
		enough := 1
		if source == lang.Other() {
			enough = 2
		}
		translated, count := map[int]bool{}, map[int]int{}
		for _, use := range other.uses {
			translated[use.term] = true
		}
		for _, use := range vocabularies[side].uses {
			if !use.alone || translated[use.term] || use.offset >= own.Offset+len(own.Text) {
				continue
			}
			count[use.term]++
			name := g.terms[use.term].Name
			if count[use.term] != enough || other.hasMostOf(words.Split(name[lang.Other()])) {
				continue
			}
			note := c.twins[side].Source.Notef(use.offset, "the term %q is %q in the glossary, which is missing from %s",
				name[lang], name[lang.Other()], c.counterpart(side, row))
			c.problems = append(c.problems,
				note.WithFix("use the glossary's name, or add the twin's word to the term's synonyms"))
		}
	}
}
