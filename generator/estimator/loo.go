package estimator

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

const (
	// MaxParetoShape is the k̂ above which importance sampling cannot be trusted (Vehtari and others, 2024).
	MaxParetoShape = 0.7
	// doubtfulShape is that above which the weights have no variance.
	doubtfulShape = 0.5
)

// Validation estimates how well a model predicts each row of its data from the others, as the expected log predictive
// density of Vehtari, Gelman and Gabry (2017): by Pareto-smoothed importance sampling, and by Watanabe's (2010) WAIC.
// Both are on that one scale, on which more is better. The zero value has no rows yet.
type Validation struct {
	Rows []ValidatedRow

	// All rows use the same draws, so their errors do not add as independent ones would. These hold, by chain and
	// draw, how much the draw moves each total.
	looInfluence, waicInfluence [][]float64
	refitVariance               float64
}

// ValidatedRow is one row's part of a [Validation].
type ValidatedRow struct {
	LOO  Estimate
	WAIC float64
	// ParetoShape is k̂, which is high if the row moves the posterior much. Above [MaxParetoShape], LOO is not known:
	// the model must be fitted without the row, and the result given to [Validation.Refit].
	ParetoShape float64

	isKnown bool
	// bias is how far LOO may be too high, beyond its error, for want of the rare draws with the greatest weights.
	bias float64
}

// Add takes the next row: its log likelihood at each draw from the posterior, chain by chain as for [Diagnose].
func (v *Validation) Add(logLikelihoods [][]float64) error { return v.add(logLikelihoods, true) }

// AddUnknown is [Validation.Add] for a row that must be refitted whatever its k̂. Such is one that cuts off a part of
// the posterior, as the largest does of a uniform distribution's bound: no weighting of the draws brings that back.
func (v *Validation) AddUnknown(logLikelihoods [][]float64) error {
	return v.add(logLikelihoods, false)
}

func (v *Validation) add(chains [][]float64, canWeigh bool) error {
	if !canDiagnose(chains) {
		return errTooFewDraws
	}
	if v.looInfluence == nil {
		zero := func(float64) float64 { return 0 }
		v.looInfluence, v.waicInfluence = mapChains(chains, zero), mapChains(chains, zero)
	}
	if len(chains) != len(v.looInfluence) || len(chains[0]) != len(v.looInfluence[0]) {
		return errorf(ErrSize, "each row needs the same draws")
	}
	logs := slices.Concat(chains...)
	mean, variance := stat.MeanVariance(logs, nil)
	if !isFinite(variance) {
		return errorf(ErrDomain, "a log likelihood is not finite")
	}
	count, top := float64(len(logs)), floats.Max(logs)
	likelihoods, weights := make([]float64, len(logs)), make([]float64, len(logs))
	for s, log := range logs {
		likelihoods[s] = math.Exp(log - top)
		weights[s] = 1 / likelihoods[s]
	}
	meanLikelihood := floats.Sum(likelihoods) / count
	row := ValidatedRow{WAIC: top + math.Log(meanLikelihood) - variance, ParetoShape: smoothTail(weights)}
	row.isKnown = canWeigh && row.ParetoShape <= MaxParetoShape
	meanWeight := floats.Sum(weights) / count
	predicted := floats.Dot(weights, likelihoods) / count / meanWeight
	var squares float64
	for c, chain := range chains {
		for i, log := range chain {
			s := c*len(chain) + i
			v.waicInfluence[c][i] += likelihoods[s]/meanLikelihood - (log-mean)*(log-mean)
			if row.isKnown {
				influence := weights[s] / meanWeight * (likelihoods[s]/predicted - 1)
				v.looInfluence[c][i], squares = v.looInfluence[c][i]+influence, squares+influence*influence
			}
		}
	}
	row.LOO = Estimate{top + math.Log(predicted), math.Sqrt(squares) / count}
	// This covers the misses on normal models, whose LOO is known. It begins early, since k̂ is low when those draws lack.
	row.bias = 12 * max(row.ParetoShape-0.4, 0) * row.LOO.Error
	v.Rows = append(v.Rows, row)
	return nil
}

// smoothTail replaces the largest weights by the quantiles of a generalised Pareto distribution that is fitted to
// them, and returns its shape. That is +∞ if there are too few weights to tell, and 0 if the largest are all equal.
func smoothTail(weights []float64) (shape float64) {
	count := float64(len(weights))
	length := int(math.Ceil(min(count/5, 3*math.Sqrt(count))))
	if length < 10 || !isFinite(floats.Max(weights)) {
		return math.Inf(1)
	}
	places := largestPlaces(weights, length+1)
	cutoff, largest := weights[places[0]], weights[places[length]]
	// Equal weights, as discrete unknowns give, are no part of a tail.
	places = slices.DeleteFunc(places, func(s int) bool { return weights[s] <= cutoff*(1+1e-12) })
	excesses := elementsAt(weights, places)
	floats.AddConst(-cutoff, excesses)
	if len(places) < 5 {
		if largest > cutoff*count/100 { // a few draws would decide
			return math.Inf(1)
		}
		return 0
	}
	shape, scale := fitPareto(excesses)
	// The paper's weak prior, worth 10 draws, pulls the shape towards ½.
	n := float64(len(places))
	if shape = (n*shape + 5) / (n + 10); !isFinite(shape) {
		return math.Inf(1)
	}
	for i, s := range places {
		weights[s] = min(cutoff+scale*math.Expm1(-shape*math.Log1p(-(float64(i)+0.5)/n))/shape, largest)
	}
	return shape
}

// largestPlaces lists where the largest values are, in rising order. Sorting all would take most of a validation's time.
func largestPlaces(values []float64, count int) []int {
	const stride = 8
	var sample []float64
	for s := 0; s < len(values); s += stride {
		sample = append(sample, values[s])
	}
	slices.Sort(sample)
	var places []int
	for rank := len(sample) - 3*count/(2*stride) - 1; len(places) < count; rank -= len(sample)/4 + 1 {
		places = places[:0]
		for s, x := range values {
			if rank < 0 || x >= sample[rank] {
				places = append(places, s)
			}
		}
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	return places[len(places)-count:]
}

// Unknown lists the rows that must be refitted.
func (v *Validation) Unknown() (rows []int) {
	for i, row := range v.Rows {
		if !row.isKnown {
			rows = append(rows, i)
		}
	}
	return rows
}

// Doubtful lists the rows that are known, but that a refit would tell much better, since their k̂ is above 0.5.
func (v *Validation) Doubtful() (rows []int) {
	for i, row := range v.Rows {
		if row.isKnown && row.bias > 0 && row.ParetoShape > doubtfulShape {
			rows = append(rows, i)
		}
	}
	return rows
}

// Refit gives an unknown or a doubtful row its log predictive density under the posterior of all other rows.
func (v *Validation) Refit(row int, logDensity Estimate) error {
	if !slices.Contains(v.Unknown(), row) && !slices.Contains(v.Doubtful(), row) {
		return errorf(ErrDomain, "row %d needs no refit", row)
	}
	v.Rows[row].LOO, v.Rows[row].isKnown, v.Rows[row].bias = logDensity, true, 0
	v.refitVariance += logDensity.Error * logDensity.Error
	return nil
}

// LOO is the sum over the rows, with its Monte Carlo error. The reason is [HeavyTails] while a row is unknown.
func (v *Validation) LOO() Maybe[Estimate] {
	switch {
	case len(v.Rows) == 0:
		return undefined[Estimate](NoData)
	case v.Unknown() != nil:
		return undefined[Estimate](HeavyTails)
	}
	total := Estimate{Error: math.Hypot(meanError(v.looInfluence), math.Sqrt(v.refitVariance))}
	for _, row := range v.Rows {
		total.Value, total.Error = total.Value+row.LOO.Value, total.Error+row.bias
	}
	return defined(total)
}

// WAIC is the sum over the rows, with its Monte Carlo error.
func (v *Validation) WAIC() Maybe[Estimate] {
	if len(v.Rows) == 0 {
		return undefined[Estimate](NoData)
	}
	total := Estimate{Error: meanError(v.waicInfluence)}
	for _, row := range v.Rows {
		total.Value += row.WAIC
	}
	return defined(total)
}

// SumSE is the standard error that a sum over rows has because other rows might have been observed: √n times
// their standard deviation. Its own error comes from those of the rows. For one row the reason is [NoData].
func SumSE(rows []Estimate) Maybe[Estimate] {
	if len(rows) < 2 {
		return undefined[Estimate](NoData)
	}
	n, values := float64(len(rows)), make([]float64, len(rows))
	for i, row := range rows {
		values[i] = row.Value
	}
	mean, sd := stat.MeanStdDev(values, nil)
	// The rows' errors may all pull one way, so they add in full.
	var moved float64
	for _, row := range rows {
		moved += math.Abs(row.Value-mean) * row.Error / (n - 1)
	}
	return defined(Estimate{math.Sqrt(n) * sd, math.Sqrt(n) * moved / max(sd, math.SmallestNonzeroFloat64)})
}

// LogMeanExp is the log of the mean of exp(x) over draws, given chain by chain as for [Diagnose], with its Monte Carlo
// error. Of a row's log likelihoods it is the log predictive density. The reason is [HeavyTails] if a few draws decide it.
func LogMeanExp(chains [][]float64) (Maybe[Estimate], error) {
	if !canDiagnose(chains) {
		return Maybe[Estimate]{}, errTooFewDraws
	}
	top := slices.Max(slices.Concat(chains...))
	scaled := mapChains(chains, func(x float64) float64 { return math.Exp(x - top) })
	mean := stat.Mean(slices.Concat(scaled...), nil)
	if relative := meanError(scaled) / mean; relative < 0.25 {
		return defined(Estimate{top + math.Log(mean), relative}), nil
	}
	return undefined[Estimate](HeavyTails), nil
}
