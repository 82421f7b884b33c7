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

// enterPrintableCourse makes the working folder a course of one Russian lesson.
func enterPrintableCourse(t *testing.T, name, lesson string) {
	t.Helper()
	browsertest.Require(t)
	t.Setenv("UROK_CACHE", t.TempDir())
	t.Chdir(t.TempDir())
	files := fstest.MapFS{"course.yaml": {Data: []byte("pdf: true\n")}, "ru/" + name: {Data: []byte(lesson)}}
	if err := os.CopyFS("content", files); err != nil {
		t.Fatal(err)
	}
}

func TestPrintingLinksTheBookAsABuildWould(t *testing.T) {
	enterPrintableCourse(t, "a.md", "# Урок\n\n[поиск](/search)\n")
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
	book, _ := os.ReadFile(filepath.Join("public", "course-ru.pdf"))
	if !bytes.Contains(book, []byte("https://example.org/course/ru/search/")) {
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
	enterPrintableCourse(t, "а.md", "> [!SOLUTION]\n> Разгадка.\n")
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
	run([]string{"pdf", "--out", "public/week/1.pdf"})
	book, _ := os.ReadFile(filepath.Join("public", "week", "1.pdf"))
	if title, _ := pdf.Title(book); title != "Курс · Без решений" {
		t.Errorf("a book in a folder of the site is %q", title)
	}
}
