package estimator

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Model is a prior on θ, seen through the probability that it gives to data. [Beta] and [Point] are models.
type Model interface {
	// LogEvidence is the log probability of one sequence of trials with these counts.
	LogEvidence(data Counts) float64
	// LogProb is the log probability of s successes in n trials, in any order.
	LogProb(data Counts) float64
}

// LogEvidence is log B(a+s, b+f) − log B(a, b), the log of the likelihood averaged over the prior d.
func (d Beta) LogEvidence(data Counts) float64 {
	a, b := d.Shapes()
	// First the successes, then the failures given them: neither term is positive, so nothing cancels.
	return logMoment(a, b, data.s) + logMoment(b, a+data.s, data.f)
}

// LogProb is the log of the beta-binomial probability of s successes in n trials. Its cost does not grow with n.
func (d Beta) LogProb(data Counts) float64 {
	if data.s == 0 || data.f == 0 {
		return d.LogEvidence(data)
	}
	// Bayes' rule holds at every θ, and its terms are smallest at the posterior mean.
	a, b := d.Shapes()
	at := chanceOfOdds(a+data.s, b+data.f)
	return data.logBinomial(at) + logKernel(a, b, at) - logKernel(a+data.s, b+data.f, at)
}

// Point is the prior that is certain of θ. The zero value is certain of 0.
type Point struct{ theta float64 }

// NewPoint takes θ from 0 to 1.
func NewPoint(theta float64) (Point, error) {
	if err := checkRange("theta", theta, 0, 1); err != nil {
		return Point{}, err
	}
	return Point{theta}, nil
}

// LogEvidence is the log-likelihood at θ. It is −∞ for data that θ rules out.
func (p Point) LogEvidence(data Counts) float64 {
	return data.LogLikelihood(p.theta)
}

// LogProb is the log of the binomial probability of s successes in n trials.
func (p Point) LogProb(data Counts) float64 {
	return data.logBinomial(chanceOf(p.theta))
}

// Support is what the data say of one model among several.
type Support struct {
	// LogEvidence has the reason [Impossible] if the model rules the data out.
	LogEvidence Maybe[float64]
	// Probability is the model's posterior probability. It has the reason [Impossible] if every model does.
	Probability Maybe[float64]
}

// Compare gives the support for each model, starting from equal odds.
func Compare(data Counts, models ...Model) ([]Support, error) {
	if len(models) == 0 {
		return nil, errorf(ErrSize, "there are no models")
	}
	// The odds come from LogProb: at 10⁹ trials the log evidences are so large that their differences are rough.
	logProbs := make([]float64, len(models))
	for i, model := range models {
		if model == nil {
			return nil, errorf(ErrDomain, "model %d is nil", i)
		}
		logProbs[i] = model.LogProb(data)
	}
	best, total := floats.Max(logProbs), 0.0
	for _, logProb := range logProbs {
		total += math.Exp(logProb - best)
	}
	supports := make([]Support, len(models))
	for i, model := range models {
		supports[i] = Support{unlessImpossible(model.LogEvidence(data)), unlessImpossible(math.Exp(logProbs[i]-best) / total)}
	}
	return supports, nil
}

func unlessImpossible(value float64) Maybe[float64] {
	if !isFinite(value) {
		return undefined[float64](Impossible)
	}
	return defined(value)
}
