package estimator

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// mostDecomposed is the most coordinates among which a ridge is sought before sampling. Its direction takes
// the cube of their number, and among more the chains find it sooner.
const mostDecomposed = 500

// basin is a local maximum of the density, with the metric that its curvature gives.
type basin struct {
	top     point
	metric  metric
	logMass float64 // by Laplace's approximation
}

// startChains climbs from several starts, and spreads the chains over the maxima that hold a share of the mass:
// if there are two, the chains must disagree rather than all miss one. Where no climb ends at a smooth maximum,
// as in a funnel, the chains begin at the starts themselves.
func (s *sampler) startChains(ctx context.Context, seed uint64) error {
	f := s.target.unconstrained(true)
	n := len(f.Domains)
	rng := rand.New(rand.NewPCG(seed, 0))
	// Each guess is worth a climb where those are cheap: a mode with a tenth of the starts escapes twelve too often.
	starts := f.starts(max(chainCount, min(max(12, len(f.Guesses)+1), 200/n)), rng)
	if len(starts) == 0 {
		return ErrImpossible
	}
	basins, p, err := f.basins(ctx, starts)
	if err != nil {
		return err
	}
	s.basins = basins
	s.allowed = int(min(float64(s.target.maxEvaluations()), mostMetricWork/float64(p.elements()))) / chainCount
	slices.SortStableFunc(starts, higher)
	for i := range chainCount {
		m, u := p.diagonalMetric(func(int) float64 { return 1 }), starts[i%len(starts)].u
		if len(basins) > 0 {
			m = basins[0].metric
			u = basins[i%len(basins)].scatter(f, rng)
		} else if f.HasJumps { // a climb ends on the very edge of a jump, where no step is short enough
			u = basin{top: starts[i%len(starts)], metric: p.diagonalMetric(func(int) float64 { return 1e-4 })}.scatter(f, rng)
		}
		s.chains = append(s.chains, newChain(s.target.unconstrained(true), rand.New(rand.NewPCG(seed, uint64(i+1))), m, u))
	}
	return ctx.Err()
}

// basins lists the distinct maxima that count, the heaviest first, and gives the pattern of their metrics.
func (f *unconstrained) basins(ctx context.Context, starts []point) (basins []basin, p pattern, err error) {
	for i, start := range starts {
		if i > 0 && f.evaluations > f.maxEvaluations()/10 {
			break
		}
		top := f.approach(ctx, start, 200+4*len(start.u))
		if i == 0 {
			p = f.patternNear(top.u)
		}
		if slices.ContainsFunc(basins, func(b basin) bool { return b.holds(top.u) }) {
			continue
		}
		// Wide differences see the whole hill, and not a kink on its top.
		curvature := f.curvature(top, allCoordinates(len(top.u)), 0.05)
		covariance, ok := inverseOf(curvature)
		if !ok && len(top.u) > mostDecomposed {
			continue
		}
		if !ok {
			if err := f.checkRidge(ctx, top, curvature); err != nil {
				return nil, p, err
			}
			continue
		}
		if m, ok := p.metricOf(covariance); ok {
			force := make([]float64, len(top.u))
			if m.transposeProduct(force, top.gradient); floats.Norm(force, 2) < 3 {
				basins = append(basins, basin{top, m, top.log + m.logDeterminant()})
			}
		}
	}
	slices.SortStableFunc(basins, func(a, b basin) int { return cmp.Compare(b.logMass, a.logMass) })
	const logMinorShare = -7
	isMinor := func(b basin) bool { return b.logMass < basins[0].logMass+logMinorShare }
	return slices.DeleteFunc(slices.Clone(basins), isMinor), p, nil
}

func (b basin) holds(u []float64) bool {
	return floats.Norm(b.metric.whiten(u, b.top.u), 2) < 1
}

// scatter draws a start from the normal approximation, and nearer the top if that is far off the mark.
func (b basin) scatter(f *unconstrained, rng *rand.Rand) []float64 {
	z := make([]float64, len(b.top.u))
	for i := range z {
		z[i] = rng.NormFloat64()
	}
	for reach := 1.5; reach > 1e-3; reach /= 2 {
		if u := b.metric.moved(b.top.u, reach, z); f.point(u).log > b.top.log-10-3*float64(len(z)) {
			return u
		}
	}
	return b.top.u
}

// warmUp learns the metric in windows that grow until it stops changing, from the draws of all chains.
func (s *sampler) warmUp(ctx context.Context) error {
	for i, length := range []int{30, 50, 100, 150, 200, 300, 400, 500} {
		draws, err := s.tune(ctx, length, defaultAcceptance)
		if err != nil {
			return err
		}
		checked := draws
		if len(s.target.Domains) > denseUpTo { // the check takes several steps for each coordinate, so the chains take turns
			checked = draws[i%chainCount:][:1]
		}
		if err := s.checkProper(checked); err != nil {
			return err
		}
		if i == 0 { // these draws only lead the chains to the mass
			continue
		}
		m, change := s.chains[0].metric.adapted(draws)
		// Among many coordinates chance alone moves some scale this far, so the curvature's metric is the better one.
		if i == 1 && change < 1.4 && s.basins != nil && len(s.target.Domains) > denseUpTo {
			break
		}
		for _, c := range s.chains {
			c.setMetric(m)
		}
		if i > 1 && change < 1.5 || s.spent() > s.allowed/4 {
			break
		}
	}
	return nil
}

// tune runs the chains while their step sizes seek the given mean acceptance, by Nesterov's dual averaging
// with the constants of Hoffman and Gelman (2014).
func (s *sampler) tune(ctx context.Context, length int, acceptance float64) (draws [][][]float64, err error) {
	draws = make([][][]float64, len(s.chains))
	err = s.each(func(i int, c *chain) error {
		c.guessStep()
		anchor, shortfall, logAverage := math.Log(3*c.step), 0.0, math.Log(c.step)
		for iteration := 1.0; iteration <= float64(length); iteration++ {
			if err := s.stop(ctx, c); err != nil {
				return err
			}
			shortfall += (acceptance - c.transition() - shortfall) / (iteration + 10)
			logStep := anchor - math.Sqrt(iteration)/0.05*shortfall
			logAverage += (logStep - logAverage) * math.Pow(iteration, -0.75)
			c.step = math.Exp(logStep)
			draws[i] = append(draws[i], slices.Clone(c.current.u))
		}
		c.step = math.Exp(logAverage)
		return nil
	})
	return draws, err
}

// guessStep doubles or halves the step size until one leapfrog is accepted about half the time.
func (c *chain) guessStep() {
	c.drawMomentum()
	isShort := func() bool {
		c.ends[0].set(&c.current)
		c.leapfrog(&c.ends[0], c.step)
		return c.startEnergy-c.ends[0].energy() > -math.Ln2
	}
	for i := 0; i < 20 && isShort(); i++ {
		c.step *= 2
	}
	for i := 0; i < 60 && !isShort(); i++ {
		c.step /= 2
	}
}
