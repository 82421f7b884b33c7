package mathml_test

import (
	"testing"

	"urok/generator/internal/tex"
	"urok/generator/internal/tex/mathml"
)

func TestPlainText(t *testing.T) {
	engine := tex.NewEngine("")
	defer engine.Close()
	for source, want := range map[string]string{
		`\lambda\|w\|_1`:                               "λ‖w‖₁",
		`\lambda\lVert\vect w\rVert_2^2`:               "λ‖w‖₂²",
		`P(A\cap B\mid C)`:                             "P(A ∩ B | C)",
		`\theta^{\alpha-1}(1-\theta)^{\beta-1}`:        "θ^(α−1)(1 − θ)^(β−1)",
		`x\in\R^n,\ -y\ne\mathcal L`:                   "x ∈ ℝ^n, −y ≠ ℒ",
		`x_iy_{ij}z^{-1}w^\top`:                        "x_i y_(ij) z⁻¹wᵀ",
		`e^{x^2}+e^{x_i}+{x^a}^b`:                      "e^(x²) + e^(x_i) + (x^a)^b",
		`\frac{a+b}{2n}=\frac12x=\frac{\frac ab}c`:     "(a + b)/(2n) = (1/2)x = (a/b)/c",
		`\left(\frac ab\right)^2+\frac{(a)(b)}{(c+d)}`: "(a/b)² + ((a)(b))/(c + d)",
		`\sqrt{x+1}\sqrt xy\sqrt[3]z`:                  "√(x + 1) √x y(z)^(1/3)",
		`(\frac ab)^n`:                                 "(a/b)^n",
		`\sum_{i=1}^nx_i`:                              "∑_(i=1)^n x_i",
		`2\log x+\sin(y)+\log_2n`:                      "2 log x + sin(y) + log₂ n",
		`\operatorname*{arg\,max}_wf'(w)`:              "arg max_w f′(w)",
		`\hat\theta_{\text{MAP}}+\bar{x_1}`:            "θ̂_MAP + x̄₁",
		`\overline{A\cup B}\cdot\binom nk`:             "… ⋅ (…)",
		`A=\begin{pmatrix}1&2\end{pmatrix}`:            "A = (…)",
		`\htmlData{k=prior}{\color{red}p}=0{,}5\%`:     "p = 0,5%",
		`a\phantom{b}\cancel c<\text{для всех }n!`:     "a… < для всех n!",
		`\underbrace{a+b}_{n}\overset{d}{=}90^\circ`:   "(a + b)_n =^d 90°",
		`|x|\le\left|y\right|,1,\dots,n`:               "|x| ≤ |y|, 1, …, n",
		`\ce{H2O}`:                                     "H₂O",
	} {
		results, err := engine.Typeset(t.Context(), tex.Macros{`\vect`: `\boldsymbol{#1}`}, []tex.Formula{{TeX: source}},
			tex.Urgent)
		if err != nil || results[0].Err != nil {
			t.Fatal(source, err, results)
		}
		if got := mathml.PlainText(results[0].HTML); got != want {
			t.Errorf("%s gives %q, want %q", source, got, want)
		}
	}
}
