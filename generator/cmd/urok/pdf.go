package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"urok/generator/internal/address"
	"urok/generator/internal/book"
	"urok/generator/internal/browser"
	"urok/generator/internal/diag"
	"urok/generator/internal/locale"
	"urok/generator/internal/output"
	"urok/generator/internal/pdf"
	"urok/generator/internal/site"
)

type pdfCommand struct {
	courseDir
	siteAddress
	Lang        *locale.Lang `enum:"ru,zh" placeholder:"L" help:"Print only this language: ru or zh."`
	Out         string       `placeholder:"D" help:"Write the books to D, in place of public/."`
	Only        string       `placeholder:"LESSON" help:"Print one lesson or folder as a handout. LESSON is its path without language or .md."`
	NoSolutions bool         `help:"Leave the solutions out."`
}

// volume is one language's book on its way to the disk.
type volume struct {
	*book.Book
	pdf.Result
	lang locale.Lang
	took time.Duration
}

func (c *pdfCommand) Run(ctx context.Context) error {
	w, err := c.open()
	if err != nil {
		return err
	}
	defer w.close()

	out, err := w.outputDir(c.Out, publicDir, output.CheckShared)
	if err != nil {
		return err
	}
	base, err := c.baseURL()
	if err != nil {
		return err
	}
	s := w.load(ctx, site.Options{BaseURL: base})
	volumes, err := c.volumes(s)
	if err != nil {
		return err
	}
	problems, err := check(ctx, s)
	if err != nil {
		return err
	}
	if report(problems) == nil {
		var missing []diag.Problem
		if missing, err = printVolumes(ctx, s, volumes); err != nil {
			return err
		}
		_ = report(missing) // they count below
		problems = append(problems, missing...)
	}
	if diag.HasErrors(problems) {
		fmt.Fprintf(os.Stderr, "%s; nothing was written.\n", diag.Summary(problems))
		return errReported
	}
	for _, v := range volumes {
		if err := c.write(v, out); err != nil {
			return err
		}
	}
	return nil
}

func (c *pdfCommand) options() book.Options {
	return book.Options{Only: c.Only, NoSolutions: c.NoSolutions}
}

func (c *pdfCommand) volumes(s *site.Site) ([]*volume, error) {
	langs := s.Course.Langs
	// A course with no lesson at all has an error of its own.
	if c.Lang != nil && len(langs) > 0 {
		if !slices.Contains(langs, *c.Lang) {
			return nil, usagef("--lang: the course has no lessons in content/%s; its only language is %s", *c.Lang, langs[0])
		}
		langs = []locale.Lang{*c.Lang}
	}
	options := c.options()
	options.BaseURL = s.BaseURL()
	var volumes []*volume
	for _, lang := range langs {
		b, err := book.New(s.Renderer, lang, options)
		if err != nil {
			return nil, usagef("--only: %w", err)
		}
		volumes = append(volumes, &volume{Book: b, lang: lang})
	}
	return volumes, nil
}

// printVolumes fills in each volume, and returns an error for each character that no font has.
func printVolumes(ctx context.Context, s *site.Site, volumes []*volume) ([]diag.Problem, error) {
	path, err := browser.Find()
	if err != nil {
		return nil, err
	}
	browserCtx, stop, err := browser.Start(ctx, path)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	defer stop()

	doc := pdf.Document{Site: s.BaseURL(), Files: func(name string) ([]byte, error) {
		if file := s.File(name); file != nil {
			return file.Bytes(ctx)
		}
		return nil, fs.ErrNotExist
	}}
	var missing []diag.Problem
	for _, v := range volumes {
		start, name := time.Now(), address.Book(v.lang)
		if doc.HTML, err = v.HTML(ctx); err != nil {
			return nil, err
		}
		done := announce("Printing " + name + "…")
		v.Result, err = pdf.Print(browserCtx, doc)
		done()
		if errors.Is(err, context.Canceled) {
			err = errors.New("the browser exited")
		}
		if err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("cannot print %s with %s: %w", name, path, err))
		}
		v.took = time.Since(start)
		for _, char := range v.Missing {
			missing = append(missing, v.MissingGlyph(char))
		}
	}
	return diag.Sorted(missing), nil
}

// announce shows a line on a terminal until done is called.
func announce(line string) (done func()) {
	if !onTerminal() {
		return func() {}
	}
	fmt.Fprint(os.Stderr, line)
	return func() { fmt.Fprintf(os.Stderr, "\r%*s\r", len(line), "") }
}

func (c *pdfCommand) write(v *volume, out string) error {
	path := filepath.Join(out, address.Book(v.lang))
	if err := output.WriteFile(path, v.PDF); err != nil {
		return err
	}
	if !c.options().Handout() {
		fmt.Printf("Printed %s in %.1f s: %s.\n", path, v.took.Seconds(), diag.Plural(v.Pages, "page"))
		return output.RevisePages(out, func(page []byte) []byte { return site.LinkBook(page, address.Root(v.lang)) })
	}
	fmt.Printf("Printed %s in %.1f s: a handout of %s.\n", path, v.took.Seconds(), diag.Plural(v.Pages, "page"))
	if c.Out == "" || output.IsOurs(out) {
		fmt.Fprintln(os.Stderr, diag.FileWarning(filepath.ToSlash(path), "this handout stands in the place of the site's book, and would be published as that").
			WithFix(`print handouts with --out to another folder, and run "urok pdf" again for the book`))
	}
	return nil
}
