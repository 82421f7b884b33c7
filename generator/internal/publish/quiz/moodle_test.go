package quiz

import (
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/sitetest"
)

// clozeField is a field as Moodle's parser finds it.
type clozeField struct {
	kind    string
	options []string // the right ones start with "*"
}

var (
	fieldStart = regexp.MustCompile(
		`\{\d*:(NUMERICAL|NM|MULTICHOICE\w*|MC\w*|SHORTANSWER\w*|SAC?|MWC?|MULTIRESPONSE\w*|MR\w*):`,
	)
	percentage  = regexp.MustCompile(`^%-?\d+([.,]\d*)?%`)
	placeholder = regexp.MustCompile(`\{#\d+\}`)
)

// readCloze follows the rules of Moodle's qtype_multianswer_extract_question. An option ends at ~, # or }, unless a
// backslash or an ampersand stands before it. Its references are then decoded, and \} and \# lose their backslash.
func readCloze(t *testing.T, text string) (fields []clozeField, around string) {
	t.Helper()
	for m := fieldStart.FindStringSubmatchIndex(text); m != nil; m = fieldStart.FindStringSubmatchIndex(text) {
		field := clozeField{kind: text[m[2]:m[3]]}
		around, text = around+text[:m[0]], text[m[1]:]
		for end := byte('~'); end == '~'; {
			at := 1
			for !strings.ContainsRune("~#}", rune(text[at])) || strings.ContainsRune(`\&`, rune(text[at-1])) ||
				strings.HasSuffix(text[:at], "&amp;") {
				at++
			}
			option, isRight := strings.CutPrefix(text[:at], "=")
			if end, text = text[at], text[at+1:]; end == '#' || percentage.MatchString(option) {
				t.Fatalf("Moodle would read feedback or a share of the mark in %q", option)
			}
			if option = strings.NewReplacer(`\}`, "}", `\#`, "#").Replace(html.UnescapeString(option)); isRight {
				option = "*" + option
			}
			field.options = append(field.options, shown(option))
		}
		fields = append(fields, field)
	}
	if around += text; placeholder.MatchString(around) {
		t.Errorf("Moodle would put a field into %q", around)
	}
	return fields, around
}

// shown is HTML as a browser shows it.
func shown(markup string) string { return html.UnescapeString(tag.ReplaceAllString(markup, "")) }

func export(t *testing.T, lang locale.Lang) ([]question, []diag.Problem) {
	t.Helper()
	file, problems, err := readSheet(t, lang).Moodle(t.Context())
	var all bank
	if err == nil {
		err = xml.Unmarshal(file, &all)
	}
	if err != nil || len(all.Questions) != 4*(1+12) {
		t.Fatalf("%v: %d questions", err, len(all.Questions))
	}
	return all.Questions, problems
}

func TestEachClozeQuestionAcceptsItsOwnAnswers(t *testing.T) {
	for _, lang := range locale.Langs {
		questions, _ := export(t, lang)
		for variant := 1; variant <= 12; variant++ {
			q := questions[variant]
			fields, around := readCloze(t, q.Text.Text)
			if q.Type != "cloze" || len(fields) != 2 {
				t.Fatalf("%s: variant %d is %s, with %q", lang, variant, q.Type, fields)
			}
			estimate, difference := solve(t, around, variant)
			for i, exact := range []float64{estimate, difference} {
				value, tolerance, _ := strings.Cut(strings.TrimPrefix(fields[i].options[0], "*"), ":")
				if fields[i].kind != "NUMERICAL" || !accepts(t, value, tolerance, exact) {
					t.Errorf("%s: variant %d has %q for %v", lang, variant, fields[i], exact)
				}
			}
		}
	}
}

func TestTextStaysTextInMoodle(t *testing.T) {
	questions, _ := export(t, locale.Russian)
	if got, want := questions[0].Category.Text, "$course$/top/Курс a//b ‹1›/Листок/Упражнение 1.1"; got != want {
		t.Errorf("the category is %q, want %q", got, want)
	}
	_, around := readCloze(t, questions[1].Text.Text)
	for _, want := range []string{`\(\hat\theta_{\mathrm{MAP}}\)`, `\({1:NM:=5}\), {#1}, {1:SA:=a}, \(x\) & ]]>`} {
		if !strings.Contains(shown(around), want) {
			t.Errorf("%s is not in %s", want, shown(around))
		}
	}
	if strings.Contains(around, `\(x`) {
		t.Error("MathJax would typeset prose")
	}
	for i, want := range map[int]string{
		14: `[{MULTICHOICE_V [= a ~ b # c } & d\ *\(\{x\}^{2}\) %50% нет]}]`, 40: "[{MULTIRESPONSE [*а *б в]}]",
	} {
		if fields, _ := readCloze(t, questions[i].Text.Text); fmt.Sprint(fields) != want {
			t.Errorf("got %v, want %s", fields, want)
		}
	}
}

func TestAQuestionHoldsWhatItsTextRefersTo(t *testing.T) {
	s := sitetest.Load(t, sitetest.Files{"ru/t.csv": "a,b\n", "ru/a.md": `---
variants: 2
---
Дано[^1]: $$x = <<value variant>> \label{x}$$

[^1]: Сноска.

> [!EXERCISE]
> По \eqref{x}:
>
> - [x] [таблица](t.csv)
> - [ ] нет
`}, site.Options{})
	sheet, err := Read(t.Context(), s, s.Course.ByPath["a"], locale.Russian)
	if err != nil {
		t.Fatal(err)
	}
	q, err := sheet.question(t.Context(), sheet.variants[1], sheet.variants[1].exercises[0])
	if err != nil || len(q.Text.Files) != 1 {
		t.Fatalf("%v: the option's file is not embedded", err)
	}
	for _, want := range []string{"Сноска.", `(1.1)\[x = 2`, "По (1.1)"} {
		if !strings.Contains(shown(q.Text.Text), want) {
			t.Errorf("%s is not in %s", want, shown(q.Text.Text))
		}
	}
}

func TestSolutionsAreFeedbackAndFiguresAreFiles(t *testing.T) {
	questions, problems := export(t, locale.Russian)
	for _, q := range questions {
		if q.Text != nil && strings.Contains(q.Text.Text, "Разгадка") {
			t.Errorf("%s shows a solution: %s", q.Name.Text, q.Text.Text)
		}
	}
	essay := questions[27]
	if got := shown(essay.Feedback.Text); essay.Type != "essay" || !strings.Contains(got, "внутри") ||
		!strings.Contains(got, "в разделе") {
		t.Errorf("an exercise with no field is %s, with the feedback %q", essay.Type, got)
	}
	if report := diag.Report(problems); !strings.Contains(report, "1.3 becomes an essay") ||
		!strings.Contains(report, "1.3 refers to Упражнение 1.2") {
		t.Errorf("the problems are:\n%s", report)
	}

	var drawings []string
	for _, q := range questions[1:3] {
		for _, file := range q.Text.Files {
			svg, err := base64.StdEncoding.DecodeString(file.Content)
			if err != nil || !strings.HasPrefix(string(svg), "<svg") ||
				!strings.Contains(q.Text.Text, `src="@@PLUGINFILE@@/`+file.Name) {
				t.Errorf("%s of %s is not a drawing that it shows: %v", file.Name, q.Name.Text, err)
			}
			drawings = append(drawings, string(svg))
		}
	}
	if slices.Sort(drawings); len(drawings) != 4 || len(slices.Compact(drawings)) != 3 {
		t.Errorf("two variants should have a likelihood each, and the same prior")
	}
}
