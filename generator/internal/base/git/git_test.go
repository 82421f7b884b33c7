package git

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// repository makes one that no setting of the user's reaches.
func repository(t *testing.T, flags ...string) string {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	dir := t.TempDir()
	mustRun(t, dir, append([]string{"init"}, flags...)...)
	return dir
}

func mustRun(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, err := run(t.Context(), dir, append([]string{"-c", "user.name=test", "-c", "user.email="}, args...)...)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestVersionsFollowARename(t *testing.T) {
	dir := repository(t)
	for _, text := range []string{"first", "second"} {
		write(t, dir, "old.md", text)
		mustRun(t, dir, "add", ".")
		mustRun(t, dir, "commit", "-m", text)
	}
	mustRun(t, dir, "mv", "old.md", "new.md")
	mustRun(t, dir, "commit", "-m", "rename")
	write(t, dir, "new.md", "staged")
	mustRun(t, dir, "add", ".")

	var got []string
	for content, err := range Versions(t.Context(), dir, "new.md") {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, string(content))
	}
	if want := []string{"staged", "second", "first"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReplaceLeavesOneCommitAndUndoesNoOtherPush(t *testing.T) {
	remote := repository(t, "--bare")
	stage := func(text string) *Branch {
		b, err := Fetch(t.Context(), remote, remote, "site")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = b.Close() })
		write(t, b.Dir, "index.html", text)
		if changed, err := b.Stage(t.Context()); changed != 1 || err != nil {
			t.Fatalf("%d files changed: %v", changed, err)
		}
		return b
	}
	if err := stage("first").Replace(t.Context(), "publish"); err != nil {
		t.Fatal(err)
	}
	early, late := stage("early"), stage("late")
	if err := early.Replace(t.Context(), "publish"); err != nil {
		t.Fatal(err)
	}
	if err := late.Replace(t.Context(), "publish"); !errors.Is(err, ErrMoved) {
		t.Errorf("got %v, want %v", err, ErrMoved)
	}
	text, commits := mustRun(t, remote, "show", "site:index.html"), mustRun(t, remote, "rev-list", "--count", "site")
	if text != "early" || commits != "1" {
		t.Errorf("the branch has %q in %s commits", text, commits)
	}
}
