package render_test

import (
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/sitetest"
)

func TestAnnotationsHoldTheAuthorsTeX(t *testing.T) {
	want := []string{`\vect{w} < 1`, `a \label{first}`, `b = \eqref{first}`, `\text{сумма 总和}`}
	s := sitetest.Load(t, sitetest.Files{
		"course.yaml": `macros: {\vect: '\boldsymbol{#1}'}`,
		"ru/a.md":     "$$" + strings.Join(want, "$$\n\n$$") + "$$",
	}, site.Options{})
	if got := textsOf(t, []byte(sitetest.Read(t, s, "ru/a/index.html")), "annotation"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
