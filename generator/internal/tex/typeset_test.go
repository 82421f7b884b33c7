package tex

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/tex/lex"
)

func TestNumbering(t *testing.T) {
	for src, want := range map[string]string{
		`a\label{x}`:                                 "a(1.1)",
		`a\label{x}\tag{A}`:                          "a(A)",
		`a\tag*{A}`:                                  "aA",
		`\begin{equation}a\end{equation}`:            "a",
		`\begin{equation}a\label{x}\end{equation}`:   "a(1.1)",
		`\label{x}\begin{equation*}a\end{equation*}`: "a(1.1)",
		`\begin{equation}\begin{split}a\label{x}\\b\end{split}\end{equation}`: "ab(1.1)",
		`\begin{align}a\\b\nonumber\\c\notag\\\end{align}`:                    "abc",
		`\begin{align}a\label{x}\\b\\c\nonumber\label{y}\end{align}`:          "a(1.1)bc(1.2)",
		`\begin{gather*}a\tag{A}\label{x}\\b\label{y}\end{gather*}`:           "a(A)b(1.2)",
		`\begin{alignat}{1}a&b\\c\label{x}\end{alignat}`:                      "abc(1.1)",
		`\begin{aligned}a\label{x}\\b\end{aligned}`:                           "ab(1.1)",
		`\begin{cases}a\label{x}\\b\end{cases}`:                               "{ab(1.1)",
		`\begin{multline}a\label{x}\\\shoveright{b}\end{multline}`:            "ab(1.1)",
		`\begin{eqnarray}a&=&b\label{x}\\&=&c\end{eqnarray}`:                  "a=b(1.1)=c",
		`\begin{flalign*}a&=b&\end{flalign*}`:                                 "a=b",
		`\begin{displaymath}a\end{displaymath}`:                               "a",
		`\def\b{\begin{align}}\b a\\b\end{align}`:                             "ab",
		`\def\t{T}a\tag{\t\ref{x}}`:                                           "a(T9.9)",
	} {
		t.Run(src, func(t *testing.T) {
			r := last(t, nil, src)
			mathML, visual := shown(t, r)
			if mathML != want {
				t.Errorf("MathML shows %q, want %q", mathML, want)
			}
			// The HTML goes by columns, so only its characters can be compared.
			if !slices.Equal(slices.Sorted(slices.Values([]rune(visual))), slices.Sorted(slices.Values([]rune(want)))) {
				t.Errorf("HTML shows %q, want the characters of %q", visual, want)
			}
			if strings.Contains(r.HTML, "eqn-num") {
				t.Error("KaTeX's counter shows")
			}
			if got := annotation(r.HTML); got != src {
				t.Errorf("annotation = %q", got)
			}
		})
	}
}

func TestAWrapperAroundAWholeFormulaLetsItBreak(t *testing.T) {
	for src, boxes := range map[string]int{
		`\begin{equation} a=b+c \label{x} \end{equation}`:                         3,
		`\begin{equation*}a=\begin{cases}1&x\\2&y\end{cases}\end{equation*} % so`: 2,
		`{\displaystyle a=\sum_{\substack{i\\j}}b}`:                               2,
		`{a=b}^2`:                              1,
		`{a=b}{c=d}`:                           1,
		`\begin{equation}a=b\\c\end{equation}`: 1,
	} {
		if r := last(t, nil, src); r.Err != nil || strings.Count(r.HTML, `class="katex-base"`) != boxes ||
			annotation(r.HTML) != src {
			t.Errorf("%s has %d boxes, want %d (%v)", src, strings.Count(r.HTML, `class="katex-base"`), boxes, r.Err)
		}
	}
}

func TestAcceptedText(t *testing.T) {
	for src, want := range map[string]string{
		"я+先验\u3000":            "я+先验\u3000",
		`a\\b`:                  "ab",
		"\\alpha\u200b<\u200b1": "α<1",
		`\text{</annotation>"}`: `</annotation>"`,
		`a % \href{x}{y}`:       "a",
		strings.Repeat(`\sqrt{`, lex.MaxDepth) + "a" + strings.Repeat("}", lex.MaxDepth): "a",
	} {
		r := last(t, nil, src)
		if got, _ := shown(t, r); got != want || annotation(r.HTML) != src {
			t.Errorf("%q shows %q with annotation %q, want %q", src, got, annotation(r.HTML), want)
		}
	}
}

func TestMacros(t *testing.T) {
	course := Macros{`\pair`: `(#1,#2)`, `\twice`: `\pair{#1}{#1} % a comment`, "half": `0.5`, `\broken`: `{`}
	for want, sources := range map[string][]string{
		"(a,a)0.5": {`\twice a\half`},
		"ab":       {`\def\pair#1#2{#1#2}`, `\pair ab`},
		"2":        {`\newcommand{\n}{1}`, `\newcommand{\n}{2}`, `\n`},
		"3":        {`\def\n{1}`, `\renewcommand{\n}{3}\n`},
		"1":        {`\def\n{1}`, `\providecommand{\n}{2}`, `\n`},
		"Q":        {`\newcommand{\R}{Q}`, `\R`},
		"late":     {`\def\a{\b}\def\b{early}`, `\def\b{late}`, `\a`},
		"oldnew":   {`\def\a{old}\let\b\a`, `\def\a{new}`, `\b\a`},
		"y":        {`\def\c{x}\def\a{\c}\let\b\a`, `\def\c{y}\def\a{z}`, `\b`},
		"x":        {`\def\c{x}\def\a{\c}\edef\b{\a}`, `\def\c{y}`, `\b`},
		"[α]":      {`\let\old\alpha\def\alpha{[\old]}`, `\alpha`},
		"d1e2":     {`\newcommand\o[2][d]{#1#2}`, `\o1\o[e]2`},
		"argmaxw":  {`\DeclareMathOperator*{\best}{argmax}`, `\best_w`},
		"!R":       {`\def\mathbb#1{!#1}`, `\R`},
	} {
		if got, _ := shown(t, last(t, course, sources...)); got != want {
			t.Errorf("%q shows %q, want %q", sources, got, want)
		}
	}
	matrix := `\begin{matrix}a\\b\end{matrix}`
	if last(t, nil, `\def\arraystretch{2}`, matrix) == last(t, nil, matrix) {
		t.Error(`\arraystretch has no effect`)
	}
}

func TestDefinitionsStayInTheirLesson(t *testing.T) {
	first, second := lesson(`\gdef\mine{1}`, `\mine`, `\gdef\mine{2}`, `\mine`), lesson(`\gdef\other{3}`, `\mine`)
	results := typeset(t, shared, nil, first[3], first[1], first[0], second[1], Formula{TeX: `\mine`})
	for i, want := range []string{"2", "1"} {
		if got, _ := shown(t, results[i]); got != want {
			t.Errorf("formula %d shows %q, want %q", i, got, want)
		}
	}
	if results[3].Err == nil || results[4].Err == nil {
		t.Error("a definition outlives its lesson")
	}
}

func TestOnlyReachableDefinitionsAreInTheKey(t *testing.T) {
	formulas := lesson(`\def\one{1}\def\two{\one}\def\unused{3}`, `\two`)
	r, err := newRequest(formulas[1], newScope(Macros{`\vect`: `\boldsymbol{#1}`}))
	if want := "\\def\\one{1}\n\\def\\two{\\one}\n\\two"; err != nil || r.input.source != want {
		t.Errorf("got %+v, %v, want source %q", r, err, want)
	}
}

func TestLinks(t *testing.T) {
	e := NewEngine("")
	defer e.Close()
	linkedTo := func(url string) Formula {
		return Formula{
			TeX:   `\htmlData{k=prior}{\ref{a}}\color{red}\overset{\eqref{b}}=`,
			Links: []Link{{Text: "a_1"}, {"2.1", url}},
		}
	}
	results := typeset(t, e, nil, linkedTo(`../b/?"&#b`), linkedTo("#b"), linkedTo(""))
	anchor := regexp.MustCompile(`<a href="([^"]*)" tabindex="-1"><span[^>]*><span[^>]*>\(2\.1\)</span></span></a>`)
	for i, want := range []string{"../b/?&#34;&amp;#b", "#b"} {
		if found := anchor.FindStringSubmatch(results[i].HTML); found == nil || found[1] != want {
			t.Errorf("no link to %s in %s", want, results[i].HTML)
		}
	}
	unlinked := results[2].HTML
	if _, text := shown(t, results[2]); text != "a_1=(2.1)" || strings.Contains(unlinked, "<a ") ||
		strings.ContainsRune(unlinked, linkMark) || !strings.Contains(unlinked, `data-k="prior"`) {
		t.Errorf("without a URL, got %s", unlinked)
	}
	if got := e.Stats(); got != (Stats{Typeset: 1}) {
		t.Errorf("URLs change the cache key: %+v", got)
	}
	forged := last(t, nil, fmt.Sprintf(`\htmlData{%c=0}{x}\eqref{a}`, linkMark))
	if strings.Count(forged.HTML, "<a ") != 1 {
		t.Errorf("an author's mark makes a link: %+v", forged)
	}
}

func TestStylesheetNamesOnlyShippedFonts(t *testing.T) {
	urls := regexp.MustCompile(`url\(([^)]*)\)`).FindAllSubmatch(Stylesheet(), -1)
	fonts, _ := fs.Glob(Assets, "fonts/*.woff2")
	if len(urls) == 0 || len(urls) != len(fonts) {
		t.Errorf("%d URLs for %d fonts", len(urls), len(fonts))
	}
	for _, url := range urls {
		if !slices.Contains(fonts, string(url[1])) {
			t.Errorf("%s is not shipped", url[1])
		}
	}
}
