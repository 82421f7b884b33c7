package diag

import (
	"strings"
	"testing"
)

func TestCaretFollowsDisplayWidth(t *testing.T) {
	source := NewSource("content/zh/a.md", "# 题\n先验 $\\x$\n")
	got := source.Errorf(strings.Index(source.Text, `\x`), "bad").WithFix("mend it").String()
	want := "content/zh/a.md:2:5: error: bad\n    先验 $\\x$\n          ^\n    fix: mend it"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLongLineIsCutAroundThePlace(t *testing.T) {
	source := NewSource("a.md", strings.Repeat("я", 3000)+"X"+strings.Repeat("字", 3000))
	p := source.Warningf(6000, "here")
	if p.Column != 3001 || Width(p.Excerpt) > excerptColumns || []rune(p.Excerpt)[p.Caret] != 'X' {
		t.Errorf("column %d, caret %d, excerpt %q", p.Column, p.Caret, p.Excerpt)
	}
}

func TestReportCountsPastTheLimitAndKeepsErrors(t *testing.T) {
	source := NewSource("a.md", strings.Repeat("x\n", 200))
	var problems []Problem
	for line := range 150 {
		problems = append(problems, source.Warningf(2*line, "meh"))
	}
	report := Report(append(problems, source.Errorf(398, "fatal")))
	if strings.Count(report, "meh") != 99 || !strings.Contains(report, "fatal") ||
		!strings.HasSuffix(report, "a.md: and 51 more in this file\n") {
		t.Errorf("report:\n%s", report)
	}
}

func TestClosest(t *testing.T) {
	for word, want := range map[string]string{"titel": "title", "TITLE": "title", "mpa": "map", "x": "", "banana": ""} {
		if got := Closest(word, []string{"title", "map", "s"}); got != want {
			t.Errorf("Closest(%q) = %q, want %q", word, got, want)
		}
	}
}
