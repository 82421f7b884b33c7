package content

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/yamlfile"
)

// Term is an entry of content/glossary.yaml.
type Term struct {
	Key              string // unique, and usable as an anchor
	English          string
	Name, Definition map[locale.Lang]string // a definition is Markdown
	Synonyms         []string               // in all languages
	Source           *diag.Source
	DefinitionOffset map[locale.Lang]int
}

var (
	termKeys  = []string{"en", "ru", "zh", "synonyms"}
	entryKeys = []string{"name", "definition", "synonyms"}
)

func (l *loader) readGlossary() []Term {
	var terms []Term
	firstOffset := map[[3]string]int{}
	keys := uniqueKeys{}
	for _, node := range l.readYAML(glossaryPath, slices.Concat(termKeys, entryKeys)).Items() {
		before := len(l.problems)
		term := readTerm(node)
		if len(term.Name) == 0 {
			if len(l.problems) == before {
				node.Fail(`add "ru: NAME" or "zh: NAME"`, "the term has neither a Russian nor a Chinese name")
			}
			continue
		}
		names := [3]string{term.English, term.Name[locale.Russian], term.Name[locale.Chinese]}
		if offset, repeated := firstOffset[names]; repeated {
			l.report(term.Source.Warningf(node.Offset(), "this term is already defined at %s", term.Source.Place(offset)).
				WithFix("remove one of them"))
		} else {
			firstOffset[names] = node.Offset()
		}
		term.Key = keys.claim(slug(cmp.Or(names[:]...)))
		terms = append(terms, term)
	}
	return terms
}

func readTerm(node *yamlfile.Value) Term {
	fields := node.Fields(termKeys)
	term := Term{
		English:          shownLine(fields["en"]),
		Name:             map[locale.Lang]string{},
		Definition:       map[locale.Lang]string{},
		DefinitionOffset: map[locale.Lang]int{},
		Source:           node.Source(),
	}
	for _, lang := range locale.Langs {
		term.readLanguage(lang, fields[string(lang)])
	}
	term.addSynonyms(fields["synonyms"])
	return term
}

func (t *Term) readLanguage(lang locale.Lang, node *yamlfile.Value) {
	fields := map[string]*yamlfile.Value{"name": node}
	if node.IsMapping() {
		if fields = node.Fields(entryKeys); fields["name"].IsEmpty() {
			node.Fail(`add "name: …"`, "the term has no name in %q", lang)
		}
	}
	if name := shownLine(fields["name"]); name != "" {
		t.Name[lang] = name
	}
	if definition := fields["definition"].Text(); definition != "" {
		t.Definition[lang], t.DefinitionOffset[lang] = definition, fields["definition"].TextOffset()
	}
	t.addSynonyms(fields["synonyms"])
}

func (t *Term) addSynonyms(node *yamlfile.Value) {
	for _, item := range node.Phrases() {
		if synonym := shownLine(item); synonym != "" {
			t.Synonyms = append(t.Synonyms, synonym)
		}
	}
}

func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(name)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return cmp.Or(strings.Join(words, "-"), "term")
}

// uniqueKeys counts the uses of each key.
type uniqueKeys map[string]int

func (u uniqueKeys) claim(key string) string {
	for u[key]++; u[key] > 1; u[key]++ {
		if numbered := key + "-" + strconv.Itoa(u[key]); u[numbered] == 0 {
			u[numbered] = 1
			return numbered
		}
	}
	return key
}
