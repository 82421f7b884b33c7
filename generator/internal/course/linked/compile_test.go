package linked

import (
	"io/fs"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/tex"
	"urok/templates"
)

func newLoader(t *testing.T) *Loader {
	engine := tex.NewEngine("")
	t.Cleanup(engine.Close)
	return &Loader{Engine: engine}
}

func load(t *testing.T, loader *Loader, files fs.FS, options Options) *Course {
	t.Helper()
	strings, err := locale.LoadStrings(templates.FS)
	if err != nil {
		t.Fatal(err)
	}
	return loader.Load(t.Context(), files, strings, options)
}

func TestProgressNamesOnlyTheLessonsThatAnEditTouches(t *testing.T) {
	const a, b = "content/ru/a.md", "content/ru/b.md"
	loader, files := newLoader(t), fstest.MapFS{
		a: {Data: []byte("<<plot data=d.csv x=x y=y>>")}, "content/data/d.csv": {Data: []byte("x,y\n3,7\n4,5\n")},
	}
	for _, step := range []struct {
		file, text string
		compiled   []string
	}{
		{b, "Раз.", []string{a, b}},
		{b, "Раз.", nil},
		{b, "Два.", []string{b}},
		{"content/data/d.csv", "x,y\n3,7\n4,6\n", []string{a}},
		{"content/course.yaml", "breaks: true", []string{a, b}},
	} {
		var mu sync.Mutex
		told := map[bool][]string{} // by whether the file's work has ended
		files[step.file] = &fstest.MapFile{Data: []byte(step.text)}
		load(t, loader, files, Options{Progress: func(file, step string) {
			mu.Lock()
			defer mu.Unlock()
			told[step == ""] = append(told[step == ""], file)
		}})
		for _, ended := range []bool{false, true} {
			if slices.Sort(told[ended]); !slices.Equal(told[ended], step.compiled) {
				t.Errorf("after writing %q to %s, told of %v, want %q", step.text, step.file, told, step.compiled)
			}
		}
	}
}
