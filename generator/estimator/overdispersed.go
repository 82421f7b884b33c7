package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// NegativeBinomial is the distribution of the number of failures before a given number of successes. It is also that
// of a Poisson count whose rate has a gamma distribution, so the number of successes need not be whole.
type NegativeBinomial struct {
	successes float64
	chance    chance
}

// NewNegativeBinomial takes the number of successes, from 10⁻¹⁰⁰ to 10¹⁵, and the chance of each, which may be 1.
func NewNegativeBinomial(successes, p float64) (NegativeBinomial, error) {
	return NegativeBinomial{successes, chanceOf(p)}, cmp.Or(
		checkRange("the number of successes", successes, minShape, maxCount),
		checkRange("the chance", p, minShape, 1),
		checkRange("the mean", successes*(1-p)/p, 0, maxCount))
}

// NewNegativeBinomialWithMean takes the mean, up to 10¹⁵, and the shape. The variance is mean + mean²/shape.
func NewNegativeBinomialWithMean(mean, shape float64) (NegativeBinomial, error) {
	// Beyond this it is Poisson's. An error there would cut off the tail of a prior on the shape, and give that a mean.
	if isFinite(shape) {
		shape = min(shape, maxCount)
	}
	err := cmp.Or(checkRange("the mean", mean, 0, maxCount), checkRange("the shape", shape, minShape, maxCount))
	if err != nil {
		return NegativeBinomial{}, err
	}
	return NegativeBinomial{shape, chanceOfOdds(shape, mean)}, nil
}

// NewGeometric is the distribution of the number of failures before the first success.
func NewGeometric(p float64) (NegativeBinomial, error) { return NewNegativeBinomial(1, p) }

// LogDensity is the log of the probability of k failures.
func (d NegativeBinomial) LogDensity(k float64) float64 {
	switch {
	case !d.Support().Contains(k):
		return outside(k)
	case k > 1e300: // the sums below would overflow
		return math.Inf(-1)
	case k == 0 || d.successes == 1 || d.chance.q == 0:
		return d.chance.logPowers(d.successes, k)
	}
	return logKernel(k, d.successes, d.chance.complement()) - math.Log(k)
}

// CDF implements [Distribution].
func (d NegativeBinomial) CDF(x float64) float64 {
	if !Positives().Contains(x) || d.chance.q == 0 {
		return min(max(math.Floor(x)+1, 0), 1)
	}
	return math.Exp(logCDF(d.successes, d.countAfter(x), d.chance))
}

// Survival implements [Distribution].
func (d NegativeBinomial) Survival(x float64) float64 {
	if !Positives().Contains(x) || d.chance.q == 0 {
		return 1 - d.CDF(x)
	}
	return math.Exp(logCDF(d.countAfter(x), d.successes, d.chance.complement()))
}

// countAfter is the first count above x. It stops where no member has any probability left, and before overflow.
func (NegativeBinomial) countAfter(x float64) float64 { return min(math.Floor(x)+1, 1e130) }

// Quantile implements [Distribution].
func (d NegativeBinomial) Quantile(p float64) (float64, error) { return wholeQuantile(d, p) }

// Sample implements [Distribution].
func (d NegativeBinomial) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is the whole numbers from 0 up.
func (NegativeBinomial) Support() Domain { return Domain{High: math.Inf(1), Whole: true} }

// Moments implements [Distribution].
func (d NegativeBinomial) Moments() (mean, sd float64) {
	return d.successes * d.chance.q / d.chance.p, math.Sqrt(d.successes*d.chance.q) / d.chance.p
}

// BetaBinomial is the distribution of the number of successes in trials whose common chance has a beta distribution.
type BetaBinomial struct {
	trials float64
	chance Beta
}

// NewBetaBinomial takes a whole number of trials up to 10⁶, and positive shapes.
func NewBetaBinomial(trials, a, b float64) (BetaBinomial, error) {
	if excess := max(a, b) / (maxCount / 2); excess > 1 { // it is the binomial by then; see [NewNegativeBinomialWithMean]
		a, b = a/excess, b/excess
	}
	chance, err := NewBeta(a, b)
	return BetaBinomial{trials, chance}, cmp.Or(checkWhole("the number of trials", trials, maxForecast), err)
}

// LogDensity is the log of the probability of k successes.
func (d BetaBinomial) LogDensity(k float64) float64 {
	if !d.Support().Contains(k) {
		return outside(k)
	}
	return d.chance.LogProb(Counts{k, d.trials - k})
}

func (d BetaBinomial) ratio(k float64) float64 {
	a, b := d.chance.Shapes()
	return (d.trials - k) / (k + 1) * (k + a) / (d.trials - k - 1 + b)
}

// CDF implements [Distribution].
func (d BetaBinomial) CDF(x float64) float64 { return sumTails(d, x).Below }

// Survival implements [Distribution].
func (d BetaBinomial) Survival(x float64) float64 { return sumTails(d, x).Above }

// Quantile implements [Distribution].
func (d BetaBinomial) Quantile(p float64) (float64, error) { return wholeQuantile(d, p) }

// Sample implements [Distribution].
func (d BetaBinomial) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is the whole numbers from 0 to the number of trials.
func (d BetaBinomial) Support() Domain { return Domain{High: d.trials, Whole: true} }

// Moments implements [Distribution].
func (d BetaBinomial) Moments() (mean, sd float64) {
	a, b := d.chance.Shapes()
	at := chanceOfOdds(a, b)
	return d.trials * at.p, math.Sqrt(d.trials * at.p * at.q * (a + b + d.trials) / (a + b + 1))
}
