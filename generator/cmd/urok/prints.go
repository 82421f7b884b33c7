package main

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/portable"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/publish/pdf"
	"urok/generator/internal/publish/site"
)

func printedBooks(dir string) map[address.Root]bool {
	printed := map[address.Root]bool{}
	for _, root := range address.Roots {
		_, err := os.Stat(filepath.Join(dir, address.Book(root)))
		printed[root] = err == nil
	}
	return printed
}

// removeOutdatedPrints removes each PDF that urok printed into a site's folder, if it holds anything that the site
// no longer publishes. It updates books, so that no page links to them.
func removeOutdatedPrints(dir string, s *site.Site, books map[address.Root]bool) error {
	published := sync.OnceValue(func() linked.Fingerprints { return s.Course.Fingerprints(s.Course.Texts) })
	for _, name := range output.Unlisted(dir, ".pdf") {
		path := filepath.Join(dir, filepath.FromSlash(name))
		file, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		holds, known := pdf.Holds(file)
		if _, ours := pdf.Title(file); !ours || known && published().Covers(holds) {
			continue
		}
		if err := portable.Retry(func() error { return os.Remove(path) }); err != nil {
			return fmt.Errorf("cannot remove %s, which holds what is no longer published: %w", path, err)
		}
		reason := "it holds text, figures or solutions that are no longer published"
		if !known {
			reason = "it does not record what it holds, and that may no longer be published"
		}
		fmt.Fprintln(os.Stderr, diag.FileNote(filepath.ToSlash(path), "removed, since %s", reason).
			WithFix(`run "urok pdf" again`))
		for root := range books {
			books[root] = books[root] && name != address.Book(root)
		}
	}
	return nil
}

// removeBooks removes the books that urok printed into the folder of a site that no longer links to any.
func removeBooks(dir string, s *site.Site) error {
	for _, root := range address.Roots {
		path := filepath.Join(dir, address.Book(root))
		file, _ := os.ReadFile(path) // most are not there
		if _, ours := pdf.Title(file); ours && s.File(address.Book(root)) == nil {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}
