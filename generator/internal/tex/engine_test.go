package tex

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"urok/generator/internal/base/cache"
)

func TestSameResultsInEveryCacheState(t *testing.T) {
	formulas := append(sample(12), lesson(`\def\a{1}`, `\a\label{x}\eqref{x}`, `\alpah`)...)
	want := typeset(t, shared, nil, formulas...)
	build := func(state, dir string, threads, wantTypeset int) {
		e := NewEngine(dir)
		defer e.Close()
		e.pool.size = threads
		if got := typeset(t, e, nil, formulas...); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the results differ", state)
		}
		if got := e.Stats(); got != (Stats{Typeset: wantTypeset}) {
			t.Errorf("%s: %+v, want %d typeset", state, got, wantTypeset)
		}
		if wantTypeset == 0 && e.pool.started > 0 {
			t.Errorf("%s: a virtual machine starts", state)
		}
	}
	dir := t.TempDir()
	build("cold", dir, 4, len(formulas))
	build("warm", dir, 4, 0)

	file := filepath.Join(dir, "file")
	if err := os.WriteFile(file, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	build("unwritable", file, 1, len(formulas))
}

func TestKeyTellsModesAndMacrosApart(t *testing.T) {
	seen := map[Result]bool{}
	for _, body := range []string{"1", "2"} {
		for _, r := range typeset(t, shared, Macros{`\m`: body}, Formula{TeX: `\m`}, Formula{TeX: `\m`, Display: true}) {
			seen[r] = true
		}
	}
	if len(seen) != 4 {
		t.Errorf("%d different results, want 4", len(seen))
	}
}

func TestConcurrentCallsTypesetNothingTwice(t *testing.T) {
	e := NewEngine(t.TempDir())
	defer e.Close()
	formulas := sample(20)
	var calls sync.WaitGroup
	for i := range 8 {
		calls.Go(func() {
			results, err := e.Typeset(t.Context(), nil, formulas, Priority(i%2))
			if err != nil || annotation(results[i].HTML) != formulas[i].TeX {
				t.Errorf("call %d: wrong result, error %v", i, err)
			}
		})
	}
	calls.Wait()
	if got := e.Stats().Typeset; got != len(formulas) {
		t.Errorf("typeset %d, want %d", got, len(formulas))
	}
}

func TestQueueOrder(t *testing.T) {
	p := newPool(cache.Open(""), 0) // no workers: the test takes the jobs
	defer p.close()
	submit := func(priority Priority, sources ...string) []*job {
		var inputs []input
		for _, source := range sources {
			inputs = append(inputs, input{source: source})
		}
		jobs := p.submit(inputs, priority)
		return jobs
	}
	cancelled := submit(Background, "dropped", "kept")
	submit(Background, "short", "the longer", "promoted", "kept")
	submit(Urgent, "promoted", "urgent")
	p.withdraw(cancelled)
	for _, want := range []string{"promoted", "urgent", "kept", "the longer", "short"} {
		if got := p.take().source; got != want {
			t.Fatalf("took %q, want %q", got, want)
		}
	}
}

func TestCancellingAndClosingEndACall(t *testing.T) {
	for _, way := range []string{"cancel", "close"} {
		e := NewEngine("")
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() {
			_, err := e.Typeset(ctx, nil, sample(5000), Background)
			ended <- err
		}()
		typeset(t, e, nil, Formula{TeX: "x"})
		if way == "cancel" {
			cancel()
		} else {
			e.Close()
		}
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("%s: error %v", way, err)
		}
		cancel()
		e.Close()
	}
}

func BenchmarkCold(b *testing.B) {
	formulas := sample(100)
	for b.Loop() {
		e := NewEngine("")
		typeset(b, e, nil, formulas...)
		e.Close()
	}
}

func BenchmarkWarm(b *testing.B) {
	dir, formulas := b.TempDir(), sample(1000)
	build := func() {
		e := NewEngine(dir)
		typeset(b, e, nil, formulas...)
		e.Close()
	}
	build()
	for b.Loop() {
		build()
	}
}

// BenchmarkDefinitions should grow linearly: every formula defines a macro and uses the one before.
func BenchmarkDefinitions(b *testing.B) {
	name := func(i int) string {
		return `\m` + strings.Map(func(digit rune) rune { return digit - '0' + 'A' }, fmt.Sprint(i))
	}
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			sources := make([]string, n)
			for i := range sources {
				sources[i] = fmt.Sprintf(`\def%s{%d}%s`, name(i+1), i, name(i))
			}
			formulas := lesson(sources...)
			for b.Loop() {
				s := newScope(nil)
				for _, f := range formulas {
					if _, err := newRequest(f, s); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
