package main

import (
	"errors"
	"fmt"
	"io/fs"

	"urok/generator/internal/publish/scaffold"
)

type newCommand struct {
	Dir      string `arg:"" help:"The folder for the course. It may exist already: nothing in it is overwritten, and a .gitignore gains a line."`
	Workflow string `placeholder:"OWNER/NAME" help:"Also write a GitHub workflow that publishes each push, with urok compiled from that repository."`
}

func (c *newCommand) Run() error {
	if c.Dir == "" {
		return usagef(`name the folder for the course, or "." for this one`)
	}
	if err := scaffold.Create(c.Dir, c.Workflow); errors.Is(err, scaffold.ErrRepositoryName) {
		return usagef("--workflow: %w", err)
	} else if errors.Is(err, fs.ErrExist) {
		return usagef("%w; nothing was written. Move it away, or name another folder", err)
	} else if err != nil {
		return err
	}
	fmt.Printf(`Started a course in "%s". In that folder:

  urok serve --open   previews it as you edit content/
  urok build          writes the site to public/
  urok pdf            prints the books
  urok publish        pushes the site to a git repository, such as one for GitHub Pages
`, c.Dir)
	return nil
}
