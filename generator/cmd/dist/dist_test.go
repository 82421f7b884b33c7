package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func needGoLicence(t *testing.T) {
	t.Helper()
	root := strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output())))
	if _, err := os.Stat(filepath.Join(root, "LICENSE")); err != nil {
		t.Skip("this Go was packaged without its licence, so it cannot make archives")
	}
}

// enterProject makes a module of urok's shape the working folder. It compiles in a moment, unlike urok.
func enterProject(t *testing.T) {
	t.Helper()
	needGoLicence(t)
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod":        "module urok\ngo 1.26\nrequire example.com/lib v1.0.0\nreplace example.com/lib => ./lib\n",
		"README.md":     "readme",
		"docs/guide.md": "guide",
		"docs/.swap":    "",
		"generator/cmd/urok/main.go": `package main
			import (_ "embed"; _ "example.com/lib/used")
			//go:embed third_party/font/files/a.woff2
			var font string
			var version string
			func main() { print(version) }`,
		"generator/cmd/urok/third_party/font/files/a.woff2": "",
		"generator/cmd/urok/third_party/font/LICENSE.md":    "font's terms",
		"generator/cmd/urok/third_party/tool/LICENSE":       "",
		"lib/go.mod":          "module example.com/lib\n",
		"lib/COPYING":         "",
		"lib/used/license.go": "package used",
		"lib/used/NOTICE":     "",
		"lib/unused/LICENSE":  "",
		"lib/notice/print.go": "package notice",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
}

func TestArchiveRunsAndIsReproducible(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("compiles the Go runtime, and unpacks a tar archive")
	}
	folder := "urok-v1.2.3-" + runtime.GOOS + "-" + runtime.GOARCH
	release := func() []byte {
		enterProject(t)
		if err := run("v1.2.3", []string{runtime.GOOS + "/" + runtime.GOARCH}); err != nil {
			t.Fatal(err)
		}
		return must(os.ReadFile("dist/" + folder + ".tar.gz"))
	}
	packed := release()
	if !bytes.Equal(packed, release()) {
		t.Error("the same source in another folder gave another archive")
	}
	sums := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(packed), folder)
	if got := string(must(os.ReadFile("dist/SHA256SUMS"))); got != sums {
		t.Errorf("the checksums are %q, want %q", got, sums)
	}

	var names []string
	for archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(packed)))); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if must(header, err).ModTime.Year() != 2000 {
			t.Errorf("%s is dated %v", header.Name, header.ModTime)
		}
		if err := os.WriteFile(path.Base(header.Name), must(io.ReadAll(archive)), header.FileInfo().Mode()); err != nil {
			t.Fatal(err)
		}
		if name := strings.TrimPrefix(header.Name, folder+"/"); !strings.HasPrefix(name, "licenses/go/") {
			names = append(names, name)
		}
	}
	want := []string{
		"README.md", "docs/guide.md", "licenses/assets/font/LICENSE.md",
		"licenses/example.com/lib@v1.0.0/COPYING", "licenses/example.com/lib@v1.0.0/used/NOTICE", "urok",
	}
	if !slices.Equal(names, want) {
		t.Errorf("the archive holds %q, want %q", names, want)
	}
	if said, err := exec.Command("./urok").CombinedOutput(); err != nil || string(said) != "v1.2.3" {
		t.Errorf("the program said %q: %v", said, err)
	}
}

func TestZipHoldsItsMembersWithAFixedDate(t *testing.T) {
	packed := must(packZip([]member{{"top/urok.exe", 0o755, []byte("program")}}))
	archive := must(zip.NewReader(bytes.NewReader(packed), int64(len(packed))))
	if got := string(must(fs.ReadFile(archive, "top/urok.exe"))); got != "program" {
		t.Errorf("got %q", got)
	}
	if date := archive.File[0].Modified.Format(time.DateTime); date != "2000-01-01 00:00:00" {
		t.Errorf("the member is dated %s", date)
	}
}

func TestWorkWithoutALicenceIsNotReleased(t *testing.T) {
	for name, licence := range map[string]string{"assets/font": "generator/cmd/urok/third_party/font/LICENSE.md", "example.com/lib@v1.0.0": "lib/COPYING"} {
		enterProject(t)
		if err := errors.Join(os.Remove(licence), os.Remove("lib/used/NOTICE")); err != nil {
			t.Fatal(err)
		}
		if err := run("v1", nil); err == nil || !strings.Contains(err.Error(), name+" has no licence") {
			t.Errorf("without %s: got the error %v", licence, err)
		}
	}
}

func TestWrongArgumentsAreRefusedBeforeBuilding(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := run("v1", []string{"linux/amd64", "linux"}); err == nil ||
		!strings.Contains(err.Error(), `no target "linux"`) {
		t.Errorf("got the error %v", err)
	}
	if err := run("release/1", nil); err == nil || !strings.Contains(err.Error(), `the version "release/1"`) {
		t.Errorf("got the error %v", err)
	}
}

func TestUrokHasEveryLicence(t *testing.T) {
	needGoLicence(t)
	t.Chdir("../../..")
	names := slices.Collect(maps.Keys(must(target{runtime.GOOS, runtime.GOARCH}.licences())))
	for _, pattern := range []string{
		"go/LICENSE", "assets/katex/LICENSE", "assets/noto-serif/LICENSE", "assets/noto-serif-sc/LICENSE", "assets/stemmers/LICENSE.md",
		"assets/katex/LICENSE-fonts.txt", "assets/katex/LICENSE-mhchem.txt", "assets/hyphen/LICENSE-patterns.txt",
		"github.com/litao91/goldmark-mathjax@*/README.md", "github.com/golang/freetype@*/licenses/ftl.txt",
		"gonum.org/v1/gonum@*/THIRD_PARTY_LICENSES/Cephes-LICENSE", "modernc.org/libquickjs@*/LICENSE-LIBQUICKJS",
		"modernc.org/libc@*/LICENSE-3RD-PARTY.md", "codeberg.org/go-fonts/liberation@*/LICENSE-SIL",
	} {
		if !slices.ContainsFunc(names, func(name string) bool { return must(path.Match("licenses/"+pattern, name)) }) {
			t.Errorf("no licenses/%s", pattern)
		}
	}
}
