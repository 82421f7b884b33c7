package tex

import (
	"html"
	"strings"
	"testing"
)

func TestPortableTeX(t *testing.T) {
	macros := Macros{
		`\map`:  `\hat\theta_{\text{MAP}}`,
		`\vect`: `\boldsymbol{#1} % private`,
		`\lik`:  `\htmlData{k=lik}{#1}`,
	}
	const preamble = `\newcommand{\norm}[2][2]{\|#2\|_#1}\DeclareMathOperator*{\amax}{arg\,max}\let\e\varepsilon` +
		`\def\at#1;{(#1)}\newcommand\half{\frac12\pi}`
	engine := NewEngine("")
	defer engine.Close()
	for source, want := range map[string]string{
		`a + b`:                                 `a + b`,
		`\map = \frac{s}{n}. \label{m}`:         `\hat\theta_{\text{MAP}} = \frac{s}{n}.`,
		`\log\htmlData{k=lik}{L(x)} + 1`:        `\log L(x) + 1`,
		`\htmlData{k=a}{a+b}^2 + \lik{\vect x}`: `{a+b}^2 + \boldsymbol{x}`,
		`\norm{x} + \norm[1]{\map}`:             `\|x\|_2 + \|\hat\theta_{\text{MAP}}\|_1`,
		`\amax_x \half r`:                       `\operatorname*{arg\,max}_x \frac12\pi r`,
		`\text{ по } \eqref{m}`:                 `\text{ по } \text{(2.1)}`,
		`\e + \at x;`:                           "\\let\\e\\varepsilon\n\\def\\at#1;{(#1)}\n\\e + \\at x;",
	} {
		f := Formula{TeX: source, Display: true, Preamble: preamble, Numbers: []string{"2.1"}, Links: []Link{{Text: "2.1"}}}
		results, err := engine.Typeset(t.Context(), macros, []Formula{f}, Urgent)
		if err != nil || results[0].Err != nil {
			t.Fatal(source, err, results)
		}
		got := source
		if _, rest, found := strings.Cut(results[0].HTML, `data-tex="`); found {
			escaped, _, _ := strings.Cut(rest, `"`)
			got = html.UnescapeString(escaped)
		}
		if got != want {
			t.Errorf("%s is copied as\n%s\nwant\n%s", source, got, want)
		}
		if inPage := strings.Contains(results[0].HTML, `data-tex="`+html.EscapeString(got)); inPage != (got != source) {
			t.Errorf("%s: the page has its portable TeX: %v", source, inPage)
		}
		if alone, _ := engine.Typeset(t.Context(), nil, []Formula{{TeX: got, Display: true}}, Urgent); alone[0].Err != nil {
			t.Errorf("%s does not render without the course: %v", got, alone[0].Err)
		}
	}
}
