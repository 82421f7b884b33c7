package catalogue_test

import (
	"context"
	"strings"
	"testing"

	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/figuretest"
)

func TestMistakesAreFoundBeforeSampling(t *testing.T) {
	// Nothing can be computed under this context, so any other error came before.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for arguments, want := range map[string]string{
		"s=1 values=[a.maen]":   `did you mean "a.mean"`,
		"s=sweep(1, 2, -1)":     "must be positive",
		"s=1 draws=sweep(99,1)": "draws",
	} {
		text := `<<posterior y=1 method=mcmc model="a ~ normal(0, s); y ~ normal(a, 1)" ` + arguments + ">>"
		_, faults := directive.Run(ctx, text, figuretest.Env(russian))
		if len(faults) != 1 || !strings.Contains(faults[0].Message+faults[0].Fix, want) {
			t.Errorf("%s: got %+v, want %s", arguments, faults, want)
		}
	}
}

func TestWhatIsTooSmallToTellIsABound(t *testing.T) {
	_, figures := figuretest.LessonOf(t,
		`posterior id=drawn method=mcmc model="a ~ normal(0, 1); rare = a > 5"`,
		`posterior id=exact model="a ~ normal(0, 1); rare = a > 5; never = a^2 < 0"`,
		`posterior id=vague model="r ~ gamma(0.002, 1)"`)
	figuretest.WantValues(t, figures, map[string]string{
		"exact.rare.mean":  "2,87×10⁻⁷",
		"exact.never.mean": "0",
		"vague.r.median":   "1,72×10⁻¹⁵¹",
		"vague.r.ci_low":   "<\u00a01×10⁻³⁰⁰",
	})
	for _, text := range []string{"drawn.rare.mean", `"100*drawn.rare.mean"`} {
		q, _ := directive.Inline("<<value "+text+">>", figures, russian)
		wantAll(t, q.Text()+q.TeX(), "<\u00a00,", `{\lt}`)
		wantAll(t, string(q.HTML(nil)), "&lt;")
	}
}
