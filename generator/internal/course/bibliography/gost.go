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
}

var (
	gostRussian = gostWords{"[и др.]", "под ред.", "пер.", "Т.", "№", "С.", "с.", "дис.", "магистерская дис."}
	gostEnglish = gostWords{"[et al.]", "ed. by", "transl. by", "Vol.", "no.", "P.", "p.", "PhD thesis", "Master’s thesis"}
	gostCities  = map[string]string{"Москва": "М.", "Санкт-Петербург": "СПб.", "Ленинград": "Л."}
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
		heading = w.authors.join(name.surnameFirst)
	}
	editors := around(words.editedBy+" ", w.editors.join(name.initialsFirst), "")
	translators := around(words.translatedBy+" ", w.translators.join(name.initialsFirst), "")
	title := join(nbsp+": ", w.title, w.gostGenre(words))
	if w.container == "" {
		title = join(" / ", title, join(nbsp+"; ", credit, translators, editors))
	} else {
		title = join(" // ", join(" / ", title, join(nbsp+"; ", credit, translators)), join(" / ", w.container, editors))
	}
	if heading != "" {
		title = sentences(heading) + " " + title
	}

	imprint := join(", ", join(nbsp+": ", cmp.Or(gostCities[w.place], w.place), w.publisher), w.year)
	if w.kind == article {
		imprint = w.year
	}
	issue := join(", ", around(words.volume+nbsp, w.volume, ""), around(words.number+nbsp, w.number, ""))
	if w.volume == "" {
		issue = strings.Replace(issue, "no.", "No.", 1)
	}
	extent := cmp.Or(around(words.pages+nbsp, w.pages, ""), around("", w.pageCount, nbsp+words.pageCount))
	address := around("URL: ", w.urlLink(), "")
	if v := w.visited; address != "" && v.year != "" {
		address += " (дата обращения: " + v.day + "." + v.month + "." + v.year + ")"
	}
	return sentences(title, w.editionText(), imprint, issue, extent, w.note, w.doiLink(), address)
}

func (w *Work) gostGenre(words gostWords) string {
	switch w.kind {
	case doctoralThesis:
		return cmp.Or(w.genre, words.doctoral)
	case mastersThesis:
		return cmp.Or(w.genre, words.masters)
	case report:
		return w.genre
	}
	return ""
}
