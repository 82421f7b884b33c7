package directive_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/figuretest"
)

func readManual() (manual string) {
	for _, page := range []string{"README", "docs/directives", "docs/drawing", "docs/language", "docs/models"} {
		manual += string(figuretest.Must(os.ReadFile("../../../../" + page + ".md")))
	}
	return manual
}

// The manual's Markdown examples run as one lesson. A line "<<value …>> → 0.667" also states its result.
func TestManualExamples(t *testing.T) {
	manual := readManual()
	files := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)`(\\w+\\.csv)`:\n\n```csv\n(.*?)```").FindAllStringSubmatch(manual, -1) {
		files[block[1]] = block[2]
	}
	env := directive.Surroundings{
		Locale:   chinese,
		Typeset:  typeset,
		ReadData: func(name string) (*dataset.File, error) { return dataset.NewFile(name, []byte(files[name])), nil },
	}
	var texts []string
	var inline [][2]string // each with the rest of its line
	unused := directive.Names()
	for _, block := range regexp.MustCompile("(?s)```markdown\n(.*?)```").FindAllStringSubmatch(manual, -1) {
		for rest := block[1]; strings.Contains(rest, syntax.Open); {
			before, _, _ := strings.Cut(rest, syntax.Open)
			rest = rest[len(before):]
			text := rest[:syntax.End(rest)]
			name, _ := syntax.Name(text)
			rest, unused = rest[len(text):], slices.DeleteFunc(unused, func(other string) bool { return other == name })
			if line, _, _ := strings.Cut(rest, "\n"); directive.IsFigure(name) {
				texts = append(texts, text)
			} else {
				inline = append(inline, [2]string{text, line})
			}
		}
	}
	env.Source = manual
	all, figures := directive.RunAll(t.Context(), texts, env)
	for i, f := range all {
		if f.Failed() || f.Faults != nil {
			t.Fatalf("%s: %+v", texts[i], f.Faults)
		}
		checkOutputs(t, texts[i], f)
	}
	for _, example := range inline {
		read := directive.Inline
		if strings.HasPrefix(example[1], "$") {
			read = directive.InFormula
		}
		q, errs := read(example[0], figures, chinese)
		if errs != nil {
			t.Fatalf("%s: %+v", example[0], errs)
		}
		if want, stated := strings.CutPrefix(strings.TrimSpace(example[1]), "→ "); stated && q.Text() != want {
			t.Errorf("%s is %s, but the manual says %s", example[0], q.Text(), want)
		}
	}
	if len(unused) > 0 {
		t.Errorf("the manual has no example of %v", unused)
	}
}

func TestManualAndHelpAreComplete(t *testing.T) {
	manual := readManual()
	var names []string
	for _, s := range directive.AllSpecs() {
		help, _ := directive.Help(strings.ToUpper(s.Name))
		wantAll(t, help, slices.Concat(directive.SignatureOf(s).Parameters.Names(), s.Values, []string{s.Example})...)
		wantAll(t, directive.Summary(), s.Summary)
		names = slices.Concat(names, directive.SignatureOf(s).Parameters.Names(), s.Values)
	}
	for _, function := range expression.Functions() {
		names = slices.Concat(names, []string{function.Name}, function.Aliases)
	}
	for _, name := range names {
		if !regexp.MustCompile("`" + name + "[`=(]").MatchString(manual) {
			t.Errorf("the manual does not mention %s", name)
		}
	}
	if _, ok := directive.Help("nothing"); ok {
		t.Error("there is help for an unknown directive")
	}
}
