package pdf

import (
	"bytes"
	"context"
	"embed"
	"net/http"
	"net/url"
	"path"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/chromedp"
)

const (
	// The book's address names no host: each request is answered through the browser's pipe, or not at all.
	bookHost = "book.invalid"
	bookURL  = "https://" + bookHost + "/"
	// ownDir holds this package's files. A course publishes nothing that starts with a dot.
	ownDir = ".print/"
	// headEnd adds them to the book.
	headEnd = `<link rel="stylesheet" href="` + ownDir + `book.css"><script src="` +
		ownDir + `prepare.js" type="module"></script></head>`
	// policy keeps a lesson's own scripts from changing the book, or from never ending.
	policy = "default-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-src 'none'; media-src 'none'; object-src 'none'; " +
		"script-src " + bookURL + ownDir + " " + bookURL + "assets/js/"
)

//go:embed book.css *.js third_party
var ownFiles embed.FS

// contentTypes are those that a browser will not guess. The machine's own table may be wrong.
var contentTypes = map[string]string{
	".": "text/html; charset=utf-8", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml",
}

// serve answers all requests of the tab until ctx ends.
func serve(ctx context.Context, doc Document) error {
	requests := chromedp.Events(ctx, fetch.RequestPaused)
	go func() {
		for request, err := range requests {
			if err != nil {
				return
			}
			answer := doc.answer(request.Request.URL)
			answer.RequestID = request.RequestID
			_, _ = chromedp.Call(ctx, fetch.FulfillRequest, answer) // fails if the page no longer wants it
		}
	}()
	_, err := chromedp.Call(ctx, fetch.Enable, fetch.EnableParams{})
	return err
}

func (doc Document) answer(address string) fetch.FulfillRequestParams {
	// "No content" also stops a page that tries to leave.
	answer := fetch.FulfillRequestParams{ResponseCode: http.StatusNoContent}
	u, err := url.Parse(address)
	if err != nil || u.Host != bookHost {
		return answer
	}
	name := strings.TrimPrefix(u.Path, "/")
	if answer.Body, err = doc.file(name); err != nil {
		return answer
	}
	answer.ResponseCode = http.StatusOK
	answer.ResponseHeaders = []*fetch.HeaderEntry{{Name: "Content-Security-Policy", Value: policy}}
	if kind := contentTypes[strings.ToLower(path.Ext(path.Clean(name)))]; kind != "" {
		answer.ResponseHeaders = append(answer.ResponseHeaders, &fetch.HeaderEntry{Name: "Content-Type", Value: kind})
	}
	return answer
}

func (doc Document) file(name string) ([]byte, error) {
	own, isOwn := strings.CutPrefix(name, ownDir)
	switch {
	case name == "":
		return bytes.Replace(withoutMathML(doc.HTML), []byte("</head>"), []byte(headEnd), 1), nil
	case !isOwn:
		return doc.Files(name)
	case own == "sans.ttf": // already in the binary, for the figures
		return liberationsansregular.TTF, nil
	case own == "sans-bold.ttf":
		return liberationsansbold.TTF, nil
	}
	return ownFiles.ReadFile(own)
}

// withoutMathML drops the half of each formula that paper does not show, which is a quarter of a book's elements.
func withoutMathML(page []byte) []byte {
	kept := make([]byte, 0, len(page))
	for {
		before, rest, _ := bytes.Cut(page, []byte(`<span class="katex-mathml"><math`))
		_, after, found := bytes.Cut(rest, []byte("</math></span>"))
		if !found {
			return append(kept, page...)
		}
		kept, page = append(kept, before...), after
	}
}
