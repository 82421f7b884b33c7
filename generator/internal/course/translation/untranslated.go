package translation

import (
	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
)

var languageNames = map[locale.Lang]string{locale.Russian: "Russian", locale.Chinese: "Chinese"}

// untranslated notes each field and section of a twin that is still in the other language.
func untranslated(twin *Twin, lang locale.Lang) []diag.Problem {
	var notes []diag.Problem
	note := func(offset int, subject string) {
		notes = append(notes, twin.Source.Notef(offset, "%s is untranslated: it is in %s", subject,
			languageNames[lang.Other()]))
	}
	for i, field := range twin.fields() {
		if isForeign(field.Text, lang) {
			note(field.Offset, "the "+fieldNames[i])
		}
	}
	for _, section := range twin.Sections {
		switch foreign, whole := foreignParagraphs(section.Paragraphs, lang); {
		case len(foreign) == 0:
		case whole:
			note(foreign[0].Offset(0), sectionName(section.Title))
		default:
			note(foreign[0].Offset(0), "a part of "+sectionName(section.Title))
		}
	}
	return notes
}

// foreignParagraphs lists what is left in the other language, and says whether nothing at all is in the twin's own.
// Beside translated text, a name or a cited title may well stay as it is.
func foreignParagraphs(paragraphs []Paragraph, lang locale.Lang) (foreign []Paragraph, whole bool) {
	const shortestSentence = 20 // in letters of Russian
	var translatedTitle, translatedBody bool
	for _, p := range paragraphs {
		own := amountIn(lang, p.Text) > 0
		translatedTitle = translatedTitle || own && p.Title
		translatedBody = translatedBody || own && !p.Title
	}
	whole = !translatedTitle && !translatedBody
	for _, p := range paragraphs {
		if !isForeign(p.Text, lang) {
			continue
		}
		if whole || p.Title || !p.Cited && (!translatedBody || amountIn(lang.Other(), p.Text) >= shortestSentence) {
			foreign = append(foreign, p)
		}
	}
	return foreign, whole
}

// isForeign reports a text with a word of the other language, and nothing of its own.
func isForeign(text string, lang locale.Lang) bool {
	const shortestWord = 3 // a single letter is a label, or a Latin one mistyped
	return amountIn(lang, text) == 0 && amountIn(lang.Other(), text) >= shortestWord
}
