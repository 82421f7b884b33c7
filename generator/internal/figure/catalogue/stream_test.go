package catalogue_test

import (
	"slices"
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/figuretest"
)

func TestDirectivesDrawFromStreamsOfTheirOwn(t *testing.T) {
	// draws gives the first number of each directive.
	draws := func(loc *locale.Locale, variant int, arguments ...string) (first []float64) {
		env, texts := figuretest.Env(loc), []string{"<<calc a=1>>"}
		for _, argument := range arguments {
			texts = append(texts, `<<simulate n=3 `+argument+` model="u ~ uniform(0, 1)">>`)
		}
		env.Variant = variant
		all, _ := directive.RunAll(t.Context(), texts, env)
		for _, f := range all[1:] {
			_, numbers, _ := firstFrame(f).Table.Cells(0, 1)
			first = append(first, numbers[0])
		}
		return first
	}
	lesson := []string{"id=a", "id=b", "", "", "seed=2", "id=c seed=2"}
	plain, seventh := draws(russian, 0, lesson...), draws(russian, 7, lesson...)
	for name, holds := range map[string]bool{
		"only one seed shares a stream": len(slices.Compact(slices.Sorted(slices.Values(plain)))) == 5 &&
			plain[4] == plain[5],
		"the first has the seed 1":        plain[0] == draws(russian, 0, "seed=1")[0],
		"an id keeps its numbers":         plain[1] == draws(russian, 0, "id=a", "id=new", "id=b")[2],
		"twins agree":                     slices.Equal(seventh, draws(chinese, 7, lesson...)),
		"the first variant is the lesson": slices.Equal(plain, draws(russian, 1, lesson...)),
		"another variant shares no stream": !slices.ContainsFunc(seventh, func(x float64) bool {
			return slices.Contains(plain, x)
		}),
	} {
		if !holds {
			t.Errorf("it is not so that %s: %v, %v", name, plain, seventh)
		}
	}
}
