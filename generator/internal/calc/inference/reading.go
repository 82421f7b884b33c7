package inference

import (
	"math"
	"math/rand/v2"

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

// weighted is a value with its weight.
type weighted struct{ value, weight float64 }

func readValues(values, weights []float64, level float64) (r reading) {
	points := make([]weighted, 0, len(values))
	var total float64
	for i, x := range values {
		if math.IsNaN(x) {
			r.undefined += weights[i] / float64(len(values))
		} else {
			points, total = append(points, weighted{x, weights[i]}), total+weights[i]
		}
	}
	if len(points) == 0 {
		return r
	}
	for i, p := range quantileLevels(level) {
		r.estimate[median+i] = weightedQuantile(points, p*total)
	}
	var first, second float64
	for _, p := range points {
		deviation := p.value - r.estimate[median]
		first, second = first+p.weight*deviation/total, second+p.weight*deviation*deviation/total
	}
	r.estimate[mean], r.estimate[sd] = r.estimate[median]+first, math.Sqrt(max(second-first*first, 0))
	r.judgeTails(len(points), func(i int) (float64, float64) {
		return math.Abs(points[i].value - r.estimate[median]), points[i].weight
	})
	return r
}

// judgeTails takes each point's distance from the centre, with its weight.
func (r *reading) judgeTails(count int, at func(i int) (distance, weight float64)) {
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

// weightedQuantile is the least value at which the weights reach a sum, by Hoare's selection. It reorders the points.
func weightedQuantile(points []weighted, sum float64) float64 {
	// A lattice's values rise and fall in step with their places, so a pivot from a fixed place can be the worst each time.
	rng := rand.New(rand.NewPCG(1, 1))
	for {
		pivot := points[rng.IntN(len(points))].value
		below, above := 0, len(points)
		var weightBelow, weightAt float64
		for i := 0; i < above; {
			switch p := points[i]; {
			case p.value < pivot:
				points[i], points[below] = points[below], p
				weightBelow, below, i = weightBelow+p.weight, below+1, i+1
			case p.value > pivot:
				above--
				points[i], points[above] = points[above], p
			default:
				weightAt, i = weightAt+p.weight, i+1
			}
		}
		switch {
		case sum <= weightBelow && below > 0:
			points = points[:below]
		case sum <= weightBelow+weightAt || above == len(points):
			return pivot
		default:
			points, sum = points[above:], sum-weightBelow-weightAt
		}
	}
}

// readMixture reads one element of a prediction. parameters is by parameter, element and point.
func readMixture(
	f *family.Family,
	parameters [][][]float64,
	element int,
	weights []float64,
	level float64,
) (r reading) {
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
		r.judgeTails(len(weights), func(i int) (float64, float64) {
			partMean, partSD := parts[partOf[i]].Moments()
			return math.Hypot(partMean-r.estimate[median], partSD), weights[i]
		})
	}
	return r
}
