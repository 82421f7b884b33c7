package estimator

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"
)

const (
	chainCount        = 4
	defaultAcceptance = 0.8
	// Sampling goes on until every coordinate is worth wantedESS independent draws, or up to mostDraws.
	wantedESS  = 1600
	firstDraws = 4000
	mostDraws  = 64_000
	// mostNumbers bounds the draws times the coordinates, and so the memory.
	mostNumbers = 30_000_000
	// mostMetricWork bounds the steps times the elements of the metric. It matters only for a dense one of thousands.
	mostMetricWork = 1e11
)

// Draws can be trusted if R̂ is below MaxRHat and their effective size is at least MinESS (Vehtari and others, 2021).
const (
	MaxRHat = 1.01
	MinESS  = 400
)

// SampleOptions are the choices of [Sample]. The zero value is a good one.
type SampleOptions struct {
	// Seed fixes the result, on any number of cores. Processor families round differently, and a chain magnifies
	// that, so between them results agree only within their Monte Carlo error.
	Seed uint64
	// Draws is the number to keep, over all chains, and at least 40. 0 means as many as an effective size of 1,600 takes.
	Draws int
	// UntilTrusted makes Draws only the least number: sampling goes on until they pass [MaxRHat] and [MinESS].
	UntilTrusted bool
	// Monitor, if not nil, turns a point into the numbers whose effective size counts. By default they are its coordinates.
	Monitor func(x []float64) []float64
}

// Draws are the result of [Sample]. Trust them only if Worst.RHat is near 1, no mode is missed, and there
// are next to no divergences.
type Draws struct {
	// Chains[c][i] is the point that chain c drew at step i.
	Chains [][][]float64
	// Worst has the highest R̂ and the lowest effective sizes among the monitored numbers.
	Worst Diagnosis
	// Slowest is the index of the monitored number with the highest R̂.
	Slowest int
	// Divergences counts the trajectories that broke down. They mark a region that the chains cannot enter.
	Divergences int
	// MissesMode is set if the chains seldom or never entered a mode that holds a share of the mass.
	MissesMode bool
}

// Coordinate lists the draws of one coordinate, chain by chain, as [Diagnose] takes them.
func (d *Draws) Coordinate(i int) [][]float64 { return column(d.Chains, i) }

func column(chains [][][]float64, i int) [][]float64 {
	result := make([][]float64, len(chains))
	for c, draws := range chains {
		result[c] = make([]float64, len(draws))
		for step, x := range draws {
			result[c][step] = x[i]
		}
	}
	return result
}

// sampler runs the chains side by side. They meet only between batches, so the result does not depend on scheduling.
type sampler struct {
	target  Target
	options SampleOptions
	chains  []*chain
	basins  []basin
	allowed int // the evaluations that each chain may make
}

// Sample draws from a target with four chains of NUTS. It needs the target's gradient. It adapts a metric with the
// correlations that the target can have, and shortens its steps if trajectories diverge. Where short trajectories do
// as well, most transitions are of plain Hamiltonian Monte Carlo.
//
// Besides the errors of a bad target it returns [ErrImpossible], an [*ImproperError], [ErrWork],
// [ErrPrecision] for a density too narrow for float64, and that of ctx. Chains that disagree are no error: see [Draws.Worst].
func Sample(ctx context.Context, target Target, options SampleOptions) (*Draws, error) {
	if err := target.check(); err != nil {
		return nil, err
	}
	if options.Draws != 0 && options.Draws < 10*chainCount {
		return nil, errorf(ErrSize, "%d draws are too few to judge", options.Draws)
	}
	s := &sampler{target: target, options: options}
	if err := s.startChains(ctx, options.Seed); err != nil {
		return nil, err
	}
	if err := s.warmUp(ctx); err != nil {
		return nil, err
	}
	var draws *Draws
	for _, acceptance := range []float64{defaultAcceptance, 0.95, 0.99} {
		attempt, err := s.draw(ctx, acceptance)
		if draws != nil && errors.Is(err, ErrWork) { // shorter steps cannot be afforded, so the divergences stand
			break
		}
		if err != nil {
			return nil, err
		}
		if draws = attempt; draws.Divergences == 0 {
			break
		}
	}
	return draws, nil
}

// draw tunes the step size, and then draws in batches until there are enough.
func (s *sampler) draw(ctx context.Context, acceptance float64) (*Draws, error) {
	const tuning = 75
	before, total := s.spent(), cmp.Or(s.options.Draws, firstDraws)
	if _, err := s.tune(ctx, tuning, acceptance); err != nil {
		return nil, err
	}
	// Tuning takes longer trajectories than drawing does, so this refuses only what is sure not to fit, but at once.
	if needed := (s.spent() - before) * total / chainCount / tuning * 2 / 3; s.spent()+needed > s.allowed {
		return nil, ErrWork
	}
	// With one step size, a chain that was tuned in an easy corner cannot stick in a hard one.
	logStep := 0.0
	for _, c := range s.chains {
		logStep += math.Log(c.step) / chainCount
	}
	period := s.periodOfNUTS(math.Exp(logStep) * float64(s.spent()-before) / tuning)
	traces := make([]trace, chainCount)
	for i, c := range s.chains {
		traces[i] = trace{basin: s.basinOf(c.current.u), entries: make([]int, len(s.basins))}
	}
	for {
		err := s.each(func(i int, c *chain) error {
			for len(traces[i].points)*chainCount < total {
				if err := s.stop(ctx, c); err != nil {
					return err
				}
				// Varying the step keeps a trajectory from returning to its start every time.
				c.step = math.Exp(logStep) * (0.8 + 0.3*c.rng.Float64())
				if len(traces[i].points)%period == 0 {
					c.transition()
				} else {
					c.quarterTurn()
				}
				s.record(&traces[i], c)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		draws := s.diagnose(traces)
		next := s.nextTotal(draws, total, acceptance)
		if next <= total {
			return draws, nil
		}
		total = next
	}
}

// trace is what one chain has drawn.
type trace struct {
	points, monitored [][]float64
	divergences       int
	basin             int   // in which the chain is
	entries           []int // how often it has entered each
}

func (s *sampler) record(t *trace, c *chain) {
	x := s.target.constrain(c.current.u)
	if t.points = append(t.points, x); s.options.Monitor != nil {
		x = s.options.Monitor(x)
	}
	if t.monitored = append(t.monitored, x); c.diverged {
		t.divergences++
	}
	if next := s.basinOf(c.current.u); next != t.basin {
		t.basin = next
		t.entries[next]++
	}
}

func (s *sampler) diagnose(traces []trace) *Draws {
	draws := &Draws{MissesMode: s.missesMode(traces)}
	var monitored [][][]float64
	for _, t := range traces {
		draws.Chains, monitored = append(draws.Chains, t.points), append(monitored, t.monitored)
		draws.Divergences += t.divergences
	}
	draws.Worst, draws.Slowest = diagnoseAll(monitored)
	return draws
}

// periodOfNUTS says that one transition in so many is of NUTS, which serves any shape, and the rest are quarter turns.
// It takes the mean duration of the trajectories in tuning.
func (s *sampler) periodOfNUTS(duration float64) int {
	switch {
	case s.target.HasJumps: // between two jumps nothing turns a trajectory back, so most of it is wasted
		return 5
	// NUTS turns back after half an orbit, but doubles its steps, and tuning tries short ones. So a round target shows
	// about one orbit. Among few coordinates there are few steps to save.
	case duration < 2.5*math.Pi && len(s.target.Domains) > denseUpTo:
		return 10
	}
	return 1
}

// nextTotal is the number of draws to go on to, if more are needed, will help and can be afforded.
func (s *sampler) nextTotal(draws *Draws, total int, acceptance float64) int {
	ess := min(draws.Worst.BulkESS, draws.Worst.TailESS)
	wanted := float64(wantedESS)
	if s.options.Draws != 0 {
		wanted = MinESS
	}
	isEnough := ess >= wanted && draws.Worst.RHat < MaxRHat && !draws.MissesMode ||
		s.options.Draws != 0 && !s.options.UntilTrusted
	isStuck := total > firstDraws && draws.Worst.RHat > 1.2
	willRetry := draws.Divergences > 0 && acceptance < 0.99
	if isEnough || isStuck || willRetry {
		return total
	}
	affordable := 0.8 * float64(s.allowed) / float64(s.spent())
	growth := min(max(1.2*wanted/ess, 1.25), 4, affordable)
	if draws.MissesMode {
		growth = min(4, affordable)
	}
	return min(int(float64(total)*growth), mostDraws, mostNumbers/len(s.target.Domains))
}

// spent is the evaluations of the busiest chain.
func (s *sampler) spent() (most int) {
	for _, c := range s.chains {
		most = max(most, c.f.evaluations)
	}
	return most
}

func (s *sampler) each(run func(i int, c *chain) error) error {
	errs := make([]error, len(s.chains))
	inParallel(len(s.chains), func(i int) { errs[i] = run(i, s.chains[i]) })
	return cmp.Or(errs...)
}

// inParallel makes so many calls, each on a goroutine of its own, and waits for them.
func inParallel(count int, run func(i int)) {
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() { run(i) })
	}
	group.Wait()
}

// stop is the reason, if any, for a chain to take no further step.
func (s *sampler) stop(ctx context.Context, c *chain) error {
	if c.f.evaluations > s.allowed {
		return ErrWork
	}
	return ctx.Err()
}
