// Package sitetest loads small courses for the tests of what renders and prints them.
package sitetest

import (
	"context"
	"io/fs"
	"path"
	"testing"
	"testing/fstest"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/tex"
)

// Engine is shared by a package's tests, so that no formula is typeset twice.
var Engine = tex.NewEngine("")

// Files are a course's files, by their paths from content/.
type Files map[string]string

// FS is the course's folder.
func (files Files) FS() fstest.MapFS {
	course := fstest.MapFS{}
	for name, text := range files {
		course[path.Join("content", name)] = &fstest.MapFile{Data: []byte(text)}
	}
	return course
}

// Load reads a course, which must have no error.
func Load(t testing.TB, files Files, options site.Options) *site.Site {
	t.Helper()
	s := site.NewBuilder(Engine).Load(t.Context(), files.FS(), options)
	if problems, err := s.Check(t.Context(), nil); err != nil || diag.HasErrors(problems) {
		t.Fatal(err, diag.Report(problems))
	}
	return s
}

// Read makes one file of a site.
func Read(t testing.TB, s *site.Site, name string) string {
	t.Helper()
	file := s.File(name)
	if file == nil {
		t.Fatalf("the site has no %s", name)
	}
	content, err := file.Bytes(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Book makes the page that is printed as a book.
func Book(t testing.TB, s *site.Site, lang locale.Lang, options book.Options) (*book.Book, []byte) {
	t.Helper()
	b, err := book.New(s.Renderer, address.Root(lang), options)
	if err != nil {
		t.Fatal(err)
	}
	html, err := b.HTML(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return b, html
}

// FilesOf reads the files that such a page refers to.
func FilesOf(s *site.Site) func(name string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if file := s.File(name); file != nil {
			return file.Bytes(context.Background())
		}
		return nil, fs.ErrNotExist
	}
}
