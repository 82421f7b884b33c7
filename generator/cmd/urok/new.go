package main

import (
	"errors"
	"fmt"
	"io/fs"

	"urok/generator/internal/publish/scaffold"
)

type newCommand struct {
	Dir string `arg:"" help:"The folder for the course. It may exist already: nothing in it is overwritten, and a .gitignore gains a line."`
}

func (c *newCommand) Run() error {
	if c.Dir == "" {
		return usagef(`name the folder for the course, or "." for this one`)
	}
	if err := scaffold.Create(c.Dir); errors.Is(err, fs.ErrExist) {
		return usagef("%w; nothing was written. Move it away, or name another folder", err)
	} else if err != nil {
		return err
	}
	fmt.Printf(`Started a course in "%s". In that folder:

  urok serve --open   previews it as you edit content/
  urok build          writes the site to public/
  urok pdf            prints the books

To publish on GitHub Pages, follow the two steps at the top of .github/workflows/pages.yml.
`, c.Dir)
	return nil
}
