package tex

import (
	"fmt"
	"html"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// shared saves each test the start of a virtual machine.
var shared = NewEngine("")

func TestMain(m *testing.M) {
	shared.pool.timeout = time.Minute // the race detector slows KaTeX down thirtyfold
	code := m.Run()
	shared.Close()
	os.Exit(code)
}

func typeset(tb testing.TB, e *Engine, macros Macros, formulas ...Formula) []Result {
	tb.Helper()
	results, err := e.Typeset(tb.Context(), macros, formulas, Urgent)
	if err != nil {
		tb.Fatal(err)
	}
	return results
}

// lesson does a caller's part for display formulas: labels are numbered 1.1, 1.2…, references lead to 9.9.
func lesson(sources ...string) []Formula {
	var formulas []Formula
	var preamble strings.Builder
	labels := 0
	for _, src := range sources {
		outline := Scan(src)
		f := Formula{TeX: src, Display: true, Preamble: preamble.String()}
		for range outline.Labels {
			labels++
			f.Numbers = append(f.Numbers, fmt.Sprintf("1.%d", labels))
		}
		for _, ref := range outline.Refs {
			f.Links = append(f.Links, Link{Text: "9.9", URL: "#" + ref.Name})
		}
		preamble.WriteString(outline.Definitions)
		formulas = append(formulas, f)
	}
	return formulas
}

// last typesets a lesson and returns its last formula.
func last(t *testing.T, macros Macros, sources ...string) Result {
	t.Helper()
	return typeset(t, shared, macros, lesson(sources...)...)[len(sources)-1]
}

var notText = regexp.MustCompile(`<[^>]*>|[\x{200b}\x{2061}\x{a0} ]`)

// shown returns the text of a formula's MathML and of its HTML.
func shown(t *testing.T, r Result) (mathML, visual string) {
	t.Helper()
	if r.Err != nil {
		t.Fatalf("unexpected error: %+v", *r.Err)
	}
	before, rest, _ := strings.Cut(r.HTML, "<annotation ")
	_, after, _ := strings.Cut(rest, "</annotation>")
	return html.UnescapeString(notText.ReplaceAllString(before,
		"")), html.UnescapeString(notText.ReplaceAllString(after, ""))
}

func annotation(markup string) string {
	_, rest, _ := strings.Cut(markup, `<annotation encoding="application/x-tex">`)
	text, _, _ := strings.Cut(rest, "<")
	return html.UnescapeString(text)
}

// sample returns n different formulas of a textbook's kinds and sizes.
func sample(n int) []Formula {
	shapes := []string{
		`x_{%d}`,
		`\boldsymbol{w}^{\mathrm{T}}\boldsymbol{x}_{%d}+b`,
		`p(\theta\mid D)=\frac{p(D\mid\theta)\,p(\theta)}{\int_0^{%d}p(D\mid t)\,p(t)\,dt}`,
		`\begin{aligned}L&=\sum_{i=1}^{%d}\left(y_i-wx_i\right)^2\\&\ge\lambda\|w\|_2^2\end{aligned}`,
	}
	formulas := make([]Formula, n)
	for i := range formulas {
		formulas[i] = Formula{TeX: fmt.Sprintf(shapes[i%len(shapes)], i), Display: i%len(shapes) > 1}
	}
	return formulas
}
