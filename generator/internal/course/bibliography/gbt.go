package bibliography

import (
	"cmp"
	"strings"
)

// gbtCodes are the standard's letters for each kind of work.
var gbtCodes = map[kind]string{
	miscellaneous: "Z", article: "J", newspaperArticle: "N", book: "M", chapter: "M", paper: "C", proceedings: "C",
	doctoralThesis: "D", mastersThesis: "D", report: "R", patent: "P", standard: "S", webPage: "EB",
	preprint: "PP", dataSet: "DS", software: "CP", archiveItem: "A", atlas: "CM",
}

// gbt is a reference by GB/T 7714-2025, for a list that is numbered in the order of citing. Like the standard's CSL
// style by zotero-chinese, it has full-width commas, colons and parentheses in any language.
func (w *Work) gbt() string {
	code, doi := gbtCodes[w.kind], around("DOI:", w.doiLink(), "")
	if w.url != "" || doi != "" {
		code += "/OL"
	}
	authors, title := w.gbtNames(w.authors), w.title
	var whole string // the book that a chapter or a paper is in
	switch {
	case w.kind == article, w.kind == newspaperArticle, w.kind == preprint:
	case w.kind == standard:
		authors, title = "", join("\u2003", w.number, title)
	case w.container != "":
		whole = "//" + join(" ", sentences(w.gbtNames(w.editors)), join("：", w.container, w.gbtVolume()))
	default:
		title = join(". ", join("：", title, w.gbtVolume(), w.number), w.scale)
	}
	if authors == "" && whole == "" {
		authors = w.gbtNames(w.editors)
	}
	if w.kind == webPage {
		authors = cmp.Or(authors, w.publisher)
	}
	translators := around("", w.gbtNames(w.translators), [...]string{"，trans", "，пер", "，译"}[w.script])
	return sentences(authors, title+escape("["+code+"]")+whole, translators, w.editionText(),
		around("V", w.version, ""), w.gbtImprint(), w.note, w.urlLink(), doi)
}

// gbtImprint says where and when a work came out.
func (w *Work) gbtImprint() string {
	pages, when := strings.ReplaceAll(w.pages, "–", "-"), cmp.Or(w.issued.iso(), w.year)
	online := around("（", when, "）") + escape(around("[", w.visited.iso(), "]"))
	switch {
	case w.kind == standard:
		return ""
	case w.kind == webPage, w.kind == software && w.url != "":
		return online
	case w.kind == preprint, w.kind == dataSet:
		return w.publisher + online
	case w.kind == newspaperArticle:
		return join("，", w.container, when) + around("（", pages, "）")
	case w.kind == article && w.volume+w.number == "":
		return join("：", join("，", w.container, when), pages)
	case w.kind == article:
		return join("：", join("，", w.container, w.year, w.volume)+around("（", w.number, "）"), pages)
	case w.kind == patent, (w.kind == report || w.kind == archiveItem) && w.publisher == "":
		return join("：", when, pages)
	}
	return join("：", join("，", join("：", w.place, w.publisher), w.year), pages)
}

func (w *Work) gbtVolume() string {
	if !isNumber(w.volume) {
		return w.volume
	}
	return [...]string{"v." + w.volume, "Т. " + w.volume, "第" + w.volume + "卷"}[w.script]
}

// gbtNames gives three names at most.
func (w *Work) gbtNames(all names) string {
	const shown = 3
	first := names{list: all.list[:min(shown, len(all.list))]}.join("，", name.withoutStops)
	if all.exceeds(shown) {
		return first + [...]string{"，et al", "，и др", "，等"}[w.script]
	}
	return first
}
