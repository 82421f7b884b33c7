package preview

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"urok/generator/internal/base/diag"
)

// terminal prints a problem when it appears, rather than after every save.
type terminal struct {
	mu      sync.Mutex
	out     io.Writer
	printed map[diag.Problem]bool
	waiting []string // the lessons whose models were last said to be in work
	summed  bool     // no problem has been printed since the last summary
}

func newTerminal(out io.Writer) *terminal {
	return &terminal{out: out, printed: map[diag.Problem]bool{}}
}

// withoutLine is the same for a problem that typing above it has moved.
func withoutLine(p diag.Problem) diag.Problem {
	p.Line = 0
	return p
}

func (t *terminal) say(format string, args ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	fmt.Fprintf(t.out, format+"\n", args...)
}

// solving takes the lessons that wait for a model, and tells of those that start or cease to.
func (t *terminal) solving(lessons []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, lesson := range t.waiting {
		if !slices.Contains(lessons, lesson) {
			fmt.Fprintf(t.out, "The figures of %q are up to date.\n", lesson)
		}
	}
	for _, lesson := range lessons {
		if !slices.Contains(t.waiting, lesson) {
			fmt.Fprintf(t.out, "Solving a model of %q in the background.\n", lesson)
		}
	}
	t.waiting = lessons
}

// add takes some of the course's problems.
func (t *terminal) add(problems []diag.Problem) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var fresh []diag.Problem
	for _, p := range problems {
		if !t.printed[withoutLine(p)] {
			fresh = append(fresh, p)
		}
	}
	for _, p := range fresh {
		t.printed[withoutLine(p)], t.summed = true, false
	}
	if len(fresh) > 0 {
		fmt.Fprint(t.out, diag.Report(fresh))
	}
}

// replace takes all of the course's problems, and sums them up if they have changed.
func (t *terminal) replace(problems []diag.Problem) {
	t.add(problems)
	remaining := map[diag.Problem]bool{}
	for _, p := range problems {
		remaining[withoutLine(p)] = true
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.summed || !maps.Equal(remaining, t.printed) {
		fmt.Fprintf(t.out, "The course has %s.\n", diag.Summary(problems))
	}
	t.printed, t.summed = remaining, true
}
