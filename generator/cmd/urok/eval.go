package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"urok/generator/internal/dataset"
	"urok/generator/internal/diag"
	"urok/generator/internal/directive"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/locale"
	"urok/generator/internal/output"
	"urok/generator/internal/tex"
	"urok/templates"
)

type evalCommand struct {
	Directive []string    `arg:"" sep:"none" help:"A directive, such as 'map s=7 f=3'."`
	JSON      bool        `name:"json" help:"Print the values as JSON, at full precision."`
	SVG       string      `name:"svg" placeholder:"FILE" help:"Also write the figure to FILE."`
	Lang      locale.Lang `enum:"ru,zh" default:"ru" help:"The language of labels and numbers: ru or zh."`
}

func (c *evalCommand) Run(ctx context.Context) error {
	all, err := locale.LoadStrings(templates.FS)
	if err != nil {
		return err
	}
	typed := strings.TrimSpace(strings.Join(c.Directive, " "))
	text, added := typed, 0
	if !strings.HasPrefix(typed, syntax.Open) {
		text, added = syntax.Open+typed+syntax.Close, len(syntax.Open)
	}

	figure, errs := directive.Run(ctx, text, directive.Env{Locale: all.Locale(c.Lang), ReadData: readWorkingFile, CacheDir: tex.DefaultCacheDir()})
	source := diag.NewSource("eval", typed)
	var problems []diag.Problem
	for _, e := range errs {
		problems = append(problems, source.Locate(-added, e))
	}
	if err := report(problems); err != nil {
		return err
	}

	if c.SVG != "" {
		if figure.IsTable() {
			return fmt.Errorf("%s draws no figure to save", figure.Directive)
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
