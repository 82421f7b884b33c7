package typed

import (
	"slices"
	"testing"
)

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"０。５": "0.5", "—1": "-1", "−2×３": "-2*3", "【1、2】": "[1,2]", "ｂｅｔａ（２，２）": "beta(2,2)", "1\u200b0": "10", "0｡5": "0.5", "硬币 Ё": "硬币 Ё",
	} {
		if got := Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestPlainWithOffsets(t *testing.T) {
	plain, offsets := PlainWithOffsets("−\u200bя1")
	if want := []int{0, 6, 6, 8, 9}; plain != "-я1" || !slices.Equal(offsets, want) {
		t.Errorf("got %q %v, want the offsets %v", plain, offsets, want)
	}
}

func TestLatin(t *testing.T) {
	if got, first := Latin("mаР"); got != "maP" || first != 1 {
		t.Errorf("got %q, %d", got, first)
	}
	if _, first := Latin("map"); first != -1 {
		t.Errorf("a Latin word has a Cyrillic letter at %d", first)
	}
}
