package pdf

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"urok/generator/internal/base/cache"
)

func TestCacheKnowsEveryInput(t *testing.T) {
	type inputs struct {
		bookCache
		Document
		files fstest.MapFS
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, c := range map[string]struct {
		change func(in *inputs)
		kept   bool
	}{
		"nothing":            {func(*inputs) {}, true},
		"a file not used":    {func(in *inputs) { in.files["data.csv"] = &fstest.MapFile{} }, true},
		"the text":           {func(in *inputs) { in.HTML = []byte("two") }, false},
		"the address":        {func(in *inputs) { in.Site = "https://example.org/" }, false},
		"an image":           {func(in *inputs) { in.files["a.png"].Data = []byte("two") }, false},
		"an image that went": {func(in *inputs) { delete(in.files, "a.png") }, false},
		"an image that came": {func(in *inputs) { in.files["b.png"] = &fstest.MapFile{} }, false},
		"the browser":        {func(in *inputs) { must(os.WriteFile(in.browser, []byte("newer"), 0o600)) }, false},
	} {
		dir, files := t.TempDir(), fstest.MapFS{"a.png": {Data: []byte("one")}}
		in := &inputs{
			bookCache{cache.Open(""), filepath.Join(dir, "browser")},
			Document{HTML: []byte("one"), Files: files.ReadFile},
			files,
		}
		watched, used := in.watchFiles()
		_, _ = watched.Files("a.png")
		_, _ = watched.Files("b.png")
		in.put(in.Document, used(), Result{PDF: []byte("%PDF-1.4\nand more than ten bytes"), Pages: 7})
		c.change(in)
		if result, ok := in.get(in.Document); ok != c.kept ||
			ok && (string(result.PDF) != "%PDF-1.4\nand more than ten bytes" || result.Pages != 7) {
			t.Errorf("after a change of %s: %+v, %v", name, result, ok)
		}
	}
}
