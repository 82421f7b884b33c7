package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/publish/quiz"
	"urok/generator/internal/publish/site"
)

// sheetArguments are those of the commands that read one homework sheet.
type sheetArguments struct {
	Lesson string `arg:"" help:"The lesson's path without language or extension."`
	courseDir
	Lang *locale.Lang `enum:"ru,zh" placeholder:"L" help:"Read this twin, ru or zh, in place of the one in the source language."`
}

// read compiles the sheet, which may be a draft, with its solutions. Only its own errors and the settings' stop it.
func (a sheetArguments) read(ctx context.Context, w *workspace) (*quiz.Sheet, error) {
	s := w.load(ctx, site.Options{Drafts: true, NoSolutions: true, MarkWithheld: true})
	if err := cmp.Or(ctx.Err(), reportErrors(s.CourseProblems())); err != nil {
		return nil, err
	}
	entry, err := s.Course.Find(a.Lesson)
	if err != nil {
		return nil, usageError{err}
	}
	lang := s.Course.Langs[0]
	if a.Lang != nil {
		if lang = *a.Lang; entry.Twins[lang] == nil {
			return nil, usagef("--lang: %s has no twin in content/%s", entry.Name(), lang)
		}
	}
	problems, err := s.ProblemsOfLesson(ctx, entry, lang)
	if err != nil {
		return nil, err
	}
	problems, _ = diag.SplitNotes(problems)
	if err := report(problems); err != nil {
		return nil, err
	}
	return quiz.Read(ctx, s, entry, lang)
}

type keyCommand struct {
	sheetArguments
	Out string `placeholder:"FILE" help:"Write the key to FILE.csv or to the workbook FILE.xlsx, in place of the standard output."`
}

func (c *keyCommand) Run(ctx context.Context, w *workspace) error {
	extension := strings.ToLower(filepath.Ext(c.Out))
	if c.Out != "" {
		if !slices.Contains([]string{".csv", ".xlsx"}, extension) {
			return usagef("--out: name a file that ends in .csv or .xlsx")
		}
		if err := cmp.Or(w.checkUnpublished(c.Out), output.CheckReplaceable(c.Out, quiz.IsKey)); err != nil {
			return usagef("--out: %w", err)
		}
	}
	sheet, err := c.read(ctx, w)
	if err != nil {
		return err
	}
	if !sheet.HasAnswers() {
		return fmt.Errorf("%s has no <<answer>> and no choice list, so its key would be empty", c.Lesson)
	}
	key := sheet.KeyCSV()
	if c.Out == "" {
		_, err = os.Stdout.Write(key)
		return err
	}
	if extension == ".xlsx" {
		if key, err = sheet.KeyWorkbook(); err != nil {
			return err
		}
	}
	return output.WriteFile(c.Out, key)
}

type exportCommand struct {
	Moodle moodleCommand `cmd:"" help:"Write a lesson's exercises to the standard output as Moodle XML, a question for each variant."`
}

type moodleCommand struct{ sheetArguments }

func (c *moodleCommand) Run(ctx context.Context, w *workspace) error {
	sheet, err := c.read(ctx, w)
	if err != nil {
		return err
	}
	bank, problems, err := sheet.Moodle(ctx)
	if err = cmp.Or(err, report(problems)); err != nil {
		return err
	}
	_, err = os.Stdout.Write(bank)
	return err
}
