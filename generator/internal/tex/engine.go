package tex

import (
	"context"
	"crypto/sha256"
	"errors"
	"runtime"
	"strconv"
	"sync"

	"urok/generator/internal/base/cache"
)

// Priority says how soon formulas are needed.
type Priority int

const (
	// Urgent formulas overtake all that wait in the background.
	Urgent Priority = iota
	// Background formulas are typeset when nothing is urgent.
	Background
)

// Stats counts an engine's work.
type Stats struct {
	// Typeset is the number of times that KaTeX ran.
	Typeset int
}

// Engine typesets formulas on all cores, behind a cache. It is safe for concurrent use.
type Engine struct {
	cache *cache.Cache
	pool  *pool
}

// NewEngine returns an engine that keeps its cache under cacheDir, or only in memory if that is empty.
// It starts nothing until a formula misses the cache.
func NewEngine(cacheDir string) *Engine {
	c := cache.Open(cacheDir)
	return &Engine{cache: c, pool: newPool(c, runtime.GOMAXPROCS(0))}
}

// Cache is the engine's cache, which other costly results share. It closes with the engine.
func (e *Engine) Cache() *cache.Cache { return e.cache }

// Typeset returns a result for each formula. It fails only when ctx ends or the engine is closed.
func (e *Engine) Typeset(ctx context.Context, macros Macros, formulas []Formula, priority Priority) ([]Result, error) {
	results, err := e.typeset(ctx, macros, formulas, priority)
	if errors.Is(err, errTooLarge) {
		return tooLarge(len(formulas)), nil
	}
	return results, err
}

func (e *Engine) typeset(ctx context.Context, macros Macros, formulas []Formula, priority Priority) ([]Result, error) {
	results := make([]Result, len(formulas))
	allowed := budgetFor(formulas)
	var (
		missed   []*request
		missedAt []int
		inputs   []input
	)
	scope := newScope(macros)
	for i, f := range formulas {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r, fault := newRequest(f, scope)
		if fault != nil {
			results[i].Err = fault
			continue
		}
		cached, ok := e.cache.Get(r.input.key())
		if err := allowed.spend(len(r.input.source) + len(cached)); err != nil {
			return nil, err
		}
		if ok {
			results[i] = r.finish(answer(cached))
		} else {
			missed, missedAt, inputs = append(missed, r), append(missedAt, i), append(inputs, r.input)
		}
	}
	answers, err := e.pool.typeset(ctx, inputs, priority, &allowed)
	if err != nil {
		return nil, err
	}
	for i, r := range missed {
		results[missedAt[i]] = r.finish(answers[i])
	}
	return results, nil
}

// Stats returns the counts so far.
func (e *Engine) Stats() Stats {
	return Stats{Typeset: int(e.pool.runs.Load())}
}

// Close stops all work, frees the virtual machines and saves the cache.
func (e *Engine) Close() {
	e.pool.close()
	e.cache.Close()
}

// programDigest is part of each cache key, so a new version never reads old entries.
var programDigest = sync.OnceValue(func() [sha256.Size]byte { return sha256.Sum256([]byte(program())) })

func (in input) key() cache.Key {
	digest := programDigest()
	sum := sha256.Sum256(append(strconv.AppendBool(digest[:], in.display), in.source...))
	return cache.Key(sum[:])
}
