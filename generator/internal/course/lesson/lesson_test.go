package lesson

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/course/content"
	"urok/templates"
)

func envWith(t *testing.T, data map[string]string) Env {
	t.Helper()
	all, err := locale.LoadStrings(templates.FS)
	if err != nil {
		t.Fatal(err)
	}
	return Env{Locale: all.Locale(locale.Russian), ReadData: func(name string) (*dataset.File, error) {
		if content, ok := data[name]; ok {
			return dataset.NewFile(name, []byte(content)), nil
		}
		return nil, errors.New("there is no such file")
	}}
}

func compile(env Env, blocks ...string) *Compiled {
	source := diag.NewSource("a.md", strings.Join(blocks, "\n\n"))
	return Compile(context.Background(),
		&content.LessonFile{Lang: locale.Russian, File: "a.md", Entry: &content.Entry{Path: "a"}, Source: source}, env)
}

func TestIDsAreUniqueAndTheAuthorsComeFirst(t *testing.T) {
	l := compile(envWith(t, nil), "## Ёж и йод", "## Ёж и йод", "## 先验 分布", "## coin", "## map-1",
		"<<map s=1 f=1>>", "<<map s=1 f=1 id=coin>>", "<<map s=1 f=1 id=map-1>>", "<<predict s=1 f=1>>")
	var ids []string
	for _, h := range l.Doc.Headings {
		ids = append(ids, l.ID(h.Anchor))
	}
	for _, f := range l.Figures {
		ids = append(ids, l.ID(f.Anchor))
	}
	want := []string{
		"ёж-и-йод", "ёж-и-йод-1", "先验-分布", "coin-1", "map-1-1", "map-2", "coin", "map-1", "predict-1",
	}
	if !slices.Equal(ids, want) || len(l.Problems) > 0 {
		t.Errorf("got %q, want %q\n%s", ids, want, diag.Report(l.Problems))
	}
}

func TestFiguresMayNotShareAFileName(t *testing.T) {
	for id, want := range map[string]string{"coin": `already has the id "coin"`, "Coin": `differs from "coin" only in letter case`} {
		l := compile(envWith(t, nil), "<<map s=1 f=1 id=coin>>", "<<map s=2 f=1 id="+id+">>")
		if len(l.Figures) != 1 || len(l.Problems) != 1 || l.Problems[0].Line != 3 ||
			!strings.Contains(l.Problems[0].Message, want) {
			t.Errorf("id=%s: %d figures\n%s", id, len(l.Figures), diag.Report(l.Problems))
		}
	}
}

func TestAPercentThatWouldVanishIsReported(t *testing.T) {
	for text, column := range map[string]int{
		`$p = 50%$`: 8, `$95\,%$`: 6, `$5 %$`: 4, `$50\%$`: 0, "$$\nx = 1 % comment\n$$": 0,
	} {
		got := 0
		for _, p := range compile(envWith(t, nil), text).Problems {
			got = p.Column
		}
		if got != column {
			t.Errorf("%s: a problem at column %d, want %d", text, got, column)
		}
	}
}

func TestNumbers(t *testing.T) {
	l := compile(envWith(t, nil), `$$a \label{a}$$`, `$$b \tag{B} \label{b}$$`, "![Фото](p.png){#photo}", `$$c$$`,
		`$$d \label{d}$$`,
		"<<map s=1 f=1 id=hidden show=none>>", "<<map s=1 f=1 id=coin>>", "> [!EXERCISE] {#task}\n> Текст.")
	for name, want := range map[string][2]string{
		"a": {"7.1", "1"}, "b": {"B", "B"}, "d": {"7.2", "2"}, "photo": {"7.1", "1"}, "coin": {"7.2", "2"}, "task": {"7.1", "1"},
	} {
		if got := [2]string{l.Number(l.Anchor(name), 7), l.Number(l.Anchor(name), 0)}; got != want {
			t.Errorf("%s is %q in lesson 7 and on a folder's page, want %q", name, got, want)
		}
	}
	if l.Anchor("hidden") != nil {
		t.Error("a figure that only computes has no place to link to")
	}
}

// The MAP is 8/12, and the peak of the log-likelihood is 7 ln 0.7 + 3 ln 0.3.
func TestValuesStayOnePieceInTeX(t *testing.T) {
	for tex, want := range map[string]string{
		`x = <<value c.map digits=2>>`:      `x = 0{,}67`,
		`x^<<value c.n>>`:                   `x^{10}`,
		`<<value c.n>>^2`:                   `{10}^2`,
		`\frac<<value c.n>><<value c.mle>>`: `\frac{10}{0{,}7}`,
		`\frac{1}<<value c.n>>`:             `\frac{1}{10}`,
		`\mathrm<<value c.n>>`:              `\mathrm{10}`,
	} {
		l := compile(envWith(t, nil), "$"+tex+"$", "<<map s=7 f=3 prior=beta(2,2) id=c>>")
		if got := l.Formulas[0].TeX; got != want || len(l.Problems) > 0 {
			t.Errorf("%s became %s, want %s\n%s", tex, got, want, diag.Report(l.Problems))
		}
	}
}

func TestAPlaceAfterAValueIsThatOfTheSource(t *testing.T) {
	l := compile(envWith(t, nil), `Так $<<value c.n>> + <<value c.map>> + \oops$`, "<<map s=7 f=3 id=c>>")
	f := l.Formulas[0]
	if got, want := f.Offset(strings.Index(f.TeX, `\oops`)), strings.Index(l.Source.Text, `\oops`); got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestDefinitionsHoldOnlyAfterTheirFormula(t *testing.T) {
	l := compile(envWith(t, nil), `$\w$`, `$\newcommand{\w}{x} \w$`, `$\w$`)
	for i, want := range []bool{false, false, true} {
		if got := strings.Contains(l.Formulas[i].Preamble, `\w`); got != want {
			t.Errorf("formula %d has the preamble %q", i, l.Formulas[i].Preamble)
		}
	}
}

func TestOneMistakeGivesOneError(t *testing.T) {
	const readers = "<<value c.map>>, $<<value c.map>>$, <<answer c.map>>"
	for text, want := range map[string]string{
		"<<map s=-1 f=3 id=c>>":                               "1:9 s must be",
		"<<map s=1 f=3 id=c":                                  "1:1 ",
		"<<map s=1 f=3 id=c>>\n<<map s=2 f=3 id=c>>":          "2:18 another figure",
		`<<map s=1 f=3 id=c caption="Это <<value c.mpa>>">>`:  "1:43 ",
		"<<ridge data=gone.csv target=y sigma=1 tau=1 id=c>>": "1:14 there is no such file",
	} {
		l := compile(envWith(t, nil), text, readers)
		if len(l.Problems) != 1 ||
			!strings.HasPrefix(fmt.Sprintf("%d:%d %s", l.Problems[0].Line, l.Problems[0].Column, l.Problems[0].Message), want) {
			t.Errorf("%s: want only %q, got\n%s", text, want, diag.Report(l.Problems))
		}
	}
}

func TestScriptsAreOnlyThoseNeeded(t *testing.T) {
	for text, want := range map[string][]string{
		"<<predict s=1 f=1>>":                                nil,
		"<<map s=1 f=1>>\n<<map s=2 f=1>>":                   {"map.js"},
		"<<map s=1001 f=1>>":                                 nil,
		"<<map s=sweep(1,2) f=1>>":                           {"sweep.js"},
		"<<map s=1 f=1 id=c show=none>>\n\n<<answer c.map>>": {"answer.js"},
	} {
		if got := compile(envWith(t, nil), text).Scripts(); !slices.Equal(got, want) {
			t.Errorf("%s needs %q, want %q", text, got, want)
		}
	}
}

func TestDataChanged(t *testing.T) {
	data := map[string]string{"used.csv": "x,y\n1,2\n"}
	env := envWith(t, data)
	l := compile(env, "<<ridge data=used.csv target=y sigma=1 tau=1>>",
		"<<ridge data=missing.csv target=y sigma=1 tau=1>>")
	if data["other.csv"] = "x"; l.DataChanged(env) {
		t.Error("a file that the lesson does not read counts as a change")
	}
	if data["missing.csv"] = ""; !l.DataChanged(env) {
		t.Error("a missing file appeared unnoticed")
	}
	delete(data, "missing.csv")
	if data["used.csv"] = "x,y\n1,3\n"; !l.DataChanged(env) {
		t.Error("a changed number went unnoticed")
	}
}
