package locale

import (
	"math"
	"regexp"
	"slices"
	"testing"

	"urok/templates"
)

func TestNumber(t *testing.T) {
	ru, zh := Strings{}.Locale(Russian), Strings{}.Locale(Chinese)
	for _, tc := range []struct {
		x           float64
		digits      int
		ru, zh, tex string
	}{
		{0.7, 3, "0,7", "0.7", "0{,}7"},
		{2.0 / 3, 3, "0,667", "0.667", "0{,}667"},
		{-6.108643, 3, "−6,11", "−6.11", "-6{,}11"},
		{1.0 / 16, 2, "0,063", "0.063", "0{,}063"},
		{1.005, 3, "1,01", "1.01", "1{,}01"},
		{12345.6, 3, "12346", "12346", "12346"},
		{999.6, 3, "1000", "1000", "1000"},
		{0.99996, 3, "1", "1", "1"},
		{0.00009999, 3, "0,0001", "0.0001", "0{,}0001"},
		{1.449e-5, 3, "1,45×10⁻⁵", "1.45×10⁻⁵", `1{,}45\times10^{-5}`},
		{3e20, 3, "3×10²⁰", "3×10²⁰", `3\times10^{20}`},
		{math.Copysign(0, -1), 3, "0", "0", "0"},
		{math.NaN(), 3, "—", "—", `\text{—}`},
	} {
		got := []string{ru.Number(tc.x, tc.digits), zh.Number(tc.x, tc.digits), ru.TeXNumber(tc.x, tc.digits)}
		if want := []string{tc.ru, tc.zh, tc.tex}; !slices.Equal(got, want) {
			t.Errorf("%v: got %q, want %q", tc.x, got, want)
		}
	}
}

func TestEveryStringIsInBothLanguagesWithTheSameSlots(t *testing.T) {
	all, err := LoadStrings(templates.FS)
	if err != nil || len(all) == 0 {
		t.Fatalf("%d strings, %v", len(all), err)
	}
	slot := regexp.MustCompile(`\{\d\}`)
	slots := func(text string) []string { return slices.Sorted(slices.Values(slot.FindAllString(text, -1))) }
	for key, texts := range all {
		if texts[Russian] == "" || texts[Chinese] == "" || !slices.Equal(slots(texts[Russian]), slots(texts[Chinese])) {
			t.Errorf("%s: %q", key, texts)
		}
	}
}
