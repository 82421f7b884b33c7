package expression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/estimator"
)

// sampleQuantile is quantile(list, p), by the default rule of R and NumPy: definition 7 of Hyndman and Fan (1996).
var sampleQuantile = &Function{Name: "quantile", Plan: planQuantiles, isSummary: true}

// bracket gives the two ranks among n between which the quantile p lies, and its share of the way.
func bracket(n int, p float64) (below, above int, share float64) {
	rank, share := math.Modf(p * float64(n-1))
	return int(rank), min(int(rank)+1, n-1), share
}

func quantileOfSorted(sorted []float64, p float64) float64 {
	if len(sorted) == 0 || math.IsNaN(sorted[0]) || !(p >= 0 && p <= 1) {
		return math.NaN()
	}
	below, above, share := bracket(len(sorted), p)
	if share == 0 || sorted[below] == sorted[above] {
		return sorted[below]
	}
	return sorted[below]*(1-share) + sorted[above]*share
}

// planQuantiles puts the axes of p first, as NumPy does.
func planQuantiles(p *Planner) Plan {
	l, rest := p.lanesOf(2)
	if at := slices.IndexFunc(p.Args[1].Numbers, func(x float64) bool { return x < 0 || x > 1 }); at >= 0 {
		p.Fail(1, "write a share as a decimal: 95% is 0.95", "p must be from 0 to 1, and is %g", p.Args[1].Numbers[at])
	}
	count := rest.Len()
	return Plan{
		Layout: shaped(slices.Concat(p.Args[1].Shape, rest)...), Ignores: len(p.Args) - 2, Cost: sortCost * p.Args[0].Len(),
		degrees: linear,
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			if l.length == 0 {
				return undefined(out, Empty)
			}
			for lane := range count {
				sorted := slices.Sorted(slices.Values(l.read(args[0], lane)))
				for k, level := range args[1] {
					out[k*count+lane] = quantileOfSorted(sorted, level)
				}
			}
			return ""
		},
		Backward: func(g Gradient) {
			for lane := range count {
				x := l.read(g.Args[0], lane)
				places := ranking(x)
				for k, level := range g.Args[1] {
					if adjoint := g.Adjoint[k*count+lane]; !math.IsNaN(g.Out[k*count+lane]) {
						below, above, share := bracket(len(x), level)
						g.Add(0, l.place(lane, places[below]), adjoint*(1-share))
						g.Add(0, l.place(lane, places[above]), adjoint*share)
						g.Add(1, k, adjoint*float64(len(x)-1)*(x[places[above]]-x[places[below]]))
					}
				}
			}
		},
	}
}

// planPair plans a number that two lists of one length give, in either order. slopes are its derivatives by the first,
// from the deviations of both from their means, and the result y.
func planPair(
	p *Planner,
	degree float64,
	of func(x, y []float64) float64,
	slopes func(dx, dy []float64, y float64) []float64,
) Plan {
	if p.List(0) != p.List(1) {
		p.Mismatch(0, 1, "give them the same length")
	}
	return Plan{
		Cost: moveCost * p.Args[0].Len(), degrees: []float64{degree, degree},
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			out[0] = of(args[0], args[1])
			return ""
		},
		Backward: func(g Gradient) {
			for j, adjoints := range g.Adjoints {
				if adjoints != nil {
					floats.AddScaled(adjoints, g.Adjoint[0], slopes(centred(g.Args[j]), centred(g.Args[1-j]), g.Out[0]))
				}
			}
		},
	}
}

func centred(x []float64) []float64 {
	deviations := slices.Clone(x)
	floats.AddConst(-mean(x), deviations)
	return deviations
}

func covariance(x, y []float64) float64 {
	if scale := deviation(x) * deviation(y); scale != 0 {
		return cancelled(stat.Covariance(x, y, nil), scale)
	}
	return 0
}

func planCovariance(p *Planner) Plan {
	return planPair(p, 1, covariance, func(_, dy []float64, _ float64) []float64 {
		return floats.ScaleTo(dy, 1/float64(len(dy)-1), dy)
	})
}

func planCorrelation(p *Planner) Plan {
	correlation := func(x, y []float64) float64 { return min(max(covariance(x, y)/deviation(x)/deviation(y), -1), 1) }
	return planPair(p, 0, correlation, func(dx, dy []float64, r float64) []float64 {
		sizeX, sizeY := floats.Norm(dx, 2), floats.Norm(dy, 2)
		floats.Scale(1/(sizeX*sizeY), dy)
		return floats.AddScaledTo(dy, dy, -r/(sizeX*sizeX), dx)
	})
}
