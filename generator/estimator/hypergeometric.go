package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// Hypergeometric is the distribution of the number of marked items in a sample that is drawn without replacement.
type Hypergeometric struct{ population, marked, drawn float64 }

// NewHypergeometric takes the size of the population, up to 10¹⁰, how many of it are marked, and how many are drawn.
func NewHypergeometric(population, marked, drawn float64) (Hypergeometric, error) {
	return Hypergeometric{population, marked, drawn}, cmp.Or(
		checkWhole("the population", population, 1e10),
		checkWhole("the number marked", marked, population),
		checkWhole("the number drawn", drawn, population))
}

// LogDensity is the log of the probability of k marked items.
func (d Hypergeometric) LogDensity(k float64) float64 {
	switch support := d.Support(); {
	case !support.Contains(k):
		return outside(k)
	case support.Low == support.High:
		return 0
	}
	// It is a ratio of binomial probabilities at any chance, and at this one none of them is extreme (Loader, 2000).
	at, left := chanceOfOdds(d.drawn, d.population-d.drawn), d.population-d.drawn
	return Counts{k, d.marked - k}.logBinomial(at) + Counts{d.drawn - k, left - (d.marked - k)}.logBinomial(at) -
		Counts{d.drawn, left}.logBinomial(at)
}

func (d Hypergeometric) ratio(k float64) float64 {
	return (d.marked - k) / (k + 1) * (d.drawn - k) / (d.population - d.marked - d.drawn + k + 1)
}

// CDF implements [Distribution].
func (d Hypergeometric) CDF(x float64) float64 { return sumTails(d, x).Below }

// Survival implements [Distribution].
func (d Hypergeometric) Survival(x float64) float64 { return sumTails(d, x).Above }

// Quantile implements [Distribution].
func (d Hypergeometric) Quantile(p float64) (float64, error) { return wholeQuantile(d, p) }

// Sample implements [Distribution].
func (d Hypergeometric) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is the numbers of marked items that a sample can hold.
func (d Hypergeometric) Support() Domain {
	return Domain{Low: max(d.drawn+d.marked-d.population, 0), High: min(d.drawn, d.marked), Whole: true}
}

// Moments implements [Distribution].
func (d Hypergeometric) Moments() (mean, sd float64) {
	if support := d.Support(); support.Low == support.High {
		return support.Low, 0
	}
	at := chanceOfOdds(d.marked, d.population-d.marked)
	return d.drawn * at.p, math.Sqrt(d.drawn * at.p * at.q * (d.population - d.drawn) / (d.population - 1))
}

// stepwise is a distribution on finitely many whole numbers, whose CDF has no closed form.
type stepwise interface {
	Distribution
	// ratio is the probability of k+1 over that of k.
	ratio(k float64) float64
}

// sumTails gives the probabilities of a value at most x, and above it. It sums the smaller, so both keep their digits.
func sumTails(d stepwise, x float64) Chance {
	support, x := d.Support(), math.Floor(x)
	switch {
	case math.IsNaN(x):
		return Chance{x, x}
	case x < support.Low:
		return Chance{0, 1}
	case x >= support.High:
		return Chance{1, 0}
	}
	tail := func(k, step float64) (sum float64) {
		for term := math.Exp(d.LogDensity(k)); term > 1e-25*sum; k += step {
			switch sum += term; {
			case k+step < support.Low || k+step > support.High:
				return sum
			case step > 0:
				term *= d.ratio(k)
			default:
				term /= d.ratio(k - 1)
			}
		}
		return sum
	}
	// The side away from the mean comes first, since a sum towards it could start from a term that underflows.
	if mean, _ := d.Moments(); x >= mean {
		if above := tail(x+1, 1); above <= 0.5 {
			return Chance{1 - above, above}
		}
	}
	if below := tail(x, -1); below <= 0.5 {
		return Chance{below, 1 - below}
	}
	above := tail(x+1, 1)
	return Chance{1 - above, above}
}
