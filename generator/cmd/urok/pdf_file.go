package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/publish/pdf"
	"urok/generator/internal/publish/site"
)

// splitOut reads --out as a folder, or as a folder and a file in it.
func (c *pdfCommand) splitOut() (dir, file string) {
	if info, err := os.Stat(c.Out); !strings.EqualFold(filepath.Ext(c.Out), ".pdf") || err == nil && info.IsDir() {
		return c.Out, ""
	}
	return filepath.Dir(c.Out), filepath.Base(c.Out)
}

// handoutName names the print of one lesson or folder, or with no lesson that of the whole course.
func handoutName(course *linked.Course, lesson string, variants bool, root address.Root) string {
	if lesson == "" {
		return "handout-" + string(root) + ".pdf"
	}
	if n, err := course.Find(lesson); err == nil {
		lesson = cmp.Or(n.Path, n.Name())
	}
	if variants {
		lesson += "-variants"
	}
	return "handout-" + strings.ReplaceAll(lesson, "/", "-") + "-" + string(root) + ".pdf"
}

func isBookName(file string) bool {
	return slices.ContainsFunc(address.Roots, func(root address.Root) bool {
		return strings.EqualFold(file, address.Book(root))
	})
}

// place gives each volume its path in dir. file is the name that the user chose, or "".
func place(volumes []*volume, dir, file string) error {
	if file != "" && len(volumes) > 1 {
		return usagef("--out: %s can hold one book, and the course has one for each language; "+
			"choose with --lang, or name a folder", file)
	}
	mayReplace := func(content []byte) bool {
		_, ours := pdf.Title(content)
		// Under a book's own name, what is no PDF at all is a broken copy of it.
		return ours || file == "" && !bytes.HasPrefix(content, []byte("%PDF-"))
	}
	for _, v := range volumes {
		v.path = filepath.Join(dir, cmp.Or(file, v.name))
		if v.handout && isBookName(file) {
			return usagef("--out: %s is the name of the site's book, and a handout would be published as that; "+
				"choose another", file)
		}
		if err := output.CheckReplaceable(v.path, mayReplace); err != nil {
			return usageError{err}
		}
	}
	return nil
}

func (v *volume) write() error {
	earlier, _ := os.ReadFile(v.path) // WriteFile reports what is wrong with the path
	if err := output.WriteFile(v.path, v.PDF); err != nil {
		return err
	}
	if problem, ok := v.replaced(earlier); ok {
		fmt.Fprintln(os.Stderr, problem)
	}
	if filepath.Base(v.path) != address.Book(v.root) {
		return nil
	}
	return output.RevisePages(filepath.Dir(v.path), func(page []byte) []byte { return site.LinkBook(page, v.root) })
}

func (v *volume) announce() {
	size := diag.Plural(v.Pages, "page")
	if v.handout {
		size = "a handout of " + size
	}
	if v.Unchanged {
		fmt.Printf("Printed %s from the cache, since nothing in it has changed: %s.\n", v.path, size)
	} else {
		fmt.Printf("Printed %s in %.1f s: %s.\n", v.path, v.took.Seconds(), size)
	}
}

// replaced tells of the file that was at the volume's path, unless that was the same book before an edit.
// Handouts under a name that the user chose cannot be told apart so: every week may have its "Problems".
func (v *volume) replaced(earlier []byte) (diag.Problem, bool) {
	was, ours := pdf.Title(earlier)
	title, _ := pdf.Title(v.PDF)
	if len(earlier) == 0 || bytes.Equal(earlier, v.PDF) ||
		ours && was == title && (!v.handout || filepath.Base(v.path) == v.name) {
		return diag.Problem{}, false
	}
	if !ours {
		return diag.FileNote(filepath.ToSlash(v.path), "replaced a file that was not a PDF"), true
	}
	return diag.FileNote(filepath.ToSlash(v.path), "replaced the PDF that was there, %q", was), true
}
