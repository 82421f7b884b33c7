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

func diffsSince(lock *Lock, was, now Pair, source locale.Lang) string {
	revisions := func(lang locale.Lang) iter.Seq2[*Twin, error] {
		return func(yield func(*Twin, error) bool) { yield(was.Twins[lang], nil) }
	}
	return DiffReport([]Status{{Lesson: "a", Diffs: lock.Diffs(now, source, revisions)}})
}

func TestADiffStaysUntilThePairIsAccepted(t *testing.T) {
	was := pair("a", ruProse, zhProse)
	now := pair("a", edit(ruProse, "Раз два", "Три два", "## В", "## Новый\nТекст.\n## В"),
		edit(zhProse, "先验", "先验的", "## 丙", "## 新\n## 丙"))
	for _, source := range []locale.Lang{"ru", ""} {
		lock := accepted(t, was)
		report := diffsSince(lock, was, now, source)
		for _, want := range []string{"[-Раз-]{+Три+}", "{+## Новый Текст.+}", "its twin has been edited too"} {
			if !strings.Contains(report, want) {
				t.Errorf("with the source %q, no %q in\n%s", source, want, report)
			}
		}
		lock.Accept(now)
		if report := diffsSince(lock, was, now, source); !strings.HasPrefix(report, "No section is stale") {
			t.Errorf("after accepting:\n%s", report)
		}
	}
}

func TestAFootnoteBelongsToTheSectionThatRefersToIt(t *testing.T) {
	const (
		ru = "## А\n\nРаз[^n].\n\n## Б\n\nДва.\n\n[^n]: Сноска\n    в две строки, 1763.\n"
		zh = "## 甲\n\n一[^n]。\n\n## 乙\n\n二。\n\n[^n]: 脚注，1763。"
	)
	was := pair("a", ru, zh)
	lock := accepted(t, was)
	for _, test := range []struct{ old, new, section, hunk string }{
		{"Сноска", "Примечание", "А", "zh.md:9:1: "}, {"строки", "линии", "А", "zh.md:9:1: "}, {"Два", "Три", "Б", "zh.md:7:1: "},
	} {
		now := pair("a", edit(ru, test.old, test.new), zh)
		if _, stale := lock.Stale(now, "ru"); len(stale) != 1 || stale[0].Title != test.section {
			t.Errorf("after an edit of %q, these are stale: %+v", test.old, stale)
		}
		if report := diffsSince(lock, was, now, "ru"); !strings.Contains(report, test.hunk) ||
			!strings.Contains(report, test.new) {
			t.Errorf("after an edit of %q:\n%s", test.old, report)
		}
	}

	// A lock that hashed the sections as they are written still holds.
	for r := range lock.records["a"].sections {
		lock.records["a"].sections[r][0].text = digest(was.Twins["ru"].Sections[r].Text, textDigits)
	}
	if _, stale := lock.Stale(pair("a", "Введение.\n"+ru, zh), "ru"); len(stale) != 1 || stale[0].Title != "" {
		t.Errorf("under an older lock, these are stale: %+v", stale)
	}
}
