package main

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/site"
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

func TestBenchmarkComparesMediansAndTurns(t *testing.T) {
	// Each turn gives the next of the times, in seconds, to the first column.
	toolOf := func(name string, second []sample, times ...time.Duration) *tool {
		return &tool{name: name, run: func(string) ([][]sample, error) {
			columns := [][]sample{{{elapsed: times[0] * time.Second, peakBytes: int64(times[0]) << 20}}}
			if times = times[1:]; second != nil {
				columns = append(columns, second)
			}
			return columns, nil
		}}
	}
	b := &benchmark{title: "Job", columns: []string{"Cold", "Warm"}, memory: true, tools: []*tool{
		toolOf("urok", []sample{{elapsed: time.Second}}, 30, 10, 12), toolOf("Peer", nil, 60, 48, 40),
	}}
	var out strings.Builder
	if err := errors.Join(b.measure(t.TempDir(), 3), b.report(&out)); err != nil {
		t.Fatal(err)
	}
	const want = "Job Cold Memory Warm Memory urok 12.00 s 30 MB 1.00 s 0 MB Peer 48.00 s 60 MB urok / Peer 0.25 (0.21 to 0.50)"
	if got := strings.Join(strings.Fields(out.String()), " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
