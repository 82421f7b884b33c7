package site

import (
	"cmp"
	"context"
	"html/template"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"urok/generator/internal/course"
	"urok/generator/internal/locale"
)

// term is an entry of one language's glossary.
type term struct {
	*course.Term
	name       string
	definition *text // in the glossary's language, else in the other; nil if there is none
}

// glossaryData is what glossary.html gets.
type glossaryData struct {
	frame
	Terms []termData
}

type termData struct {
	ID, Name      string
	Twin, English string // its other names
	TwinLang      locale.Lang
	Synonyms      string
	Lang          locale.Lang // of the definition
	Definition    template.HTML
}

func (s *Site) arrangeGlossary() {
	s.glossary = map[locale.Lang][]*term{}
	for i := range s.Course.Glossary {
		source := &s.Course.Glossary[i]
		definitions := map[locale.Lang]*text{}
		for _, lang := range s.Course.Langs {
			if source.Definition[lang] != "" {
				definitions[lang] = &text{lang: lang, term: source}
				s.texts = append(s.texts, definitions[lang])
			}
		}
		for _, lang := range s.Course.Langs {
			name := cmp.Or(source.Name[lang], source.Name[lang.Other()], source.English)
			s.glossary[lang] = append(s.glossary[lang], &term{source, name, cmp.Or(definitions[lang], definitions[lang.Other()])})
		}
	}
}

func (s *Site) glossaryStage(t *text) stage {
	return stage{dir: pageDir(t.lang, glossaryPath), lang: t.lang, idPrefix: t.term.Key + ":"}
}

func (s *Site) addGlossaries() {
	for lang, terms := range s.glossary {
		var shows []*text
		for _, t := range terms {
			if t.definition != nil {
				shows = append(shows, t.definition)
			}
		}
		dir := pageDir(lang, glossaryPath)
		s.add(dir+indexFile, func(ctx context.Context) ([]byte, error) {
			terms, err := s.terms(ctx, stage{dir: dir, lang: lang})
			if err != nil {
				return nil, err
			}
			return s.render("glossary.html", glossaryData{s.newFrame(lang, glossaryPath, s.locales[lang].T("glossary.title")), terms}, 0)
		}, shows...)
	}
}

// terms renders a language's glossary in its alphabet's order, which for Chinese is pinyin.
func (s *Site) terms(ctx context.Context, st stage) ([]termData, error) {
	var terms []termData
	for _, t := range s.glossary[st.lang] {
		data := termData{ID: st.idPrefix + t.Key, Name: t.name, TwinLang: st.lang.Other(), Lang: st.lang}
		if twin := t.Name[st.lang.Other()]; twin != t.name {
			data.Twin = twin
		}
		if t.English != t.name {
			data.English = t.English
		}
		own := slices.DeleteFunc(slices.Clone(t.Synonyms), func(name string) bool { return !st.lang.Writes(name) })
		if l := s.locales[st.lang]; len(own) > 0 {
			data.Synonyms = l.T("glossary.synonyms", strings.Join(own, l.T("list.separator")))
		}
		if t.definition != nil {
			inner := st
			inner.idPrefix = data.ID + ":"
			h, err := s.hostOf(ctx, inner, t.definition)
			if err != nil {
				return nil, err
			}
			data.Lang, data.Definition = t.definition.lang, template.HTML(t.definition.Doc.HTML(h.view()))
		}
		terms = append(terms, data)
	}
	order := collate.New(language.Make(string(st.lang)))
	slices.SortStableFunc(terms, func(a, b termData) int { return order.CompareString(a.Name, b.Name) })
	return terms, nil
}
