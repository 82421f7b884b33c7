package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/tex"
)

const publicDir = "public"

// courseDir is the argument that most commands take.
type courseDir struct {
	Dir string `arg:"" optional:"" default:"." help:"The course's folder, which holds content/."`
}

// siteAddress is the flag of the commands that publish.
type siteAddress struct {
	BaseURL string `name:"base-url" placeholder:"URL" help:"The site's public address, in place of base_url in course.yaml."`
}

func (a siteAddress) baseURL() (string, error) {
	if a.BaseURL == "" {
		return "", nil
	}
	base, err := content.ParseBaseURL(a.BaseURL)
	if err != nil {
		return "", usagef("--base-url: %w", err)
	}
	return base, nil
}

// workspace is an open course.
type workspace struct {
	root    *os.Root // no path or symlink leads out of it
	engine  *tex.Engine
	builder *site.Builder
	// A build that is recorded replaces these.
	files fs.FS
	wrote func(dir, name string, content output.Content) error
}

func (c courseDir) open() (*workspace, error) {
	root, err := os.OpenRoot(c.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, usagef("there is no folder %s", c.Dir)
	} else if err != nil {
		return nil, usagef("%s is not a course's folder: %w", c.Dir, errors.Unwrap(err))
	}
	engine := tex.NewEngine(cache.DefaultDir())
	return &workspace{root: root, engine: engine, builder: site.NewBuilder(engine), files: root.FS()}, nil
}

func (w *workspace) close() {
	w.engine.Close()
	w.root.Close()
}

// path is how the user would name a file of the course.
func (w *workspace) path(name string) string {
	return filepath.Join(w.root.Name(), filepath.FromSlash(name))
}

// leadsOut reports a symbolic link that the course's root refuses to follow.
func (w *workspace) leadsOut(name string) bool {
	_, notLink := w.root.Readlink(name)
	_, err := w.root.Stat(name)
	return notLink == nil && err != nil && !errors.Is(err, fs.ErrNotExist)
}

// outputDir returns the folder that --out chose, else the course's own of that name, unless urok may not write there.
func (w *workspace) outputDir(chosen, own string, check func(dir, contentDir string) error) (string, error) {
	if chosen == "" && w.leadsOut(own) {
		return "", usagef("%s is a symbolic link that is absolute or leads out of the course; "+
			"remove it, or name a folder with --out", w.path(own))
	}
	dir := cmp.Or(chosen, w.path(own))
	if err := check(dir, w.path("content")); err != nil {
		return "", usageError{err}
	}
	return dir, nil
}

// checkUnpublished refuses a path from which a file could reach readers.
func (w *workspace) checkUnpublished(path string) error {
	return output.CheckUnpublished(path, w.path("content"), w.path("templates"), w.path(publicDir))
}

// load reads the course. If that takes long, a terminal shows which lessons are being computed.
func (w *workspace) load(ctx context.Context, options site.Options) *site.Site {
	if onTerminal() {
		progress := showProgress(os.Stderr, true)
		defer progress.stop()
		options.Progress = progress.set
	}
	options.Wrote = w.wrote
	return w.builder.Load(ctx, w.files, options)
}

// check finds a site's problems. If that takes long, a terminal shows how far it is.
func check(ctx context.Context, s *site.Site) ([]diag.Problem, error) {
	if !onTerminal() {
		return s.Check(ctx, nil)
	}
	progress := showProgress(os.Stderr, true)
	defer progress.stop()
	return s.Check(ctx, func(done, total int) {
		progress.set("Typesetting formulas", fmt.Sprintf("%d of %d", done, total))
	})
}

func onTerminal() bool {
	info, err := os.Stderr.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}

// report prints problems, and returns errReported if any is an error.
func report(problems []diag.Problem) error {
	fmt.Fprint(os.Stderr, diag.Report(problems))
	return failure(problems)
}

func failure(problems []diag.Problem) error {
	if diag.HasErrors(problems) {
		return errReported
	}
	return nil
}

func describe(counts linked.Counts) string {
	return diag.Plural(counts.Lessons, "lesson") + ", " + diag.Plural(counts.Formulas, "formula") + ", " +
		diag.Plural(counts.Figures, "figure")
}
