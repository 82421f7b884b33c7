package estimator

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

const (
	maxTreeDepth = 10
	// A trajectory whose energy is off by divergentError has left the true one for good.
	divergentError = 1000
)

// chain is one run of the No-U-Turn sampler (Hoffman and Gelman, 2014), in the form that draws from the whole
// trajectory by weight and tests the sum of momenta for a turn (Betancourt, 2017).
type chain struct {
	f      *unconstrained
	rng    *rand.Rand
	metric metric
	step   float64

	current state
	ends    [2]state // of the trajectory, backward and forward
	// trees[d] is scratch for the second half of a subtree of depth d+1, and the last two for the whole trajectory.
	trees    [maxTreeDepth + 2]subtree
	gradient []float64

	// These describe the latest transition.
	startEnergy, acceptSum float64
	leapfrogs              int
	diverged               bool
}

// state is a point of phase space. force is the gradient of the log density in the metric's coordinates.
type state struct {
	u, momentum, force []float64
	log                float64
}

// subtree sums up a stretch of the trajectory. first and last are the momenta at its ends, in the order of building.
type subtree struct {
	first, last, sum []float64
	choice           state
	logWeight        float64
}

func newChain(f *unconstrained, rng *rand.Rand, m metric, start []float64) *chain {
	vector := func() []float64 { return make([]float64, len(start)) }
	newState := func() state { return state{u: vector(), momentum: vector(), force: vector()} }
	c := &chain{f: f, rng: rng, step: 0.5, current: newState(), ends: [2]state{newState(), newState()}, gradient: vector()}
	for i := range c.trees {
		c.trees[i] = subtree{first: vector(), last: vector(), sum: vector(), choice: newState()}
	}
	copy(c.current.u, start)
	c.setMetric(m)
	return c
}

func (c *chain) setMetric(m metric) {
	c.metric = m
	c.evaluate(&c.current)
}

func (c *chain) evaluate(s *state) {
	s.log = c.f.at(s.u, c.gradient)
	c.metric.transposeProduct(s.force, c.gradient)
}

func (s *state) set(from *state) {
	copy(s.u, from.u)
	copy(s.momentum, from.momentum)
	copy(s.force, from.force)
	s.log = from.log
}

func (s *state) energy() float64 { return floats.Dot(s.momentum, s.momentum)/2 - s.log }

// leapfrog is one step of the leapfrog integrator.
func (c *chain) leapfrog(s *state, step float64) {
	floats.AddScaled(s.momentum, step/2, s.force)
	c.metric.addProduct(s.u, step, s.momentum, c.gradient)
	c.evaluate(s)
	floats.AddScaled(s.momentum, step/2, s.force)
}

func (c *chain) drawMomentum() {
	for i := range c.current.momentum {
		c.current.momentum[i] = c.rng.NormFloat64()
	}
	c.startEnergy = c.current.energy()
}

// transition makes one of NUTS, and returns the mean chance of acceptance along its trajectory.
func (c *chain) transition() (acceptance float64) {
	c.drawMomentum()
	c.acceptSum, c.leapfrogs, c.diverged = 0, 0, false
	c.ends[0].set(&c.current)
	c.ends[1].set(&c.current)
	whole, added := &c.trees[maxTreeDepth], &c.trees[maxTreeDepth+1]
	copy(whole.sum, c.current.momentum)
	whole.logWeight = 0
	for depth := range maxTreeDepth {
		side := c.rng.IntN(2)
		copy(whole.first, c.ends[1-side].momentum)
		copy(whole.last, c.ends[side].momentum)
		if !c.build(added, &c.ends[side], float64(2*side-1)*c.step, depth) {
			break
		}
		// Favouring the new half moves the chain farther, and keeps the distribution.
		if math.Log(c.rng.Float64()) < added.logWeight-whole.logWeight {
			c.current.set(&added.choice)
		}
		if !whole.join(added) {
			break
		}
	}
	return c.acceptSum / float64(c.leapfrogs)
}

// quarterTurn is a transition of plain Hamiltonian Monte Carlo (Neal, 2011). On a target that the metric makes round, a
// quarter of an orbit leads to an independent point, in a third of the steps that finding the U-turn takes.
func (c *chain) quarterTurn() {
	c.drawMomentum()
	end := &c.ends[0]
	end.set(&c.current)
	// A refusal wastes the whole trajectory, so its steps are somewhat shorter than those of NUTS.
	step := 0.8 * c.step
	for range int(max(math.Round(math.Pi/2/step+0.2), 1)) {
		c.leapfrog(end, step)
		if c.diverged = !(end.energy()-c.startEnergy < divergentError); c.diverged {
			return
		}
	}
	if math.Log(c.rng.Float64()) < c.startEnergy-end.energy() {
		c.current.set(end)
	}
}

// build takes 2^depth steps from end into tree. It is false if they turn back or diverge.
func (c *chain) build(tree *subtree, end *state, step float64, depth int) bool {
	if depth == 0 {
		reference := c.startEnergy
		if c.f.HasJumps { // a jump then counts against the one leapfrog that crosses it, and not against all that follow
			reference = end.energy()
		}
		c.leapfrog(end, step)
		c.leapfrogs++
		tree.logWeight = c.startEnergy - end.energy()
		if c.diverged = !(tree.logWeight > -divergentError); c.diverged {
			return false
		}
		c.acceptSum += math.Exp(min(reference-end.energy(), 0))
		copy(tree.first, end.momentum)
		copy(tree.last, end.momentum)
		copy(tree.sum, end.momentum)
		tree.choice.set(end)
		return true
	}
	second := &c.trees[depth-1]
	if !c.build(tree, end, step, depth-1) || !c.build(second, end, step, depth-1) {
		return false
	}
	goesOn := tree.join(second)
	if math.Log(c.rng.Float64()) < second.logWeight-tree.logWeight {
		tree.choice.set(&second.choice)
	}
	return goesOn
}

// join appends the next subtree, and reports whether the trajectory still goes on in one direction. Besides the whole
// it tests each half with one step of the other, or a round target could circle for ever between two tests.
func (t *subtree) join(next *subtree) (goesOn bool) {
	ahead := func(momentum, a, b []float64) bool { return floats.Dot(momentum, a)+floats.Dot(momentum, b) > 0 }
	goesOn = ahead(t.first, t.sum, next.sum) && ahead(next.last, t.sum, next.sum) &&
		ahead(t.first, t.sum, next.first) && ahead(next.first, t.sum, next.first) &&
		ahead(t.last, next.sum, t.last) && ahead(next.last, next.sum, t.last)
	floats.Add(t.sum, next.sum)
	copy(t.last, next.last)
	t.logWeight = logAddExp(t.logWeight, next.logWeight)
	return goesOn
}
