package translation

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const (
	ruLesson = "Введение.\n## Монета\n$$a+b$$\n$$c$$\n<<map s=7 f=3>>\n## Штраф\n$$d$$\n### Вывод\n$$e$$\n## Итог\nСм. MAP.\n"
	zhLesson = "引言。\n## 硬币\n$$a+b$$\n$$c$$\n<<map f=3 s=7>>\n## 惩罚\n$$d$$\n### 推导\n$$e$$\n## 小结\n见 MAP。\n"
)

func TestOneDifferenceOneWarning(t *testing.T) {
	if problems := Drift(pair("a", ruLesson, zhLesson)); len(problems) > 0 {
		t.Fatal(problems)
	}
	for want, changes := range map[string][]string{
		`zh.md:3:3: the display formula differs from its twin at ru.md:3:3: "-" here, "+" there`:                 {"a+b", "a-b"},
		`zh.md:5:1: <<map>> differs from its twin at ru.md:5:1: "level=0.9 s=8" here, "s=7" there`:               {"s=7", "s=8 level=0.9"},
		`zh.md:5:1: <<predict>> differs from its twin at ru.md:5:1: "<<predict>>" here, "<<map>>" there`:         {"<<map", "<<predict"},
		`ru.md:3:3: the display formula is missing from section "硬币" of the twin at zh.md:2:1`:                   {"$$a+b$$\n", ""},
		`zh.md:4:3: the display formula stands in another order than its twin at ru.md:3:3`:                      {"$$a+b$$\n$$c$$", "$$c$$\n$$a+b$$"},
		`zh.md:2:1: section "新" is missing from the twin, where it would follow the opening text at ru.md:1:1`:   {"## 硬币", "## 新\n$$z$$\n## 硬币"},
		`ru.md:8:1: section "Вывод" is missing from the twin, where it would follow section "惩罚" at zh.md:6:1`:   {"### 推导\n", ""},
		`ru.md:6:1: section "Штраф", with 1 subsection, is missing from the twin, where it would follow section`: {"## 惩罚\n$$d$$\n### 推导\n$$e$$\n", ""},
		`zh.md:6:1: section "惩罚" has a heading of level 3, but its twin at ru.md:6:1 has level 2`:                {"# 惩罚", "## 惩罚", "# 推导", "## 推导"},
		`zh.md:6:1: section "硬币" stands in another order than its twin at ru.md:2:1`: {
			"## 硬币\n$$a+b$$\n$$c$$\n<<map f=3 s=7>>\n", "", "## 小结", "## 硬币\n$$a+b$$\n$$c$$\n<<map f=3 s=7>>\n## 小结",
		},
	} {
		problems := Drift(pair("a", ruLesson, edit(zhLesson, changes...)))
		if len(problems) != 1 || !strings.HasPrefix(problems[0].Place()+": "+problems[0].Message, want) {
			t.Errorf("got %v\nwant %s", problems, want)
		}
	}
}

func TestWhatAFormulaMayChange(t *testing.T) {
	for _, test := range []struct {
		ru, zh string
		same   bool
	}{
		{`a + b\,c.`, "a+b c\\quad。", true},
		{`x_\text{апост} \text{ при {всех} } y,`, `x_{\text{后验}} y \text{时}`, true},
		{`\begin{cases} 1, & x^{2} \\[2pt] 0; \\ \end{cases}`, `\begin{cases}1&x^2\\0\end{cases}，`, true},
		{`0{,}5, \label{a}`, `0.5 \label{a} % 注`, true},
		{`\alpha b`, `\alphab`, false},
		{`x^{12}`, `x^12`, false},
		{`n!`, `n`, false},
		{`f(a, b)`, `f(a; b)`, false},
		{`\text{а} x`, `\text{甲} y`, false},
		{`a \label{x}`, `a \label{y}`, false},
		{`50\% a`, `50\% b`, false},
	} {
		if same := slices.Equal(significantTokens(test.ru), significantTokens(test.zh)); same != test.same {
			t.Errorf("%s and %s: same is %v", test.ru, test.zh, same)
		}
	}
}

func TestAlignSkipsAnInsertedSection(t *testing.T) {
	for name, test := range map[string][2]string{
		"ids":     {"## А {#a}\n## Б {#b}\n", "## 甲 {#a}\n## 新\n## 乙 {#b}\n"},
		"titles":  {"## А\n## Б, BERT\n", "## 甲\n## 新\nBERT\n## BERT 乙\nGPT\n"},
		"levels":  {"## А\n## Б\n", "## 甲\n### 新\n## 乙\n"},
		"symbols": {"## А\n$x$\n## Б\n$y$, 1763\n", "## 甲\n$x$\n## 新\n$z$\n## 乙\n$y$，1763\n"},
	} {
		got := Align(twin("", test[0]), twin("", test[1]))
		if want := [][2]int{{0, 0}, {1, 1}, {-1, 2}, {2, 3}}; !slices.Equal(got, want) {
			t.Errorf("by %s: got %v", name, got)
		}
	}
}

// longLesson has sections whose formulas repeat with a period, less those that skip says to.
func longLesson(sections, period int, skip func(int) bool) string {
	var b strings.Builder
	for i := range sections {
		if !skip(i) {
			fmt.Fprintf(&b, "## Раздел\n$$x_{%d}$$\n", i%period)
		}
	}
	return b.String()
}

func TestLongLessons(t *testing.T) {
	for name, test := range map[string]struct {
		period, want int
		skip         func(int) bool
	}{
		"a gap wider than the window": {2000, 500, func(i int) bool { return i >= 300 && i < 800 }},
		"no unique section":           {7, 3, func(i int) bool { return i%700 == 100 }},
	} {
		whole := longLesson(2000, test.period, func(int) bool { return false })
		if got := len(Drift(pair("a", whole, longLesson(2000, test.period, test.skip)))); got != test.want {
			t.Errorf("%s: %d warnings, want %d", name, got, test.want)
		}
	}
}

func TestMatchListsEveryIndexInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var keys [2][]string
		for side := range keys {
			for range random.IntN(3 * window) {
				keys[side] = append(keys[side], fmt.Sprint(random.IntN(500)))
			}
		}
		var next [2]int
		for _, row := range match(keys[0], keys[1], func(i, j int) int { return (i * j) % 3 }) {
			for side, index := range row {
				if index == next[side] {
					next[side]++
				} else if index != none {
					t.Fatalf("%v where %v is next", row, next)
				}
			}
		}
		if next != [2]int{len(keys[0]), len(keys[1])} {
			t.Fatalf("stopped at %v", next)
		}
	}
}

func BenchmarkDrift(b *testing.B) {
	for _, sections := range []int{10, 10_000, 100_000} {
		text := longLesson(sections, 7, func(int) bool { return false })
		p := pair("a", text, text)
		b.Run(fmt.Sprint(sections), func(b *testing.B) {
			for b.Loop() {
				Drift(p)
			}
		})
	}
}

func TestExercisesAndAnswersPairByOrderWithoutIDs(t *testing.T) {
	const (
		numbers = "<<calc id=c a=1 b=2 k=3 show=none>>\n\n"
		a, b, k = "<<answer c.a>>", "<<answer c.b>>", "<<answer c.k>>"
		first   = "- [x] раз\n> - [ ] два\n> - [ ] три"
		second  = "- [ ] раз\n> - [x] два\n> - [ ] три"
	)
	lesson := func(exercises []string) string {
		var text strings.Builder
		for _, exercise := range exercises {
			id, body, hasID := strings.Cut(exercise, "|")
			if !hasID {
				id, body = "", exercise
			}
			fmt.Fprintf(&text, "> [!EXERCISE] %s\n> %s\n\n", id, body)
		}
		return numbers + text.String()
	}
	for name, test := range map[string]struct {
		ru, zh []string
		want   string // the places of the warnings
	}{
		"alike":                      {[]string{a, b, first}, []string{a, b, first}, ""},
		"traded between exercises":   {[]string{a, b}, []string{b, a}, "zh.md:4:3 zh.md:7:3"},
		"traded within one":          {[]string{"{#e}|" + a + b}, []string{"{#e}|" + b + a}, "zh.md:4:3 zh.md:4:17"},
		"reordered with their ids":   {[]string{"{#e}|" + a, "{#f}|" + b}, []string{"{#f}|" + b, "{#e}|" + a}, ""},
		"the next exercise's answer": {[]string{a, b, k}, []string{b, b, k}, "zh.md:4:3"},
		"an exercise is missing":     {[]string{a, b, k}, []string{a, k}, "ru.md:6:3"},
		"an answer is missing":       {[]string{a + b + k}, []string{a + k}, "ru.md:4:17"},
		"another option is ticked":   {[]string{a, first}, []string{a, second}, "zh.md:7:5"},
		"options traded":             {[]string{first, second}, []string{second, first}, "zh.md:4:5 zh.md:9:5"},
		"an option is missing":       {[]string{first}, []string{"- [x] раз\n> - [ ] два"}, "ru.md:6:5"},
		"a question is missing":      {[]string{first, second}, []string{second}, "ru.md:3:3"},
	} {
		var places []string
		problems := driftOf(t, [2]string{lesson(test.ru), lesson(test.zh)}, [2]string{})
		for _, p := range problems {
			places = append(places, p.Place())
		}
		if got := strings.Join(places, " "); got != test.want {
			t.Errorf("%s: got %v, want %s", name, problems, test.want)
		}
	}
}
