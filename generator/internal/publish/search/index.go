// Package search builds the index that templates/js/searcher.js searches.
//
// The index holds the text of all sections as one string, and the places of each word in it.
// Chinese has no entries: the script finds any run of characters in the text itself, which needs
// no word boundaries and halves the download. Places count UTF-16 units, as JavaScript does.
package search

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/words"
)

// Section is a unit of search. The sections of a lesson come together, in order.
type Section struct {
	URL                   string // from the site's root: "ru/map/#id"
	Lesson, Heading, Text string // plain text
	Number                int    // the lesson's, or 0
}

// Term is all the names and synonyms of a glossary term, in all languages.
type Term []string

// index is the file's content, which searcher.js describes as Index.
type index struct {
	Text     string    `json:"text"`
	Sections []section `json:"sections"`
	Words    []word    `json:"words"`
	Glossary []Term    `json:"glossary"`
	Kinds    []Kind    `json:"kinds"`
}

// section is three lines of the text: the lesson's title if it opens the lesson, the heading, and the body.
type section struct {
	URL     string `json:"url"`
	Lesson  string `json:"lesson"`
	Number  int    `json:"number,omitempty"` // the lesson's, if the section opens it
	Start   int    `json:"start"`
	Heading int    `json:"heading"`
	Body    int    `json:"body"`
	End     int    `json:"end"`
}

type word struct {
	Keys  []string `json:"keys"`  // the folded word, then its bases
	Steps []int    `json:"steps"` // each place, less the one before

	last int
}

// Build returns the index of one language's site, as JSON.
func Build(sections []Section, glossary []Term, kinds []Kind) []byte {
	b := &builder{byFolded: map[string]*word{}}
	file := index{Sections: []section{}, Words: []word{}, Glossary: []Term{}, Kinds: append([]Kind{}, kinds...)}
	lastPage := ""
	for _, s := range sections {
		page, _, _ := strings.Cut(s.URL, "#")
		title, number := "", 0
		if page != lastPage {
			title, number, lastPage = s.Lesson, s.Number, page
		}
		if s.Heading == s.Lesson && title != "" {
			s.Heading = ""
		}
		entry := section{
			URL:     s.URL,
			Lesson:  s.Lesson,
			Number:  number,
			Start:   b.addLine(title),
			Heading: b.addLine(s.Heading),
			Body:    b.addLine(s.Text),
		}
		entry.End = b.length - len("\n")
		file.Sections = append(file.Sections, entry)
	}
	file.Text = b.text.String()
	for _, folded := range slices.Sorted(maps.Keys(b.byFolded)) {
		file.Words = append(file.Words, *b.byFolded[folded])
	}
	for _, term := range withImplied(glossary) {
		if len(term) > 1 {
			file.Glossary = append(file.Glossary, term)
		}
	}
	encoded, _ := json.Marshal(file) // strings and integers always encode
	return encoded
}

type builder struct {
	text     strings.Builder
	length   int // of text, in UTF-16 units
	byFolded map[string]*word
}

// addLine appends text as one line, indexes its words, and returns its place.
func (b *builder) addLine(text string) int {
	line, start := oneLine(text)+"\n", b.length
	b.text.WriteString(line)
	counted := 0
	advance := func(to int) {
		for _, r := range line[counted:to] {
			b.length += utf16.RuneLen(r)
		}
		counted = to
	}
	for offset, spelling := range words.Spellings(line) {
		if first, _ := utf8.DecodeRuneInString(spelling); !words.IsHan(first) {
			advance(offset)
			b.addWord(spelling, b.length)
		}
	}
	advance(len(line))
	return start
}

func (b *builder) addWord(spelling string, place int) {
	keys := words.KeysOf(spelling)
	if keys[0] == "" {
		return
	}
	w := b.byFolded[keys[0]]
	if w == nil {
		w = &word{Keys: keys}
		b.byFolded[keys[0]] = w
	}
	w.Steps, w.last = append(w.Steps, place-w.last), place
}

// oneLine collapses white space, and drops the invisible characters that would split a word.
func oneLine(text string) string {
	visible := strings.Map(func(r rune) rune {
		if r >= '\u00ad' && unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, strings.ToValidUTF8(text, " "))
	return strings.Join(strings.Fields(norm.NFC.String(visible)), " ")
}
