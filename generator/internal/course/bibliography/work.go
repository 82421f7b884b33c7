package bibliography

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"urok/generator/internal/base/locale"
)

// Work is a book, an article or the like. Its unexported texts are Markdown.
type Work struct {
	Key    string
	Offset int // of its entry

	kind                          kind
	script                        script
	authors, editors, translators names
	title                         string
	container                     string // the journal, or the book that it is a part of
	edition, volume, number       string
	pages, pageCount              string
	place, publisher              string // the publisher of a thesis is its school
	year                          string
	genre                         string // what a thesis or a report calls itself
	note                          string
	doi, url                      string // as plain text
	issued, visited               date   // the first is zero if only its year is known
	version                       string // of a program or a data set
	scale                         string // of a map
}

type kind int

const (
	miscellaneous kind = iota
	article
	newspaperArticle
	preprint
	book
	chapter
	paper // in the proceedings of a conference
	proceedings
	doctoralThesis
	mastersThesis
	report
	patent
	standard
	webPage
	dataSet
	software
	archiveItem
	atlas // or a single map
)

var kinds = map[string]kind{
	"article": article, "book": book, "mvbook": book, "booklet": book, "manual": book, "collection": book,
	"inbook": chapter, "incollection": chapter, "inreference": chapter,
	"inproceedings": paper, "conference": paper, "proceedings": proceedings,
	"phdthesis": doctoralThesis, "thesis": doctoralThesis,
	"mastersthesis": mastersThesis, "masterthesis": mastersThesis,
	"techreport": report, "report": report, "patent": patent, "standard": standard,
	"online": webPage, "electronic": webPage, "www": webPage, "webpage": webPage,
	"newspaper": newspaperArticle, "news": newspaperArticle, "preprint": preprint, "software": software,
	"dataset": dataSet, "data": dataSet, "database": dataSet, "archive": archiveItem, "map": atlas,
}

// subtypes are the kinds for which BibTeX has no type.
var subtypes = []kind{newspaperArticle, preprint, dataSet, software, patent, standard, archiveItem, atlas}

// script is the writing of a work's title, which decides the language of words such as "et al."
type script int

const (
	latin script = iota
	cyrillic
	han
)

func scriptOf(text string) script {
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Han, r):
			return han
		case unicode.Is(unicode.Cyrillic, r):
			return cyrillic
		}
	}
	return latin
}

// Language is the tag of the language that the work seems to be in.
func (w *Work) Language() string {
	return [...]string{"en", locale.Russian.Tag(), locale.Chinese.Tag()}[w.script]
}

// Markdown describes the work by the standard of the readers' language.
func (w *Work) Markdown(readers locale.Lang) string {
	if readers == locale.Chinese {
		return w.gbt()
	}
	return w.gost()
}

var (
	doiPrefix = regexp.MustCompile(`^(?i:https?://(?:dx\.)?doi\.org/|doi: *)`)
	urlInText = regexp.MustCompile(`^\s*(?:\\url\{([^{}]*)\}|(https?://\S+))\s*$`)
	pageDash  = regexp.MustCompile(` *[-–—−]+ *`)
	// numeralWords are what some exports put around a number, and a standard adds again.
	numeralWords = regexp.MustCompile(`^(?i:[сcт]\.|pp?\.|vol\.|no\.|№)[ \x{a0}]*|[ \x{a0}]*[сp]\.$`)
	urlMarkup    = strings.NewReplacer(`\url`, "", `\textasciitilde`, "~", `\`, "", "{", "", "}", "", " ", "", "\n", "")
)

// newWork takes the fields of BibTeX, and their other names in BibLaTeX and in CNKI's export.
func newWork(entry placedEntry, fields map[string]string) *Work {
	text := func(names ...string) string {
		for _, name := range names {
			if value := toMarkdown(fields[name]); value != "" {
				return value
			}
		}
		return ""
	}
	numeral := func(names ...string) string { return numeralWords.ReplaceAllString(text(names...), "") }
	w := &Work{
		Key: entry.Key, Offset: entry.offset, kind: kinds[entry.Type],
		authors: parseNames(fields["author"]), editors: parseNames(fields["editor"]),
		translators: parseNames(fields["translator"]),
		title:       join(": ", text("title"), text("subtitle")), container: text("journal", "journaltitle", "booktitle"),
		edition: text("edition"), volume: numeral("volume"), number: numeral("number", "issue"),
		pages: pageDash.ReplaceAllString(numeral("pages"), "–"), pageCount: numeral("pagetotal", "numpages"),
		place: text("address", "location"), publisher: text("publisher", "school", "institution", "organization"),
		year: cmp.Or(text("year"), fourDigits.FindString(fields["date"])), genre: text("type"),
		scale: text("scale"),
		doi:   doiPrefix.ReplaceAllString(urlMarkup.Replace(fields["doi"]), ""), url: urlMarkup.Replace(fields["url"]),
		visited: parseDate(fields["urldate"]), version: strings.TrimLeft(text("version"), "Vv. "),
		issued: cmp.Or(parseDate(fields["date"]), parseDate(fields["year"]),
			newDate(text("year"), text("month"), text("day"))),
	}
	if w.issued.year > 0 {
		w.year = strconv.Itoa(w.issued.year)
	}
	// Exports that have no type for a work name it in a field.
	for _, field := range []string{"entrysubtype", "type"} {
		subtype := kinds[strings.NewReplacer(" ", "", "article", "").Replace(strings.ToLower(text(field)))]
		if slices.Contains(subtypes, subtype) {
			w.kind, w.genre = subtype, ""
		}
	}
	if w.kind == patent && w.authors.list == nil {
		w.authors = parseNames(fields["holder"])
	}
	if w.title == "" && w.container == "" {
		w.title = escape(w.Key)
	}
	w.script = scriptOf(w.title + w.authors.markdown())
	if m := urlInText.FindStringSubmatch(fields["howpublished"]); m != nil {
		w.url = cmp.Or(w.url, urlMarkup.Replace(m[1]+m[2]))
	} else {
		w.note = text("howpublished")
	}
	if m := arXivJournal.FindStringSubmatch(w.container); m != nil {
		w.setArXiv(m[1])
	} else if w.container == "" && w.kind != book && strings.EqualFold(text("archiveprefix", "eprinttype"), "arxiv") {
		w.setArXiv(urlMarkup.Replace(fields["eprint"]))
	}
	if entry.Type == "unpublished" {
		w.note = text("note") // elsewhere, reference managers keep their own data in it
	}
	w.settleKind()
	return w
}

// arXivJournal is how Google Scholar cites a preprint.
var arXivJournal = regexp.MustCompile(`^arXiv preprint (?:arXiv:)?(\S+)$`)

func (w *Work) setArXiv(id string) {
	w.kind, w.container, w.publisher = preprint, "", "arXiv"
	w.number = escape(around("arXiv:", id, ""))
	w.url = cmp.Or(w.url, around("https://arxiv.org/abs/", id, ""))
}

// settleKind mends the types that exports get wrong.
func (w *Work) settleKind() {
	isPart := w.kind == article || w.kind == newspaperArticle || w.kind == chapter || w.kind == paper
	switch genre := strings.ToLower(w.genre); {
	case w.kind == miscellaneous && w.container != "":
		w.kind = article
	case w.kind == miscellaneous && w.url != "":
		w.kind = webPage
	case w.kind == doctoralThesis && (strings.HasPrefix(genre, "ma") || genre == "硕士"):
		w.kind = mastersThesis
	case isPart && w.container == "" && w.publisher != "":
		w.kind = book // Google Scholar's @article with only a publisher, or BibTeX's @inbook
	}
	if genre := strings.ToLower(w.genre); genre == "phdthesis" || genre == "mathesis" || genre == "techreport" {
		w.genre = "" // BibLaTeX's keys, which are not for reading
	}
	if w.container == "" && !strings.ContainsAny(w.pages, "–,") && !isPart {
		w.pages, w.pageCount = "", cmp.Or(w.pageCount, w.pages)
	}
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// around puts text before and after a value, unless it is empty.
func around(before, value, after string) string {
	if value == "" {
		return ""
	}
	return before + value + after
}

// sentences ends each part that is not empty with a full stop, unless it has an end of its own.
func sentences(parts ...string) string {
	for i, part := range parts {
		if last, _ := utf8.DecodeLastRuneInString(part); part != "" && !strings.ContainsRune(".?!…。？！", last) {
			parts[i] += "."
		}
	}
	return join(" ", parts...)
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// englishEdition is "2nd ed." for 2.
func englishEdition(number string) string {
	suffix := "th"
	if last := number[len(number)-1]; '1' <= last && last <= '3' && !strings.HasSuffix(number[:len(number)-1], "1") {
		suffix = [...]string{"st", "nd", "rd"}[last-'1']
	}
	return number + suffix + " ed."
}

var editionWords = map[string]string{"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5"}

// editionText words the edition in the work's own language. A first edition is not mentioned.
func (w *Work) editionText() string {
	number := cmp.Or(editionWords[strings.ToLower(w.edition)], strings.TrimRight(w.edition, "stndrh"))
	switch {
	case !isNumber(number):
		return w.edition
	case number == "1":
		return ""
	}
	return [...]string{englishEdition(number), number + "-е изд.", number + " 版"}[w.script]
}

var (
	webAddress         = regexp.MustCompile(`^(?i:https?|ftp)://`)
	destinationEscaper = strings.NewReplacer("<", "%3C", ">", "%3E", "&", "&amp;", "$", "%24")
)

// link is a Markdown link, or mere text where the address is not one of the web.
func link(text, url string) string {
	if text == "" || !webAddress.MatchString(url) {
		return escape(text)
	}
	return "[" + escape(text) + "](<" + destinationEscaper.Replace(url) + ">)"
}

func (w *Work) doiLink() string {
	if !strings.HasPrefix(w.doi, "10.") {
		return "" // CNKI fills the field with numbers of its own
	}
	return link(w.doi, "https://doi.org/"+strings.NewReplacer("#", "%23", "?", "%3F").Replace(w.doi))
}

// urlLink is empty if the address only repeats the DOI.
func (w *Work) urlLink() string {
	if w.doiLink() != "" && strings.EqualFold(doiPrefix.ReplaceAllString(w.url, ""), w.doi) {
		return ""
	}
	return link(w.url, w.url)
}
