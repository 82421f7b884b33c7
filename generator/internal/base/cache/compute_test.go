package cache

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// solver stands for a model that takes a while, on the clock of a synctest bubble.
type solver struct {
	cache              *Cache
	started, cancelled atomic.Int64
}

func (s *solver) solve(ctx context.Context, model, view string, takes time.Duration) (string, error) {
	result, err := Compute(ctx, s.cache, KeyOf(model), view, func(ctx context.Context) (*string, error) {
		s.started.Add(1)
		select {
		case <-time.After(takes):
		case <-ctx.Done():
			s.cancelled.Add(1)
			return nil, ctx.Err()
		}
		switch model {
		case "improper":
			return nil, errors.New("improper")
		case "panic":
			panic("a fault")
		}
		return new(model + " " + view), nil
	})
	if err != nil {
		return err.Error(), err
	}
	return *result, nil
}

func TestComputeRunsOnceForAllWhoAsk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &solver{cache: Open("")}
		var askers sync.WaitGroup
		for range 3 {
			askers.Go(func() {
				if got, _ := s.solve(t.Context(), "a", "density", time.Second); got != "a density" {
					t.Errorf("got %q", got)
				}
			})
		}
		askers.Wait()
		if got, _ := s.solve(t.Context(), "a", "trace", 0); got != "a trace" || s.started.Load() != 2 {
			t.Errorf("got %q after %d runs", got, s.started.Load())
		}
	})
}

func TestBackgroundCancelsOnlyWhatIsNoLongerAskedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, pending := &solver{cache: Open("")}, ErrPending.Error()
		var finished atomic.Int64
		b := NewBackground(t.Context(), func() { finished.Add(1) })
		for i, step := range []struct {
			after                        time.Duration
			model, view, want            string
			broken                       bool
			started, cancelled, finished int64
		}{
			{model: "a", want: pending, started: 1},
			{model: "a", want: pending, started: 1},
			{broken: true, started: 1},
			{model: "a", view: "trace", want: pending, started: 2},
			{model: "b", broken: true, want: pending, started: 3, cancelled: 2},
			{after: time.Hour, model: "b", want: "b ", started: 3, cancelled: 2, finished: 1},
			{model: "improper", want: pending, started: 4, cancelled: 2, finished: 1},
			{after: time.Hour, started: 4, cancelled: 2, finished: 2},
			{model: "improper", want: "improper", started: 4, cancelled: 2, finished: 2},
			{model: "panic", want: pending, started: 5, cancelled: 2, finished: 2},
			{after: time.Hour, model: "panic", want: "urok failed here", started: 5, cancelled: 2, finished: 3},
			{model: "c", want: pending, started: 6, cancelled: 2, finished: 3},
			{started: 6, cancelled: 3, finished: 3},
		} {
			time.Sleep(step.after)
			ctx, round := b.Begin(t.Context(), time.Second)
			got := ""
			if step.model != "" {
				got, _ = s.solve(ctx, step.model, step.view, time.Minute)
			}
			round.End(!step.broken)
			synctest.Wait()
			counts := [3]int64{s.started.Load(), s.cancelled.Load(), finished.Load()}
			if !strings.HasPrefix(got, step.want) || counts != [3]int64{step.started, step.cancelled, step.finished} {
				t.Fatalf("step %d: got %q, with %v started, cancelled and finished", i, got, counts)
			}
		}
	})
}

func TestRoundWaitsOnlyBrieflyAndQuickJobsPassSlowOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := &solver{cache: Open("")}, time.Now()
		ctx, _ := NewBackground(t.Context(), func() {}).Begin(t.Context(), time.Second)
		if got, _ := s.solve(ctx, "first", "", time.Millisecond); got != "first " {
			t.Errorf("a quick job gave %q", got)
		}
		const slow = 8
		for i := range slow {
			_, _ = s.solve(ctx, strings.Repeat("a", i), "", time.Hour)
		}
		if _, err := s.solve(ctx, "last", "", time.Millisecond); !errors.Is(err, ErrPending) ||
			time.Since(start) > time.Second {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
		time.Sleep((slow + 1) * longestTurn)
		if got, _ := s.solve(ctx, "last", "", 0); got != "last " {
			t.Errorf("behind slow jobs, a quick one gave %q", got)
		}
	})
}
