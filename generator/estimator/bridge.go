package estimator

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Bridge estimates the log of a target's integral from its draws: the log evidence, if the target is prior times
// likelihood. It is the optimal bridge of Meng and Wong (1996) to a normal distribution that is fitted to the first
// half of each chain, with the target made symmetric as in warp III (Meng and Schilling, 2002). The error is that of
// Frühwirth-Schnatter (2004). Modes that no chain has visited are not counted.
//
// Besides the errors of a bad target it returns [ErrWork], [ErrPrecision] if the two overlap too little, and that of ctx.
func Bridge(ctx context.Context, target Target, chains [][][]float64, seed uint64) (Estimate, error) {
	if err := target.check(); err != nil {
		return Estimate{}, err
	}
	fitted, held, err := target.halves(chains)
	if err != nil {
		return Estimate{}, err
	}
	if 4*len(held)*len(held[0]) > target.maxEvaluations() {
		return Estimate{}, ErrWork
	}
	f := target.unconstrained(true)
	centre, spread := f.normalFit(fitted)
	n := len(centre)
	logConstant := spread.logDeterminant() + float64(n)*logTwoPi/2 - math.Ln2
	mirrored := make([]float64, n)
	// ratioAt is the log of the symmetric target over the normal density, at u, whose standard scores are z.
	ratioAt := func(u, z []float64) float64 {
		floats.AddScaledTo(mirrored, centre, -1, u)
		floats.Add(mirrored, centre)
		return logAddExp(f.at(u, nil), f.at(mirrored, nil)) + floats.Dot(z, z)/2 + logConstant
	}
	rng := rand.New(rand.NewPCG(seed, math.MaxUint32))
	ofTarget, ofNormal := make([][]float64, len(held)), []float64(nil)
	for c, chain := range held {
		for _, u := range chain {
			if ctx.Err() != nil {
				return Estimate{}, ctx.Err()
			}
			z := spread.whiten(u, centre)
			ofTarget[c] = append(ofTarget[c], ratioAt(u, z))
			for i := range z {
				z[i] = rng.NormFloat64()
			}
			ofNormal = append(ofNormal, ratioAt(spread.moved(centre, 1, z), z))
		}
	}
	return solveBridge(ofTarget, ofNormal)
}

// halves splits each chain of draws, and takes them to the unconstrained space.
func (t Target) halves(chains [][][]float64) (first, second [][][]float64, err error) {
	if !canDiagnose(chains) {
		return nil, nil, errTooFewDraws
	}
	for _, chain := range chains {
		points := make([][]float64, len(chain))
		for i, x := range chain {
			if len(x) != len(t.Domains) {
				return nil, nil, errorf(ErrSize, "each draw needs %d coordinates", len(t.Domains))
			}
			points[i] = t.unconstrain(x)
		}
		first, second = append(first, points[:len(points)/2]), append(second, points[len(points)/2:])
	}
	return first, second, nil
}

// normalFit starts from the curvature at the draws' mean, because the draws alone tell too little of a large covariance.
func (f *unconstrained) normalFit(chains [][][]float64) (centre []float64, spread metric) {
	n := len(f.Domains)
	centre, sds := make([]float64, n), make([]float64, n)
	for i := range n {
		centre[i], sds[i] = stat.MeanStdDev(slices.Concat(column(chains, i)...), nil)
	}
	p := f.patternNear(centre)
	if covariance, ok := inverseOf(f.curvature(f.point(centre), allCoordinates(n), 0.05)); ok {
		if curved, ok := p.metricOf(covariance); ok {
			if adapted, change := curved.adapted(chains); change < 3 {
				return centre, adapted
			}
		}
	}
	spread, _ = p.diagonalMetric(func(i int) float64 { return sds[i] }).adapted(chains)
	return centre, spread
}

// solveBridge takes the log ratios of the two densities at equally many draws from each.
func solveBridge(ofTarget [][]float64, ofNormal []float64) (Estimate, error) {
	estimate := sortedQuantile(sortedDraws(ofTarget), 0.5)
	for range 1000 {
		// Each is the chance that a draw of one distribution would be taken for a draw of the other.
		forNormal := mapChains(ofTarget, func(ratio float64) float64 { return chanceOfLogit(ratio - estimate).q })
		forTarget := mapValues(ofNormal, func(ratio float64) float64 { return chanceOfLogit(ratio - estimate).p })
		meanOfNormal, varianceOfNormal := stat.MeanVariance(forTarget, nil)
		meanOfTarget := stat.Mean(slices.Concat(forNormal...), nil)
		step := math.Log(meanOfNormal / meanOfTarget)
		if estimate += step; math.Abs(step) > 1e-10 && isFinite(step) {
			continue
		}
		// An overlap of a few draws would not show its own error.
		const leastOverlap = 5
		if count := float64(len(ofNormal)); isFinite(step) && meanOfNormal*count > leastOverlap {
			return Estimate{estimate, math.Hypot(math.Sqrt(varianceOfNormal/count), meanError(forNormal)) / meanOfNormal}, nil
		}
		break
	}
	return Estimate{}, errorf(ErrPrecision, "the target is too unlike a normal distribution for a bridge")
}

// logAddExp is log(eᵃ + eᵇ).
func logAddExp(a, b float64) float64 {
	if a == b { // both may be −∞
		return a + math.Ln2
	}
	return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))
}
