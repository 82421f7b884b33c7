package tex

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"urok/generator/internal/base/cache"
)

// A job is an input on its way through KaTeX, shared by all who ask for it meanwhile.
type job struct {
	input
	key     cache.Key
	waiters int
	taken   bool
	done    chan struct{} // closed once answer is set
	answer  answer
}

// A pool runs jobs on virtual machines, which it starts only when there is work for them.
type pool struct {
	cache   *cache.Cache
	size    int
	timeout time.Duration
	runs    atomic.Int64
	ctx     context.Context // ends on close
	cancel  context.CancelFunc
	workers sync.WaitGroup

	mu      sync.Mutex
	wake    sync.Cond
	jobs    map[cache.Key]*job
	queues  [Background + 1][]*job // by priority; a job that was asked for twice may be in both
	started int                    // workers
}

func newPool(c *cache.Cache, size int) *pool {
	p := &pool{cache: c, timeout: maxDuration, jobs: map[cache.Key]*job{}, size: size}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.wake.L = &p.mu
	return p
}

// typeset returns an answer for each input.
func (p *pool) typeset(ctx context.Context, inputs []input, priority Priority, allowed *budget) ([]answer, error) {
	jobs := p.submit(inputs, priority)
	defer p.withdraw(jobs)
	// Waiting in the order of the queue stops the work soon after the budget is used up.
	for _, j := range longestFirst(jobs) {
		select {
		case <-j.done:
		case <-p.ctx.Done():
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		// Closing interrupts KaTeX, which leaves a job done but its answer meaningless.
		if err := p.ctx.Err(); err != nil {
			return nil, err
		}
		if err := allowed.spend(len(j.answer)); err != nil {
			return nil, err
		}
	}
	var answers []answer
	for _, j := range jobs {
		answers = append(answers, j.answer)
	}
	return answers, nil
}

func (p *pool) submit(inputs []input, priority Priority) []*job {
	jobs := make([]*job, len(inputs))
	for i, in := range inputs {
		jobs[i] = &job{input: in, key: in.key(), done: make(chan struct{})}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, j := range jobs {
		if earlier := p.jobs[j.key]; earlier != nil {
			jobs[i] = earlier
		} else {
			p.jobs[j.key] = j
		}
		jobs[i].waiters++
	}
	p.queues[priority] = append(p.queues[priority], longestFirst(jobs)...)
	for p.started < min(p.size, len(p.jobs)) && p.ctx.Err() == nil {
		p.started++
		p.workers.Go(p.work)
	}
	p.wake.Broadcast()
	return jobs
}

// longestFirst orders jobs so that no core is left alone with a long one at the end.
func longestFirst(jobs []*job) []*job {
	return slices.SortedStableFunc(slices.Values(jobs), func(a, b *job) int {
		return cmp.Compare(len(b.source), len(a.source))
	})
}

// withdraw drops the jobs that nobody waits for any more, unless they are running.
func (p *pool) withdraw(jobs []*job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, j := range jobs {
		if j.waiters--; j.waiters == 0 && !j.taken {
			j.taken = true
			delete(p.jobs, j.key)
		}
	}
}

func (p *pool) work() {
	machine := vm{timeout: p.timeout}
	defer machine.close()
	for j := p.take(); j != nil; j = p.take() {
		// Another caller's job for the same input may have finished since this caller looked in the cache.
		if cached, ok := p.cache.Get(j.key); ok {
			j.answer = answer(cached)
		} else {
			p.runs.Add(1)
			var repeatable bool
			if j.answer, repeatable = machine.typeset(p.ctx, j.input); repeatable {
				p.cache.Put(j.key, string(j.answer))
			}
		}
		p.mu.Lock()
		delete(p.jobs, j.key)
		p.mu.Unlock()
		close(j.done)
	}
}

// take waits for the most urgent job. It returns nil once the pool is closed.
func (p *pool) take() *job {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.ctx.Err() == nil {
		for priority := range p.queues {
			for queue := &p.queues[priority]; len(*queue) > 0; {
				j := (*queue)[0]
				(*queue)[0], *queue = nil, (*queue)[1:]
				if !j.taken {
					j.taken = true
					return j
				}
			}
		}
		p.wake.Wait()
	}
	return nil
}

func (p *pool) close() {
	p.mu.Lock()
	p.cancel()
	p.wake.Broadcast()
	p.mu.Unlock()
	p.workers.Wait()
}
