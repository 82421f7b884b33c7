package render_test

import (
	"strings"
	"testing"

	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/sitetest"
)

func TestLongDerivationIsSetRowByRow(t *testing.T) {
	const rows = `a &= b \\ &= \frac12 & c \\[1em] d \\ e &= f \\ g &= h`
	for formula, want := range map[string]string{
		`\begin{aligned}` + rows + `\end{aligned} \label{x}`: "a=b|=21c|d|e=f|g=h(1.1)",
		`\begin{align} \tag{T}` + rows + `\end{align}`:       "a=b(T)|=21c|d|e=f|g=h",
		`\begin{aligned} a &= b \\ c &= d \end{aligned}`:     "",
		`x = \begin{aligned}` + rows + `\end{aligned}`:       "",
		`\begin{pmatrix}` + rows + `\end{pmatrix}`:           "",
		`\begin{array}{c|cc}` + rows + `\end{array}`:         "",
		`\begin{array}{ccc} \hline ` + rows + `\end{array}`:  "",
	} {
		s := sitetest.Load(t, sitetest.Files{"ru/a.md": "$$" + formula + "$$"}, site.Options{})
		page, _, _ := strings.Cut(sitetest.Read(t, s, "ru/a/index.html"), "</article>")
		got := strings.Join(strings.Split(page, `<span class="formula-row">`)[1:], "|")
		if got = strings.NewReplacer("\u200b", "", "\n", "").Replace(anyTag.ReplaceAllString(got, "")); got != want {
			t.Errorf("%s has the rows %q, want %q", formula, got, want)
		}
	}
}
