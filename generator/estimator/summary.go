package estimator

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// HeavyTails is the reason for a mean or a standard deviation that is infinite, or that rare values decide.
const HeavyTails Reason = "heavy_tails"

var errTooFewDraws = errorf(ErrSize, "each chain needs the same number of draws, and at least 8")

// Estimate is a number with its standard error.
type Estimate struct{ Value, Error float64 }

// Sqrt turns an estimate of a variance into one of the standard deviation.
func (e Estimate) Sqrt() Estimate {
	root := math.Sqrt(e.Value)
	return Estimate{root, e.Error / max(2*root, math.SmallestNonzeroFloat64)}
}

// Summary describes the distribution of one number.
type Summary struct {
	Mean, SD          Maybe[Estimate]
	Median, Low, High Estimate // Low and High are the ends of the equal-tailed interval
}

// Summarise describes draws, given chain by chain as for [Diagnose], with Monte Carlo errors that allow for their
// autocorrelation. level is the probability of the interval. A quantile is the least draw that reaches its level.
// The number is known to lie in domain, so a tail towards a finite end of it is never taken for a heavy one.
func Summarise(chains [][]float64, domain Domain, level float64) (Summary, error) {
	if !canDiagnose(chains) {
		return Summary{}, errTooFewDraws
	}
	if err := checkLevel(level); err != nil {
		return Summary{}, err
	}
	sorted := sortedDraws(chains)
	if slices.ContainsFunc(sorted, math.IsNaN) {
		return Summary{}, errorf(ErrDomain, "a draw is NaN")
	}
	halves := splitChains(chains)
	quantile := func(p float64) Estimate {
		value := sortedQuantile(sorted, p)
		reach := math.Sqrt(p * (1 - p) / effectiveSize(atMost(halves, value)))
		return Estimate{value, (sortedQuantile(sorted, p+2*reach) - sortedQuantile(sorted, p-2*reach)) / 4}
	}
	s := Summary{
		Mean: undefined[Estimate](HeavyTails), SD: undefined[Estimate](HeavyTails),
		Median: quantile(0.5), Low: quantile((1 - level) / 2), High: quantile((1 + level) / 2),
	}
	// A tail of shape k has moments below 1/k. From 0.7 on, a mean settles too slowly to use (Vehtari and others, 2024).
	shape := tailShape(sorted, domain)
	mean, sd := stat.MeanStdDev(sorted, nil)
	if sorted[0] == sorted[len(sorted)-1] { // their sum has been rounded
		mean, sd = sorted[0], 0
	}
	if shape < MaxParetoShape && isFinite(mean) {
		s.Mean = defined(Estimate{mean, sd / math.Sqrt(effectiveSize(halves))})
	}
	if shape < 0.5 && isFinite(sd) {
		squares := mapChains(halves, func(x float64) float64 { return (x - mean) * (x - mean) })
		varianceError := stat.StdDev(slices.Concat(squares...), nil) / math.Sqrt(effectiveSize(squares))
		s.SD = defined(Estimate{sd * sd, varianceError}.Sqrt())
	}
	return s, nil
}

// Average is the mean of draws, given as for [Diagnose], of a number that is known to have one. Where [Summarise] would
// take their tail for too heavy it only widens the error. The reason is [HeavyTails] if one draw decides too much.
func Average(chains [][]float64) (Maybe[Estimate], error) {
	if !canDiagnose(chains) {
		return Maybe[Estimate]{}, errTooFewDraws
	}
	sorted := sortedDraws(chains)
	mean := Estimate{stat.Mean(sorted, nil), meanError(chains)}
	if !isFinite(mean.Value + mean.Error) {
		return Maybe[Estimate]{}, errorf(ErrDomain, "a draw is not finite")
	}
	if tailShape(sorted, Reals()) < MaxParetoShape {
		return defined(mean), nil
	}
	floats.AddConst(-sortedQuantile(sorted, 0.5), sorted)
	if floats.Norm(sorted, math.Inf(1)) > floats.Norm(sorted, 1)/10 {
		return undefined[Estimate](HeavyTails), nil
	}
	return defined(Estimate{mean.Value, 3 * mean.Error}), nil
}

func sortedDraws(chains [][]float64) []float64 {
	draws := slices.Concat(chains...)
	return elementsAt(draws, risingOrder(draws))
}

func sortedQuantile(sorted []float64, p float64) float64 {
	rank := int(math.Ceil(p*float64(len(sorted))-1e-9)) - 1
	return sorted[min(max(rank, 0), len(sorted)-1)]
}

// tailShape is the shape of the heavier tail, less one standard error: 0 for an exponential one, and 1 for Cauchy's.
func tailShape(sorted []float64, domain Domain) float64 {
	n := len(sorted)
	length := min(n/5, int(4*math.Sqrt(float64(n))))
	var lower, upper []float64
	for i := range length {
		if excess := sorted[length] - sorted[length-1-i]; excess > 0 && !isFinite(domain.Low) {
			lower = append(lower, excess)
		}
		if excess := sorted[n-length+i] - sorted[n-length-1]; excess > 0 && !isFinite(domain.High) {
			upper = append(upper, excess)
		}
	}
	return max(cautiousShape(lower), cautiousShape(upper))
}

// cautiousShape is the shape of a tail, less one standard error. It is 0 if the excesses do not tell.
func cautiousShape(excesses []float64) float64 {
	if len(excesses) < 30 {
		return 0
	}
	shape, _ := fitPareto(excesses)
	if math.IsNaN(shape) {
		return 0
	}
	return shape - (1+shape)/math.Sqrt(float64(len(excesses)))
}

// meanError is the Monte Carlo error of the mean of draws.
func meanError(chains [][]float64) float64 {
	return stat.StdDev(slices.Concat(chains...), nil) / math.Sqrt(effectiveSize(splitChains(chains)))
}
