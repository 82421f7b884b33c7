package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/publish/rebuild"
)

// repeatOrBuild repeats the last build if nothing has changed since, and otherwise builds and records that.
// It returns both a build and an error if it has kept going.
func (c *buildCommand) repeatOrBuild(ctx context.Context, w *workspace, out string) (*rebuild.Build, int, error) {
	store := rebuild.OpenStore(cache.DefaultDir())
	defer store.Close()
	prints := printsIn(out)
	key := c.cacheKey(out, prints)
	if last := rebuild.Find(store, key, w.files); last != nil {
		// Whatever went wrong, a whole build either mends it or says it better.
		if changed, err := c.restore(ctx, w, store, last, out); err == nil {
			fmt.Fprint(os.Stderr, last.Problems)
			return last, changed, nil
		}
	}

	recorder, watched := rebuild.NewRecorder(store, w.files)
	w.files, w.wrote = watched, recorder.Wrote
	built, err := c.build(ctx, w)
	if built == nil {
		return nil, 0, err
	}
	course := built.site.Course
	printed, _ := diag.SplitNotes(built.problems)
	b := rebuild.Build{
		Site: recorder.Written(out), Figures: recorder.Written(built.figures), Problems: diag.Report(printed),
		Summary: built.summary(), Counts: describe(course.Counts()), KeptBack: keptBackLine(course.KeptBack()),
	}
	// An error may be a formula that ran out of time, and a repeated build would not remove an outdated book.
	if err == nil && ctx.Err() == nil && stillThere(prints) {
		recorder.Save(key, b)
	}
	return &b, built.changed, err
}

// cacheKey covers what a build depends on besides the course's files and the dates in them.
func (c *buildCommand) cacheKey(out string, prints map[string]cache.Key) cache.Key {
	flags := *c
	flags.Dir, _ = filepath.Abs(c.Dir) // it only tells courses apart
	flags.Out = fmt.Sprint(c.Out == "")
	spelled, _ := json.Marshal(flags) // flags always encode
	zone, offset := time.Now().Zone()
	return cache.KeyOf("build", cache.ProgramID(), string(spelled), fmt.Sprint(zone, offset),
		fmt.Sprint(printedBooks(out), prints))
}

func (c *buildCommand) restore(
	ctx context.Context,
	w *workspace,
	store *cache.Cache,
	b *rebuild.Build,
	out string,
) (int, error) {
	figures, err := c.figuresDir(w, len(b.Figures))
	if err == nil && figures != "" {
		_, err = b.Figures.Restore(ctx, store, figures)
	}
	if err != nil {
		return 0, err
	}
	written, err := b.Site.Restore(ctx, store, out)
	return written.Written + written.Removed, err
}

// printsIn hashes the PDF files that stand in a site's folder beside its own, by their paths.
func printsIn(dir string) map[string]cache.Key {
	prints := map[string]cache.Key{}
	for _, name := range output.Unlisted(dir, ".pdf") {
		path := filepath.Join(dir, filepath.FromSlash(name))
		prints[path] = rebuild.HashOf(path)
	}
	return prints
}

func stillThere(prints map[string]cache.Key) bool {
	for path, hash := range prints {
		if rebuild.HashOf(path) != hash {
			return false
		}
	}
	return true
}
