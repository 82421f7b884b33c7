package bibliography

import "strings"

// gbtCodes are the standard's letters for each kind of work.
var gbtCodes = map[kind]string{
	miscellaneous: "Z", article: "J", book: "M", chapter: "M", paper: "C", proceedings: "C",
	doctoralThesis: "D", mastersThesis: "D", report: "R", patent: "P", standard: "S", webPage: "EB",
}

// gbt is a reference by GB/T 7714-2015, for a list that is numbered in the order of citing.
func (w *Work) gbt() string {
	code, address := gbtCodes[w.kind], w.urlLink()
	if address != "" || w.kind == webPage {
		code += "/OL"
	}
	authors, title := w.gbtNames(w.authors), w.title
	pages := strings.ReplaceAll(w.pages, "–", "-")
	imprint := join(", ", join(": ", w.place, w.publisher), w.year)
	var whole string // the book that a chapter or a paper is in
	switch {
	case w.kind == article:
		imprint = join(", ", w.container, w.year, w.volume) + around("(", w.number, ")")
	case w.container != "":
		whole = "//" + join(" ", sentences(w.gbtNames(w.editors)), join(": ", w.container, w.gbtVolume()))
	case w.kind == webPage:
		imprint = join(" ", sentences(w.publisher), around("(", w.year, ")"))
	default:
		title = join(": ", title, w.gbtVolume(), w.number)
	}
	if authors == "" && whole == "" {
		authors = w.gbtNames(w.editors)
	}
	imprint = join(": ", imprint, pages)
	if v := w.visited; address != "" && v.year != "" {
		imprint += escape("[" + v.year + "-" + v.month + "-" + v.day + "]")
	}
	translators := around("", w.gbtNames(w.translators), [...]string{", trans", ", пер", ", 译"}[w.script])
	return sentences(authors, title+escape("["+code+"]")+whole, translators, w.editionText(), imprint, w.note, address, w.doiLink())
}

func (w *Work) gbtVolume() string {
	if !isNumber(w.volume) {
		return w.volume
	}
	return [...]string{"Vol. " + w.volume, "Т. " + w.volume, "第" + w.volume + "卷"}[w.script]
}

// gbtNames gives three names at most.
func (w *Work) gbtNames(all names) string {
	const shown = 3
	if !all.exceeds(shown) {
		return all.join(name.capitalized)
	}
	first := names{list: all.list[:min(shown, len(all.list))]}
	return first.join(name.capitalized) + [...]string{", et al", ", и др", ", 等"}[w.script]
}
