package estimator

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Choice is the distribution of one of some numbers, which need not be whole.
type Choice struct {
	values, chances []float64 // the values rise, and each has a chance above 0
	below, above    []float64 // the chance of the values before each place, and from it on
	support         Domain
}

// NewChoice takes values, and for each a weight of 0 or more, to which its chance is proportional.
// With nil weights all are equally likely. A value that is listed twice has the sum of its weights.
func NewChoice(values, weights []float64) (Choice, error) {
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(values))
	}
	total := floats.Sum(weights)
	if len(weights) != len(values) || !(total > 0) || !isFinite(total) || slices.Min(weights) < 0 {
		return Choice{}, errorf(ErrDomain, "each value needs a finite weight of 0 or more, and one must be above 0")
	}
	if slices.ContainsFunc(values, math.IsNaN) {
		return Choice{}, errorf(ErrDomain, "a value is NaN")
	}
	d := Choice{values: make([]float64, 0, len(values)), chances: make([]float64, 0, len(values))}
	for _, i := range risingOrder(values) {
		switch last := len(d.values) - 1; {
		case weights[i] == 0:
		case last >= 0 && d.values[last] == values[i]:
			d.chances[last] += weights[i]
		default:
			d.values, d.chances = append(d.values, values[i]), append(d.chances, weights[i])
		}
	}
	total = floats.Sum(d.chances) // in this order, so that a lone value has exactly the chance 1
	for i := range d.chances {
		d.chances[i] /= total
	}
	n := len(d.values)
	d.below, d.above = make([]float64, n+1), make([]float64, n+1)
	for i := range n {
		d.below[i+1], d.above[n-1-i] = d.below[i]+d.chances[i], d.above[n-i]+d.chances[n-1-i]
	}
	d.below[n], d.above[0] = 1, 1
	isFraction := func(x float64) bool { return x != math.Trunc(x) }
	d.support = Domain{Low: d.values[0], High: d.values[n-1], Whole: !slices.ContainsFunc(d.values, isFraction)}
	return d, nil
}

// LogDensity is the log of the probability of x.
func (d Choice) LogDensity(x float64) float64 {
	if i, found := slices.BinarySearch(d.values, x); found {
		return math.Log(d.chances[i])
	}
	return outside(x)
}

// CDF implements [Distribution].
func (d Choice) CDF(x float64) float64 { return d.tail(d.below, x) }

// Survival implements [Distribution].
func (d Choice) Survival(x float64) float64 { return d.tail(d.above, x) }

func (d Choice) tail(sums []float64, x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return sums[sort.Search(len(d.values), func(i int) bool { return d.values[i] > x })]
}

// Quantile implements [Distribution].
func (d Choice) Quantile(p float64) (float64, error) {
	return quantileOf(d.Support(), p, func() float64 {
		return d.values[sort.Search(len(d.values)-1, func(i int) bool { return reaches(d, d.values[i], p) })]
	})
}

// Sample implements [Distribution].
func (d Choice) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support runs from the least value to the greatest.
func (d Choice) Support() Domain { return d.support }

// Moments implements [Distribution].
func (d Choice) Moments() (mean, sd float64) { return stat.PopMeanStdDev(d.values, d.chances) }

// listCounts lists the values of a distribution on whole numbers, but for its farthest tails.
func listCounts(d Distribution) (Choice, error) {
	const tail, most = 1e-15, 1e7
	from, _ := d.Quantile(tail) // it fails only outside [0, 1]
	to, _ := d.Quantile(1 - tail)
	if !(to-from < most) {
		return Choice{}, errorf(ErrSize, "the distribution has more than %g values", most)
	}
	values, chances := make([]float64, int(to-from)+1), make([]float64, int(to-from)+1)
	for i := range values {
		values[i] = from + float64(i)
		chances[i] = math.Exp(d.LogDensity(values[i]))
	}
	return NewChoice(values, chances)
}
