package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/portable"
	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/publish/pdf"
	"urok/generator/internal/publish/site"
)

type buildCommand struct {
	courseDir
	siteAddress
	Out         string `placeholder:"D" help:"Write the site to D, and nothing else anywhere."`
	Drafts      bool   `help:"Include drafts."`
	NoSolutions bool   `help:"Leave the solutions and the answers' numbers out."`
	Strict      bool   `help:"Treat warnings as errors."`
	KeepGoing   bool   `help:"Write the site despite errors, with each marked in its place."`
}

func (c *buildCommand) Run(ctx context.Context) error {
	start := time.Now()
	w, err := c.open()
	if err != nil {
		return err
	}
	defer w.close()

	out, err := w.outputDir(c.Out, publicDir, output.Check)
	if err != nil {
		return err
	}
	base, err := c.baseURL()
	if err != nil {
		return err
	}
	books := printedBooks(out)
	s := w.load(ctx, site.Options{Drafts: c.Drafts, NoSolutions: c.NoSolutions, BaseURL: base, Printed: books})
	figures := ""
	if c.Out == "" && w.keepsFigures(s) {
		if figures, err = w.outputDir("", address.Figures, output.CheckApart); err != nil {
			return err
		}
	}

	problems, err := check(ctx, s)
	if err != nil {
		return err
	}
	if c.Strict {
		problems = diag.Strict(problems)
	}
	printed, _ := diag.SplitNotes(problems) // a build only counts notes
	failed := report(printed)
	if failed != nil && (!c.KeepGoing || len(s.Paths()) == 0) {
		fmt.Fprintf(os.Stderr, "%s; nothing was written.\n", diag.Summary(problems))
		return failed
	}

	err = s.CheckWrite(ctx, out)
	if err == nil && figures != "" {
		err = s.CheckWriteFigures(ctx, figures)
	}
	if err != nil {
		return cmp.Or(ctx.Err(), usagef("%w. Nothing was written", err))
	}
	if err := removeBooksWithSolutions(out, books, s.Course.Withheld()); err != nil {
		return err
	}
	written, err := s.Write(ctx, out)
	if err == nil && figures != "" {
		_, err = s.WriteFigures(ctx, figures)
	}
	if err != nil {
		return err
	}
	fmt.Printf("Built %s in %.1f s: %s; %s changed; %s.\n", out, time.Since(start).Seconds(),
		describe(s.Course.Counts()), diag.Plural(written.Written+written.Removed, "file"), diag.Summary(problems))
	return failed
}

// keepsFigures is false of a course that neither has nor had any.
func (w *workspace) keepsFigures(s *site.Site) bool {
	return len(s.FigurePaths()) > 0 || !w.leadsOut(address.Figures) && output.IsOurs(w.path(address.Figures))
}

func printedBooks(dir string) map[address.Root]bool {
	printed := map[address.Root]bool{}
	for _, root := range address.Roots {
		_, err := os.Stat(filepath.Join(dir, address.Book(root)))
		printed[root] = err == nil
	}
	return printed
}

// removeBooksWithSolutions removes each book in dir that urok printed with the solutions of a lesson that now withholds them,
// since it would be published with the site. It updates books, so that no page links to them.
func removeBooksWithSolutions(dir string, books map[address.Root]bool, withheld []string) error {
	for _, root := range address.Roots {
		if !books[root] || len(withheld) == 0 {
			continue
		}
		path := filepath.Join(dir, address.Book(root))
		file, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		omitted, ours := pdf.Withheld(file)
		i := slices.IndexFunc(withheld, func(lesson string) bool { return !slices.Contains(omitted, lesson) })
		if !ours || i < 0 {
			continue
		}
		if err := portable.Retry(func() error { return os.Remove(path) }); err != nil {
			return fmt.Errorf("cannot remove %s, which has solutions that are now withheld: %w", path, err)
		}
		books[root] = false
		fmt.Fprintln(os.Stderr, diag.FileNote(filepath.ToSlash(path), "removed, since it was printed before the solutions of %q were withheld", withheld[i]).
			WithFix(`run "urok pdf" again`))
	}
	return nil
}
