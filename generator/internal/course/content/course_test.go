package content

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
)

// files maps paths under content/ to their text.
type files map[string]string

func (f files) load(drafts bool) (*Course, []diag.Problem) {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys["content/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Load(fsys, drafts)
}

func (f files) loadClean(t *testing.T) *Course {
	t.Helper()
	c, problems := f.load(false)
	wantProblems(t, problems)
	return c
}

func front(lines ...string) string {
	return "---\n" + strings.Join(lines, "\n") + "\n---\n"
}

// wantProblems compares the start of each "place: severity: message; fix".
func wantProblems(t *testing.T, problems []diag.Problem, want ...string) {
	t.Helper()
	var got []string
	for _, p := range problems {
		got = append(got, strings.TrimPrefix(fmt.Sprintf("%s: %s: %s; %s", p.Place(), p.Severity, p.Message, p.Fix),
			"content/"))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("problems:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// outline lists the entries under the root as path=number, with a slash after a folder.
func outline(c *Course) string {
	var all []string
	for _, e := range c.Entries[1:] {
		name := e.Path
		if e.Folder {
			name += "/"
		}
		all = append(all, fmt.Sprintf("%s=%d", name, e.Number))
	}
	return strings.Join(all, " ")
}

func TestOrderAndNumbers(t *testing.T) {
	for name, test := range map[string]struct {
		files    files
		want     string
		problems []string
	}{
		"natural": {files: files{"ru/10.md": "", "zh/2.md": "", "ru/2-1.md": "", "ru/B.md": "", "ru/a.md": "", "ru/ёж.md": "", "ru/жук.md": "", "ru/ель.md": ""},
			want: "2=1 2-1=2 10=3 a=4 B=5 ель=6 ёж=7 жук=8"},
		"no number": {files: files{"ru/a.md": "", "ru/b.md": "", "zh/b.md": front("number: false"), "ru/c.md": "+++\nnumber = false\n+++", "ru/d.md": ""},
			want: "a=1 b=0 c=0 d=2"},
		"unnumbered titles": {files: files{
			"ru/a.md": "```\n# код\n```\n# А {#a .unnumbered}", "ru/b.md": "# Б {-}", "ru/c.md": "# В\n# Г {-}", "ru/d.md": "## Д {-}",
		}, want: "a=0 b=0 c=1 d=2"},
		"Han ordinals": {files: files{"zh/第十章.md": "", "zh/第二章.md": "", "zh/第二十一章.md": "", "zh/第三章.md": ""},
			want: "第二章=1 第三章=2 第十章=3 第二十一章=4"},
		"weights come first": {files: files{"ru/a.md": "", "ru/b.md": front("weight: 1.5"), "ru/c.md": front("weight: -1"), "ru/d.md": "", "zh/d.md": front("weight: 0")},
			want: "c=1 d=2 b=3 a=4"},
		"folders": {files: files{"ru/index.md": "", "ru/a/x.md": "", "ru/b/README.md": front("weight: 1"), "zh/b/_index.md": "", "zh/b/y.md": "", "ru/c.md": "", "ru/c/z.md": ""},
			want: "b/=0 b/y=1 a/=0 a/x=2 c/=3 c/z=4"},
		"counting goes on from a pin": {files: files{"ru/a.md": "", "ru/b.md": front("number: 7"), "ru/c.md": ""}, want: "a=1 b=7 c=8"},
		"a repeated number is reported once": {files: files{"ru/a.md": "", "ru/b.md": "", "ru/c.md": front("number: 1"), "ru/d.md": ""}, want: "a=1 b=2 c=1 d=2",
			problems: []string{"ru/c.md:2:9: warning: the number 1 is repeated: content/ru/a.md and content/ru/c.md"}},
		"Russian wins": {files: files{"ru/a.md": front("number: 2"), "zh/a.md": front("number: 3")}, want: "a=2",
			problems: []string{"zh/a.md:2:9: warning: twins share one number: this is 3, but 2 from content/ru/a.md:2:9 is used"}},
		"the source wins": {files: files{"course.yaml": "source: zh", "ru/a.md": front("weight: 1"), "zh/a.md": front("weight: 3"), "ru/b.md": front("weight: 2")}, want: "b=1 a=2",
			problems: []string{"ru/a.md:2:9: warning: twins share one weight"}},
		"twins in NFC and NFD": {files: files{"ru/и\u0306.md": "", "zh/й.md": ""}, want: "й=1"},
	} {
		t.Run(name, func(t *testing.T) {
			c, problems := test.files.load(false)
			wantProblems(t, problems, test.problems...)
			if got := outline(c); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestDraftsChangeNoNumber(t *testing.T) {
	draft := front("draft: yes")
	course := files{
		"ru/a.md": draft, "ru/b.md": "", "zh/b.md": draft, "ru/c/d.md": draft,
		"ru/z/index.md": front("weight: 1"), "ru/z/y.md": "",
	}
	hidden := course.loadClean(t)
	if got := outline(hidden); got != "z/=0 z/y=1 b=2" || !slices.Equal(hidden.Langs, []locale.Lang{"ru"}) {
		t.Errorf("without drafts: %s in %v", got, hidden.Langs)
	}
	if !hidden.IsDraft("zh", "b.md") || hidden.IsDraft("ru", "b.md") {
		t.Error("only the Chinese b.md is a draft")
	}
	shown, _ := course.load(true)
	if got := outline(shown); got != "z/=0 z/y=1 a=0 b=2 c/=0 c/d=0" || shown.IsDraft("ru", "a.md") {
		t.Errorf("with drafts: %s", got)
	}
}

func TestProblemsOfTheFolder(t *testing.T) {
	for want, course := range map[string]files{
		"content: error: this is not a course":                                      {"en/a.md": ""},
		"content: error: the course has no lessons":                                 {"ru/a.png": ""},
		"content: error: every lesson of the course is a draft":                     {"ru/a.md": front("draft: true")},
		"ru/a.md: error: this file and content/ru/a/index.md would share the URL":   {"ru/a.md": "", "ru/a/index.md": ""},
		"ru/index.md: error: this file and content/ru/README.md would share":        {"ru/index.md": "", "ru/README.md": ""},
		"ru/й.md: error: this file and content/ru/и\u0306.md would share":           {"ru/и\u0306.md": "", "ru/й.md": ""},
		`zh/map.md: error: "map" differs only in letter case from "Map"`:            {"ru/Map.md": "", "zh/map.md": ""},
		`ru/a/y.md: error: "a" differs only in letter case from "A"`:                {"ru/A/x.md": "", "ru/a/y.md": ""},
		"ru/search.md: error: the URL /ru/search/ is reserved":                      {"ru/search.md": "", "ru/a/search.md": ""},
		"zh/Glossary/index.md: error: the URL /zh/Glossary/ is reserved":            {"zh/Glossary/index.md": ""},
		"zh/a/index.html: error: this file would share its URL with the page /zh/a": {"ru/a.md": "", "zh/a/index.html": ""},
		"en/a.md: warning: this and 2 other Markdown files are left out":            {"ru/a.md": "", "en/a.md": "", "en/b.md": "", "x.md": ""},
		"course.yml: error: a file of this name is not read; rename it":             {"ru/a.md": "", "course.yml": ""},
		"ru/a.md:2:2: error: the file is not UTF-8 text; save it as UTF-8":          {"ru/a.md": "a\nb\xd3\xf0"},
		"ru/a.md: error: the file is larger than the limit of 10 MB":                {"ru/a.md": strings.Repeat("a", maxLessonBytes+1)},

		`ru/a.md:2:11: error: the alias "b" would share the URL /ru/b/ with content/zh/b.md`: {"ru/a.md": front("aliases: [b]"), "zh/b.md": ""},
		`ru/b.md:2:10: error: the alias "X" would share the URL /ru/X/ with the alias at`:    {"ru/a.md": front("aliases: x"), "ru/b.md": front("aliases: X")},
		`ru/b.md:2:10: note: the alias "MAP" would share the URL /ru/MAP/`:                   {"ru/map.md": "", "ru/b.md": front("aliases: MAP")},
		`ru/a.md:2:10: error: the alias "b/../../x" leads outside the site`:                  {"ru/a.md": front("aliases: b/../../x")},
		`ru/a.md:2:10: error: the alias "%2e%2e/x" leads outside the site`:                   {"ru/a.md": front("aliases: '%2e%2e/x'")},
		`ru/a.md:2:10: error: the alias "https://example.org" leads outside the site`:        {"ru/a.md": front("aliases: https://example.org")},
	} {
		c, problems := course.load(false)
		wantProblems(t, problems, want)
		if c.Entries[0].Path != "" {
			t.Errorf("%s: the root is missing", want)
		}
	}
}

func TestAssets(t *testing.T) {
	c := files{
		"ru/a.md":             "",
		"ru/img/и\u0306.png":  "",
		"data/x.csv":          "",
		"course.yaml":         "",
		"glossary.yaml":       "",
		"translations.lock":   "",
		"ru/.a.md.swp":        "",
		"ru/a.md~":            "",
		"ru/#a.md#":           "",
		"ru/a.md___jb_tmp___": "",
		"ru/4913":             "",
		".obsidian/b.md":      "",
		"Thumbs.db":           "",
	}.loadClean(t)
	want := []Asset{
		{Path: "data/x.csv", File: "content/data/x.csv", Target: "content/data/x.csv"},
		{Path: "ru/img/й.png", File: "content/ru/img/и\u0306.png", Target: "content/ru/img/и\u0306.png"},
	}
	if !reflect.DeepEqual(c.Assets, want) {
		t.Errorf("got %v", c.Assets)
	}
}

func BenchmarkLoad1000Lessons(b *testing.B) {
	dir := b.TempDir()
	for i := range 1000 {
		name := filepath.Join(dir, fmt.Sprintf("content/ru/part%d/lesson%d.md", i/50, i))
		write(b, name, front("title: Урок",
			fmt.Sprint("weight: ", i))+strings.Repeat("Текст урока с формулой $x$.\n", 200))
	}
	root := openRoot(b, dir)
	for b.Loop() {
		if c, _ := Load(root.FS(), false); len(c.Entries) != 1021 {
			b.Fatal(len(c.Entries))
		}
	}
}

func write(tb testing.TB, name, text string) {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(name), 0o755))
	must(tb, os.WriteFile(name, []byte(text), 0o644))
}

func openRoot(tb testing.TB, dir string) *os.Root {
	tb.Helper()
	root, err := os.OpenRoot(dir)
	must(tb, err)
	tb.Cleanup(func() { root.Close() })
	return root
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
