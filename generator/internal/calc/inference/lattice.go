package inference

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"urok/generator/estimator"
)

// lattice is the points i·generator/size, modulo 1. They fill the unit cube far more evenly than random ones, and
// a random shift of them all gives an estimate whose error can be measured (Sloan and Joe, 1994).
type lattice struct {
	size      int
	generator []int
}

// newLattice takes a Fibonacci number, which makes the first two dimensions the best that there are.
func newLattice(size, dimensions int) lattice {
	l := lattice{size, []int{1, int(math.Round(float64(size) / math.Phi))}}
	rng := rand.New(rand.NewPCG(3, 3))
	for len(l.generator) < dimensions {
		candidates := 16
		if len(l.generator) > 6 { // so many dimensions gain little by the choice
			candidates = 1
		}
		best, least := 0, math.Inf(1)
		for candidates > 0 {
			if z := 1 + rng.IntN(size-1); areCoprime(z, size) {
				if candidates--; len(l.generator) > 6 {
					best = z
				} else if worst := l.worstErrorWith(z); worst < least {
					best, least = z, worst
				}
			}
		}
		l.generator = append(l.generator, best)
	}
	l.generator = l.generator[:dimensions]
	return l
}

func areCoprime(a, b int) bool {
	for b != 0 {
		a, b = b, a%b
	}
	return a == 1
}

// worstErrorWith is the lattice's worst error on smooth functions, P₂, if it had one more dimension.
func (l lattice) worstErrorWith(z int) (sum float64) {
	factor := func(i, z int) float64 {
		x := float64(i*z%l.size) / float64(l.size)
		return 1 + 6*(x*x-x+1.0/6)
	}
	for i := range l.size / 2 { // the other half mirrors it
		product := factor(i, z)
		for _, earlier := range l.generator {
			product *= factor(i, earlier)
		}
		sum += product
	}
	return sum
}

// largestLattice is the size of the largest among some that has fewer points than are affordable, or else of the first.
func largestLattice(sizes []int, affordable int) int {
	fitting, _ := slices.BinarySearch(sizes, affordable)
	return sizes[max(fitting-1, 0)]
}

// mostStretched bounds the stretched dimensions. The weights of more would scatter too widely.
const mostStretched = 3

// stream is one of the solution's independent streams of random numbers.
func (s *Solution) stream(index int) *rand.Rand {
	return rand.New(rand.NewPCG(s.options.Seed, uint64(index)))
}

// latticePoints shifts the lattice at random and takes it to inputs of the graph. Along the first few dimensions it
// stretches the points towards the tails, and makes up for that in their weights.
func (s *Solution) latticePoints(
	ctx context.Context, l lattice, rng *rand.Rand, stretched int,
) (points [][]float64, weights []float64, err error) {
	if err := s.makeTransport(ctx); err != nil {
		return nil, nil, err
	}
	shifts, chances := make([]float64, len(l.generator)), make([]estimator.Chance, len(l.generator))
	for j := range shifts {
		shifts[j] = estimator.OpenUniform(rng)
	}
	points, weights = make([][]float64, l.size), make([]float64, l.size)
	memory := make([]float64, l.size*s.Inputs)
	for i := range points {
		points[i], weights[i] = memory[i*s.Inputs:][:s.Inputs], 1
		for j, z := range l.generator {
			u := float64(i*z%l.size)/float64(l.size) + shifts[j]
			if u >= 1 {
				u--
			}
			chances[j] = estimator.Chance{Below: u, Above: 1 - u}
			if j < stretched {
				chances[j] = estimator.Chance{Below: smoothStep(u), Above: smoothStep(1 - u)}
				weights[i] *= 30 * u * u * (1 - u) * (1 - u)
			}
			points[i][j] = min(max(chances[j].Below, 1e-300), 1-0x1p-53)
		}
		if s.transport != nil {
			s.transport(chances, points[i])
		}
	}
	return points, weights, ctx.Err()
}

// eachShift reads the points of each shift of a lattice, on all cores.
func (s *Solution) eachShift(
	ctx context.Context, size, stretched int, read func(shift int, points [][]float64, weights []float64) error,
) error {
	if err := s.makeTransport(ctx); err != nil {
		return err
	}
	l := newLattice(size, s.Inputs)
	var failures [shifts]error
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for shift := range shifts {
		group.Go(func() error {
			points, weights, err := s.latticePoints(ctx, l, s.stream(shift), stretched)
			if err == nil {
				err = read(shift, points, weights)
			}
			failures[shift] = err
			return nil
		})
	}
	_ = group.Wait() // the failures are kept in order, so that the same one is always reported
	return cmp.Or(failures[:]...)
}

// smoothStep rises from 0 to 1, and is flat at both ends. It makes any integrand nearly periodic, which suits a lattice.
func smoothStep(u float64) float64 { return u * u * u * (10 - u*(15-6*u)) }

func (s *Solution) makeTransport(ctx context.Context) (err error) {
	if s.transport == nil && s.Integrated != nil {
		s.transport, err = s.Integrated.Transport(ctx)
	}
	return err
}
