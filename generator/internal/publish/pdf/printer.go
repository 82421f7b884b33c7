package pdf

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/publish/browser"
)

// A Printer prints books, several at once, and keeps them so as not to print one again. It starts the browser only
// when there is something to print.
type Printer struct {
	// Reprint ignores the books that are kept.
	Reprint bool

	browser string
	printed bookCache
	start   func() (context.Context, error)
	stop    func()
}

// NewPrinter finds a browser, which will end with ctx.
func NewPrinter(ctx context.Context, store *cache.Cache) (*Printer, error) {
	path, err := browser.Find()
	if err != nil {
		return nil, err
	}
	p := &Printer{browser: path, printed: bookCache{store, path}}
	p.start = sync.OnceValues(func() (browserCtx context.Context, err error) {
		browserCtx, p.stop, err = browser.Start(ctx, path)
		return browserCtx, err
	})
	return p, nil
}

// Close ends the browser. No book may be in print.
func (p *Printer) Close() {
	if p.stop != nil {
		p.stop()
	}
}

// Print is like the function [Print], unless the same document with the same files was printed before.
// Errors call the book by name.
func (p *Printer) Print(name string, doc Document, progress func(step string)) (Result, error) {
	if !p.Reprint {
		if result, ok := p.printed.get(doc); ok {
			return result, nil
		}
	}
	progress("starting the browser")
	ctx, err := p.start()
	if err != nil {
		return Result{}, err
	}
	watched, used := doc.watchFiles()
	result, err := Print(ctx, watched, progress)
	if errors.Is(err, context.Canceled) {
		err = errors.New("the browser exited")
	}
	if err != nil {
		return Result{}, fmt.Errorf("cannot print %s with %s: %w", name, p.browser, err)
	}
	// A missing font may be installed by the next time.
	if len(result.Missing) == 0 {
		p.printed.put(doc, used(), result)
	}
	return result, nil
}
