package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/site"
)

type checkCommand struct {
	courseDir
	Strict      bool `help:"Treat warnings as errors."`
	NoSolutions bool `help:"Check the course as build --no-solutions publishes it."`
	JSON        bool `name:"json" help:"Print the problems as JSON, on stdout."`
}

// checkResult is what --json prints. The counts include the problems past a file's limit, which the list leaves out.
type checkResult struct {
	Errors   int            `json:"errors"`
	Warnings int            `json:"warnings"`
	Problems []diag.Problem `json:"problems"`
	Notes    []diag.Problem `json:"notes"`
	KeptBack []linked.Kept  `json:"kept_back"`
}

func (c *checkCommand) Run(ctx context.Context, w *workspace) error {
	s := w.load(ctx, site.Options{NoSolutions: c.NoSolutions})
	problems, err := check(ctx, s)
	if err != nil {
		return err
	}
	drift, _ := s.Course.Drift()
	problems = append(problems, drift...)
	if c.Strict {
		problems = diag.Strict(problems)
	}
	if !c.JSON {
		failed := report(problems)
		printKeptBack(s.Course.KeptBack())
		fmt.Printf("Checked %s: %s.\n", describe(s.Course.Counts()), diag.Summary(problems))
		return failed
	}
	shown, _ := diag.Shown(problems)
	result := checkResult{Errors: diag.Count(problems, diag.Error), Warnings: diag.Count(problems, diag.Warning)}
	result.KeptBack = s.Course.KeptBack()
	result.Problems, result.Notes = diag.SplitNotes(shown)
	if err := printJSON(result); err != nil {
		return err
	}
	return failure(problems)
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
