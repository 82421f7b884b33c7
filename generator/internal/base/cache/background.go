package cache

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"urok/generator/internal/base/diag"
)

// ErrPending means that a result is still being computed in the background.
var ErrPending = errors.New("it is still being computed")

// longestTurn is how long a job keeps the next of its round from starting. Turns leave cores to the caller,
// and their end keeps a quick job from waiting for a slow one.
const longestTurn = 2 * time.Second

// Background runs the work of [Compute] for a caller that must not wait, and that asks for everything again in each
// of a series of rounds, as the preview does after each save.
type Background struct {
	ctx      context.Context
	finished func()
	running  sync.WaitGroup

	mu   sync.Mutex
	jobs map[Key]*job // running or failed; what succeeded is in the cache
}

type job struct {
	input    Key
	cancel   context.CancelFunc
	patience context.Context // ends when the job has finished, or is no longer waited for
	promised bool            // a caller got ErrPending
	done     bool
	value    string
	err      error
}

// NewBackground returns a Background whose jobs end with ctx. It calls finished when a pending result is ready.
func NewBackground(ctx context.Context, finished func()) *Background {
	return &Background{ctx: ctx, finished: finished, jobs: map[Key]*job{}}
}

// Wait returns once all jobs have ended.
func (b *Background) Wait() { b.running.Wait() }

// A Round is one pass of the caller over all that it needs.
type Round struct {
	*Background
	patience time.Duration
	deadline time.Time // set by the first job that starts
	turns    chan struct{}
	asked    map[Key]bool // inputs
}

type roundKey struct{}

// Begin starts a round. Under the returned context, all calls of [Compute] together wait no longer than patience.
func (b *Background) Begin(ctx context.Context, patience time.Duration) (context.Context, *Round) {
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	r := &Round{Background: b, patience: patience, turns: turns, asked: map[Key]bool{}}
	return context.WithValue(ctx, roundKey{}, r), r
}

// End cancels the jobs whose inputs the round did not ask for. A round that is not whole, as when a typo hides a model
// for a moment, cancels them only if it has started others.
func (r *Round) End(whole bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !whole && r.deadline.IsZero() {
		return
	}
	for key, j := range r.jobs {
		if !j.done && !r.asked[j.input] {
			j.cancel()
			delete(r.jobs, key)
		}
	}
}

func (r *Round) ask(input, key Key, work func(context.Context) (string, error)) (string, error) {
	r.mu.Lock()
	r.asked[input] = true
	j := r.jobs[key]
	if j == nil {
		j = r.start(input, key, work)
	}
	r.mu.Unlock()

	<-j.patience.Done()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !j.done {
		j.promised = true
		return "", ErrPending
	}
	return j.value, j.err
}

// start is called with the lock held.
func (r *Round) start(input, key Key, work func(context.Context) (string, error)) *job {
	if r.deadline.IsZero() {
		r.deadline = time.Now().Add(r.patience)
	}
	ctx, cancel := context.WithCancel(r.ctx)
	patience, release := context.WithDeadline(ctx, r.deadline)
	j := &job{input: input, cancel: cancel, patience: patience}
	r.jobs[key] = j
	r.running.Go(func() {
		defer cancel()
		defer release()
		value, err := r.inTurn(ctx, work)
		r.mu.Lock()
		defer r.mu.Unlock()
		if ctx.Err() != nil {
			return
		}
		if j.done, j.value, j.err = true, value, err; err == nil {
			delete(r.jobs, key)
		}
		if j.promised {
			r.finished()
		}
	})
	return j
}

func (r *Round) inTurn(ctx context.Context, work func(context.Context) (string, error)) (value string, err error) {
	select {
	case r.turns <- struct{}{}:
	case <-ctx.Done():
		return "", ctx.Err()
	}
	endTurn := sync.OnceFunc(func() { <-r.turns })
	defer endTurn()
	defer time.AfterFunc(longestTurn, endTurn).Stop()
	defer diag.Catch("", func(p diag.Problem) { err = diag.Faultf(0, "%s", p.Message).WithFix(p.Fix) })
	return work(ctx)
}
