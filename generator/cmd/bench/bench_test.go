package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"urok/generator/internal/diag"
	"urok/generator/internal/linked"
	"urok/generator/internal/site"
	"urok/generator/internal/tex"
)

func TestGeneratedCourseIsSound(t *testing.T) {
	dir := t.TempDir()
	if err := (shape{lessons: 2, sections: 3}).write(dir); err != nil {
		t.Fatal(err)
	}
	engine := tex.NewEngine("")
	defer engine.Close()
	s := site.NewBuilder(engine).Load(t.Context(), os.DirFS(dir), site.Options{})
	if problems, err := s.Check(t.Context(), nil); err != nil || len(problems) > 0 {
		t.Errorf("%v\n%s", err, diag.Report(problems))
	}
	if got, want := s.Course.Counts(), (linked.Counts{Lessons: 4, Formulas: 4 * 3 * 5, Figures: 4}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestReportComparesMedians(t *testing.T) {
	samples := func(seconds ...time.Duration) (list []sample) {
		for _, s := range seconds {
			list = append(list, sample{s * time.Second, int64(s) << 20})
		}
		return list
	}
	var out strings.Builder
	err := report(&out, []*generator{
		{name: "urok", cold: samples(90, 10, 12), warm: samples(1, 2), said: []byte("Built x in 1.0 s: 2 lessons, 3 formulas; 9 files changed")},
		{name: "Hugo", cold: samples(48), warm: samples(15)},
	})
	got := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{"2 lessons, 3 formulas;", "urok 12.00 s 90 MB 1.500 s 2 MB", "urok / Hugo 0.25 0.10"} {
		if err != nil || !strings.Contains(got, want) {
			t.Errorf("no %q in %q (%v)", want, got, err)
		}
	}
}
