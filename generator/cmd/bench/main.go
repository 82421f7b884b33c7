// Command bench times whole builds of a course against Hugo's, its printing against that of pandoc with Typst,
// and its sampling against CmdStan's, where those are installed. With no course as its argument, it generates one.
package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"urok/generator/internal/publish/browser"
)

// setups make the other programs do urok's job.
//
//go:embed all:hugo typst stan
var setups embed.FS

type options struct {
	course, baseline string
	generated        shape
	builds, prints   int
	stanDraws        int
}

func main() {
	var o options
	flag.IntVar(&o.generated.lessons, "lessons", defaultShape.lessons, "lessons in each language of the generated course")
	flag.IntVar(&o.generated.sections, "sections", defaultShape.sections, "sections in each generated lesson")
	flag.IntVar(&o.builds, "runs", 3, "builds with an empty cache; each is followed by three with a full one")
	flag.IntVar(&o.prints, "prints", 1, "times to print the books")
	flag.IntVar(&o.stanDraws, "draws", 1000, "draws in each chain of CmdStan; 0 leaves sampling out")
	flag.StringVar(&o.baseline, "baseline", "", "another binary of urok to compare with")
	flag.Parse()
	o.course = flag.Arg(0)
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	if o.builds < 1 && o.prints < 1 && o.stanDraws < 1 {
		return errors.New("-runs, -prints or -draws must be at least 1")
	}
	scratch, err := os.MkdirTemp("", "urok-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	course, uroks, err := prepare(scratch, o)
	if err != nil {
		return err
	}
	if _, err := browser.Find(); err != nil && o.prints > 0 {
		fmt.Fprintln(os.Stderr, "Printing is left out:", err)
		o.prints = 0
	}

	fmt.Printf("%d cores, %s/%s\n\n", runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH)
	compare := func(b *benchmark, runs int) error {
		if runs < 1 {
			return nil
		}
		if err := b.measure(filepath.Join(scratch, "run"), runs); err != nil {
			return err
		}
		return b.report(os.Stdout)
	}
	if err := compare(building(scratch, course, uroks), o.builds); err != nil {
		return err
	}
	if err := compare(printing(scratch, course, uroks), o.prints); err != nil || o.stanDraws < 1 {
		return err
	}
	return sampling(os.Stdout, scratch, uroks, o.stanDraws)
}

// prepare puts the set-ups and a fresh urok into scratch, and the course too if none is named.
func prepare(scratch string, o options) (course string, uroks []program, err error) {
	if o.course == "" {
		course = filepath.Join(scratch, "course")
		err = o.generated.write(course)
	} else {
		course, err = filepath.Abs(o.course)
	}
	if err := errors.Join(err, os.CopyFS(scratch, setups)); err != nil {
		return "", nil, err
	}
	// Windows needs the suffix, and the others do not mind it
	uroks = []program{{"urok", filepath.Join(scratch, "urok.exe")}}
	compile := exec.Command("go", "build", "-o", uroks[0].path, "urok/generator/cmd/urok")
	if said, err := compile.CombinedOutput(); err != nil {
		return "", nil, fmt.Errorf("compiling urok: %w\n%s", err, said)
	}
	if o.baseline != "" {
		uroks = append(uroks, program{"baseline", o.baseline})
	}
	return course, uroks, nil
}
