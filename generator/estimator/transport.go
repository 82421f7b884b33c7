package estimator

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"
)

// Chance is a probability with its complement, so that both tails keep their digits.
type Chance struct{ Below, Above float64 }

// Transport returns a map from the unit interval or square to the target, which takes uniform points to points with the
// target's distribution. With it, the distribution of any function of the coordinates is a plain average.
// The map writes its result to x, and is safe for concurrent use. Making it costs about as much as [Quadrature] did.
func (q *Integrated) Transport(ctx context.Context) (func(uniform []Chance, x []float64), error) {
	first := q.Marginals[0]
	if q.slices == nil {
		return func(uniform []Chance, x []float64) {
			x[0] = first.reach(first.u(first.between(uniform[0].Below, uniform[0].Above)))
		}, nil
	}
	rows, err := q.conditionals(ctx)
	if err != nil {
		return nil, err
	}
	q.roughness.Store(math.Float64bits(roughnessOf(rows, first)))
	second := q.Marginals[1].axis
	return func(uniform []Chance, x []float64) {
		t := first.between(uniform[0].Below, uniform[0].Above)
		u := first.u(t)
		row := &rows[sort.Search(len(rows)-1, func(i int) bool { return rows[i].outer+rows[i+1].outer >= 2*u })]
		inner := row.u(row.between(uniform[1].Below, uniform[1].Above)) + row.shear*(u-row.outer)
		x[0] = first.reach(u)
		x[1] = second.reach(inner)
	}, nil
}

// TransportError is about what [Integrated.Transport], once made, leaves in an average, in spreads of what is averaged.
func (q *Integrated) TransportError() float64 {
	if q.slices == nil {
		return 3e-6
	}
	return max(2e-5, math.Float64frombits(q.roughness.Load()))
}

// roughnessOf measures how badly a row stands for the values nearest to it, by how well its two neighbours do for it.
func roughnessOf(rows []conditional, first *Marginal) (sum float64) {
	for i := 1; i+1 < len(rows); i++ {
		row, before, after := rows[i], rows[i-1], rows[i+1]
		part, worst := (row.outer-before.outer)/(after.outer-before.outer), 0.0
		for level := 0.1; level < 1; level += 0.2 {
			inner := row.u(row.between(level, 1-level))
			seenBy := func(other conditional) float64 {
				return other.CDF(row.domain.Constrain(inner + row.shear*(other.outer-row.outer)))
			}
			worst = max(worst, math.Abs((1-part)*seenBy(before)+part*seenBy(after)-level))
		}
		// The neighbours are twice as far as the farthest value that the row serves, and the error grows as the square.
		sum += worst / 4 * (first.CDF(first.reach(after.outer)) - first.CDF(first.reach(before.outer))) / 2
	}
	return sum
}

func (q *Integrated) rowSpacing() float64 {
	if q.slices.target.IsCostly() {
		return 0.1
	}
	return 0.025
}

// conditional is the distribution of the second coordinate at one value of the first. It serves the nearest values too.
type conditional struct {
	*Marginal
	outer, median float64 // unconstrained
	// shear is how fast the distribution moves with the first coordinate, so that a narrow ridge stays narrow.
	shear float64
}

func (q *Integrated) conditionals(ctx context.Context) ([]conditional, error) {
	s := *q.slices
	s.ctx, s.left, s.done = ctx, s.target.maxEvaluations(), slices.Clone(s.done)
	first := q.Marginals[0]
	var rows []conditional
	// The rows are even in the normal score of the first coordinate, and sparser in its far tails.
	for score := -8.0; score <= 8; score += q.rowSpacing() * max(1, score*score/6) {
		t := first.between(distuv.UnitNormal.CDF(score), distuv.UnitNormal.Survival(score))
		u := min(max(first.u(t), first.lowEdge), first.highEdge)
		if len(rows) > 0 && u <= rows[len(rows)-1].outer {
			continue
		}
		if p := s.cut(first.x(t)); p.logMass > p.floor {
			if m := p.marginal(6); len(m.cells) > 0 {
				rows = append(rows, conditional{Marginal: m, outer: u, median: m.u(m.between(0.5, 0.5))})
			}
		}
	}
	for i := 1; i+1 < len(rows); i++ {
		before := (rows[i].median - rows[i-1].median) / (rows[i].outer - rows[i-1].outer)
		after := (rows[i+1].median - rows[i].median) / (rows[i+1].outer - rows[i].outer)
		if before*after > 0 { // the harmonic mean ignores a jump from one mode to another
			rows[i].shear = 2 / (1/before + 1/after)
		}
	}
	if len(rows) == 0 {
		return nil, cmp.Or(s.err, ErrPrecision)
	}
	return rows, s.err
}
