package estimator

import (
	"math"
	"slices"
)

// Posterior is the Gaussian distribution of the weights in Bayesian linear regression with known noise.
type Posterior struct {
	mean        Fit
	cov         [][]float64
	logEvidence float64
	sigma       float64
	factor      triangle // Rᵀ·R is σ² times the precision matrix
}

// Posterior combines the prior with the data, for noise N(0, σ²).
func (r *Regression) Posterior(prior Gaussian, sigma float64) (Posterior, error) {
	p := r.basis.size
	if p == 0 || len(prior.mean) != p {
		return Posterior{}, errorf(ErrSize, "the prior has %d weights, but there are %d features", len(prior.mean), p)
	}
	if err := checkPositive("sigma", sigma); err != nil {
		return Posterior{}, err
	}
	// The prior is p more observations: with its covariance UᵀU, they are σU⁻ᵀw = σU⁻ᵀμ.
	factor, noise := r.factor.clone(), widen(sigma)
	whitening, priorMean := prior.root.inverse(p), reversed(widenAll(prior.mean))
	for j := range p {
		row := scale(reversed(whitening.column(j, 0, p)), noise)
		factor.addRow(append(row, dot(row, priorMean)))
	}
	if !r.resolves(factor) {
		return Posterior{}, errIllConditioned
	}
	mean, err := r.basis.fit(factor.weights())
	if err != nil {
		return Posterior{}, err
	}

	misfit := factor[p][p].hi / sigma
	logEvidence := -float64(r.n)*(logTwoPi/2+math.Log(sigma)) - misfit*misfit/2
	spread := factor.inverse(p)
	for j, row := range spread {
		scale(row, noise)
		logEvidence += math.Log(row[j].hi) - math.Log(prior.root[j][j].hi)
	}
	cov := withoutNoise(gram(reversed(spread)))
	if err := checkFinite("the posterior", append(slices.Concat(cov...), logEvidence)...); err != nil {
		return Posterior{}, err
	}
	return Posterior{mean, cov, logEvidence, sigma, factor}, nil
}

// withoutNoise zeroes, in place, the covariances that only rounding has made.
func withoutNoise(cov [][]float64) [][]float64 {
	units := make([]float64, len(cov))
	for i := range cov {
		units[i] = 1 / math.Sqrt(cov[i][i])
	}
	for i, row := range cov {
		for j := range i {
			if isNoise(row, units, j) {
				cov[i][j], cov[j][i] = 0, 0
			}
		}
	}
	return cov
}

// scale multiplies v by the factor in place.
func scale(v []wide, factor wide) []wide {
	for i := range v {
		v[i] = v[i].mul(factor)
	}
	return v
}

// Mean is the mean of the weights, which is also their mode.
func (p Posterior) Mean() []float64 {
	return p.mean.Weights()
}

// Cov is the covariance matrix of the weights, by rows.
func (p Posterior) Cov() [][]float64 {
	rows := make([][]float64, len(p.cov))
	for i, row := range p.cov {
		rows[i] = slices.Clone(row)
	}
	return rows
}

// LogEvidence is the log density of y with the weights integrated out.
func (p Posterior) LogEvidence() float64 {
	return p.logEvidence
}

// Prediction is the normal distribution of a new observation.
type Prediction struct {
	Mean       float64
	StdDev     float64 // of the observation, noise included
	MeanStdDev float64 // of the regression function alone
}

// Predict takes one x for a polynomial, and otherwise one value for each feature.
func (p Posterior) Predict(inputs ...float64) (Prediction, error) {
	features, err := p.mean.basis.features(inputs)
	if err != nil {
		return Prediction{}, err
	}
	mean := dot(features, p.mean.weights).hi
	// The variance is σ²‖R⁻ᵀφ‖², a sum of squares. The terms of φᵀΣφ would cancel.
	meanStdDev := p.sigma * norm(p.factor.solveTransposed(features))
	stdDev := math.Hypot(meanStdDev, p.sigma)
	if err := checkFinite("the prediction", mean, stdDev); err != nil {
		return Prediction{}, err
	}
	return Prediction{mean, stdDev, meanStdDev}, nil
}
