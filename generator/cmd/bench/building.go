package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

const warmBuilds = 3

// building times each urok, and Hugo if it is installed.
func building(setups, course string, uroks []program) *contest {
	c := &contest{title: "Building", columns: []string{"Empty cache", "Full cache"}, memory: true}
	for _, urok := range uroks {
		e := builder(urok.name, func(out, cache string) *exec.Cmd {
			return urok.command(cache, "build", course, "--keep-going", "--out", out)
		})
		e.remark = func(last sample) string {
			_, counts, _ := strings.Cut(last.stdout, " s: ")
			counts, _, _ = strings.Cut(counts, ";")
			return counts
		}
		c.entrants = append(c.entrants, e)
	}
	if hugo, err := exec.LookPath("hugo"); err == nil {
		c.entrants = append(c.entrants, builder("Hugo", func(out, cache string) *exec.Cmd {
			return exec.Command(hugo, "--source", filepath.Join(setups, "hugo"),
				"--contentDir", filepath.Join(course, "content"), "--destination", out, "--cacheDir", cache)
		}))
	}
	return c
}

// builder fills a cache with one build, then builds from it. Every build goes into an empty folder.
func builder(name string, command func(out, cache string) *exec.Cmd) *entrant {
	return &entrant{name: name, run: func(dir string) ([][]sample, error) {
		var samples []sample
		for i := range 1 + warmBuilds {
			out := filepath.Join(dir, fmt.Sprint("site", i))
			s, err := timed(command(out, filepath.Join(dir, "cache")), filepath.Join(out, "index.html"))
			if err != nil {
				return nil, err
			}
			samples = append(samples, s)
		}
		return [][]sample{samples[:1], samples[1:]}, nil
	}}
}
