// Package pdf prints a book through Chromium, Chrome or Edge.
//
// Nearly all the time goes to the browser's layout, so a book is laid out once. When the browser has cut it into
// pages, and before it draws the first, paginate.js fits what is too wide and fills in the contents. The PDF then
// shows whether that went right, and only if it did not is the book printed again. Bookmarks and the document's
// properties are added afterwards.
package pdf

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"urok/generator/internal/publish/browser"
)

// Document is a page made from the template book.html.
type Document struct {
	HTML  []byte
	Files func(name string) ([]byte, error) // those that it refers to, by their path from it
	Site  string                            // the public address of those files, or ""
	// Holds are fingerprints of its content. The PDF records them; see the function Holds.
	Holds []uint32
}

// Result is a printed book.
type Result struct {
	PDF   []byte
	Pages int
	// Missing are the characters that no font had, and that show as empty boxes. U+FFFD stands for one that is not known.
	Missing []rune
	// Unchanged is true if a Printer had printed it before.
	Unchanged bool
}

// prepared is what prepare.js finds in the page.
type prepared struct {
	Title     string     `json:"title"`
	Author    string     `json:"author"`
	Subject   string     `json:"subject"`
	Bookmarks []bookmark `json:"bookmarks"`
	// StyleImages is true if its styles name images, which a browser fetches only once it has laid the book out.
	StyleImages bool `json:"styleImages"`
	// Slides is true of a page from slides_book.html, which prints as a screen shows it.
	Slides bool `json:"slides"`
}

// pagination is what paginate.js expects of the PDF.
type pagination struct {
	// Pages is 0 if the book was printed with no spare pages, and so is as long as the PDF.
	Pages   int            `json:"pages"`
	Numbers map[string]int `json:"numbers"` // the page numbers that the contents show, by the place's id
}

// A browser may spend baseLimit on one step, and limitPerMB more for each megabyte of the book's HTML.
var baseLimit = 45 * time.Second

const limitPerMB = 15 * time.Second

// announcePages is the function by which paginate.js tells the number of pages while the browser is busy.
const announcePages = "announcePages"

// Print prints a document in a new tab. ctx is from browser.Start. Several books may be printed at once.
// progress gets a few words at the start of each step, from any goroutine.
func Print(ctx context.Context, doc Document, progress func(step string)) (Result, error) {
	// The tab is not waited for: closing one that hangs takes long, and it ends with the browser.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	limit := baseLimit + time.Duration(len(doc.HTML)>>20)*limitPerMB
	watchdog := browser.Watch(limit, func() { cancel(fmt.Errorf("the browser did not answer in %v", limit)) })
	defer watchdog.Stop()
	begin := func(step string) {
		watchdog.Reset()
		progress(step)
	}
	tab, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		switch event := event.(type) {
		case *inspector.EventTargetCrashed:
			cancel(errors.New("the browser's page crashed; it may be short of memory"))
		case *runtime.EventBindingCalled:
			begin("drawing " + event.Payload)
		}
	}))
	context.AfterFunc(ctx, closeTab)

	result, err := printIn(tab, doc, begin)
	if cause := context.Cause(ctx); err != nil && cause != nil && !errors.Is(cause, context.Canceled) {
		err = cause
	}
	return result, err
}

func printIn(tab context.Context, doc Document, begin func(step string)) (Result, error) {
	begin("loading")
	book, err := open(tab, doc)
	if err != nil {
		return Result{}, err
	}
	begin("laying out")
	const passes = 4 // one is enough, unless a course's own styles let the numbers move the text
	for range passes {
		printed, err := printPage(tab, true)
		if err != nil {
			return Result{}, err
		}
		expected, err := call[pagination](tab, "renumber", printed.pageOf)
		if err != nil {
			return Result{}, err
		}
		if !printed.matches(expected) {
			begin("laying out again")
			continue
		}
		begin("finishing")
		pages := cmp.Or(expected.Pages, len(printed.pages))
		missing, err := nameMissing(tab, printed)
		if err != nil {
			return Result{}, err
		}
		return Result{PDF: printed.finish(book, doc.Holds, pages), Pages: pages, Missing: missing}, nil
	}
	return Result{}, errors.New(
		"the page numbers keep changing; see whether the course's own templates/ let the contents grow with them",
	)
}

// matches reports whether the contents name the right pages, and the book ends where the blank pages begin.
func (p *printed) matches(expected pagination) bool {
	for id, number := range expected.Numbers {
		if p.pageOf[id] != number {
			return false
		}
	}
	return expected.Pages == 0 || expected.Pages == p.lastDrawn && p.lastDrawn < len(p.pages)
}

// printPage prints the tab as it is. Tags tell a screen reader the structure, and take time.
func printPage(tab context.Context, tagged bool) (*printed, error) {
	data, err := chromedp.Run(tab,
		chromedp.PrintToPDF(chromedp.PDFPreferCSSPageSize(), chromedp.PDFPrintBackground(), chromedp.PDFStream(),
			func(p *page.PrintToPDFParams) { p.GenerateTaggedPDF = &tagged }))
	if err != nil {
		return nil, fmt.Errorf("the browser could not print: %w", err)
	}
	p, err := read(tab, data)
	if err != nil {
		return nil, fmt.Errorf("the browser's PDF cannot be read: %w", err)
	}
	return p, nil
}

func open(tab context.Context, doc Document) (prepared, error) {
	err := serve(tab, doc)
	if err == nil {
		err = configure(tab)
	}
	if err == nil {
		err = chromedp.Do(tab, chromedp.Navigate(bookURL))
	}
	if err != nil {
		return prepared{}, fmt.Errorf("the browser could not open the book: %w", err)
	}
	book, err := call[prepared](tab, "prepare", doc.Site)
	if err == nil && book.Slides {
		_, err = chromedp.Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "screen"})
	} else if err == nil && !book.StyleImages {
		// A browser first lays a document out in its window, only to find such images. book.css hides it from a narrow one.
		err = chromedp.Do(tab, chromedp.EmulateViewport(1, 1))
	}
	return book, err
}

// configure adds announcePages, and turns off the inspectors that chromedp starts, which slow a large page down.
func configure(tab context.Context) error {
	_, errBinding := chromedp.Call(tab, runtime.AddBinding, runtime.AddBindingParams{Name: announcePages})
	_, errCSS := chromedp.Call(tab, css.Disable, cdp.Empty{})
	_, errDOM := chromedp.Call(tab, dom.Disable, cdp.Empty{})
	_, errNetwork := chromedp.Call(tab, network.Disable, cdp.Empty{})
	return cmp.Or(errBinding, errCSS, errDOM, errNetwork)
}

// call runs a function of prepare.js.
func call[Out, In any](tab context.Context, function string, argument In) (Out, error) {
	literal, _ := json.Marshal(argument) // strings and numbers cannot fail
	out, err := chromedp.Run(tab, chromedp.Evaluate[Out](function+"("+string(literal)+")", chromedp.EvalAwaitPromise))
	if err != nil {
		err = fmt.Errorf("the browser could not lay the book out: %w", err)
	}
	return out, err
}
