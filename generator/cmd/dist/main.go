// Command dist writes release archives and their checksums to dist/. Run it from the repository's root:
//
//	go run ./generator/cmd/dist [-version VERSION] [OS/ARCH...]
//
// The same source, version and Go release give the same bytes.
package main

import (
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/publish/output"
)

var allTargets = []string{
	"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64",
}

// A version goes into file names and the linker's flags.
var plainVersion = regexp.MustCompile(`^[\w.+-]+$`)

func main() {
	version := flag.String("version", "", "the version to record in the binaries and in the archives' names")
	flag.Parse()
	if err := run(cmp.Or(*version, "devel"), flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(version string, targets []string) error {
	if !plainVersion.MatchString(version) {
		return fmt.Errorf("the version %q may hold only Latin letters, digits and . + - _", version)
	}
	for _, name := range targets {
		if !slices.Contains(allTargets, name) {
			return fmt.Errorf("there is no target %q; choose from %s", name, strings.Join(allTargets, " "))
		}
	}
	if len(targets) == 0 {
		targets = allTargets
	}

	var sums []byte
	for _, name := range targets {
		goos, goarch, _ := strings.Cut(name, "/")
		file, archive, err := target{goos, goarch}.release(version)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := output.WriteFile(filepath.Join("dist", file), archive); err != nil {
			return err
		}
		fmt.Printf("dist/%s, %.1f MB\n", file, float64(len(archive))/1e6)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), file)
	}
	return output.WriteFile(filepath.Join("dist", "SHA256SUMS"), sums)
}
