package estimator

import (
	"math"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
)

// Diagnosis judges the draws of one number, as Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021) define.
type Diagnosis struct {
	// RHat compares halves of chains by ranks, in place and in spread. It is above 1.01 if they have not mixed.
	RHat float64
	// BulkESS and TailESS are the numbers of independent draws that would tell as much about the centre,
	// and about the 5 % and 95 % quantiles.
	BulkESS, TailESS float64
}

// Diagnose takes the draws of each chain, at least 8 and equally many. Its results are NaN otherwise.
func Diagnose(chains [][]float64) Diagnosis {
	if !canDiagnose(chains) {
		return Diagnosis{math.NaN(), math.NaN(), math.NaN()}
	}
	halves := splitChains(chains)
	scores, sorted := normalScores(halves)
	median := sortedQuantile(sorted, 0.5)
	folded, _ := normalScores(mapChains(halves, func(x float64) float64 { return math.Abs(x - median) }))
	return Diagnosis{
		RHat:    max(rHat(scores), rHat(folded)),
		BulkESS: effectiveSize(scores),
		TailESS: min(effectiveSize(atMost(halves, sortedQuantile(sorted, 0.05))),
			effectiveSize(atMost(halves, sortedQuantile(sorted, 0.95)))),
	}
}

func canDiagnose[Draw any](chains [][]Draw) bool {
	isUnfit := func(chain []Draw) bool { return len(chain) < 8 || len(chain) != len(chains[0]) }
	return len(chains) > 0 && !slices.ContainsFunc(chains, isUnfit)
}

// diagnoseAll finds the worst of each measure over the coordinates of the draws.
func diagnoseAll(chains [][][]float64) (worst Diagnosis, slowest int) {
	all := make([]Diagnosis, len(chains[0][0]))
	workers := runtime.GOMAXPROCS(0)
	inParallel(workers, func(worker int) {
		for i := worker; i < len(all); i += workers {
			all[i] = Diagnose(column(chains, i))
		}
	})
	worst = all[0]
	for i, d := range all {
		if d.RHat > worst.RHat {
			worst.RHat, slowest = d.RHat, i
		}
		worst.BulkESS, worst.TailESS = min(worst.BulkESS, d.BulkESS), min(worst.TailESS, d.TailESS)
	}
	return worst, slowest
}

func splitChains(chains [][]float64) [][]float64 {
	var halves [][]float64
	for _, c := range chains {
		halves = append(halves, c[:len(c)/2], c[len(c)-len(c)/2:])
	}
	return halves
}

func mapChains(chains [][]float64, f func(float64) float64) [][]float64 {
	mapped := make([][]float64, len(chains))
	for i, c := range chains {
		mapped[i] = mapValues(c, f)
	}
	return mapped
}

func mapValues(values []float64, f func(float64) float64) []float64 {
	mapped := make([]float64, len(values))
	for i, x := range values {
		mapped[i] = f(x)
	}
	return mapped
}

func atMost(chains [][]float64, limit float64) [][]float64 {
	return mapChains(chains, func(x float64) float64 {
		if x <= limit {
			return 1
		}
		return 0
	})
}

// normalScores replaces each draw by the normal quantile of its rank. Ties share their mean rank.
func normalScores(chains [][]float64) (scores [][]float64, sorted []float64) {
	draws := slices.Concat(chains...)
	order, flat := risingOrder(draws), make([]float64, len(draws))
	sorted = elementsAt(draws, order)
	for from := 0; from < len(draws); {
		to := from + 1
		for to < len(draws) && sorted[to] == sorted[from] {
			to++
		}
		score := mathext.NormalQuantile((float64(from+to+1)/2 - 0.375) / (float64(len(draws)) + 0.25))
		for ; from < to; from++ {
			flat[order[from]] = score
		}
	}
	return slices.Collect(slices.Chunk(flat, len(chains[0]))), sorted
}

// variances are the mean variance within a chain, and that of all draws with the chains' disagreement counted in full.
func variances(chains [][]float64) (means []float64, within, total float64) {
	means = make([]float64, len(chains))
	for i, c := range chains {
		var variance float64
		means[i], variance = stat.MeanVariance(c, nil)
		within += variance / float64(len(chains))
	}
	n := float64(len(chains[0]))
	return means, within, within*(n-1)/n + stat.Variance(means, nil)
}

func rHat(chains [][]float64) float64 {
	_, within, total := variances(chains)
	if total < 1e-20 { // all draws are equal
		return 1
	}
	return math.Sqrt(total / within)
}

// effectiveSize sums autocorrelations in pairs while those stay positive and falling (Geyer, 1992).
func effectiveSize(chains [][]float64) float64 {
	n := len(chains[0])
	count := float64(n * len(chains))
	means, within, total := variances(chains)
	if !(total > 0) || !isFinite(total) {
		return count
	}
	centred := make([][]float64, len(chains))
	for i, c := range chains {
		centred[i] = slices.Clone(c)
		floats.AddConst(-means[i], centred[i])
	}
	correlation := func(lag int) float64 {
		if lag == 0 {
			return 1
		}
		var covariance float64
		for _, c := range centred {
			covariance += floats.Dot(c[:n-lag], c[lag:]) / count
		}
		return 1 - (within-covariance)/total
	}
	time, previous := -1.0, math.Inf(1)
	for lag := 0; lag+3 < n; lag += 2 {
		even := correlation(lag)
		pair := even + correlation(lag+1)
		if pair <= 0 {
			time += max(even, 0)
			break
		}
		previous = min(pair, previous)
		time += 2 * previous
	}
	return count / max(time, 1/math.Log10(count))
}
