package linked

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/portable"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/translation"
)

// ReadLock reads a course's translations.lock, of which there may be none. The lock is never nil.
func ReadLock(fsys fs.FS) (*translation.Lock, []diag.Problem) {
	var raw []byte
	// Stat comes first, since opening a named pipe would wait for ever.
	info, err := fs.Stat(fsys, translation.LockPath)
	if err == nil && portable.IsFile(info.Mode()) {
		raw, err = fs.ReadFile(fsys, translation.LockPath)
	}
	lock, problems := translation.ParseLock(raw)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		problems = append(problems, diag.FileError(translation.LockPath, "%v", err))
	}
	return lock, problems
}

func (c *Course) readLock() {
	lock, problems := ReadLock(c.FS)
	c.Lock = lock
	// The lock only adds notices to pages, so a broken one does not stop publishing.
	for _, p := range problems {
		p.Severity = diag.Warning
		c.Problems = append(c.Problems, p)
	}
}

// Drift lists the differences between twins in what no translation may change, and counts the lessons that have any.
func (c *Course) Drift() (problems []diag.Problem, lessons int) {
	for _, n := range c.Reading {
		if !n.Paired() {
			continue
		}
		if drift := translation.Drift(n.Pair()); len(drift) > 0 {
			problems = append(problems, drift...)
			lessons++
		}
	}
	return problems, lessons
}

// TranslationNotes are the probable slips in the prose of all twins.
func (c *Course) TranslationNotes(ctx context.Context) []diag.Problem {
	glossary := translation.NewGlossary(c.Glossary)
	notes := make([][]diag.Problem, len(c.Reading))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, n := range c.Reading {
		group.Go(func() error {
			if n.Paired() && ctx.Err() == nil {
				notes[i] = translation.Notes(n.Pair(), c.Config.Source, glossary)
			}
			return nil
		})
	}
	_ = group.Wait() // nothing above fails
	return slices.Concat(notes...)
}

// Pair is the entry's lessons as package translation compares them.
func (n *Entry) Pair() translation.Pair {
	pair := translation.Pair{Path: n.Name(), Twins: map[locale.Lang]*translation.Twin{}}
	for _, lang := range locale.Langs {
		if t := n.Twins[lang]; t != nil {
			pair.Twins[lang] = t.twin()
			for _, alias := range t.File.Aliases {
				pair.Aliases = append(pair.Aliases, alias.Path)
			}
		}
	}
	return pair
}

// Find finds a lesson by its path without language or extension. A path with them will do too.
func (c *Course) Find(name string) (*Entry, error) {
	bare := content.Stem(norm.NFC.String(path.Clean(filepath.ToSlash(name))))
	var known []string
	for _, n := range c.Reading {
		known = append(known, n.Name())
		if bare == n.Name() || bare == n.Path {
			return n, nil
		}
	}
	for _, t := range c.Lessons {
		file := content.Stem(t.File.File)
		if slices.Contains([]string{file, path.Join(string(t.Lang), file), path.Join("content", string(t.Lang), file)},
			bare) {
			return t.Entry, nil
		}
	}
	for _, left := range c.LeftOut {
		if file := content.Stem(left.File); file == bare || withoutLang(strings.TrimPrefix(file, "content/")) == bare {
			return nil, fmt.Errorf("there is no lesson %q: %s is left out (%s)", name, left.File, left.Reason)
		}
	}
	if suggestion := diag.DidYouMean(bare, known); suggestion != "" {
		return nil, fmt.Errorf("there is no lesson %q; %s", name, suggestion)
	}
	return nil, fmt.Errorf("there is no lesson %q", name)
}
