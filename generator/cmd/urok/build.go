package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/output"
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

func (c *buildCommand) Run(ctx context.Context, w *workspace) error {
	start := time.Now()
	out, err := w.outputDir(c.Out, publicDir, output.Check)
	if err != nil {
		return err
	}
	built, changed, err := c.repeatOrBuild(ctx, w, out)
	if built != nil {
		fmt.Printf("Built %s in %.1f s: %s; %s changed; %s.\n%s", out, time.Since(start).Seconds(),
			built.Counts, diag.Plural(changed, "file"), built.Summary, built.KeptBack)
	}
	return err
}

// builtSite is a site that is on the disk.
type builtSite struct {
	site     *site.Site
	figures  string // the folder of their files, or ""
	changed  int
	problems []diag.Problem
}

// summary counts the problems, and the lessons whose twins have drifted apart, which stop no build.
func (b *builtSite) summary() string {
	summary := diag.Summary(b.problems)
	_, drifted := b.site.Course.Drift()
	if drifted == 0 {
		return summary
	}
	drift := diag.Plural(drifted, "drifted translation") + ` (see "urok check")`
	if notes, isClean := strings.CutPrefix(summary, diag.Summary(nil)); isClean {
		return drift + notes
	}
	return summary + ", " + drift
}

// build returns both a site and an error if it has kept going.
func (c *buildCommand) build(ctx context.Context, w *workspace) (*builtSite, error) {
	out, err := w.outputDir(c.Out, publicDir, output.Check)
	if err != nil {
		return nil, err
	}
	base, err := c.baseURL()
	if err != nil {
		return nil, err
	}
	books := printedBooks(out)
	s := w.load(ctx, site.Options{Drafts: c.Drafts, NoSolutions: c.NoSolutions, BaseURL: base, Printed: books})
	figures, err := c.figuresDir(w, len(s.FigurePaths()))
	if err != nil {
		return nil, err
	}

	problems, err := check(ctx, s)
	if err != nil {
		return nil, err
	}
	if c.Strict {
		problems = diag.Strict(problems)
	}
	printed, _ := diag.SplitNotes(problems) // a build only counts notes
	failed := report(printed)
	if failed != nil && (!c.KeepGoing || len(s.Paths()) == 0 || s.Course.MayShowSolutions()) {
		fmt.Fprintf(os.Stderr, "%s; nothing was written.\n", diag.Summary(problems))
		return nil, failed
	}

	err = s.CheckWrite(ctx, out)
	if err == nil && figures != "" {
		err = s.CheckWriteFigures(ctx, figures)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), usagef("%w. Nothing was written", err))
	}
	if err := removeOutdatedPrints(out, s, books); err != nil {
		return nil, err
	}
	written, err := s.Write(ctx, out)
	if err == nil && figures != "" {
		_, err = s.WriteFigures(ctx, figures)
	}
	if err != nil {
		return nil, err
	}
	return &builtSite{s, figures, written.Written + written.Removed, problems}, failed
}

// figuresDir is where the figures' files go. It is "" with --out, and for a course that neither has nor had any.
func (c *buildCommand) figuresDir(w *workspace, files int) (string, error) {
	if c.Out != "" || files == 0 && (w.leadsOut(address.Figures) || !output.IsOurs(w.path(address.Figures))) {
		return "", nil
	}
	return w.outputDir("", address.Figures, output.CheckApart)
}
