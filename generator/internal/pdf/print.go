// Package pdf prints a book through Chromium, Chrome or Edge.
//
// A browser cannot tell on which page a heading will fall. So a book is printed twice: the first PDF gives the
// page numbers for the contents of the second. Bookmarks and the document's properties are added afterwards.
package pdf

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Document is a page made from the template book.html.
type Document struct {
	HTML  []byte
	Files func(name string) ([]byte, error) // those that it refers to, by their path from it
	Site  string                            // the public address of those files, or ""
}

// Result is a printed book.
type Result struct {
	PDF   []byte
	Pages int
	// Missing are the characters that no font had, and that show as empty boxes. U+FFFD stands for one that is not known.
	Missing []rune
}

// prepared is what prepare.js finds in the page.
type prepared struct {
	Title     string     `json:"title"`
	Author    string     `json:"author"`
	Subject   string     `json:"subject"`
	Bookmarks []bookmark `json:"bookmarks"`
	Numbered  bool       `json:"numbered"` // it shows page numbers of its own places
}

// A browser may spend baseLimit on one step, and limitPerMB more for each megabyte of the book's HTML.
var baseLimit = 45 * time.Second

const limitPerMB = 15 * time.Second

// Print prints a document in a new tab. ctx is from browser.Start.
func Print(ctx context.Context, doc Document) (Result, error) {
	// The tab is not waited for: closing one that hangs takes long, and it ends with the browser.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	limit := baseLimit + time.Duration(len(doc.HTML)>>20)*limitPerMB
	watchdog := time.AfterFunc(limit, func() { cancel(fmt.Errorf("the browser did not answer in %v", limit)) })
	defer watchdog.Stop()
	tab, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		if _, crashed := event.(*inspector.EventTargetCrashed); crashed {
			cancel(errors.New("the browser's page crashed; it may be short of memory"))
		}
	}))
	context.AfterFunc(ctx, closeTab)

	result, err := printIn(tab, doc, func() { watchdog.Reset(limit) })
	if cause := context.Cause(ctx); err != nil && cause != nil && !errors.Is(cause, context.Canceled) {
		err = cause
	}
	return result, err
}

// printIn calls alive after each step.
func printIn(tab context.Context, doc Document, alive func()) (Result, error) {
	book, err := open(tab, doc)
	if err != nil {
		return Result{}, err
	}
	var numbers map[string]int
	const passes = 4 // two are enough, unless a course's own styles let the numbers move the text
	for pass := range passes {
		alive()
		draft := book.Numbered && pass == 0
		printed, err := printPage(tab, !draft)
		if err != nil {
			return Result{}, err
		}
		alive()
		if !book.Numbered || !draft && maps.Equal(numbers, printed.pageOf) {
			missing, err := nameMissing(tab, printed)
			return Result{PDF: printed.finish(book), Pages: len(printed.pages), Missing: missing}, err
		}
		numbers = printed.pageOf
		if _, err := call[chromedp.Void](tab, "numberPages", numbers); err != nil {
			return Result{}, err
		}
	}
	return Result{}, errors.New("the page numbers keep changing; see whether the course's own templates/ let the contents grow with them")
}

// printPage prints the tab as it is. Tags tell a screen reader the structure, and take time.
func printPage(tab context.Context, tagged bool) (*printed, error) {
	data, err := chromedp.Run(tab, chromedp.PrintToPDF(chromedp.PDFPreferCSSPageSize(), chromedp.PDFPrintBackground(), chromedp.PDFStream(),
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
		err = chromedp.Do(tab, chromedp.Navigate(bookURL))
	}
	if err != nil {
		return prepared{}, fmt.Errorf("the browser could not open the book: %w", err)
	}
	book, err := call[prepared](tab, "prepare", doc.Site)
	if err == nil {
		err = chromedp.Do(tab, showAs("print"), chromedp.Evaluate[chromedp.Void](`dispatchEvent(new Event("urok:fit"))`), showAs(""))
	}
	return book, err
}

// showAs applies the styles of a medium, or with "" those of the real one.
func showAs(media string) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(tab context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media})
		return err
	})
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
