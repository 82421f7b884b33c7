package main

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const warmBuilds = 3

//go:embed all:hugo
var hugoSite embed.FS

// generator is a program that builds the course, with what has been measured of it.
type generator struct {
	name       string
	command    func(out, cache string) *exec.Cmd
	cold, warm []sample
	said       []byte // in its last build
}

type sample struct {
	elapsed   time.Duration
	peakBytes int64
}

// findGenerators returns urok, freshly compiled, and then Hugo if it is installed.
func findGenerators(scratch, course string) ([]*generator, error) {
	urok := filepath.Join(scratch, "urok.exe") // Windows needs the suffix, and the others do not mind it
	if said, err := exec.Command("go", "build", "-o", urok, "urok/generator/cmd/urok").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("compiling urok: %w\n%s", err, said)
	}
	generators := []*generator{{name: "urok", command: func(out, cache string) *exec.Cmd {
		build := exec.Command(urok, "build", course, "--keep-going", "--out", out)
		build.Env = append(os.Environ(), "UROK_CACHE="+cache)
		return build
	}}}

	if hugo, err := exec.LookPath("hugo"); err == nil {
		if err := os.CopyFS(scratch, hugoSite); err != nil {
			return nil, err
		}
		generators = append(generators, &generator{name: "Hugo", command: func(out, cache string) *exec.Cmd {
			return exec.Command(hugo, "--source", filepath.Join(scratch, "hugo"),
				"--contentDir", filepath.Join(course, "content"), "--destination", out, "--cacheDir", cache)
		}})
	}
	return generators, nil
}

// measure fills a cache in dir with one build, then builds from it. Every build goes into an empty folder.
func (g *generator) measure(dir string) error {
	defer os.RemoveAll(dir)
	for i := range 1 + warmBuilds {
		s, err := g.build(filepath.Join(dir, fmt.Sprint("site", i)), filepath.Join(dir, "cache"))
		if err != nil {
			return err
		}
		if i == 0 {
			g.cold = append(g.cold, s)
		} else {
			g.warm = append(g.warm, s)
		}
	}
	return nil
}

func (g *generator) build(out, cache string) (sample, error) {
	command := g.command(out, cache)
	var problems bytes.Buffer
	command.Stderr = &problems
	start := time.Now()
	said, err := command.Output()
	elapsed := time.Since(start)
	// A real course may have errors. It is still worth timing, if its site was written.
	if written, _ := os.ReadDir(out); len(written) == 0 {
		return sample{}, fmt.Errorf("%s wrote no site: %w\n%s", g.name, err, &problems)
	}
	g.said = said
	return sample{elapsed, peakMemory(command.ProcessState)}, nil
}
