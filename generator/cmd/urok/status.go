package main

import (
	"context"
	"fmt"
	"slices"

	"urok/generator/internal/diag"
	"urok/generator/internal/linked"
	"urok/generator/internal/locale"
	"urok/generator/internal/output"
	"urok/generator/internal/site"
	"urok/generator/internal/translation"
)

type statusCommand struct {
	courseDir
	JSON   bool     `name:"json" help:"Print the table as JSON."`
	Accept []string `placeholder:"LESSON" sep:"none" help:"Record that a lesson's twins agree as they are now. LESSON is its path without language or .md, or \"all\"."`
}

type statusResult struct {
	Lessons []translation.Status `json:"lessons"`
}

func (c *statusCommand) Run(ctx context.Context) error {
	w, err := c.open()
	if err != nil {
		return err
	}
	defer w.close()

	s := w.load(ctx, site.Options{})
	if err := ctx.Err(); err != nil {
		return err
	}
	lock, problems := linked.ReadLock(w.root.FS())
	problems = slices.DeleteFunc(append(problems, s.CourseProblems()...), func(p diag.Problem) bool { return p.Severity != diag.Error })
	if err := report(problems); err != nil {
		return err
	}
	pairs := s.Course.Pairs()
	if len(c.Accept) > 0 {
		if err := c.accept(w, s, lock, pairs); err != nil {
			return err
		}
	}

	result := statusResult{Lessons: []translation.Status{}}
	for _, pair := range pairs {
		result.Lessons = append(result.Lessons, lock.Status(pair, s.Course.Config.Source))
	}
	if c.JSON {
		return printJSON(result)
	}
	fmt.Print(translation.Table(result.Lessons))
	return nil
}

func (c *statusCommand) accept(w *workspace, s *site.Site, lock *translation.Lock, pairs []translation.Pair) error {
	for _, name := range c.Accept {
		chosen := pairs
		if name != "all" {
			node, err := s.Course.Find(name)
			if err != nil {
				return usagef("--accept: %w", err)
			}
			pair := node.Pair()
			if len(pair.Twins) < len(locale.Langs) {
				return usagef("--accept: %s is in one language only, so there is no translation to accept", pair.Path)
			}
			chosen = []translation.Pair{pair}
		}
		for _, pair := range chosen {
			lock.Accept(pair)
		}
	}
	return output.WriteFile(w.path(translation.LockPath), lock.Bytes())
}
