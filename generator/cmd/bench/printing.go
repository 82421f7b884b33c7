package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
)

// printing times each urok, and pandoc with Typst if both are installed.
func printing(setups, course string, uroks []program) *benchmark {
	b := &benchmark{title: "Printing", columns: []string{"Changed", "Unchanged"}}
	for i, urok := range uroks {
		b.tools = append(b.tools, printer(urok, course, filepath.Join(setups, "cache-"+urok.name), i == 0))
	}
	_, noPandoc := exec.LookPath("pandoc")
	if _, noTypst := exec.LookPath("typst"); noPandoc == nil && noTypst == nil {
		b.tools = append(b.tools, typst(filepath.Join(setups, "typst"), course))
	}
	return b
}

var pageCount = regexp.MustCompile(`\d+ pages?`)

// printer prints with the formulas in the cache, as they are after a build. With again, it then prints the same books.
func printer(urok program, course, cache string, again bool) *tool {
	run := func(dir string) ([][]sample, error) {
		_ = urok.command(cache, "check", course).Run() // printing reports the errors
		changed, err := timed(urok.command(cache, "pdf", course, "--out", dir, "--force"), dir)
		if err != nil || !again {
			return [][]sample{{changed}}, err
		}
		unchanged, err := timed(urok.command(cache, "pdf", course, "--out", dir), dir)
		return [][]sample{{changed}, {unchanged}}, err
	}
	return &tool{name: urok.name, run: run, remark: func(last sample) string {
		return strings.Join(pageCount.FindAllString(last.stdout, -1), " and ")
	}}
}

// typst prints the languages at the same time, as urok does.
func typst(setup, course string) *tool {
	run := func(dir string) ([][]sample, error) {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return nil, err
		}
		start, books := time.Now(), make([]sample, len(locale.Langs))
		var group errgroup.Group
		for i, lang := range locale.Langs {
			lessons := markdownFiles(filepath.Join(course, "content", string(lang)))
			if len(lessons) == 0 {
				continue
			}
			out := filepath.Join(dir, string(lang)+".pdf")
			pandoc := exec.Command("pandoc",
				append(lessons, "--from=commonmark_x", "--lua-filter="+filepath.Join(setup, "offline.lua"),
					"--toc", "--variable=papersize:a4", "--metadata=lang:"+string(lang), "--pdf-engine=typst", "--output="+out)...)
			pandoc.Dir = dir
			group.Go(func() (err error) {
				books[i], err = timed(pandoc, out)
				return err
			})
		}
		err := group.Wait()
		all := sample{elapsed: time.Since(start)}
		for _, book := range books {
			all.stderr += book.stderr
		}
		return [][]sample{{all}}, err
	}
	return &tool{name: "Typst", run: run, remark: func(last sample) string {
		return diag.Plural(strings.Count(last.stderr, "Could not convert TeX math"), "formula") + " left as TeX"
	}}
}

func markdownFiles(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // a course may lack a language
		if filepath.Ext(path) == ".md" {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
