package inference

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/family"
)

// reading is what one shifted lattice says of one number.
type reading struct {
	estimate
	// isDominated says, of the mean and of the sd, that one point out of many gives a large part of it.
	isDominated [2]bool
	undefined   float64 // the share of the weight at which the number is NaN
}

func readValues(values, weights []float64, level float64) (r reading) {
	values, kept := withoutNaN(values, weights)
	r.undefined = (floats.Sum(weights) - floats.Sum(kept)) / float64(len(weights))
	d, err := estimator.NewChoice(values, kept)
	if err != nil {
		return reading{undefined: 1}
	}
	r.estimate = estimateOf(d, level)
	centre := r.estimate[median]
	r.findDominated(len(values), func(i int) (float64, float64) { return math.Abs(values[i] - centre), kept[i] })
	return r
}

func withoutNaN(values, weights []float64) (keptValues, keptWeights []float64) {
	if !floats.HasNaN(values) {
		return values, weights
	}
	for i, x := range values {
		if !math.IsNaN(x) {
			keptValues, keptWeights = append(keptValues, x), append(keptWeights, weights[i])
		}
	}
	return keptValues, keptWeights
}

// findDominated takes each point's distance from the centre, with its weight.
func (r *reading) findDominated(count int, at func(i int) (distance, weight float64)) {
	var sums, largest [2]float64
	away := 0
	for i := range count {
		distance, weight := at(i)
		for moment, term := range [...]float64{weight * distance, weight * distance * distance} {
			sums[moment], largest[moment] = sums[moment]+term, max(largest[moment], term)
		}
		if distance > 0 {
			away++
		}
	}
	for moment := range sums {
		// The mean of a rare event rests on few points too, but has no heavy tail. On a small lattice any point is large.
		r.isDominated[moment] = away > count/10 && largest[moment] > max(0.05, 1000/float64(count))*sums[moment]
	}
}

// readMixture reads one element of a prediction. parameters is by parameter, element and point.
func readMixture(f *family.Family, parameters [][][]float64, element int, weights []float64, level float64) reading {
	var r reading
	var parts []estimator.Distribution
	var kept []float64
	var previous family.Parameters
	var partOf []int // of each point; neighbours with equal parameters share one
	for i, weight := range weights {
		var p family.Parameters
		for j, byElement := range parameters {
			p[j] = byElement[min(element, len(byElement)-1)][i]
		}
		switch part, err := f.New(p); {
		case err != nil:
			r.undefined += weight / float64(len(weights))
		case len(parts) > 0 && p == previous:
			kept[len(kept)-1] += weight
		default:
			parts, kept, previous = append(parts, part), append(kept, weight), p
		}
		partOf = append(partOf, max(len(parts)-1, 0))
	}
	mixture, err := estimator.NewMixture(parts, kept)
	if err != nil {
		return reading{undefined: 1}
	}
	r.estimate = estimateOf(mixture, level)
	if len(parts) > 100 {
		r.findDominated(len(weights), func(i int) (float64, float64) {
			partMean, partSD := parts[partOf[i]].Moments()
			return math.Hypot(partMean-r.estimate[median], partSD), weights[i]
		})
	}
	return r
}
