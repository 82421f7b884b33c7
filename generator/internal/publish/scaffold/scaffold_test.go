package scaffold

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// snapshot maps each path under dir to its content, which is empty for all but regular files.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && entry.Type().IsRegular() {
			data, err = os.ReadFile(filepath.Join(dir, name))
		}
		found[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func folderWith(t *testing.T, files fstest.MapFS) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

var mine = &fstest.MapFile{Data: []byte("mine")}

func TestCreateCopiesEveryFileIntoNewFolders(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "мои курсы", "课程")
	if err := Create(dir, ""); err != nil {
		t.Fatal(err)
	}
	if got, want := snapshot(t, dir), snapshot(t, "course"); !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCreateKeepsOtherFiles(t *testing.T) {
	others := fstest.MapFS{"README.md": mine, ".git/HEAD": mine, ".github/workflows/other.yml": mine}
	dir := folderWith(t, others)
	if err := Create(dir, ""); err != nil {
		t.Fatal(err)
	}
	after := snapshot(t, dir)
	for name := range others {
		if after[name] != "mine" {
			t.Errorf("%s now holds %q", name, after[name])
		}
	}
}

func TestCreateAddsToAGitignore(t *testing.T) {
	for before, want := range map[string]string{
		"":                   "/public/\n",
		"*.log\n":            "*.log\n/public/\n",
		"*.log":              "*.log\n/public/\n",
		"a\r\nb":             "a\r\nb\r\n/public/\r\n",
		"# public\n":         "# public\n/public/\n",
		"\ufeffpublic/\r\nb": "\ufeffpublic/\r\nb",
	} {
		dir := folderWith(t, fstest.MapFS{".gitignore": {Data: []byte(before)}})
		if err := Create(dir, ""); err != nil {
			t.Fatal(err)
		}
		if after := snapshot(t, dir); after[".gitignore"] != want || after["content/ru/coin.md"] == "" {
			t.Errorf("%q became %q, want %q", before, after[".gitignore"], want)
		}
	}
}

func TestCreateChangesNothingWhenSomethingIsInTheWay(t *testing.T) {
	for inTheWay, files := range map[string]fstest.MapFS{
		"content":    {"content/ru/own.md": mine},
		".gitignore": {".gitignore/a": mine},
		".github":    {".github": mine, ".gitignore": mine},
		"pages.yml":  {".github/workflows/pages.yml": {Mode: fs.ModeSymlink, Data: []byte("dangling")}},
	} {
		dir := folderWith(t, files)
		before := snapshot(t, dir)
		if err := Create(dir, "owner/urok"); !errors.Is(err, fs.ErrExist) || !strings.Contains(err.Error(), inTheWay+":") {
			t.Errorf("%s: got the error %v", inTheWay, err)
		}
		if after := snapshot(t, dir); !maps.Equal(before, after) {
			t.Errorf("%s: the folder went from %q to %q", inTheWay, before, after)
		}
	}
}

func TestFailedCopyRemovesTheFoldersItMade(t *testing.T) {
	dir := t.TempDir()
	tooLong := strings.Repeat("z", 300)
	if err := copyAll(filepath.Join(dir, "a", "b"), fstest.MapFS{"c/d": mine, tooLong: mine}, nil); err == nil {
		t.Error("the copy did not fail")
	}
	if left := snapshot(t, dir); len(left) != 1 {
		t.Errorf("left behind: %q", left)
	}
}
