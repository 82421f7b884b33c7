package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"
)

// Each edit keeps the size and the time of its file where it can, and is built twice, so the second build is a repeat.
func TestWarmBuildHasTheBytesOfAColdOne(t *testing.T) {
	t.Parallel()
	course, cache := t.TempDir(), t.TempDir()
	write := func(name, text string) {
		name = filepath.Join(course, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(text), 0o644))
		must(t, os.Chtimes(name, time.Time{}, time.Unix(1e9, 0)))
	}
	const image = `<svg xmlns="http://www.w3.org/2000/svg" id="`
	write("content/ru/a.md", "![](a.svg) [б](b.md) [в](nowhere.md#a)\n\n<<plot data=a.csv x=x y=y>>\n\n"+
		"{{< include _part.md >}}\n\n> [!SOLUTION]\n> Ответ.\n")
	write("content/ru/nowhere.md", "Без якоря.")
	write("content/ru/b.md", "---\ndraft: off\n---\nВторой.")
	write("content/ru/_part.md", "Раз.")
	write("content/ru/a.svg", image+`a"/>`)
	write("content/ru/a.csv", "x,y\n3,7\n4,9\n")

	varying := regexp.MustCompile(`Built .* s:|\d+ files? changed`)
	build := func(cache string, args ...string) string {
		cmd := exec.Command("urok", slices.Concat([]string{"build", course}, args)...)
		cmd.Env = append(os.Environ(), "UROK_CACHE="+cache)
		said, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, said)
		}
		return varying.ReplaceAllString(string(said), "")
	}
	var flags []string
	for _, step := range []struct {
		name string
		edit func()
	}{
		{"the start", func() {}},
		{"data", func() { write("content/ru/a.csv", "x,y\n3,7\n4,8\n") }},
		{"an included file", func() { write("content/ru/_part.md", "Два.") }},
		{"a picture", func() { write("content/ru/a.svg", image+`b"/>`) }},
		{"a new theme", func() { write("templates/custom.css", "p { color: red }") }},
		{"a damaged site", func() { write("public/ru/a/index.html", "") }},
		{"a flag", func() { flags = []string{"--no-solutions"} }},
		{"a draft", func() { write("content/ru/b.md", "---\ndraft: yes\n---\nВторой.") }},
	} {
		step.edit()
		cold, fresh := t.TempDir(), t.TempDir()
		want := build(t.TempDir(), append(flags, "--out", cold)...)
		for range 2 {
			if got := build(cache, flags...); got != want {
				t.Errorf("after %s, the build says\n%s\nwant\n%s", step.name, got, want)
			}
			compareTrees(t, step.name, readTree(t, filepath.Join(course, "public")), readTree(t, cold))
		}
		build(cache, append(flags, "--out", fresh)...)
		compareTrees(t, step.name+", in an empty folder", readTree(t, fresh), readTree(t, cold))
	}
}
