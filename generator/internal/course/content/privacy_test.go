package content

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"urok/generator/internal/base/diag"
)

func loadFiles(texts map[string]string) (*Course, []diag.Problem) {
	fsys := fstest.MapFS{"content/ru/open.md": {}}
	for name, text := range texts {
		fsys[path.Join("content", name)] = &fstest.MapFile{Data: []byte(text)}
	}
	return Load(fsys, false)
}

func leftOutFiles(c *Course) (names []string) {
	for _, left := range c.LeftOut {
		names = append(names, fromContent(left.File))
	}
	slices.Sort(names)
	return names
}

func TestMarksOfPrivacy(t *testing.T) {
	const published, draft, refused = "published", "a draft", "an error"
	yaml := func(lines string) string { return "---\n" + lines + "\n---\nТекст.\n" }
	for text, want := range map[string]string{
		yaml("Private: Yes"): draft, yaml("publish: 'false'"): draft, yaml("published: off # later"): draft,
		yaml("dg-publish: no"): draft, yaml("draft：是"): draft, yaml("headless: true"): draft,
		yaml("build:\n  render: never"): draft, yaml("_build: {render: false}"): draft, yaml("password: 123"): draft,
		yaml("publishDate: 2999-01-02"): draft, yaml("publishDate: 2999-01-02T10:00:00+03:00"): draft,
		yaml("published: 2.1.2999 10:00"): draft, yaml("expiryDate: 2001-01-02"): draft,
		yaml("excalidraw-plugin: parsed"): draft,
		"+++\npublish = false\n+++\n":     draft, "+++\npublishDate = 2999-01-02T10:00:00Z\n+++\n": draft,
		"+++\n[build]\nrender = 'never'\n+++\n": draft, "+++\nexpiryDate = 2001-01-02\n+++\n": draft,
		`{"private": true}` + "\n": draft,

		yaml("private: false"): published, yaml("publish: true"): published, yaml("draft:"): published,
		yaml("date: 2999-01-02"): published, yaml("published: 2001-01-02"): published, yaml("password:"): published,
		yaml("expiryDate: 2999-01-02"): published, yaml("build: {render: always, list: never}"): published,
		yaml("build: make all"): published, yaml("publisher: Наука"): published, yaml("solution: key.pdf"): published,
		yaml("publish_date: 2001-01-02"): published, yaml("print: true"): published, yaml("header: true"): published,

		yaml("solution: false"): refused, yaml("drafts: true"): refused, yaml("is_draft: true"): refused,
		yaml("show-solutions: no"): refused, yaml("unpublished: true"): refused, yaml("public: false"): refused,
		yaml("drаft: true"): refused, yaml("publish_date: 2999-01-02"): refused, yaml("pasword: 1a"): refused,
		yaml("solutions: flase"): refused, yaml("publish: later"): refused, yaml("publishDate: в мае"): refused,
		yaml("title: a\ndraft = true"): refused, yaml("draft true"): refused, yaml("draft: [true"): refused,
		yaml("draft: false\ndraft: true"): refused, "---\npublish: false\n\nТекст.\n": refused,
		"+++\nsolution = false\n+++\n": refused, "+++\nprivate = true\ntitle = a\n+++\n": refused,
		"<!-- a -->\n" + yaml("draft: true"): refused, "----\nsolutions: false\n----\n": refused,
		yaml(`{"draft": true}`): refused, "```\ndraft: true\n```\n": published,
		`{"solution": false}` + "\n": refused, `{"publish": false,}` + "\n": refused,
	} {
		c, problems := loadFiles(map[string]string{"ru/x.md": text})
		got := published
		if len(c.LeftOut) > 0 { // an error keeps the lesson back too, in case the build goes on
			if got = draft; diag.HasErrors(problems) {
				got = refused
			}
		} else if len(problems) > 0 {
			got = diag.Report(problems)
		}
		if got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestFoldersKeepTheirLessonsBack(t *testing.T) {
	const draft = "---\ndraft: true\n---\n"
	for name, test := range map[string]struct {
		files map[string]string
		want  []string
	}{
		"a draft page, in both languages": {
			map[string]string{"ru/a/index.md": draft, "ru/a/b/x.md": "", "zh/a/x.md": ""},
			[]string{"ru/a/b/x.md", "ru/a/index.md", "zh/a/x.md"},
		},
		"a page that is being translated": {
			map[string]string{"ru/a/index.md": "", "zh/a/index.md": draft, "ru/a/x.md": ""}, []string{"zh/a/index.md"},
		},
		"a page beside its folder": {map[string]string{"ru/a.md": draft, "ru/a/x.md": ""}, []string{"ru/a.md", "ru/a/x.md"}},
		"the front page":           {map[string]string{"ru/index.md": draft}, []string{"ru/index.md"}},
		"cascade": {
			map[string]string{"ru/a/_index.md": "---\ncascade:\n- draft: true\n---\n", "ru/a/x.md": ""}, []string{"ru/a/x.md"},
		},
		"a cascade that cannot be read": {
			map[string]string{"ru/a/index.md": "---\ncascade:\n  draft: 'true\n---\n", "ru/a/x.md": ""},
			[]string{"ru/a/index.md", "ru/a/x.md"},
		},
		"a cascade of the front page that is not closed": {
			map[string]string{"ru/index.md": "---\ncascade:\n  draft: true\n"}, []string{"ru/index.md", "ru/open.md"},
		},
		"a draft page that clashes with another": {
			map[string]string{"ru/a/README.md": "", "ru/a/index.md": draft, "ru/a/x.md": ""},
			[]string{"ru/a/README.md", "ru/a/x.md"},
		},
		"Quarto's metadata": {
			map[string]string{"ru/a/_metadata.yml": "format:\n  html: {}\ndraft: true\n", "ru/a/x.md": ""}, []string{"ru/a/x.md"},
		},
		"metadata in both spellings": {
			map[string]string{"ru/a/_metadata.yaml": "draft: true\n", "ru/a/_metadata.yml": "toc: true\n", "ru/a/x.md": ""},
			[]string{"ru/a/x.md"},
		},
		"a list beside content/": {
			map[string]string{"../_quarto.yaml": "website:\n  drafts: [x.qmd]\n", "ru/x.qmd": ""}, []string{"ru/x.qmd"},
		},
		"Quarto's lists": {
			map[string]string{
				"ru/_quarto.yml": "project:\n  render: ['*.qmd', '!old/']\nwebsite:\n  drafts:\n  - x.qmd # soon\n  sidebar:\n  - y.qmd\n",
				"ru/x.qmd":       "", "ru/y.qmd": "", "ru/a/x.qmd": "", "ru/old/z.qmd": "",
			},
			[]string{"ru/old/z.qmd", "ru/x.qmd"},
		},
		"MkDocs's lists": {
			map[string]string{
				"mkdocs.yml": "draft_docs: |\n  soon/\n\n  /x.md\n  !y.md\nnav:\n  - y.md\nslug: !!python/name:a.b\n",
				"ru/x.md":    "", "ru/y.md": "", "ru/a/x.md": "", "zh/a/soon/z.md": "",
			},
			[]string{"ru/x.md", "zh/a/soon/z.md"},
		},
		"names": {
			map[string]string{
				"ru/Private/x.md": "", "ru/private-keys.md": "", "ru/_a/x.md": "", "ru/_x.md": "", "ru/a.excalidraw.md": "",
			},
			[]string{"ru/Private/x.md", "ru/_a/x.md", "ru/_x.md", "ru/a.excalidraw.md"},
		},
		"exclude": {
			map[string]string{
				"course.yaml": "exclude: [ru/Old/, '**/todo.md']", "ru/old/a/x.md": "", "zh/todo.md": "", "ru/older.md": "",
			},
			[]string{"ru/old/a/x.md", "zh/todo.md"},
		},
	} {
		if c, _ := loadFiles(test.files); !slices.Equal(leftOutFiles(c), test.want) {
			t.Errorf("%s: %q are left out, want %q", name, leftOutFiles(c), test.want)
		}
	}
}

func TestDraftFolderWithoutLessonsKeepsItsFilesBack(t *testing.T) {
	c, problems := loadFiles(map[string]string{
		"course.yaml": "files: '**/*.pdf'", "ru/x.md": "{{< include exam/_answers.md >}}\n",
		"ru/exam/_metadata.yml": "draft: true\n", "ru/exam/_answers.md": "42", "ru/exam/key.pdf": "",
	})
	if c.AsksFor(c.Assets[0]) {
		t.Errorf("%s is published", c.Assets[0].Path)
	}
	if !strings.Contains(diag.Report(problems), "cannot be included: it is a draft") {
		t.Errorf("a part is included: %s", diag.Report(problems))
	}
}

func TestUnreadableMarkWithholdsTheSolutionsOfTheTwin(t *testing.T) {
	c, _ := loadFiles(map[string]string{"zh/open.md": "---\nsolutions: flase\n---\n"})
	if !c.Entries[1].Lessons["ru"].NoSolutions {
		t.Error("a build that keeps going would publish them")
	}
}

func TestDraftTwinRepeatsWhatKeepsItsLessonBack(t *testing.T) {
	for _, text := range []string{
		"---\ndraft: true\nsolutions: false\npublishDate: 2999-01-02\ncascade:\n  private: true\n---\n",
		"---\n  title: А\n  publishDate: 2999-01-02\n  cascade:\n    private: true\n---\n",
		"+++\ndraft = true\nsolutions = false\npublishDate = 2999-01-02T10:00:00\n[[cascade]]\nprivate = true\n+++\n",
		`{"Draft": true, "publishDate": "2999-01-02", "cascade": {"private": true}}` + "\n",
	} {
		c, _ := files{"ru/index.md": text}.load(true)
		twin := strings.Replace(string(c.Entries[0].Lessons["ru"].DraftTwin("")), "draft: true\n", "", 1)
		c, problems := files{"zh/index.md": twin}.load(true)
		got := c.Entries[0].Lessons["zh"]
		if !strings.HasPrefix(got.draft, "publishdate") || got.cascade.draft == "" || got.NoSolutions || len(problems) > 0 {
			t.Errorf("the twin of %q starts as %q, with %v", text, twin, problems)
		}
	}
}

func TestTargetFollowsEveryLink(t *testing.T) {
	link := func(to string) *fstest.MapFile { return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(to)} }
	fsys := fstest.MapFS{"content/a": link("../b"), "b/c.txt": link("../.git/config"), ".git/config": {}}
	if got := Target(fsys, "content/a/c.txt"); got != ".git/config" {
		t.Errorf("got %q", got)
	}
}
