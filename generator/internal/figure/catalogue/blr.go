package catalogue

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

var blrSpec = &Spec{
	Name:       "blr",
	Summary:    "Bayesian linear regression: the posterior of the weights, and predictions",
	Example:    "<<blr x=[0,1,2,3,4] y=[1.1,1.9,3.2,3.8,5.1] sigma=0.5 prior=normal(0,2) at=[6]>>",
	Values:     []string{"log_evidence", "mean", "cov", "pred_mean", "pred_sd"},
	ValuesNeed: "at",
	New:        func() Directive { return new(blrParameters) },
}

type blrParameters struct {
	regression
	prior   bind.Prior
	mean    []float64 // with cov, in place of prior
	cov, at [][]float64
}

func (p *blrParameters) Parameters() []bind.Parameter {
	return p.with(
		"1",
		bind.Defaulted("prior", "normal(0,1)", "of each weight: normal(mean,sd) or normal(mean,var=4)",
			bind.Into(&p.prior, bind.PriorOf(bind.Normal))),
		bind.Optional("mu0", "[0,0]", "with cov0 in place of prior, the prior's mean", nil),
		bind.Optional("cov0", "[[1,0],[0,1]]", "the prior's covariance, by rows", nil),
		bind.Optional("at", "[6]", "the x at which to predict; for a table, rows of features", bind.Into(&p.at, bind.Rows)),
	)
}

// Check holds the lists to the number of weights.
func (p *blrParameters) Check(a *bind.Arguments) {
	if a.Has("mu0") || a.Has("cov0") {
		a.Exclude("mu0= and cov0=", "prior")
		p.mean, p.cov = bind.Read(a, "mu0", bind.Numbers(bind.Number)), bind.Read(a, "cov0", bind.Rows)
	}
	p.regression.Check(a)
	if p.design == nil {
		return
	}
	n := len(p.design.names)
	ragged := func(rows [][]float64, width int) bool {
		return slices.ContainsFunc(rows, func(row []float64) bool { return len(row) != width })
	}
	if p.mean != nil && len(p.mean) != n {
		a.Fail(a.Node("mu0").Offset, "", "mu0 must have a number for each weight, %d in all, not %d", n, len(p.mean))
	}
	if p.cov != nil && (len(p.cov) != n || ragged(p.cov, n)) {
		a.Fail(a.Node("cov0").Offset, "write it by rows, as in [[1,0],[0,1]]",
			"cov0 must be %d by %[1]d, with a row and a column for each weight", n)
	}
	switch {
	case p.design.x != nil && ragged(p.at, 1):
		a.Fail(a.Node("at").Offset, "", "at must be a list of x, such as [0,2,10]")
	case p.design.x == nil && ragged(p.at, n):
		a.Fail(a.Node("at").Offset, "write it as [[…],[…]]",
			"for a table, each item of at must be a row with a number for each feature, %d in all", n)
	}
}

// bayesianFit is a regression's posterior, with the predictions that the author asked for.
type bayesianFit struct {
	*design
	prior      estimator.Gaussian
	posterior  estimator.Posterior
	at         [][]float64
	means, sds []float64
}

func (p *blrParameters) Compute(_ context.Context, options Options) (result.Result, error) {
	b := bayesianFit{design: p.design, at: p.at}
	r := result.Result{Draw: func() []chart.Panel { return b.draw(options.Locale) }}
	var err error
	if p.cov != nil {
		if b.prior, err = estimator.NewGaussian(p.mean, p.cov); err != nil {
			return refuse("cov0", err)
		}
	} else if b.prior, r.Prior, err = p.isotropic(options); err != nil {
		return refuse("prior", err)
	}
	if b.posterior, err = b.Posterior(b.prior, p.sigma); err != nil {
		return refuse("sigma", err)
	}
	weights := b.weights(options.Locale)
	cov := result.List("cov", weights, slices.Concat(b.posterior.Cov()...))
	cov.Matrix = true
	r.Values = []result.Value{
		result.Scalar("log_evidence", b.posterior.LogEvidence()).Of(chart.Evidence),
		result.List("mean", weights, b.posterior.Mean()),
		cov,
	}
	if b.at == nil {
		return r, nil
	}
	over := &result.Index{Title: cmp.Or(b.xLabel, "x")}
	for _, inputs := range b.at {
		prediction, err := b.posterior.Predict(inputs...)
		if err != nil {
			return refuse("at", err)
		}
		b.means, b.sds = append(b.means, prediction.Mean), append(b.sds, prediction.StdDev)
		over.Names = append(over.Names,
			strings.Join(indexOfNumbers("", inputs, options.Locale).Names, options.Locale.Separator()))
	}
	r.Values = append(r.Values, result.List("pred_mean", over, b.means), result.List("pred_sd", over, b.sds))
	return r, nil
}

// isotropic is the prior of prior=, and its name, which gives the standard deviation even if the author gave the variance.
func (p *blrParameters) isotropic(options Options) (estimator.Gaussian, string, error) {
	mean, sd, named := p.prior.Numbers[0], p.prior.Numbers[1], p.prior
	if p.prior.Family == bind.NormalByVariance {
		sd = math.Sqrt(sd)
		rounded, _ := locale.Round(sd, max(options.Digits, DefaultDigits))
		named = bind.Prior{Family: bind.Normal, Numbers: []float64{mean, rounded}}
	}
	prior, err := estimator.NewIsotropicGaussian(len(p.design.names), mean, sd)
	return prior, named.Name(options.Locale), err
}
