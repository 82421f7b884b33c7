package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"urok/generator/internal/publish/pdf"
	"urok/generator/internal/testkit/browsertest"
)

func TestPrintingLinksTheBookAsABuildWould(t *testing.T) {
	browsertest.Require(t)
	t.Setenv("UROK_CACHE", t.TempDir())
	t.Chdir(t.TempDir())
	if err := os.CopyFS(
		"content",
		fstest.MapFS{
			"course.yaml": {Data: []byte("pdf: true\n")},
			"ru/a.md":     {Data: []byte("# Урок\n\n[поиск](/search)\n")},
		},
	); err != nil {
		t.Fatal(err)
	}
	pageAfter := func(args ...string) []byte {
		t.Helper()
		if status := run(args); status != 0 {
			t.Fatalf("urok %q exits with %d", args, status)
		}
		page, err := os.ReadFile(filepath.Join("public", "ru", "a", "index.html"))
		if err != nil {
			t.Fatal(err)
		}
		return page
	}

	unlinked := pageAfter("build")
	if !bytes.Equal(pageAfter("pdf", "--only", "a"), unlinked) {
		t.Error("a handout is linked as the book")
	}
	linked := pageAfter("pdf", "--base-url", "https://example.org/course")
	if book, _ := os.ReadFile(filepath.Join("public", "course-ru.pdf")); !bytes.Contains(book,
		[]byte("https://example.org/course/ru/search/")) {
		t.Error("the book's link to the site does not use --base-url")
	}
	if link := []byte(`href="../../course-ru.pdf"`); bytes.Contains(unlinked, link) || !bytes.Contains(linked, link) {
		t.Errorf("the link does not come with the book:\n%s", linked)
	}
	if !bytes.Equal(pageAfter("build"), linked) {
		t.Error("a fresh build gives another page")
	}
	if books, _ := filepath.Glob(filepath.Join("public", "course-*.pdf")); len(books) != 1 {
		t.Errorf("a course in one language has the books %q", books)
	}
}

func TestNoBookGivesWithheldSolutionsAway(t *testing.T) {
	browsertest.Require(t)
	t.Setenv("UROK_CACHE", t.TempDir())
	t.Chdir(t.TempDir())
	if err := os.CopyFS(
		"content",
		fstest.MapFS{
			"course.yaml": {Data: []byte("pdf: true\n")},
			"ru/а.md":     {Data: []byte("> [!SOLUTION]\n> Разгадка.\n")},
		},
	); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		command, title string // of the site's book afterwards; "" if there is none
	}{
		{"build", ""},
		{"pdf", "Курс"},
		{"build --no-solutions", ""},
		{"pdf", "Курс · Без решений"},
		{"build --no-solutions", "Курс · Без решений"},
	} {
		if status := run(strings.Fields(step.command)); status != 0 {
			t.Fatalf("urok %s exits with %d", step.command, status)
		}
		book, _ := os.ReadFile(filepath.Join("public", "course-ru.pdf"))
		page, _ := os.ReadFile(filepath.Join("public", "ru", "index.html"))
		title, _ := pdf.Title(book)
		if linked := bytes.Contains(page, []byte(`href="../course-ru.pdf"`)); title != step.title || linked != (title != "") {
			t.Fatalf("after urok %s the book is %q, and linked is %v; want %q", step.command, title, linked, step.title)
		}
	}
}
