package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// sampleCourse has formulas, figures, a glossary and both languages, and typesets in a moment.
const sampleCourse = "../../internal/publish/site/testdata/awkward"

// buildProcess is "urok build" in a process of its own. TestMain has put urok on PATH.
func buildProcess(course, out, cache string, env ...string) *exec.Cmd {
	cmd := exec.Command("urok", "build", course, "--strict", "--out", out, "--base-url", "https://example.org/")
	cmd.Env = append(append(os.Environ(), "UROK_CACHE="+cache), env...)
	return cmd
}

func mustRun(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readTree(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

func compareTrees(t *testing.T, state string, got, want map[string][]byte) {
	t.Helper()
	for name, content := range want {
		if !bytes.Equal(got[name], content) {
			t.Errorf("%s: %s differs", state, name)
		}
	}
	if len(got) != len(want) {
		t.Errorf("%s: %d files, want %d", state, len(got), len(want))
	}
}

func TestSameInputGivesSameBytes(t *testing.T) {
	t.Parallel()
	build := func(cache string, env ...string) map[string][]byte {
		out := t.TempDir()
		mustRun(t, buildProcess(sampleCourse, out, cache, env...))
		return readTree(t, out)
	}
	cache := t.TempDir()
	want := build(cache, "GOMAXPROCS=1")
	compareTrees(t, "full cache", build(cache, "GOMAXPROCS=8", "TZ=Asia/Shanghai", "LANG=zh_CN.UTF-8"), want)
	compareTrees(t, "empty cache", build(t.TempDir(), "GOMAXPROCS=8"), want)

	cached := readTree(t, cache)
	if len(cached) == 0 {
		t.Fatal("nothing was cached")
	}
	for name, content := range cached {
		for i := len(content) / 2; i < len(content); i += 97 {
			content[i] ^= 1
		}
		must(t, os.WriteFile(filepath.Join(cache, name), content, 0o666))
	}
	compareTrees(t, "damaged cache", build(cache), want)

	// Not even root can make a folder inside a file.
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o666))
	compareTrees(t, "unwritable cache", build(filepath.Join(file, "cache")), want)
}

func TestKilledBuildLeavesNoPartialFile(t *testing.T) {
	t.Parallel()
	course, cache, out := t.TempDir(), t.TempDir(), t.TempDir()
	must(t, os.CopyFS(course, os.DirFS(sampleCourse)))
	photo := func(root string, i int) string { return filepath.Join(root, "ru", fmt.Sprintf("photo-%02d.jpg", i)) }
	const photos = 40
	for i := range photos {
		must(t, os.WriteFile(photo(filepath.Join(course, "content"), i), bytes.Repeat([]byte{byte(i)}, 512<<10), 0o666))
	}
	whole := t.TempDir()
	mustRun(t, buildProcess(course, whole, cache))
	want := readTree(t, whole)

	// The build is killed once it has written its first photo, with the others to come.
	cmd := buildProcess(course, out, cache)
	must(t, cmd.Start())
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Microsecond) {
		if _, err := os.Stat(photo(out, 0)); err == nil {
			break
		}
	}
	_ = cmd.Process.Kill() // it may have finished, which must be as safe
	_ = cmd.Wait()
	left := readTree(t, out)
	t.Logf("killed with %d of %d files written", len(left), len(want))
	for name, content := range left {
		if !strings.HasPrefix(filepath.Base(name), ".") && !bytes.Equal(content, want[name]) {
			t.Errorf("%s is partial", name)
		}
	}

	// The next build also removes what only the killed one knew of.
	must(t, os.Remove(photo(filepath.Join(course, "content"), 0)))
	mustRun(t, buildProcess(course, whole, cache))
	mustRun(t, buildProcess(course, out, cache))
	compareTrees(t, "after the next build", readTree(t, out), readTree(t, whole))
}
