package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/publish/pdf"
	"urok/generator/internal/publish/site"
)

type pdfCommand struct {
	courseDir
	siteAddress
	Lang        *address.Root `enum:"ru,zh,ru-zh" placeholder:"L" help:"Print only this language, ru or zh; or ru-zh for both in two columns."`
	Out         string        `placeholder:"D|FILE.pdf" help:"Write the books to the folder D, in place of public/, or one book to FILE.pdf."`
	Only        string        `placeholder:"LESSON" help:"Print one lesson or folder as a handout. LESSON is its path without language or .md."`
	Slides      bool          `help:"Print the slides, a page for each, in place of the book."`
	Variants    bool          `help:"With --only, print each variant of the lesson on pages of its own."`
	NoSolutions bool          `help:"Leave the solutions out."`
	Drafts      bool          `help:"Include drafts, such as an exam. --out must then name a place outside the site."`
	Force       bool          `help:"Print even a book that has not changed since it was last printed."`
}

// volume is one language's book on its way to the disk.
type volume struct {
	*book.Book
	pdf.Result
	root    address.Root
	handout bool   // it does not hold just what the site has
	name    string // of its file, unless the user chooses one
	path    string
	took    time.Duration
}

func (c *pdfCommand) Run(ctx context.Context, w *workspace) error {
	volumes, err := c.printAll(ctx, w)
	for _, v := range volumes {
		v.announce()
	}
	return err
}

// printAll returns the volumes that it has written.
func (c *pdfCommand) printAll(ctx context.Context, w *workspace) ([]*volume, error) {
	if c.Variants && (c.Only == "" || c.Slides) {
		return nil, usagef("--variants prints the text of one lesson: name it with --only, and leave --slides out")
	}
	dir, file := c.splitOut()
	out, err := w.outputDir(dir, publicDir, output.CheckShared)
	if err != nil {
		return nil, err
	}
	if c.Drafts {
		if err := w.checkUnpublished(filepath.Join(out, cmp.Or(file, "*.pdf"))); err != nil {
			return nil, usagef("--drafts: %w, with --out", err)
		}
	}
	base, err := c.baseURL()
	if err != nil {
		return nil, err
	}
	// A book that joins a site without solutions must not give them away.
	siteDir := output.SiteAround(out)
	_, err = os.Stat(filepath.Join(cmp.Or(siteDir, out), site.NoSolutionsMark))
	siteHasSolutions := err != nil
	s := w.load(ctx, site.Options{BaseURL: base, Drafts: c.Drafts, NoSolutions: c.NoSolutions || !siteHasSolutions})
	volumes, err := c.volumes(s, c.Only != "" || c.Drafts || c.NoSolutions && siteHasSolutions && siteDir != "")
	if err != nil {
		return nil, err
	}
	if err := place(volumes, out, file); err != nil {
		return nil, err
	}
	problems, err := check(ctx, s)
	if err != nil {
		return nil, err
	}
	if report(problems) == nil {
		var missing []diag.Problem
		if missing, err = c.print(ctx, w, s, volumes); err != nil {
			return nil, err
		}
		_ = report(missing) // they count below
		problems = append(problems, missing...)
	}
	if diag.HasErrors(problems) {
		fmt.Fprintf(os.Stderr, "%s; nothing was written.\n", diag.Summary(problems))
		return nil, errReported
	}
	for i, v := range volumes {
		if err := v.write(); err != nil {
			return volumes[:i], err
		}
	}
	return volumes, nil
}

func (c *pdfCommand) volumes(s *site.Site, handout bool) ([]*volume, error) {
	roots := s.Course.Roots()[:len(s.Course.Langs)]
	// A course with no lesson at all has an error of its own.
	if c.Lang != nil && len(roots) > 0 {
		if !slices.Contains(s.Course.Roots(), *c.Lang) {
			only := s.Course.Langs[0]
			return nil, usagef("--lang: the course has no lessons in content/%s; its only language is %s", only.Other(), only)
		}
		if c.Slides && *c.Lang == address.SideBySide {
			return nil, usagef("--slides: slides are in one language; choose --lang ru or --lang zh")
		}
		roots = []address.Root{*c.Lang}
	}
	var volumes []*volume
	for _, root := range roots {
		only := asFolder(s.Course, c.Only)
		b, err := book.New(s.Renderer, root, book.Options{
			Only: only, BaseURL: s.BaseURL(), Slides: c.Slides, Variants: c.Variants,
		})
		if errors.Is(err, book.ErrNoSlides) {
			return nil, usagef("--slides: %w", err)
		} else if err != nil {
			return nil, usagef("--only: %w", err)
		}
		v := &volume{Book: b, root: root, handout: handout, name: address.Book(root)}
		if c.Slides {
			v.name = "slides-" + string(root) + ".pdf"
		} else if handout {
			v.name = handoutName(s.Course, only, c.Variants, root)
		}
		volumes = append(volumes, v)
	}
	return volumes, nil
}

// asFolder returns the path of the folder that name means, as a shell may have completed it, or else name.
func asFolder(course *linked.Course, name string) string {
	clean := norm.NFC.String(path.Clean(filepath.ToSlash(name)))
	candidates := []string{clean}
	for _, lang := range course.Langs {
		candidates = append(candidates, strings.TrimPrefix(strings.TrimPrefix(clean, "content/"), string(lang)+"/"))
	}
	if i := slices.IndexFunc(candidates, func(folder string) bool { return course.ByPath[folder] != nil }); i >= 0 {
		return candidates[i]
	}
	return name
}

// print fills in each volume, and returns an error for each character that no font has.
func (c *pdfCommand) print(ctx context.Context, w *workspace, s *site.Site, volumes []*volume) ([]diag.Problem, error) {
	group, printing := errgroup.WithContext(ctx)
	printer, err := pdf.NewPrinter(printing, w.engine.Cache())
	if err != nil {
		return nil, err
	}
	defer printer.Close()
	printer.Reprint = c.Force
	files := func(name string) ([]byte, error) {
		if file := s.File(name); file != nil {
			return file.Bytes(printing)
		}
		return nil, fs.ErrNotExist
	}
	progress := showProgress(os.Stderr, onTerminal())
	defer progress.stop()

	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, v := range volumes {
		group.Go(func() error {
			start, name := time.Now(), filepath.Base(v.path)
			defer progress.set(name, "")
			html, err := v.HTML(printing)
			if err == nil {
				doc := pdf.Document{HTML: html, Files: files, Site: s.BaseURL(), Holds: v.Holds()}
				v.Result, err = printer.Print(name, doc, func(step string) { progress.set(name, step) })
			}
			v.took = time.Since(start)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	var missing []diag.Problem
	for _, v := range volumes {
		for _, char := range v.Missing {
			missing = append(missing, v.MissingGlyph(char))
		}
	}
	return diag.Sorted(missing), nil
}
