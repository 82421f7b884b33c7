package output

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
)

// A tree maps paths to contents. An empty folder is a path that ends in a slash.
type tree map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (files tree) create(t *testing.T, dir string) {
	t.Helper()
	for path, content := range files {
		path = filepath.Join(dir, path)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
}

func (files tree) begin(t *testing.T, dir string) *Folder {
	t.Helper()
	f, err := begin(dir, slices.Collect(maps.Keys(files)))
	must(t, err)
	t.Cleanup(func() { f.root.Close() })
	return f
}

func (files tree) build(t *testing.T, dir string) Summary {
	t.Helper()
	summary, err := Build(t.Context(), dir, slices.Collect(maps.Keys(files)), func(f *Folder, path string) error {
		return f.Write(path, ContentOf([]byte(files[path])))
	})
	must(t, err)
	return summary
}

// expect compares all that dir holds, but for the manifest and symlinks.
func (files tree) expect(t *testing.T, dir string) {
	t.Helper()
	got, fsys := tree{}, os.DirFS(dir)
	must(t, fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		must(t, err)
		if children, _ := fs.ReadDir(fsys, path); entry.IsDir() && len(children) == 0 {
			got[path+"/"] = ""
		} else if entry.Type().IsRegular() && path != manifestName {
			content, err := fs.ReadFile(fsys, path)
			must(t, err)
			got[path] = string(content)
		}
		return nil
	}))
	if !maps.Equal(got, files) {
		t.Errorf("the folder holds %.200q, want %.200q", got, files)
	}
}

func symlink(t *testing.T, target, link string) {
	t.Helper()
	if err := os.Symlink(target, link); err != nil {
		t.Skip("no symlinks here:", err)
	}
}

func TestRebuildTouchesOnlyWhatChanged(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "public")
	large := strings.Repeat("x", 200<<10)
	tree{"same": large, "empty": "", "ru/a": large + "1", "longer": "1", "zh/a/b": "", "mixed/ours": ""}.build(t, dir)
	tree{"mixed/theirs": "mine", "CNAME": "mine"}.create(t, dir)
	before, err := os.Stat(filepath.Join(dir, "same"))
	must(t, err)

	next := tree{"same": large, "empty": "", "ru/a": large + "2", "longer": "12"}
	if got := next.build(t, dir); got != (Summary{Written: 2, Removed: 2}) {
		t.Errorf("summary = %+v", got)
	}
	next["mixed/theirs"], next["CNAME"] = "mine", "mine"
	next.expect(t, dir)
	after, err := os.Stat(filepath.Join(dir, "same"))
	must(t, err)
	if !os.SameFile(before, after) || runtime.GOOS != "windows" && after.Mode() != 0o644 {
		t.Errorf("an unchanged file is replaced, or has mode %v", after.Mode())
	}
}

func TestManifestText(t *testing.T) {
	const want = "urok manifest 1\n\"a\\nb\"\nru/урок 1.svg\n"
	if got := string(encodeManifest([]string{"a\nb", "ru/урок 1.svg"})); got != want {
		t.Errorf("manifest = %q, want %q", got, want)
	}
	dir := t.TempDir()
	tree{manifestName: "urok manifest 1\r\n\"\\u0061\"\r\nb\r\n", "a": "", "b": "", "c": ""}.create(t, dir)
	tree{}.build(t, dir)
	tree{"c": ""}.expect(t, dir)

	tree{manifestName: "c\n"}.create(t, dir)
	tree{}.build(t, dir)
	tree{"c": ""}.expect(t, dir)

	tree{manifestName: "urok manifest 2\n"}.create(t, dir)
	if _, err := begin(dir, nil); !errors.Is(err, errNewerManifest) {
		t.Errorf("error = %v", err)
	}
}

// Files become folders and change case at random, and most builds are cut short.
func TestNextBuildMendsKilledBuilds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	site := func() tree {
		files := tree{}
		for _, shapes := range [][]string{{"a", "A", "a/b", "A/b", "a/B", "a/b/c"}, {"й/x", "Й", "и\u0306/y"}, {"c", "d/e"}} {
			files[shapes[random.IntN(len(shapes))]] = strings.Repeat("x", random.IntN(2))
		}
		return files
	}
	dir := t.TempDir()
	for range 20 {
		for range random.IntN(3) {
			killed := site()
			f := killed.begin(t, dir)
			for _, path := range slices.Sorted(maps.Keys(killed))[:random.IntN(4)] {
				must(t, f.Write(path, ContentOf([]byte("killed"))))
			}
			tree{temporaryPrefix + "stray": "half"}.create(t, dir)
		}
		files := site()
		files.build(t, dir)
		files.expect(t, dir)
	}
}

func TestClashesGoBeforeWriting(t *testing.T) {
	l := newLayout([]string{"ru/a/index.html", "ru/й.png"})
	for stale, want := range map[string]bool{
		"ru/a": true, "ru/й.png/x": true, "ru/A/old.png": true, "ru/и\u0306.PNG": true, "ru/a/old.png": false, "zh/a": false,
	} {
		if got := l.clashesWith(stale); got != want {
			t.Errorf("clashesWith(%q) = %v", stale, got)
		}
	}
}

func TestFullDiskKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	old := tree{"a/page": "old"}
	old.build(t, dir)
	err := old.begin(t, dir).Write("a/page", func() (io.ReadCloser, error) {
		return io.NopCloser(io.MultiReader(strings.NewReader("half"), iotest.ErrReader(syscall.ENOSPC))), nil
	})
	if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), filepath.Join(dir, "a", "page")) {
		t.Errorf("error = %v", err)
	}
	old.expect(t, dir)
}

func TestTamperedManifestRemovesNothingElse(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "public")
	others := tree{"outside/file": "", "public/.git/config": "", "public/own/file": ""}
	others.create(t, top)
	symlink(t, "../outside", filepath.Join(dir, "out"))
	symlink(t, "own", filepath.Join(dir, "in"))
	lines := []string{
		"urok manifest 1", "../outside/file", filepath.Join(top, "outside", "file"), "own/../../outside/file",
		"out/file", "in/file", "own", ".", "", ".git/config", manifestName,
	}
	tree{manifestName: strings.Join(lines, "\n")}.create(t, dir)
	if got := (tree{}).build(t, dir); got.Removed != 0 {
		t.Errorf("summary = %+v", got)
	}
	others["public/"+manifestName] = "urok manifest 1\n"
	others.expect(t, top)
}

func TestNothingIsWrittenOutside(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "public")
	tree{"outside/file": "mine", "public/own/file": "mine"}.create(t, top)
	symlink(t, "../outside", filepath.Join(dir, "out"))
	symlink(t, "../outside/file", filepath.Join(dir, "page"))
	symlink(t, "../outside/file", filepath.Join(dir, manifestName))
	for _, path := range []string{"../x", "/x", "a//b", "", manifestName} {
		if _, err := begin(dir, []string{path}); err == nil {
			t.Errorf("%q is accepted", path)
		}
	}
	f := tree{"out/file": "", "page": "", "own": ""}.begin(t, dir)
	must(t, f.Write("page", ContentOf([]byte("new"))))
	for _, path := range []string{"out/file", "own", "undeclared"} {
		if f.Write(path, ContentOf(nil)) == nil {
			t.Errorf("%s is written", path)
		}
	}
	tree{"outside/file": "mine", "public/own/file": "mine", "public/page": "new",
		"public/" + manifestName: "urok manifest 1\nout/file\nown\npage\n"}.expect(t, top)
}

func TestWriteFile(t *testing.T) {
	dir := t.TempDir()
	for _, content := range []string{"one", "two", "two"} {
		must(t, WriteFile(filepath.Join(dir, "new", "book.pdf"), []byte(content)))
		tree{"new/book.pdf": content}.expect(t, dir)
	}
	if err := WriteFile(filepath.Join(dir, "new"), nil); err == nil {
		t.Error("a folder is replaced")
	}
}
