package quiz

import (
	"math"
	"os"
	"regexp"
	"strconv"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/tex"
)

var engine = tex.NewEngine("")

func TestMain(m *testing.M) {
	defer engine.Close()
	m.Run()
}

func load(t *testing.T, options site.Options) *site.Site {
	t.Helper()
	s := site.NewBuilder(engine).Load(t.Context(), os.DirFS("testdata"), options)
	problems, err := s.Check(t.Context(), nil)
	if problems, _ = diag.SplitNotes(problems); err != nil || len(problems) > 0 {
		t.Fatalf("%v\n%s", err, diag.Report(problems))
	}
	return s
}

func readSheet(t *testing.T, lang locale.Lang) *Sheet {
	t.Helper()
	s := load(t, site.Options{MarkWithheld: true})
	sheet, err := Read(t.Context(), s, s.Course.ByPath["sheet"], lang)
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

var (
	tag    = regexp.MustCompile(`<[^>]*>`)
	tosses = regexp.MustCompile(`(?:Выпало|正面) (\d+) \D+(\d+)`)
)

// solve works the first exercise out as a student would, from the numbers that its text shows.
func solve(t *testing.T, page string, variant int) (estimate, difference float64) {
	t.Helper()
	m := tosses.FindStringSubmatch(tag.ReplaceAllString(page, ""))
	if m == nil {
		t.Fatalf("variant %d shows no tosses:\n%s", variant, page)
	}
	heads, tails := number(t, m[1]), number(t, m[2])
	return (heads + 1) / (heads + tails + 2), tails - heads - 100*float64(variant)
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// accepts reports whether a field takes the exact answer, and no number that is wrong in its third digit.
func accepts(t *testing.T, value, tolerance string, exact float64) bool {
	t.Helper()
	margin := number(t, tolerance)
	return math.Abs(number(t, value)-exact) <= margin*(1+1e-9) && margin <= math.Abs(exact)/190
}
