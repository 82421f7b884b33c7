package directive_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/figuretest"
)

var update = flag.Bool("update", false, "rewrite the messages in testdata/errors.txt")

// testdata/errors.txt has a paragraph for each wrong directive: the directive, and its errors under their places.
func TestErrorMessages(t *testing.T) {
	const path = "testdata/errors.txt"
	figures := map[string]*directive.Figure{
		"coin": run(t, "map s=7 f=3"), "none": run(t, "map s=0 f=0"),
		"fit": run(t, "blr x=[1,2] y=[3,4]"), "curve": run(t, "plot y=x x=[0,1]"),
	}
	var all []string
	for want := range strings.SplitSeq(strings.TrimSpace(string(figuretest.Must(os.ReadFile(path)))), "\n\n") {
		text, _, _ := strings.Cut(want, "\n")
		_, errs := directive.Run(context.Background(), text, testEnv(russian))
		if name, _ := syntax.Name(text); name == "value" || name == "answer" {
			_, errs = directive.Inline(text, figures, russian)
		}
		got := report(text, errs)
		if all = append(all, got); errs == nil || got != want && !*update {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func report(text string, errs []*diag.Fault) string {
	lines := []string{text}
	for _, e := range errs {
		indent := strings.Repeat(" ", diag.Width(text[:e.Offset]))
		if e.Elsewhere != nil {
			e.Message = e.Elsewhere.Place() + ": " + e.Message
		}
		if lines = append(lines, indent+"^ "+e.Message); e.Fix != "" {
			lines = append(lines, indent+"  fix: "+e.Fix)
		}
	}
	return strings.Join(lines, "\n")
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		"map f=1 s=sweep(1" + strings.Repeat(",1", 400) +
			")": "with this sweep the figure has 401 frames, and the limit is 400",
		"evidence s=1 f=1 priors=[uniform" + strings.Repeat(",jeffreys", chart.DistinctSeries) +
			"]": "priors has 13 items, and the limit is 12",
	} {
		if _, errs := try(text, russian); len(errs) != 1 || errs[0].Message != want {
			t.Errorf("got %+v, want %s", errs, want)
		}
	}
	run(t, "map f=1 s=sweep(1"+strings.Repeat(",1", 50-1)+")")
}

func TestFailedFigureRaisesNoMoreErrors(t *testing.T) {
	for _, text := range []string{"map s=-1 f=3 id=coin", "map s=(7 f=3 id=coin", "mpa s=7 f=3 id=coin"} {
		f, errs := try(text, russian)
		if len(errs) != 1 || f == nil || f.ID != "coin" {
			t.Fatalf("%s gives %+v and %+v", text, f, errs)
		}
		q, errs := directive.Inline(`<<value "1 - coin.anything">>`, map[string]*directive.Figure{"coin": f}, russian)
		if q != nil || errs != nil {
			t.Errorf("%s: a reference gives %v and %v", text, q, errs)
		}
		if got := fmt.Sprint(f.Scripts(), len(f.SVG()), len(f.JSON()), f.View("").Frames); got != "[] 0 0 []" {
			t.Errorf("%s has output: %s", text, got)
		}
	}
}
