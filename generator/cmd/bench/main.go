// Command bench times whole builds of a course, with an empty formula cache and with a full one, and compares
// them with Hugo's if it is on PATH. With no course as its argument, it generates one.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	lessons := flag.Int("lessons", defaultShape.lessons, "lessons in each language of the generated course")
	sections := flag.Int("sections", defaultShape.sections, "sections in each generated lesson")
	runs := flag.Int("runs", 3, "builds with an empty cache; each is followed by three with a full one")
	flag.Parse()
	if err := run(flag.Arg(0), shape{*lessons, *sections}, *runs); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(course string, generated shape, runs int) error {
	if runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	scratch, err := os.MkdirTemp("", "urok-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	if course == "" {
		course = filepath.Join(scratch, "course")
		err = generated.write(course)
	} else {
		course, err = filepath.Abs(course)
	}
	if err != nil {
		return err
	}
	generators, err := findGenerators(scratch, course)
	if err != nil {
		return err
	}
	// They take turns, so that a busy moment on the machine falls on both.
	for i := range runs {
		for _, g := range generators {
			fmt.Fprintf(os.Stderr, "%s, run %d of %d\n", g.name, i+1, runs)
			if err := g.measure(filepath.Join(scratch, "run")); err != nil {
				return err
			}
		}
	}
	return report(os.Stdout, generators)
}
