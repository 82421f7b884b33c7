package content

import (
	"slices"
	"testing"
)

func TestFrontMatter(t *testing.T) {
	for _, test := range []struct{ text, title, body string }{
		{"---\ntitle: Урок\n---\nx", "Урок", "x"},
		{"\ufeff\r\n--- \r\ntitle:\tУрок \r\n...\r\nx", "Урок", "x"},
		{"---\ntitle：课\n---", "课", ""},
		{"---\nTitle:Урок\n---\nx", "Урок", "x"},
		{"---\n\n# note\ntitle: 2024\n---\nx", "2024", "x"},
		{"---\ntitle: >\n  a\n  b\n---\nx", "a b", "x"},
		{"---\nauthors: A: B, [C\ntags:\n- a\ntags: *b\nnote: 'a\nb'\ntitle: 1.10\n---\nx", "1.10", "x"},
		{"---\nlayout: page\n---\nx", "", "x"},
		{"---\n---\nx", "", "x"},
		{"\ufeff+++\r\nTitle = 'Урок'\r\nnote = '''\r\ndraft = true\r\n'''\r\ndate = 2024-01-02\r\n+++ \r\nx", "Урок", "x"},
		{"+++\n+++\nx", "", "x"},
		{"{\n  \"title\": 2024,\n  \"params\": {\"draft\": true}\n}\nx", "2024", "\nx"},
	} {
		lesson := files{"ru/a.md": test.text}.loadClean(t).Entries[1].Lessons["ru"]
		if body := lesson.Source.Text[lesson.Body:]; lesson.Title != test.title || body != test.body {
			t.Errorf("%q: title %q, body %q", test.text, lesson.Title, body)
		}
	}
}

func TestARuleIsNotFrontMatter(t *testing.T) {
	for _, text := range []string{
		"---", "---\nТекст.\n", "---\n\nТекст.\n\n---\nx", "---\n# Заголовок\n---\n", "---\nПодзаголовок\n---\n",
		"---\n\nПримечание: текст.\n\n---\n", "---\n注意：先验\n---\n", "---\n\n# A\n\nDescription: text\n\n---\n",
		"+++", "+++\nТекст.\n+++\n", "{\"a\": 1}\n", "{\"title\": …}\n", "{a, b}\n",
		"---\nhttps://example.org\n---\n", "---\n- a\n- b\n---\n", "---\nЦель: понять.\n\nТекст.\n\n---\n",
	} {
		if lesson := (files{"ru/a.md": text}).loadClean(t).Entries[1].Lessons["ru"]; lesson.Body != 0 {
			t.Errorf("%q: the body starts at %d", text, lesson.Body)
		}
	}
}

func TestFrontMatterProblems(t *testing.T) {
	for text, want := range map[string]string{
		"---\ntitle: a\n\nText":                "1:1: error: the front matter is not closed",
		front("title: a", "", "Text"):          `4:1: warning: this line of the front matter is not "key: value"`,
		front("weight 3", "title: a"):          `2:1: warning: this line of the front matter is not "key: value"`,
		front("title: a", "title: b"):          `3:1: error: the key "title" is repeated`,
		front("title: Глава 1: A"):             "2:8: error: invalid YAML: mapping value is not allowed in this context; put the value in single quotes",
		front("title: Урок #1"):                `2:13: warning: in YAML, " #" starts a comment`,
		front("draft: maybe"):                  `2:8: error: "draft" must be true or false, not "maybe"`,
		front("weight: 1,5"):                   `2:9: error: "weight" must be a number, not "1,5"; write a decimal point`,
		front("weight: .nan"):                  `2:9: error: "weight" must be a number`,
		front("number: 2.5"):                   `2:9: error: "number" must be a whole number from 1`,
		"+++\ndraft = true\n\nText":            "1:1: error: the front matter is not closed",
		"+++\ndraft = true\ndraft = true\n+++": "3:1: error: invalid TOML",
		"+++\na = 1\nweight = 'x'\n+++":        `3:10: error: "weight" must be a number`,
		"{\"draft\": true,}":                   "1:16: error: invalid JSON in the front matter",
	} {
		_, problems := files{"ru/a.md": text}.load(true)
		wantProblems(t, problems, "ru/a.md:"+want)
	}
}

func TestAliases(t *testing.T) {
	text := front("aliases:", "- /ru/old/", "- old.md", `- b\c/index.md`, "- /%D0%B9.html", "- a", "- x, y")
	var got []string
	for _, alias := range (files{"ru/a.md": text, "zh/a.md": front("aliases: old")}).loadClean(t).Entries[1].Lessons["ru"].Aliases {
		got = append(got, alias.Path)
	}
	if want := []string{"old", "b/c", "й", "x", "y"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
