package estimator

import "math"

// maxForecast bounds the memory of a forecast.
const maxForecast = 1e6

// Forecast is the distribution of the number of successes in further trials.
type Forecast struct {
	Next     float64   // the probability that any one trial succeeds
	Variance float64   // of the number of successes
	PMF      []float64 // PMF[k] is the probability of k successes
}

// Predict averages over all θ, which gives the beta-binomial distribution. It takes up to 10⁶ trials.
func (d Beta) Predict(trials int) (Forecast, error) {
	pmf, err := tabulate(trials, d.LogProb)
	if err != nil {
		return Forecast{}, err
	}
	a, b := d.Shapes()
	m, mean := float64(trials), chanceOfOdds(a, b)
	return Forecast{Next: d.Mean(), Variance: m * mean.p * mean.q * (a + b + m) / (a + b + 1), PMF: pmf}, nil
}

// PredictAtMode takes the mode for the true θ, which gives a binomial distribution.
// It takes up to 10⁶ trials. The reason for none is that of [Beta.Mode].
func (d Beta) PredictAtMode(trials int) (Maybe[Forecast], error) {
	mode, reason := d.mode()
	pmf, err := tabulate(trials, func(outcome Counts) float64 { return outcome.logBinomial(mode) })
	if err != nil || reason != "" {
		return undefined[Forecast](reason), err
	}
	return defined(Forecast{Next: mode.p, Variance: float64(trials) * mode.p * mode.q, PMF: pmf}), nil
}

func tabulate(trials int, logProb func(Counts) float64) ([]float64, error) {
	if err := checkRange("the number of trials", float64(trials), 0, maxForecast); err != nil {
		return nil, err
	}
	pmf := make([]float64, trials+1)
	for k := range pmf {
		pmf[k] = math.Exp(logProb(Counts{float64(k), float64(trials - k)}))
	}
	return pmf, nil
}
