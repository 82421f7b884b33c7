package translation

import (
	"iter"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/base/locale"
)

func TestWordDiff(t *testing.T) {
	const long = "раз два три четыре пять шесть семь восемь девять десять"
	for _, test := range []struct{ was, now, want string }{
		{"Он мал пока", "Он мал, пока", "Он мал{+,+} пока"},
		{"равна 0,25 и $\\alpha x$", "равна 0,75 и $\\beta x$", `равна [-0,25-]{+0,75+} и $[-\alpha-]{+\beta+} x$`},
		{"取先验分布。", "取后验分布。", "取[-先-]{+后+}验分布。"},
		{"> В две\n> строки", "> В две строки", ""},
		{"ёж", "е\u0308ж", ""},
		{"", "Новый текст", "{+Новый текст+}"},
		{"а " + long + " б", "в " + long, "[-а-]{+в+} раз два три четыре пять шесть… | … пять шесть семь восемь девять десять [-б-]"},
	} {
		var got []string
		for _, change := range wordDiff(test.was, test.now) {
			got = append(got, change.text)
		}
		if joined := strings.Join(got, " | "); joined != test.want {
			t.Errorf("got  %s\nwant %s", joined, test.want)
		}
	}
}

func TestADiffPointsAtTheParagraphToEdit(t *testing.T) {
	const (
		ru = "## А\n\nПервый абзац.\n\n- Пункт $a$\n- Пункт $b$\n\n$$x+y$$\n\nПоследний абзац про $z$.\n"
		zh = "## 甲\n\n第一段。\n\n译者多写的一段，比较长，比别的段落都长。\n\n- 条目 $a$\n- 条目 $b$\n\n$$x+y$$\n\n最后说 $z$。\n"
	)
	lock := accepted(t, pair("a", ru, zh))
	// The accepted text is not the latest one that git has.
	revisions := func(locale.Lang) iter.Seq2[*Twin, error] {
		return func(yield func(*Twin, error) bool) {
			_ = yield(twin("ru.md", ru+"Ещё.\n"), nil) && yield(twin("ru.md", ru), nil)
		}
	}
	now := edit(ru, "Первый", "Вводный", "Пункт $b$", "Шаг $b$", "Последний", "Третий")
	var got []string
	for _, diff := range lock.Diffs(pair("a", now, zh), "ru", revisions) {
		for _, hunk := range diff.Hunks {
			got = append(got, hunk.Place)
		}
	}
	if want := []string{"zh.md:3:1", "zh.md:8:1", "zh.md:12:1"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
