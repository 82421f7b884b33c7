package main

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/figure/directive"
	"urok/templates"
)

func TestStanDrawsAreReadByUnknown(t *testing.T) {
	path := filepath.Join(t.TempDir(), "draws.csv")
	const text = "# a, comment\nlp__,mu,energy__,a.1\n# more\n-1,2,3,4\n-5,6,7,8\n"
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	got := map[string][][]float64{}
	if err := readStanDraws(path, got); err != nil ||
		!reflect.DeepEqual(got, map[string][][]float64{"mu": {{2, 6}}, "a.1": {{4, 8}}}) {
		t.Errorf("got %v and %v", got, err)
	}
}

// BenchmarkLargeModel is for profiles. The command itself gives the times.
func BenchmarkLargeModel(b *testing.B) {
	labels, err := locale.LoadStrings(templates.FS)
	if err != nil {
		b.Fatal(err)
	}
	for _, m := range largeModels {
		dir := b.TempDir()
		if err := m.writeData(dir); err != nil {
			b.Fatal(err)
		}
		env := directive.Surroundings{
			Locale: labels.Locale(locale.Russian),
			ReadData: func(name string) (*dataset.File, error) {
				text, err := os.ReadFile(filepath.Join(dir, name))
				return dataset.NewFile(name, text), err
			},
		}
		b.Run(m.name, func(b *testing.B) {
			for b.Loop() {
				if _, faults := directive.Run(b.Context(), "<<"+m.directive()+">>", env); faults != nil {
					b.Fatal(faults)
				}
			}
		})
	}
}
