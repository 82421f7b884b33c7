package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	progressInterval = 250 * time.Millisecond
	// A log, unlike a terminal, keeps each line, so it hears only of work that is slow.
	logPatience = 3 * time.Second
	// A line that wrapped could not be written over.
	lineWidth = 79
)

// progress shows what each of several jobs is doing. A terminal gets one line that changes, a log a line for each change.
type progress struct {
	out      io.Writer
	terminal bool
	stop     func()

	mu    sync.Mutex
	steps map[string]string // by job
	shown string
}

func showProgress(out io.Writer, terminal bool) *progress {
	p := &progress{out: out, terminal: terminal, steps: map[string]string{}}
	start, ticker, stop := time.Now(), time.NewTicker(progressInterval), make(chan struct{})
	p.stop = func() {
		ticker.Stop()
		stop <- struct{}{}
		p.overwrite("")
	}
	go func() {
		for {
			select {
			case <-ticker.C:
				p.show(time.Since(start))
			case <-stop:
				return
			}
		}
	}()
	return p
}

// set names the step that a job has come to, or with "" says that it is done.
func (p *progress) set(job, step string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.steps[job] = step; step == "" {
		delete(p.steps, job)
	}
}

func (p *progress) show(elapsed time.Duration) {
	p.mu.Lock()
	var parts []string
	for _, job := range slices.Sorted(maps.Keys(p.steps)) {
		parts = append(parts, job+": "+p.steps[job])
	}
	p.mu.Unlock()
	state := strings.Join(parts, "; ")
	line := fmt.Sprintf("[%.0f s] %s", elapsed.Seconds(), state)
	switch {
	case state == "":
	case p.terminal:
		p.overwrite(fmt.Sprintf("%.*s", lineWidth, line))
	case elapsed >= logPatience && state != p.shown:
		p.shown = state
		fmt.Fprintln(p.out, line)
	}
}

func (p *progress) overwrite(line string) {
	if p.terminal && line != p.shown {
		// A Han character takes two columns and three bytes, so bytes are enough to cover it.
		fmt.Fprintf(p.out, "\r%*s\r%s", min(len(p.shown), lineWidth), "", line)
		p.shown = line
	}
}
