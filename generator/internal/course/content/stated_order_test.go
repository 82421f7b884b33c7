package content

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestStatedOrder(t *testing.T) {
	for list, text := range map[string]string{
		"content/ru/_quarto.yml":   "book:\n  chapters:\n  # - a.md\n  - part: z.qmd\n  - d/m m.Rmd\n  - n.ipynb # a.md",
		"content/zh/_bookdown.yml": `rmd_files: ["z.Rmd", "d/m m.Rmd", 'n.Rmd']`,
		"content/ru/_toc.yml":      "root: z\nchapters:\n- file: d/m m\n  title: a\n- file: n.ipynb",
		"mkdocs.yml":               "nav:\n  - Начало: z.md\n  - Часть:\n    - 'М': d/m m.md\n  - ru/n.md",
		"content/ru/SUMMARY.md":    "# a.md\n\n[Z](./z.md)\n- [M](d/m%20m.md)\n  - [N](<n.md>)",
	} {
		files := fstest.MapFS{list: {Data: []byte(text)}}
		for _, name := range []string{"a.md", "z.qmd", "d/b.md", "d/m m.Rmd", "n.md"} {
			files["content/ru/"+name] = &fstest.MapFile{}
		}
		files["content/ru/w.md"] = &fstest.MapFile{Data: []byte("---\nweight: 1\n---\n")}
		c, problems := Load(files, false)
		var paths []string
		for _, entry := range c.Entries[1:] {
			paths = append(paths, entry.Path)
		}
		if got := strings.Join(paths, ", "); got != "w, z, d, d/m m, d/b, n, a" || len(problems) > 0 {
			t.Errorf("%s gives %s, with %v", list, got, problems)
		}
	}
}
