package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"urok/generator/internal/base/locale"
)

type translateCommand struct {
	Lesson string `arg:"" help:"The lesson's path without language or extension."`
	courseDir
}

func (c *translateCommand) Run(ctx context.Context, w *workspace) error {
	course, err := w.loadTwins(ctx)
	if err != nil {
		return err
	}
	entry, err := course.Find(c.Lesson)
	if err != nil {
		return usageError{err}
	}
	if entry.Paired() {
		return usagef("%s already has both twins, %s and %s; nothing was written",
			entry.Name(), entry.Twins[locale.Russian].Source.Path, entry.Twins[locale.Chinese].Source.Path)
	}
	source := entry.Shown(locale.Russian)
	name := source.File.TwinPath()
	err = w.create(name, string(source.File.DraftTwin(entry.Pair().Twins[source.Lang].DraftBody())))
	if errors.Is(err, fs.ErrExist) {
		return usagef("%s is in the way; nothing was written", w.path(name))
	} else if err != nil {
		return fmt.Errorf("cannot write %s: %w", w.path(name), err)
	}
	lesson := entry.Name()
	if strings.ContainsAny(lesson, " ()&;'#") {
		lesson = `"` + lesson + `"`
	}
	fmt.Printf(`Started %s as a draft. Translate its prose, captions and labels;
"urok status" lists what is left. Then remove "draft: true", and run:

  urok check
  urok status --accept %s
`, w.path(name), lesson)
	return nil
}

// create writes a file of the course that does not exist yet.
func (w *workspace) create(name, content string) error {
	if err := w.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := w.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = w.root.Remove(name) // half a draft would pass for a whole one
	}
	return err
}
