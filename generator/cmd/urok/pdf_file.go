package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/address"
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

// place gives each volume its path in dir. file is the name that the user chose, or "".
func place(volumes []*volume, dir, file string) error {
	if file != "" && len(volumes) > 1 {
		return usagef("--out: %s can hold one book, and the course has one for each language; choose with --lang, or name a folder", file)
	}
	mayReplace := func(content []byte) bool {
		_, ours := pdf.Title(content)
		// Under a book's own name, what is no PDF at all is a broken copy of it.
		return ours || file == "" && !bytes.HasPrefix(content, []byte("%PDF-"))
	}
	for _, v := range volumes {
		v.path = filepath.Join(dir, cmp.Or(file, address.Book(v.root)))
		if err := output.CheckReplaceable(v.path, mayReplace); err != nil {
			return usageError{err}
		}
	}
	return nil
}

func (c *pdfCommand) write(v *volume) error {
	earlier, _ := os.ReadFile(v.path) // WriteFile reports what is wrong with the path
	if err := output.WriteFile(v.path, v.PDF); err != nil {
		return err
	}
	size := diag.Plural(v.Pages, "page")
	if v.handout {
		size = "a handout of " + size
	}
	if v.Unchanged {
		fmt.Printf("Printed %s from the cache, since nothing in it has changed: %s.\n", v.path, size)
	} else {
		fmt.Printf("Printed %s in %.1f s: %s.\n", v.path, v.took.Seconds(), size)
	}

	dir, hasBookName := filepath.Dir(v.path), filepath.Base(v.path) == address.Book(v.root)
	if problem, ok := v.replaced(earlier); ok {
		if hasBookName {
			problem = problem.WithFix("give each handout a name of its own, with --out FILE.pdf")
		}
		fmt.Fprintln(os.Stderr, problem)
	}
	switch {
	case hasBookName && !v.handout:
		return output.RevisePages(dir, func(page []byte) []byte { return site.LinkBook(page, v.root) })
	case hasBookName && (c.Out == "" || output.IsOurs(dir)):
		fmt.Fprintln(os.Stderr, diag.FileWarning(filepath.ToSlash(v.path), "this handout stands in the place of the site's book, and would be published as that").
			WithFix(`print handouts with --out to another folder, and run "urok pdf" again for the book`))
	}
	return nil
}

// replaced tells of the file that was at the volume's path, unless that was the same book before an edit.
// Handouts cannot be told apart so: every week may have its "Problems".
func (v *volume) replaced(earlier []byte) (diag.Problem, bool) {
	was, ours := pdf.Title(earlier)
	title, _ := pdf.Title(v.PDF)
	if len(earlier) == 0 || bytes.Equal(earlier, v.PDF) || ours && was == title && !v.handout {
		return diag.Problem{}, false
	}
	if !ours {
		return diag.FileNote(filepath.ToSlash(v.path), "replaced a file that was not a PDF"), true
	}
	return diag.FileNote(filepath.ToSlash(v.path), "replaced the PDF that was there, %q", was), true
}
