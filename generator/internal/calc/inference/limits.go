package inference

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// checkLimits fails if the posterior ends only because float64 does. The methods take an undefined density for 0.
func (s *Solution) checkLimits() *diag.Fault {
	const depth = 10 // of the log density, below which a place no longer counts
	typical, density, ranges := s.offCentre(), s.Posterior(nil).LogDensity, s.RangeCheck()
	machine := autodiff.Compile(ranges.Nodes...).NewMachine()
	machine.Run(s.Complete(typical))
	var inputs [][]float64
	var undefined *diag.Fault
	least := density(typical, nil) - depth
	for _, x := range s.outskirts() {
		if density(x, nil) > least {
			inputs = append(inputs, s.Complete(x))
		}
		beyond := make([]float64, len(x))
		for i, c := range s.Coordinates {
			beyond[i] = c.Domain.Constrain(1.5*c.Domain.Unconstrain(x[i]) - 0.5*c.Domain.Unconstrain(typical[i]))
		}
		if undefined != nil || !math.IsNaN(density(beyond, nil)) {
			continue
		}
		// If only the far point itself is undefined, it has rounded to the end of a domain.
		inside, outside := edgeBetween(density, typical, beyond)
		if !slices.Equal(outside, beyond) && math.IsNaN(density(outside, nil)) && density(inside, nil) > least &&
			s.Target(nil, s.Prior).LogDensity(outside, nil) != math.Inf(-1) {
			undefined = diag.Faultf(s.Ordered[0].Offset,
				"the model is undefined, as 0*log(0) or inf/inf is, at values that the posterior reaches").
				WithFix("write xlogy(a, b) for a*log(b), or guard the term with if(condition, …, …); for a product, " + model.RangeFix)
		}
	}
	return cmp.Or(ranges.Fault(machine), s.CheckLimits(inputs), undefined)
}

// outskirts are a few points that reach about as far as the posterior does.
func (s *Solution) outskirts() [][]float64 {
	if s.sampled != nil {
		return Thinned(slices.Concat(s.sampled.Chains...), 100)
	}
	points := [][]float64{s.offCentre()}
	for i := range s.Coordinates {
		for _, point := range points {
			for _, x := range s.quantilesOf(i, 1e-4, 0.003, 0.05, 0.95, 0.997, 1-1e-4) {
				points = append(points, withCoordinate(point, i, x))
			}
		}
	}
	return points
}

// edgeSteps is the number of halvings that find an edge of the posterior, once its order of magnitude is known.
// Finding that may take one for each exponent of float64.
const (
	edgeSteps      = 30
	magnitudeSteps = 2100
)

// edgeBetween brings together a point where a log density is finite, and one where it is not.
func edgeBetween(density func(x, gradient []float64) float64, inside, outside []float64) (in, out []float64) {
	for left := magnitudeSteps; left > 0; left-- {
		middle := floats.AddTo(make([]float64, len(inside)), inside, outside)
		if floats.Scale(0.5, middle); floats.Same(middle, outside) {
			break
		}
		if isFinite(density(middle, nil)) {
			inside, left = middle, min(left, edgeSteps)
		} else {
			outside = middle
		}
	}
	return inside, outside
}
