//go:build unix

package content

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestLinksAndSpecialFiles(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "course")
	write(t, filepath.Join(outer, "outside.md"), "")
	write(t, filepath.Join(dir, "notes/b.md"), "")
	write(t, filepath.Join(dir, "content/ru/a.md"), "")
	must(t, syscall.Mkfifo(filepath.Join(dir, "content/ru/pipe.md"), 0o644))
	for link, target := range map[string]string{
		"copy.md": "a.md", "notes": "../../notes", ".#a.md": "an editor's lock",
		"dangling.md": "gone.md", "loop": "..", "out.md": "../../../outside.md", "self.md": "self.md", "to-pipe.md": "pipe.md",
	} {
		must(t, os.Symlink(target, filepath.Join(dir, "content/ru", link)))
	}
	c, problems := Load(openRoot(t, dir).FS(), false)
	wantProblems(t, problems,
		"ru/dangling.md: error: cannot follow the symbolic link: no such file",
		"ru/loop: error: symbolic links form a loop",
		"ru/out.md: error: cannot follow the symbolic link: path escapes",
		"ru/pipe.md: error: this is a pipe",
		"ru/self.md: error: cannot follow the symbolic link: too many levels",
		"ru/to-pipe.md: error: this is a pipe",
	)
	if got := outline(c); got != "a=1 copy=2 notes/=0 notes/b=3" {
		t.Errorf("got %s", got)
	}
}

func TestContentIsAPipe(t *testing.T) {
	dir := t.TempDir()
	must(t, syscall.Mkfifo(filepath.Join(dir, "content"), 0o644))
	_, problems := Load(openRoot(t, dir).FS(), false)
	wantProblems(t, problems, "ru: error: cannot be read: not a directory")
}
