package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// shape is the size of a generated course. Its formulas, figures and links all grow in step with it.
type shape struct{ lessons, sections int }

var defaultShape = shape{lessons: 10, sections: 20}

// wording holds a language's words for a lesson's title, a section's, and a paragraph.
type wording struct{ lesson, section, paragraph string }

var wordings = map[string]wording{
	"ru": {
		"Урок %d",
		"Раздел %d",
		"Пусть параметр %s имеет плотность %s. Каждое наблюдение меняет оценку %s, а вес априорного " +
			"распределения убывает как %s. **Правдоподобие** выборки записывается так:",
	},
	"zh": {"第 %d 课", "第 %d 节", "设参数 %s 的密度为 %s。每次观测都会改变估计 %s，而先验的比重按 %s 递减。样本的**似然**可以写成："},
}

// Formulas with a #, which stands for a serial number, are new in every section; the others repeat, as about half of a real book's do.
var (
	inlineFormulas = []string{
		`\theta`,
		`p(\theta \mid D_{#})`,
		`\hat\theta_{#} = \frac{s + \alpha - 1}{n + \alpha + \beta - 2}`,
		`1/n`,
	}
	displayFormulas = []string{
		`\log L(w) = -\frac{1}{2\sigma^2} \sum_{i=1}^{#} \left(y_i - \boldsymbol{x}_i^\top \boldsymbol{w}\right)^2`,
		`\begin{aligned} p(y \mid D) &= \int_0^1 p(y \mid \theta)\,p(\theta \mid D)\,d\theta \\ &\approx \frac{1}{#} \sum_k p(y \mid \theta_k) \end{aligned}`,
		`\Lambda = \begin{pmatrix} \tau^2 & 0 \\ 0 & #\tau^2 \end{pmatrix}^{-1} + X^\top X`,
	}
)

func (s shape) write(dir string) error {
	for lang, words := range wordings {
		folder := filepath.Join(dir, "content", lang)
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return err
		}
		for n := 1; n <= s.lessons; n++ {
			name := filepath.Join(folder, fmt.Sprintf("lesson%d.md", n))
			if err := os.WriteFile(name, []byte(s.lesson(words, n)), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s shape) lesson(words wording, n int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# "+words.lesson+"\n\n<<map s=%d f=3 prior=beta(2,2)>>\n\n", n, n)
	for section := 1; section <= s.sections; section++ {
		serial := fmt.Sprint(n*s.sections + section)
		numbered := strings.NewReplacer("#", serial)
		var formulas []any
		for _, formula := range inlineFormulas {
			formulas = append(formulas, "$"+numbered.Replace(formula)+"$")
		}
		fmt.Fprintf(&text, "## "+words.section+"\n\n", section)
		fmt.Fprintf(&text, words.paragraph+"\n\n", formulas...)
		fmt.Fprintf(&text, "$$\n%s\n$$\n\n", numbered.Replace(displayFormulas[section%len(displayFormulas)]))
	}
	fmt.Fprintf(&text, "["+words.lesson+"](lesson%[1]d.md)\n", n%s.lessons+1)
	return text.String()
}
