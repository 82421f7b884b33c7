package site

import (
	"fmt"
	"testing"
	"testing/fstest"

	"urok/generator/internal/tex"
)

// sheetIn is a sheet of five exercises and a figure, in both languages.
func sheetIn(variants int) fstest.MapFS {
	text := fmt.Sprintf("---\nvariants: %d\n---\n", variants) + `
<<simulate id=d n=1 model="s ~ integers(5, 95);  f ~ integers(2, 60)">>
<<map id=c s=d.s[0] f=d.f[0] prior=beta(2,2)>>
<<calc id=fixed a=2>>
`
	const exercise = "\n> [!EXERCISE]\n> $s = <<value c.s>>$: <<answer c.%s>>\n\n> [!SOLUTION]\n> $$x = <<value c.%[1]s>>$$\n"
	sheet := []byte(text)
	for _, name := range []string{"mle", "map", "mean", "sd", "n"} {
		sheet = fmt.Appendf(sheet, exercise, name)
	}
	return fstest.MapFS{"content/ru/sheet.md": {Data: sheet}, "content/zh/sheet.md": {Data: sheet}}
}

func TestVariantsShareWhatDoesNotVary(t *testing.T) {
	builder := NewBuilder(engine)
	variants := builder.Load(t.Context(), sheetIn(3), Options{}).Course.ByPath["sheet"].AllVariants()
	first, third := variants[0].Shown("ru"), variants[2].Shown("ru")
	if first.Doc != third.Doc || !third.Figures[1].Varies() || third.Figures[2].Varies() {
		t.Error("the text and the calc should be shared, and the map should vary")
	}
	again := builder.Load(t.Context(), sheetIn(3), Options{}).Course.ByPath["sheet"].AllVariants()
	if again[2].Shown("ru").Compiled != third.Compiled {
		t.Error("an unchanged variant is compiled again")
	}
}

// BenchmarkVariants writes a whole site, with no formula in the cache.
func BenchmarkVariants(b *testing.B) {
	for _, variants := range []int{1, 30, 100, 200} {
		b.Run(fmt.Sprint(variants), func(b *testing.B) {
			for b.Loop() {
				cold := tex.NewEngine("")
				s := NewBuilder(cold).Load(b.Context(), sheetIn(variants), Options{})
				if _, err := s.Check(b.Context(), nil); err != nil {
					b.Fatal(err)
				}
				if _, err := s.Write(b.Context(), b.TempDir()); err != nil {
					b.Fatal(err)
				}
				cold.Close()
			}
		})
	}
}
