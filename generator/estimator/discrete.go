package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"
)

// Binomial is the distribution of the number of successes in independent trials.
type Binomial struct {
	trials float64
	chance chance
}

// NewBinomial takes a whole number of trials up to 10¹⁵, and the chance of success, which may be 0 or 1.
func NewBinomial(trials, p float64) (Binomial, error) {
	err := cmp.Or(checkWhole("the number of trials", trials, maxCount), checkRange("the chance", p, 0, 1))
	return Binomial{trials, chanceOf(p)}, err
}

// NewBernoulli is the binomial distribution of one trial.
func NewBernoulli(p float64) (Binomial, error) { return NewBinomial(1, p) }

// LogDensity is the log of the probability of k successes.
func (d Binomial) LogDensity(k float64) float64 {
	if !d.Support().Contains(k) {
		return outside(k)
	}
	return Counts{k, d.trials - k}.logBinomial(d.chance)
}

// CDF implements [Distribution].
func (d Binomial) CDF(x float64) float64 {
	return atLeast(d.trials-math.Floor(x), d.trials, d.chance.complement())
}

// Survival implements [Distribution].
func (d Binomial) Survival(x float64) float64 { return atLeast(math.Floor(x)+1, d.trials, d.chance) }

// atLeast is the probability of k or more successes in n trials.
func atLeast(k, n float64, at chance) float64 {
	switch {
	case math.IsNaN(k):
		return k
	case k <= 0:
		return 1
	case k > n:
		return 0
	case at.p == 0 || at.q == 0:
		return at.p
	}
	return math.Exp(logCDF(k, n-k+1, at))
}

// Quantile implements [Distribution].
func (d Binomial) Quantile(p float64) (float64, error) { return wholeQuantile(d, p) }

// Sample implements [Distribution].
func (d Binomial) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is the whole numbers from 0 to the number of trials.
func (d Binomial) Support() Domain { return Domain{High: d.trials, Whole: true} }

// Moments implements [Distribution].
func (d Binomial) Moments() (mean, sd float64) {
	return d.trials * d.chance.p, math.Sqrt(d.trials * d.chance.p * d.chance.q)
}

// Poisson is the distribution of the number of independent events.
type Poisson struct{ rate float64 }

// NewPoisson takes the mean number of events, from 0 to 10¹⁵.
func NewPoisson(rate float64) (Poisson, error) {
	return Poisson{rate}, checkRange("the rate", rate, 0, maxCount)
}

// LogDensity is the log of the probability of k events.
func (d Poisson) LogDensity(k float64) float64 {
	switch {
	case !d.Support().Contains(k):
		return outside(k)
	case k == 0:
		return -d.rate
	}
	return logPoisson(k, d.rate, math.Log(d.rate))
}

// CDF is the chance that event number ⌊x⌋+1 comes late.
func (d Poisson) CDF(x float64) float64 {
	if !Positives().Contains(x) {
		return min(max(math.Floor(x), 0), 1)
	}
	return Gamma{math.Floor(x) + 1, 1}.Survival(d.rate)
}

// Survival implements [Distribution].
func (d Poisson) Survival(x float64) float64 {
	if !Positives().Contains(x) {
		return 1 - d.CDF(x)
	}
	return Gamma{math.Floor(x) + 1, 1}.CDF(d.rate)
}

// Quantile implements [Distribution].
func (d Poisson) Quantile(p float64) (float64, error) { return wholeQuantile(d, p) }

// Sample implements [Distribution].
func (d Poisson) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is the whole numbers from 0 up.
func (Poisson) Support() Domain { return Domain{High: math.Inf(1), Whole: true} }

// Moments implements [Distribution].
func (d Poisson) Moments() (mean, sd float64) { return d.rate, math.Sqrt(d.rate) }

// wholeQuantile searches from the normal approximation.
func wholeQuantile(d Distribution, p float64) (float64, error) {
	return quantileOf(d.Support(), p, func() float64 {
		mean, sd := d.Moments()
		return leastWhole(mean+sd*mathext.NormalQuantile(p), func(k float64) bool { return reaches(d, k, p) })
	})
}

// reaches reports whether the CDF at k is p or more. One that equals p, as at the median of a fair coin,
// counts in spite of rounding.
func reaches(d Distribution, k, p float64) bool {
	const slack = 1e-12
	if p > 0.5 {
		return d.Survival(k) <= (1-p)*(1+slack)
	}
	return d.CDF(k) >= p*(1-slack)
}

// leastWhole finds the first whole number for which reached is true, by doubling steps from a guess and then bisecting.
func leastWhole(guess float64, reached func(k float64) bool) float64 {
	high := math.Round(guess)
	low := high - 1
	for step := 1.0; !reached(high) && isFinite(high); step *= 2 {
		low, high = high, high+step
	}
	for step := 1.0; reached(low) && isFinite(low); step *= 2 {
		low, high = low-step, low
	}
	for middle := math.Floor(low/2 + high/2); middle > low && middle < high; middle = math.Floor(low/2 + high/2) {
		if reached(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high + 0 // not −0
}
