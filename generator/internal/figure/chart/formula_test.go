package chart

import (
	"strings"
	"testing"

	"urok/generator/internal/tex"
)

func TestFormula(t *testing.T) {
	cases := [][2]string{
		{`w_1`, "w1"},
		{`\binom{n}{k} \sqrt[3]{x}`, "(kn)3√x"},
		{`\overline{ab} + x_i^{2n}`, "a̅b̅ + xi2n"},
		{`\hat\theta = \frac{s+1}{n+2}`, "θ̂ = (s + 1)/(n + 2)"},
		{`\frac12 x^{a-1}`, "(1/2)xa−1"},
		{`\frac{2x}{3y} - 1`, "(2x)/(3y) − 1"},
		{`-\log p(x \mid \mu, \sigma)`, "−log p(x ∣ μ, σ)"},
		{`\log_2 n + \sin(x)`, "log2 n + sin(x)"},
		{`\sqrt{n-1}\,\bar x`, "√(n − 1) x̄"},
		{`\mathbb{R} \to \mathcal{N}`, "ℝ → 𝒩"},
		{`a<b \text{ и } c`, "a < b\u00a0и\u00a0c"},
		{`\begin{pmatrix}a&b\\c&d\end{pmatrix}`, "(a, b; c, d)"},
	}
	var formulas []tex.Formula
	for _, c := range cases {
		formulas = append(formulas, tex.Formula{TeX: c[0]})
	}
	engine := tex.NewEngine("")
	defer engine.Close()
	typeset, err := engine.Typeset(t.Context(), nil, formulas, tex.Urgent)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		if got := Formula(typeset[i].HTML).String(); got != c[1] {
			t.Errorf("%s is set as %q, want %q", c[0], got, c[1])
		}
	}
	svg := append(Formula(typeset[0].HTML), Plain(", <м>")...).svg(true)
	got := strings.ReplaceAll(svg, ` font-family="`+serifFonts+`"`, "")
	want := `<tspan font-style="italic" font-size="112%">w</tspan><tspan font-size="80%" dy="0.3em">1</tspan><tspan dy="-0.24em">, &lt;м&gt;</tspan>`
	if got != want {
		t.Errorf("a subscript is written as %s", got)
	}
}
