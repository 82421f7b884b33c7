package rebuild

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/course/content"
)

var key = cache.KeyOf("a build")

func file(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

func TestEveryInputCounts(t *testing.T) {
	for name, test := range map[string]struct {
		change  func(fstest.MapFS)
		repeats bool
	}{
		"nothing":                 {func(fstest.MapFS) {}, true},
		"a file's time":           {func(c fstest.MapFS) { c["content/ru/a.md"].ModTime = time.Now() }, true},
		"a file that is not read": {func(c fstest.MapFS) { c["README.md"] = file("") }, true},
		"a day passes":            {func(fstest.MapFS) { time.Sleep(24 * time.Hour) }, true},
		"a lesson expires":        {func(fstest.MapFS) { time.Sleep(10 * 24 * time.Hour) }, false},
		"a lesson's text":         {func(c fstest.MapFS) { c["content/ru/a.md"] = file("two") }, false},
		"a lesson comes":          {func(c fstest.MapFS) { c["content/zh/a.md"] = file("") }, false},
		"a lesson goes":           {func(c fstest.MapFS) { delete(c, "content/ru/a.md") }, false},
		"a lesson becomes a link": {func(c fstest.MapFS) { c["content/ru/a.md"].Mode = fs.ModeSymlink }, false},
		"a folder turns private":  {func(c fstest.MapFS) { c["content/ru/_metadata.yml"] = file("draft: true") }, false},
	} {
		// The clock of a bubble starts on 1 January 2000.
		synctest.Test(t, func(t *testing.T) {
			course := fstest.MapFS{
				"content/ru/a.md": file("one"), "content/ru/b.md": file("---\nexpiryDate: 2000-01-05\n---\n"),
			}
			store := cache.Open("")
			recorder, watched := NewRecorder(store, course)
			content.Load(watched, false)
			recorder.Save(key, Build{Summary: "fine"})
			test.change(course)
			if found := Find(store, key, course); (found != nil) != test.repeats {
				t.Errorf("after %s, found %v", name, found)
			}
		})
	}
}

func TestABuildWhoseInputChangedMeanwhileIsNotKept(t *testing.T) {
	course, store := fstest.MapFS{"a": file("one")}, cache.Open("")
	recorder, watched := NewRecorder(store, course)
	for _, text := range []string{"one", "two"} {
		course["a"] = file(text)
		if got, _ := fs.ReadFile(watched, "a"); string(got) != text {
			t.Errorf("read %q", got)
		}
	}
	recorder.Save(key, Build{Summary: "of two"})
	if course["a"] = file("one"); Find(store, key, course) != nil {
		t.Error("a build of another text is repeated")
	}
}

func TestRestore(t *testing.T) {
	store, dir := cache.Open(""), t.TempDir()
	recorder, _ := NewRecorder(store, fstest.MapFS{})
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("page")), nil }
	if err := recorder.Wrote(dir, "ru/index.html", open); err != nil {
		t.Fatal(err)
	}
	files, page := recorder.Written(dir), filepath.Join(dir, "ru", "index.html")
	summary, err := files.Restore(t.Context(), store, dir)
	if got, _ := os.ReadFile(page); err != nil || summary.Written != 1 || string(got) != "page" {
		t.Fatalf("got %q, %+v, %v", got, summary, err)
	}

	// What the cache lacks must be in the folder, and whole.
	if summary, err := files.Restore(t.Context(), cache.Open(""), dir); err != nil || summary.Written != 0 {
		t.Errorf("got %+v, %v", summary, err)
	}
	if err := os.WriteFile(page, []byte("pagE"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := files.Restore(t.Context(), cache.Open(""), dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a damaged page gave %v", err)
	}
}
