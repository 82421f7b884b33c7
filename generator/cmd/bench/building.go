package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

const warmBuilds = 3

// building times each urok, and Hugo if it is installed.
func building(setups, course string, uroks []program) *benchmark {
	b := &benchmark{title: "Building", columns: []string{"Empty cache", "Changed", "Unchanged"}, memory: true}
	for _, urok := range uroks {
		t := builder(urok.name, func(out, cache, baseURL string) *exec.Cmd {
			return urok.command(cache, "build", course, "--keep-going", "--out", out, "--base-url", baseURL)
		})
		t.remark = func(last sample) string {
			_, counts, _ := strings.Cut(last.stdout, " s: ")
			counts, _, _ = strings.Cut(counts, ";")
			return counts
		}
		b.tools = append(b.tools, t)
	}
	if hugo, err := exec.LookPath("hugo"); err == nil {
		b.tools = append(b.tools, builder("Hugo", func(out, cache, baseURL string) *exec.Cmd {
			return exec.Command(hugo, "--source", filepath.Join(setups, "hugo"), "--baseURL", baseURL,
				"--contentDir", filepath.Join(course, "content"), "--destination", out, "--cacheDir", cache)
		}))
	}
	return b
}

// builder fills a cache with one build, then builds from it. Every build goes into an empty folder.
// A new base URL stands for an edit, as it leaves the formulas cached and lets no build be repeated.
func builder(name string, command func(out, cache, baseURL string) *exec.Cmd) *tool {
	return &tool{name: name, run: func(dir string) ([][]sample, error) {
		var samples []sample
		for i := range 1 + 2*warmBuilds {
			out, baseURL := filepath.Join(dir, fmt.Sprint("site", i)), fmt.Sprintf("/v%d/", min(i, warmBuilds))
			s, err := timed(command(out, filepath.Join(dir, "cache"), baseURL), filepath.Join(out, "index.html"))
			if err != nil {
				return nil, err
			}
			samples = append(samples, s)
		}
		return [][]sample{samples[:1], samples[1 : 1+warmBuilds], samples[1+warmBuilds:]}, nil
	}}
}
