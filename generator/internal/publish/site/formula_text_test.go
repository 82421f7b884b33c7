package site

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestFormulasAsTextAreWhatKaTeXMade(t *testing.T) {
	files := published(t, NewBuilder(engine).Load(t.Context(), fstest.MapFS{
		"content/course.yaml": {Data: []byte("macros: {'\\norm': '\\lVert #1\\rVert'}\n")},
		"content/ru/a.svg":    {Data: []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`)},
		"content/ru/a.md": {Data: []byte(`# Штраф $\lambda\norm{w}_1$

\newcommand{\both}{A\cap B}

Вероятность $P(\both)$ равна $\theta^{\alpha-1}$, см. \eqref{star}.

![график $\frac{a+b}{2}$](a.svg)

$$x\tag{$\dagger$}\label{star}$$

Матрица $\begin{matrix}1&2\end{matrix}$ и $x_1+x_2+x_3+x_4+x_5+x_6+x_7+x_8+x_9+x_0$ длинны.
`)},
	}, Options{}))
	for file, wanted := range map[string][]string{
		"ru/a/index.html": {
			"<title>Штраф λ‖w‖₁", `content="Вероятность P(A ∩ B) равна θ^(α−1)`, `alt="график (a + b)/2"`, ">(†)</a>",
		},
		"ru/search/index.json": {"P(A ∩ B) равна θ^(α−1)", "Матрица … и … длинны"},
	} {
		for _, want := range wanted {
			if !strings.Contains(string(files[file]), want) {
				t.Errorf("%s lacks %s", file, want)
			}
		}
	}
}
