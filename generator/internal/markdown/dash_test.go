package markdown

import (
	"strings"
	"testing"
)

func TestGlueDashes(t *testing.T) {
	// Brackets stand for the span that does not break.
	marks := strings.NewReplacer(`<span class="glued">`, "[", "</span>", "]")
	for text, want := range map[string]string{
		"Мода — вершина <b> – и всё": "Мода[ —] вершина &lt;b&gt;[ –] и всё",
		"слово—слово":                "слов[о—]слово",
		"дефис - тоже, и так -- вот": "дефис[ -] тоже, и так[ —] вот",
		"a - b, 1–2, что-то, от -1":  "a - b, 1–2, что-то, от -1",
		"— Да. 众数——峰值":               "— Да. 众数——峰值",
	} {
		if got := marks.Replace(string(GlueDashes(text))); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
