package main

import (
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/lockedfile"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/git"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/portable"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/course/translation"
	"urok/generator/internal/publish/site"
)

type statusCommand struct {
	courseDir
	JSON   bool     `name:"json" help:"Print the table as JSON."`
	Accept []string `placeholder:"LESSON" sep:"none" help:"Record that a lesson's twins agree as they are now. LESSON is its path without language or .md, or \"all\"."`
	Diff   diffFlag `placeholder:"[LESSON]" help:"Show what changed in each stale section, word by word, in one lesson or in all."`
	Strict bool     `help:"Exit with 1 if a twin is stale."`
}

// diffFlag is a flag whose value is optional.
type diffFlag struct {
	set    bool
	lesson string
}

// Decode takes the next word for a lesson, unless it is a course's folder.
func (f *diffFlag) Decode(ctx *kong.DecodeContext) error {
	f.set = true
	next := ctx.Scan.Peek()
	if !next.IsValue() {
		return nil
	}
	if _, err := os.Stat(filepath.Join(next.String(), "content")); err == nil && next.Type != kong.FlagValueToken {
		return nil
	}
	return ctx.Scan.PopValueInto("lesson", &f.lesson)
}

type statusResult struct {
	Lessons []translation.Status `json:"lessons"`
}

func (c *statusCommand) Run(ctx context.Context, w *workspace) error {
	course, err := w.loadTwins(ctx)
	if err != nil {
		return err
	}
	entries, err := c.listed(course)
	if err != nil {
		return err
	}
	lock, err := c.lock(w, course)
	if err != nil {
		return err
	}

	statuses := []translation.Status{}
	for _, entry := range entries {
		status := lock.Status(entry.Pair(), course.Config.Source)
		if c.Diff.set && status.State != translation.Missing {
			status.Diffs = lock.Diffs(entry.Pair(), course.Config.Source, w.revisions(ctx, course, entry))
		}
		statuses = append(statuses, status)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := c.print(statuses); err != nil {
		return err
	}
	if stale := translation.Count(statuses, translation.Stale); c.Strict && stale > 0 {
		return fmt.Errorf("the translation of %s is stale", diag.Plural(stale, "lesson"))
	}
	return nil
}

// loadTwins loads a course with its drafts, since a translation starts as one. A lesson's own errors do not matter to it.
func (w *workspace) loadTwins(ctx context.Context) (*linked.Course, error) {
	_, problems := content.Load(w.root.FS(), false) // a draft may claim an address that it will take over
	if err := reportErrors(problems); err != nil {
		return nil, err
	}
	return w.load(ctx, site.Options{Drafts: true}).Course, ctx.Err()
}

func reportErrors(problems []diag.Problem) error {
	return report(slices.DeleteFunc(slices.Clone(problems), func(p diag.Problem) bool { return p.Severity != diag.Error }))
}

// listed is the lessons to report on: the one that --diff names, else all that are published in some language.
func (c *statusCommand) listed(course *linked.Course) ([]*linked.Entry, error) {
	if c.Diff.lesson == "" {
		return slices.DeleteFunc(slices.Clone(course.Reading),
			func(n *linked.Entry) bool { return publishedTwins(n) == 0 }), nil
	}
	entry, err := course.Find(c.Diff.lesson)
	if err != nil {
		return nil, usagef("--diff: %w", err)
	}
	return []*linked.Entry{entry}, nil
}

func publishedTwins(n *linked.Entry) (count int) {
	for _, twin := range n.Twins {
		if !twin.File.Draft {
			count++
		}
	}
	return count
}

// lock returns the lock with what --accept adds to it. The file is read and written in one step that
// excludes other processes, so that two commands at once lose no record.
func (c *statusCommand) lock(w *workspace, course *linked.Course) (*translation.Lock, error) {
	if len(c.Accept) == 0 {
		lock, problems := linked.ReadLock(w.root.FS())
		return lock, reportErrors(problems)
	}
	entries, err := c.accepted(course)
	if err != nil {
		return nil, err
	}
	name := w.path(translation.LockPath)
	if info, err := os.Lstat(name); err == nil && !portable.IsFile(info.Mode()) {
		return nil, fmt.Errorf("cannot write %s: it is a folder, a link or a device", name)
	}
	var lock *translation.Lock
	err = lockedfile.Transform(name, func(old []byte) ([]byte, error) {
		var problems []diag.Problem
		lock, problems = translation.ParseLock(old)
		for _, entry := range entries {
			lock.Accept(entry.Pair())
		}
		return lock.Bytes(), reportErrors(problems)
	})
	return lock, err
}

func (c *statusCommand) accepted(course *linked.Course) (entries []*linked.Entry, err error) {
	unpaired := func(n *linked.Entry) bool { return publishedTwins(n) < len(locale.Langs) }
	for _, name := range c.Accept {
		if name == "all" {
			entries = append(entries, slices.DeleteFunc(slices.Clone(course.Reading), unpaired)...)
			continue
		}
		entry, err := course.Find(name)
		switch {
		case err != nil:
			return nil, usagef("--accept: %w", err)
		case !entry.Paired():
			return nil, usagef("--accept: %s is in one language only, so there is no translation to accept", entry.Name())
		case unpaired(entry):
			return nil, usagef(`--accept: a twin of %s is a draft; remove its "draft: true" first`, entry.Name())
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// revisions reads the earlier versions of a lesson from git.
func (w *workspace) revisions(ctx context.Context, course *linked.Course, entry *linked.Entry) translation.Revisions {
	return func(lang locale.Lang) iter.Seq2[*translation.Twin, error] {
		file := entry.Twins[lang].File
		paths := append([]string{file.Source.Path}, file.FormerPaths()...)
		return func(yield func(*translation.Twin, error) bool) {
			for raw, err := range git.Versions(ctx, w.root.Name(), paths...) {
				if err != nil {
					yield(nil, err)
					return
				}
				if old := file.Revision(raw); old != nil && !yield(translation.Outline(old, course.Config), nil) {
					return
				}
			}
		}
	}
}

func (c *statusCommand) print(statuses []translation.Status) error {
	switch {
	case c.JSON:
		return printJSON(statusResult{statuses})
	case c.Diff.set:
		fmt.Print(translation.DiffReport(statuses))
	default:
		fmt.Print(translation.Table(statuses))
	}
	return nil
}
