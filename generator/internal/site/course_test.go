package site

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"runtime"
	"strings"
	"testing"

	"urok/generator/internal/address"
	"urok/generator/internal/diag"
	"urok/generator/internal/translation"
)

func TestCourseHasNoProblemAndNoDrift(t *testing.T) {
	s := ownCourse(t, "")
	problems, err := s.Check(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, pair := range s.Course.Pairs() {
		if len(pair.Twins) != 2 {
			t.Errorf("%s has no twin", pair.Path)
		}
		problems = append(problems, translation.Drift(pair)...)
	}
	if len(problems) > 0 {
		t.Error(diag.Report(problems))
	}
}

// Markup that is not recognised is no problem to urok, but a reader would see it.
func TestCourseShowsNoRawMarkup(t *testing.T) {
	s := ownCourse(t, "")
	for _, name := range s.Paths() {
		if !strings.HasSuffix(name, ".html") {
			continue
		}
		page, err := s.File(name).Bytes(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, raw := range []string{"$", "&lt;&lt;", "**", "]{", "[^", "[!"} {
			if _, after, found := strings.Cut(string(page), raw); found {
				t.Errorf("%s shows %s%.40s", name, raw, after)
			}
		}
	}
}

func TestCommittedFiguresAreUpToDate(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("figures/ is built on x86-64, and other processors round differently, which changes random draws")
	}
	s, checkout := ownCourse(t, ""), os.DirFS(repository)
	var outdated []string
	for _, name := range s.FigurePaths() {
		want, err := s.figures[name].Bytes(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got, err := fs.ReadFile(checkout, name); err != nil || !bytes.Equal(got, want) {
			outdated = append(outdated, name)
		}
	}
	err := fs.WalkDir(checkout, address.Figures, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(path.Base(name), ".") && s.File(name) == nil {
			outdated = append(outdated, name)
		}
		return err
	})
	if err != nil || len(outdated) > 0 {
		t.Errorf("figures/ is out of date: run `make build` and commit it. %d files differ, such as %q (%v)",
			len(outdated), outdated[:min(len(outdated), 3)], err)
	}
}
