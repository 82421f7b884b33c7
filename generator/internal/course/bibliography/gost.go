package bibliography

import (
	"cmp"
	"strings"
)

// gostWords are the abbreviations of a description, which GOST R 7.0.5-2008 takes from the work's own language.
type gostWords struct {
	andOthers, editedBy, translatedBy string
	volume, number, pages, pageCount  string
	doctoral, masters                 string
	patent, dataSet, version          string
}

var (
	gostRussian = gostWords{
		"[и др.]", "под ред.", "пер.", "Т.", "№", "С.", "с.", "дис.", "магистерская дис.",
		"пат.", "набор данных", "Версия",
	}
	gostEnglish = gostWords{
		"[et al.]", "ed. by", "transl. by", "Vol.", "no.", "P.", "p.", "PhD thesis", "Master’s thesis",
		"pat.", "data set", "Version",
	}
	gostCities = map[string]string{
		"Москва": "М.", "Санкт-Петербург": "СПб.", "Ленинград": "Л.",
	}
)

// maxHeadingAuthors is how many authors may stand before the title. More go after it, as the first "and others".
const maxHeadingAuthors = 3

// gost is a reference for a list after the text, with full stops in place of dashes between its areas.
func (w *Work) gost() string {
	words := gostRussian
	if w.script == latin {
		words = gostEnglish
	}
	var heading, credit string
	if w.authors.exceeds(maxHeadingAuthors) {
		credit = w.authors.list[0].initialsFirst() + " " + escape(words.andOthers)
	} else {
		heading = w.authors.join(", ", name.surnameFirst)
	}
	editors := around(words.editedBy+" ", w.editors.join(", ", name.initialsFirst), "")
	translators := around(words.translatedBy+" ", w.translators.join(", ", name.initialsFirst), "")
	title := join(nbsp+": ", w.title, w.gostGenre(words))
	if w.container == "" {
		title = join(" / ", title, join(nbsp+"; ", credit, translators, editors))
	} else {
		part := join(" / ", title, join(nbsp+"; ", credit, translators))
		title = join(" // ", part, join(" / ", w.container, editors))
	}
	if heading != "" {
		title = sentences(heading) + " " + title
	}

	when := w.year
	if w.kind == webPage || w.kind == newspaperArticle || w.kind == patent {
		when = cmp.Or(w.issued.russian(), w.year)
	}
	imprint := join(", ", join(nbsp+": ", cmp.Or(gostCities[w.place], w.place), w.publisher), when)
	if w.kind == article || w.kind == newspaperArticle || w.kind == preprint && w.number != "" {
		imprint = when
	}
	issue := join(", ", around(words.volume+nbsp, w.volume, ""), around(words.number+nbsp, w.number, ""))
	switch {
	case w.kind == patent, w.kind == standard: // their numbers stand with their titles
		issue = ""
	case w.kind == preprint:
		issue = w.number
	case w.volume == "":
		issue = strings.Replace(issue, "no.", "No.", 1)
	}
	extent := cmp.Or(around(words.pages+nbsp, w.pages, ""), around("", w.pageCount, nbsp+words.pageCount))
	address := around("URL: ", w.urlLink(), "")
	if address != "" {
		address += around(" (дата обращения: ", w.visited.russian(), ")")
	}
	return sentences(title, w.editionText(), around(words.version+nbsp, w.version, ""), imprint, issue, extent, w.note,
		around("DOI: ", w.doiLink(), ""), address)
}

func (w *Work) gostGenre(words gostWords) string {
	switch w.kind {
	case doctoralThesis:
		return cmp.Or(w.genre, words.doctoral)
	case mastersThesis:
		return cmp.Or(w.genre, words.masters)
	case report:
		return w.genre
	case patent:
		return join(nbsp, words.patent, w.number)
	case standard:
		return w.number
	case dataSet:
		return words.dataSet
	}
	return ""
}
