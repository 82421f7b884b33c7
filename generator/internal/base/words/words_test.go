package words

import (
	"slices"
	"testing"
)

func TestSplit(t *testing.T) {
	var got []string
	const text = "Теорема 2.1, см. 先验a_b 0,5; за\u0301мок."
	for _, word := range Split(text) {
		if got = append(got, word.Spelling); text[word.Offset:][:len(word.Spelling)] != word.Spelling {
			t.Errorf("%q is not at %d", word.Spelling, word.Offset)
		}
	}
	if want := []string{"Теорема", "2.1", "см", "先", "验", "a", "b", "0,5", "за\u0301мок"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFold(t *testing.T) {
	for word, want := range map[string]string{"Ёж": "еж", "ЙОД": "йод", "за\u0301мок": "замок", "ＭＡＰ": "map", "0,5": "0.5"} {
		if got := Fold(word); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}

func TestHasPrefixInAnyInflection(t *testing.T) {
	phrase := Split("априорное распределение")
	for text, want := range map[string]bool{
		"Априорным распределением называют": true, "апостериорное распределение": false, "априорное": false,
	} {
		if got := HasPrefix(Split(text), phrase); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
