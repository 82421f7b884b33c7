package site

import (
	"bytes"
	"html"
	"html/template"

	"urok/generator/internal/course/address"
)

// A page links to its book only once the book exists. Until then it holds a hidden stand-in, which "urok pdf"
// turns into the link, so the site and the books may be made in either order.

func bookLinkStart(printed bool) string {
	if printed {
		return `<a class="book" href="`
	}
	return `<a class="book" hidden data-book="`
}

func bookLink(url, label string, printed bool) template.HTML {
	return template.HTML(bookLinkStart(printed) + html.EscapeString(url) + `">` + html.EscapeString(label) + "</a>")
}

// LinkBook returns a built page as it would be if the book of root had been there.
func LinkBook(page []byte, root address.Root) []byte {
	before, after, ok := bytes.Cut(page, []byte(bookLinkStart(false)))
	if url, _, _ := bytes.Cut(after, []byte(`"`)); !ok || !bytes.HasSuffix(url, []byte(address.Book(root))) {
		return page
	}
	return bytes.Join([][]byte{before, after}, []byte(bookLinkStart(true)))
}
