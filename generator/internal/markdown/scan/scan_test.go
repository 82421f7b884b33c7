package scan

import "testing"

func TestJoinedSpansKeepTheirPlaces(t *testing.T) {
	const file = "> ab\n> cd\n"
	whole := At(file, 100)
	joined := Join(whole.Slice(2, 5), whole.Slice(7, 10)).Trimmed()
	if joined.Text != "ab\ncd" {
		t.Fatalf("got %q", joined.Text)
	}
	for i := range len(joined.Text) {
		if offset := joined.Offset(i); file[offset-100] != joined.Text[i] || joined.Index(offset) != i {
			t.Errorf("byte %d is placed at %d, and found again at %d", i, offset, joined.Index(offset))
		}
	}
}

func TestSkipAtom(t *testing.T) {
	for content, want := range map[string]string{
		"$a|b$ c": "$a|b$", "$5 и $6": "$", "``a`b`` c": "``a`b``", "`a": "`", `\| a`: `\|`,
		"$<<value \"d.`a b`[0]\">>$ c": "$<<value \"d.`a b`[0]\">>$",
		"<!-- > --> a":                 "<!-- > -->",
		`<a b=">"> c`:                  `<a b=">">`, "< a>": "<", "<<value a>> b": "<<value a>>", "](a|b) c": "](a|b)", "ab": "a",
	} {
		if got := content[:SkipAtom(content, 0)]; got != want {
			t.Errorf("%q starts with the atom %q, want %q", content, got, want)
		}
	}
}
