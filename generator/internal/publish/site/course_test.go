package site

import (
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
)

func TestCourseHasNoProblemAndNoDrift(t *testing.T) {
	s := ownCourse(t, "")
	problems, err := s.Check(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range s.Course.Reading {
		if !n.Paired() {
			t.Errorf("%s has no twin", n.Name())
		}
	}
	drift, _ := s.Course.Drift()
	if problems = append(problems, drift...); len(problems) > 0 {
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
