package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// A benchmark is one job that several programs do in turns, so that a busy moment on the machine falls on them all.
type benchmark struct {
	title   string
	columns []string // the cases that are timed
	memory  bool     // whether a program's own peak says anything
	tools   []*tool
}

// A tool is a program in a benchmark. The first is urok.
type tool struct {
	name string
	// run does the job in an empty folder, and returns the samples of each column. It may leave out the last columns.
	run func(dir string) ([][]sample, error)
	// remark sums up what it made, from the last sample.
	remark  func(last sample) string
	samples [][]sample
}

type sample struct {
	elapsed        time.Duration
	peakBytes      int64
	stdout, stderr string
}

func (b *benchmark) measure(dir string, runs int) error {
	for i := range runs {
		for _, t := range b.tools {
			fmt.Fprintf(os.Stderr, "%s: %s, run %d of %d\n", b.title, t.name, i+1, runs)
			columns, err := t.run(dir)
			if err := os.RemoveAll(dir); err != nil {
				return err
			}
			if err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
			for j, samples := range columns {
				if j == len(t.samples) {
					t.samples = append(t.samples, nil)
				}
				t.samples[j] = append(t.samples[j], samples...)
			}
		}
	}
	return nil
}

// timed runs a command that must make a file or folder at out. A real course may have errors, and is still worth
// timing if it does.
func timed(command *exec.Cmd, out string) (sample, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	start := time.Now()
	stdout, err := command.Output()
	elapsed := time.Since(start)
	if _, missing := os.Stat(out); missing != nil {
		return sample{}, fmt.Errorf("it did not write %s: %w\n%s", filepath.Base(out), err, &stderr)
	}
	return sample{elapsed, peakMemory(command.ProcessState), string(stdout), stderr.String()}, nil
}

// program is a binary of urok.
type program struct{ name, path string }

func (p program) command(cache string, args ...string) *exec.Cmd {
	command := exec.Command(p.path, args...)
	command.Env = append(os.Environ(), "UROK_CACHE="+cache)
	return command
}
