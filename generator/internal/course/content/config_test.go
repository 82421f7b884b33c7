package content

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"urok/generator/internal/base/locale"
)

func TestConfigAsPeopleTypeIt(t *testing.T) {
	want := Config{
		Title: Localised{
			"ru": "2024",
			"zh": "课",
		},
		Description:  Localised{"ru": "", "zh": ""},
		Author:       Localised{"ru": "no", "zh": "no"},
		Source:       "zh",
		BaseURL:      "https://example.org/a/",
		PDF:          true,
		Macros:       map[string]string{`\vect`: `\boldsymbol{#1}`},
		decimalComma: map[locale.Lang]bool{"ru": false},
	}
	clean := "title:\n  ru: 2024\n  zh: 课\nauthor: no\nsource: zh\nbase_url: https://example.org/a\npdf: true\ndecimal: {ru: point}\nmacros:\n  \\vect: \\boldsymbol{#1}\n"
	for _, change := range [][]string{
		{}, {"\n", " \r\n"}, {"  ", "\t"}, {"  ", "\u3000"}, {"{ru: ", "{ru: ", ": ", "："}, {"{ru: ", "{ru: ", ": ", ":"}, {": ", ":\t"},
		{"true", "Yes"}, {"true", "'true'"}, {"2024", `"2024"`}, {"source: zh", "Source: ＺＨ"}, {"title:", "---\ntitle: # note"},
		{`\vect`, "vect"}, {`\boldsymbol{#1}`, `"\\boldsymbol{#1}" # bold`},
	} {
		text := strings.NewReplacer(change...).Replace(clean)
		if got := (files{"course.yaml": text, "ru/a.md": ""}).loadClean(t).Config; !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v", change, got)
		}
	}
	if want.DecimalComma("ru") || !(Config{}).DecimalComma("ru") || (Config{}).DecimalComma("zh") ||
		(Localised{"zh": "课"}).In("ru") != "课" {
		t.Error("wrong defaults")
	}
}

func TestConfigProblems(t *testing.T) {
	bomb := []byte("a0: &a0 [x, x]\n")
	for i := range 60 {
		bomb = fmt.Appendf(bomb, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for text, want := range map[string]string{
		"titel: a":                        `1:1: error: unknown key "titel"; did you mean "title"?`,
		"title：{ru: Я, en: b}":            `1:15: error: unknown key "en"; the keys here are ru, zh`,
		"title: {ru：а，zh：乙}":              `1:9: error: unknown key "ru：а，zh：乙"; between braces`,
		"pdf: yes\npdf: no":               `2:1: error: the key "pdf" is repeated: it is first given at content/course.yaml:1:1`,
		"title: [a]":                      `1:8: error: "title" must be a single value, not a list`,
		"title: *a*":                      `1:8: error: in YAML, "*" starts an alias`,
		"source: en":                      `1:9: error: "source" must be ru or zh, not "en"`,
		"base_url: example.org":           "1:11: error: a base URL starts with",
		"repository: javascript:x":        `1:13: error: "repository" must be the address`,
		"pdf: no\n---\npdf: yes":          "3:1: error: a second YAML document",
		"title:\n\tru: a\n    zh: b":      "2:6: error: invalid YAML: mapping value is not allowed in this context",
		"macros:\n\t\\n: \\| #1 \\|":      `2:9: error: in YAML, " #" starts a comment, which cuts the macro short`,
		"macros:\n  \\v: \"\\bar{#1}\"":   `2:8: error: in double quotes, YAML reads \b of \bar as a special character; use single quotes`,
		"macros:\n  \\v: \"\\mathbf{x}\"": "2:9: error: invalid YAML: found unknown escape character 'm'; put the value in single quotes",
		"macros:\n  \\v2: x":              `2:3: error: \v2 is not a macro's name`,
		"title: &a " + strings.Repeat("a", 50_000) + "\nauthor: [" + strings.Repeat("*a, ", 100) +
			"]": "2:9: error: the YAML holds more than 4 MB of text",
		string(bomb):                   "16:11: error: the YAML holds more than 100000 values",
		strings.Repeat("[", 5000):      "1:65: error: the YAML is nested more than 64 deep",
		strings.Repeat("- ", 5000):     "1:129: error: the YAML is nested more than 64 deep",
		strings.Repeat("a: 1\n", 5000): "2001:2: error: the YAML has more than 2000 keys",
	} {
		_, problems := files{"course.yaml": text, "ru/a.md": ""}.load(false)
		wantProblems(t, problems, "course.yaml:"+want)
	}
}

func TestOneSlipInTheSettingsIsOneErrorAtItsLine(t *testing.T) {
	const rest = "  zh: 课\n\n# Say \"yes\": it's so.\nsource: ru\nmacros:\n  \\vect: '\\boldsymbol{#1}'\n"
	for slip, want := range map[string]string{
		`  ru: "Курс`:       "2:7: error: invalid YAML: this quotation mark is not closed",
		`  ru: 'Курс`:       "2:7: error: invalid YAML: this quotation mark is not closed",
		`  ru: "Курс'`:      "2:7: error: invalid YAML: this quotation mark is not closed",
		`  ru: "Курс”`:      "2:7: error: invalid YAML: this quotation mark is not closed",
		`  ru: Курс: часть`: "2:7: error: invalid YAML: mapping value",
		`  ru: [Курс`:       "3:3: error: invalid YAML: ',' or ']' must be specified",
		`  ru: *Курс*`:      "2:7: error: in YAML",
	} {
		_, problems := files{"course.yaml": "title:\n" + slip + "\n" + rest, "ru/a.md": ""}.load(false)
		wantProblems(t, problems, "course.yaml:"+want)
	}
	files{"course.yaml": "title: \"Курс\n  в две: строки\"\n", "ru/a.md": ""}.loadClean(t)
}

func TestAnyYAMLGivesPlacedProblems(t *testing.T) {
	pieces := strings.Split(
		"title|macros|aliases|ru|name|\\a|: |:|：|- |? |\n|\n|\n  |\t| |[|]|{|}|,|'|\"|\\| #1|&a |*a|!!str |!|>|%|---|...|я|~|<<",
		"|",
	)
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text strings.Builder
		for range random.IntN(14) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		yaml := text.String()
		_, problems := files{
			"course.yaml":   yaml,
			"glossary.yaml": "- ru: " + yaml,
			"ru/a.md":       front("aliases: " + yaml),
		}.load(
			true,
		)
		for _, p := range problems {
			if p.Line == 0 {
				t.Fatalf("%q: no place in %v", yaml, p)
			}
		}
	}
}

func TestParseBaseURL(t *testing.T) {
	for typed, want := range map[string]string{
		"https://example.org": "https://example.org/", "HTTP://example.org:8080/a//": "http://example.org:8080/a/", "/": "/", "/курс": "/%D0%BA%D1%83%D1%80%D1%81/",
		"": "", "a/b": "", "//example.org": "", "ftp://example.org": "", "https://": "", "https://example.org/?a": "", "https://me@example.org": "",
	} {
		if got, err := ParseBaseURL(typed); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
}

func TestGlossary(t *testing.T) {
	text := `- en: Bayes' rule
  ru: {name: формула Байеса, definition: "Связь $a$", synonyms: [теорема Байеса]}
  zh:
    name: 贝叶斯公式
    definition: |
      name：甲
    synonyms: [乙，丙]
  synonyms: a, b
- {en: Bayes rule, ru: правило}
- zh: 先验
`
	var got []string
	for _, term := range (files{"glossary.yaml": text, "ru/a.md": ""}).loadClean(t).Glossary {
		got = append(got, fmt.Sprint(term.Key, " ", term.Name, term.Definition, term.Synonyms))
		for lang, definition := range term.Definition {
			if !strings.HasPrefix(text[term.DefinitionOffset[lang]:], definition) {
				t.Errorf("%q is not at its offset", definition)
			}
		}
	}
	want := []string{
		"bayes-rule map[ru:формула Байеса zh:贝叶斯公式] map[ru:Связь $a$ zh:name：甲] [теорема Байеса 乙 丙 a b]",
		"bayes-rule-2 map[ru:правило] map[] []",
		"先验 map[zh:先验] map[] []",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestGlossaryProblems(t *testing.T) {
	for text, want := range map[string]string{
		"ru: а":                 `1:1: error: the file must be a list`,
		"- en: a":               "1:3: error: the term has neither a Russian nor a Chinese name",
		"- ru: {definition: а}": `1:7: error: the term has no name in "ru"`,
		"- ru: {name: а, definition: раз, два}": `1:34: error: unknown key "два"; between braces a comma ends the value`,
		`- ru: {name: а, definition: "$\nu$"}`:  `1:31: error: in double quotes, YAML reads \n of \nu`,
		"- ru: а\n- ru: а":                      "2:3: warning: this term is already defined at content/glossary.yaml:1:3",
	} {
		_, problems := files{"glossary.yaml": text, "ru/a.md": ""}.load(false)
		wantProblems(t, problems, "glossary.yaml:"+want)
	}
}
