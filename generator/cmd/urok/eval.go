package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/tex"
	"urok/templates"
)

type evalCommand struct {
	Directive []string    `arg:"" sep:"none" help:"A directive, such as 'map s=7 f=3'."`
	JSON      bool        `name:"json" help:"Print the values as JSON, at full precision."`
	SVG       string      `name:"svg" placeholder:"FILE" help:"Also write the figure to FILE, or with - print it in place of the values."`
	Lang      locale.Lang `enum:"ru,zh" default:"ru" help:"The language of labels and numbers: ru or zh."`
}

const standardOutput = "-"

// ownFigure matches the start of an SVG that urok drew. An editor that saves one rewrites that.
var ownFigure = regexp.MustCompile(
	`^<svg xmlns="[^"]+" [^>\n]*role="img" xml:lang="[^>\n]*'Liberation Sans', 'PingFang SC'`,
)

func (c *evalCommand) Run(ctx context.Context) error {
	if c.SVG == standardOutput && c.JSON {
		return usagef("--svg - and --json would both write to the standard output; choose one")
	}
	all, err := locale.LoadStrings(templates.FS)
	if err != nil {
		return err
	}
	typed := strings.TrimSpace(strings.Join(c.Directive, " "))
	text, added := typed, 0
	if !strings.HasPrefix(typed, syntax.Open) {
		text, added = syntax.Open+typed+syntax.Close, len(syntax.Open)
	}

	engine := tex.NewEngine(cache.DefaultDir())
	defer engine.Close()
	env := directive.Surroundings{
		Locale:   all.Locale(c.Lang),
		ReadData: readWorkingFile,
		Typeset:  directive.PlainTeX(ctx, engine),
		Cache:    engine.Cache(),
	}
	figure, errs := directive.Run(ctx, text, env)
	source := diag.NewSource("eval", typed)
	var problems []diag.Problem
	for _, e := range errs {
		problems = append(problems, source.Locate(-added, e))
	}
	if err := report(problems); err != nil {
		return err
	}

	if c.SVG != "" && figure.IsTable() {
		return fmt.Errorf("%s draws no figure to save", figure.Directive)
	}
	if c.SVG == standardOutput {
		_, err := os.Stdout.Write(figure.SVG())
		return err
	}
	if c.SVG != "" {
		if err := output.CheckReplaceable(c.SVG, ownFigure.Match); err != nil {
			return usagef("--svg: %w", err)
		}
		if err := output.WriteFile(c.SVG, figure.SVG()); err != nil {
			return err
		}
	}
	if c.JSON {
		fmt.Printf("%s\n", bytes.TrimSpace(figure.JSON()))
	} else {
		fmt.Print(figure.Table())
	}
	return nil
}

// readWorkingFile finds data= in the working folder, else in the data of the course that is there.
func readWorkingFile(name string) (*dataset.File, error) {
	for _, path := range []string{name, filepath.Join("content", "data", name)} {
		if file, err := dataset.Load(os.DirFS(filepath.Dir(path)), filepath.Base(path)); !errors.Is(err, fs.ErrNotExist) {
			if file != nil {
				file.Path = path
			}
			return file, err
		}
	}
	return nil, fmt.Errorf("there is no file %q in the working folder", name)
}
