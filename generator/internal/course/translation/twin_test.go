package translation

import (
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
)

// twin reads a small Markdown: "## Title {#id}", "$$TeX$$" and "<<name a=1>>", each on a line of its own.
func twin(path, text string) *Twin {
	sections, offset := []Section{{}}, 0
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		if title := strings.TrimLeft(content, "#"); title != content {
			name, id, _ := strings.Cut(strings.TrimSuffix(title, "}"), "{#")
			sections = append(sections, Section{Level: len(content) - len(title), Title: strings.TrimSpace(name), ID: id, Offset: offset})
		}
		section := &sections[len(sections)-1]
		switch {
		case strings.HasPrefix(content, "$$"):
			section.Items = append(section.Items, &Formula{Offset: offset, TeX: strings.Trim(content, "$"), Filled: strings.Trim(content, "$")})
		case strings.HasPrefix(content, "<<"):
			words := strings.Fields(strings.Trim(content, "<>"))
			item := &Figure{Offset: offset, Directive: words[0]}
			for _, word := range words[1:] {
				name, value, _ := strings.Cut(word, "=")
				item.Arguments = append(item.Arguments, Argument{Name: name, Tokens: []string{value}})
			}
			section.Items = append(section.Items, item)
		}
		offset += len(line)
		section.Text = text[section.Offset:offset]
	}
	return &Twin{Source: diag.NewSource(path, text), Sections: sections}
}

func pair(path, ru, zh string) Pair {
	return Pair{Path: path, Twins: map[locale.Lang]*Twin{"ru": twin("ru.md", ru), "zh": twin("zh.md", zh)}}
}

// edit replaces old, new, old, new… in text.
func edit(text string, changes ...string) string {
	return strings.NewReplacer(changes...).Replace(text)
}
