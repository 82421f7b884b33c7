package tex

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"urok/generator/internal/base/diag"
)

func TestErrors(t *testing.T) {
	course := Macros{`\vect`: `\boldsymbol{#1}`, `\site`: `\url{a}`, `\typo`: `\betta`, `\broken`: `{`}
	const preamble = `\def\before{先验}\def\numbered{\label{a}}`
	// The ‸ in each formula is where its error is.
	for _, c := range []struct{ src, message, fix string }{
		{`\before я𝑥+‸\alpah`, `unknown command \alpah`, `did you mean \alpha?`},
		{"\u200b\\eqref{a}\\label{b}‸\\vcet x", `unknown command \vcet`, `did you mean \vect?`},
		{`\vect{‸\Thetta}`, `unknown command \Thetta`, `did you mean \Theta?`},
		{`\before+‸\typo`, `unknown command \betta (in the macro \typo)`, `did you mean \beta?`},
		{`\begin‸{alinged}a\end{alinged}`, `unknown environment alinged`, `did you mean aligned?`},
		{`\frac{a‸`, `unexpected end of the formula in a macro argument, expected '}'`, ``},
		{`a‸&b`, `unexpected '&'`, `write \&, or put the rows inside \begin{aligned}…\end{aligned}`},
		{`x^a‸^b`, `double superscript`, `group with braces, as in {x^a}^b or x^{ab}`},
		{`a+‸\broken`, `the macro \broken in course.yaml cannot be read`, `balance its braces`},
		{`a+‸\newcommand{ab}{c}`, `\newcommand needs one command to define`, `write \newcommand{\name}{…}`},
		{`a+‸\href{1 2:x}{b}`, `\href is not allowed in a formula`, `put the link in the text, or use \eqref`},
		{`a+‸\site`, `\url is not allowed in a formula (in the macro \site)`, `put the link in the text, or use \eqref`},
		{`a+‸\includegraphics{a.png}`, `\includegraphics is not allowed in a formula`, `put the image in the text`},
		{`\let\c‸\htmlClass\c{a}{b}`, `\htmlClass is not allowed in a formula`, `use \htmlData{k=name}{…} or \color`},
		{`a+‸\htmlData{k=a, Value=map}{1}`, `\htmlData cannot set data-Value, which urok itself uses`, `choose another key`},
		{
			`a‸\numbered`, `\label needs a name in braces, and cannot come from a macro (in the macro \numbered)`,
			`write it in the formula itself, as in \label{bayes}`,
		},
		{
			`\begin{aligned}a\label{a}\\b‸\label{b}\end{aligned}`, `a second \label for the same number`,
			`keep one, or use \begin{align} or \begin{gather}, where each row can have its own`,
		},
	} {
		want := *diag.Faultf(strings.Index(c.src, "‸"), "%s", c.message).WithFix(c.fix)
		if got := last(t, course, preamble, strings.Replace(c.src, "‸", "", 1)).Err; got == nil || *got != want {
			t.Errorf("%s\n got %#v\nwant %#v", c.src, got, want)
		}
	}
}

func TestInlineMathHasNoNumber(t *testing.T) {
	for _, src := range []string{`a\label{x}`, `a\tag{1}`, `\begin{align}a\end{align}`} {
		if err := typeset(t, shared, nil, Formula{TeX: src})[0].Err; err == nil || err.Fix != displayFix {
			t.Errorf("%s gives %#v", src, err)
		}
	}
}

func TestLimits(t *testing.T) {
	long := strings.Repeat("x", 30<<10)
	for limit, sources := range map[string][]string{
		"32 KB":         {long + long},
		"64 KB":         {`\def\a{` + long + `}`, `\def\b{` + long + `}`, `\def\c{` + long + `}`, `\a\b\c`},
		"64 levels":     {strings.Repeat("{", 65) + strings.Repeat("}", 65)},
		"10000 steps":   {`\def\a{\a}\a`},
		"KaTeX's stack": {strings.Repeat(`\left(`, 3000)},
	} {
		if err := last(t, nil, sources...).Err; err == nil || !strings.HasSuffix(err.Message, "limit of "+limit) {
			t.Errorf("past the limit of %s, got %#v", limit, err)
		}
	}
}

func TestMachineRecoversFromTimeAndMemoryLimits(t *testing.T) {
	large := input{source: fmt.Sprintf(`\def\a{%s}%s`, strings.Repeat("x+", 1000), strings.Repeat(`\a`, 1000))}
	for _, c := range []struct {
		timeout time.Duration
		memory  uintptr
		want    string
	}{
		{20 * time.Millisecond, maxMemoryBytes, "longer than the limit of 0.02 s"},
		{time.Minute, 8 << 20, "more memory than the limit"},
	} {
		machine := vm{timeout: c.timeout}
		if err := machine.start(); err != nil {
			t.Fatal(err)
		}
		machine.js.SetMemoryLimit(c.memory)
		if a, repeatable := machine.typeset(t.Context(), large); repeatable || !strings.Contains(string(a), c.want) {
			t.Errorf("got %.200s (repeatable: %v), want %q", a, repeatable, c.want)
		}
		machine.timeout = maxDuration
		if a, _ := machine.typeset(t.Context(), input{source: "y"}); !strings.Contains(string(a), "<mi>y</mi>") {
			t.Errorf("the next formula gives %s", a)
		}
		machine.close()
	}
}
