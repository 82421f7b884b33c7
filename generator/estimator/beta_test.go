package estimator_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"urok/generator/estimator"
)

func TestPosteriorSummary(t *testing.T) {
	for _, c := range []struct{ a, b, s, f, mode, sd, low, high, joint, evidence float64 }{
		{1, 1, 7, 3, 0.7, 0.13074409009212268, 0.39025744042757876, 0.8907365561809019, -6.108643020548935, -7.1853870155804165},
		{2, 2, 7, 3, 2.0 / 3, 0.12371791482634838, 0.38573833824929465, 0.8614206611098394, -5.846410550309699, -6.977747650802172},
		{1, 1, 0, 3, 0, 0.16329931618554522, 0.006309463209709865, 0.6023646356164747, 0, -1.3862943611198906},
		{3, 1, 5, 0, 1, 0.09938079899999065, 0.6305833524471807, 0.9968402764687481, 1.0986122886681098, -0.9808292530117262},
		{2, 5, 0, 0, 0.2, 0.15971914124998499, 0.043271868292741676, 0.6412345789976749, 0.899185263971216, 0},
		{2, 2, 7e8, 3e8, 0.6999999996, 1.4491376721002045e-05, 0.6999715962446872, 0.7000284013975905, -610864301.8237817, -610864312.0468},
		{2, 2, 1e9, 3, 0.999999996, 2.23606795513911e-09, 0.9999999897584114, 0.9999999983765137, -79.55612644607803, -98.64651590515605},
		{1, 1, 3, 1e9, 2.999999991e-09, 1.999999985e-09, 1.0898653703077583e-09, 8.767273009391605e-09, -61.873960649334904, -81.1013038885576},
	} {
		prior, data := beta(c.a, c.b), counts(c.s, c.f)
		posterior := prior.Update(data)
		low, high, err := posterior.Interval(0.95)
		if err != nil {
			t.Fatal(err)
		}
		nearAll(
			t,
			"summary",
			[]float64{
				value(t, posterior.Mode()),
				posterior.StdDev(),
				low,
				high,
				value(t, prior.PeakLogJoint(data)),
				prior.LogEvidence(data),
			},
			c.mode,
			c.sd,
			c.low,
			c.high,
			c.joint,
			c.evidence,
		)
	}
}

func TestExtremeShapes(t *testing.T) {
	near(t, "evidence of a likely run", beta(1, 1e-9).LogEvidence(counts(3, 0)), -1.8333333326527778e-09)
	near(t, "evidence of a near certainty", beta(1e9, 1).LogEvidence(counts(1, 0)), -9.999999995e-10)
	near(t, "evidence under tiny shapes", beta(1e-9, 1e-9).LogEvidence(counts(7, 3)), -26.945842106725717)
	near(t, "evidence under huge shapes", beta(1e9, 1e9).LogEvidence(counts(7, 3)), -6.931471804099453)
	near(t, "mode", value(t, beta(1e-9, 1).MAP(counts(1, 3))), 3.3333333322222223e-10)
	near(t, "quantile", must(beta(0.01, 3.01).Quantile(0.025)), 1.3917101656444644e-161)
	near(t, "median", beta(7e8+2, 3e8+2).Median(), 0.6999999993333333)
	near(t, "peak", value(t, counts(1e9, 3).PeakLogLikelihood()), -61.873960649334904)
}

func TestUndefinedResults(t *testing.T) {
	var none estimator.Counts
	because(t, none.MLE(), estimator.NoData)
	because(t, none.PeakLogLikelihood(), estimator.NoData)
	because(t, estimator.Beta{}.Mode(), estimator.Flat)
	because(t, estimator.Jeffreys().Mode(), estimator.UShaped)
	because(t, estimator.Jeffreys().PeakLogJoint(counts(0, 3)), estimator.Unbounded)
	because(t, estimator.Jeffreys().PriorWeight(counts(0.7, 0.3)), estimator.Unbounded)
	because(t, estimator.Beta{}.PriorWeight(none), estimator.NoData)
	because(t, estimator.Uniform{}.MAP(none), estimator.Flat)
	because(t, must(estimator.Beta{}.PredictAtMode(10)), estimator.Flat)
	near(t, "mode at 0", value(t, beta(0.5, 1).Mode()), 0)
	near(t, "mode at 1", value(t, beta(1, 0.5).Mode()), 1)
}

func TestConvergence(t *testing.T) {
	near(t, "weight", value(t, beta(2, 2).PriorWeight(counts(7, 3))), 1.0/6)
	near(t, "negative weight", value(t, estimator.Jeffreys().PriorWeight(counts(0.1, 9.9))), -1.0/9)
	near(t, "peak with half a success", value(t, beta(0.5, 1).PeakLogJoint(counts(0.5, 3))), math.Log(0.5))
	near(t, "clamped", value(t, must(estimator.NewUniform(0.2, 0.6)).MAP(counts(7e8, 3e8))), 0.6)
	near(t, "free", value(t, estimator.Uniform{}.MAP(counts(7, 3))), 0.7)
}

func TestDensityAtTheEnds(t *testing.T) {
	inf := math.Inf(1)
	nearAll(t, "log density", []float64{
		beta(1, 4).LogDensity(0), beta(1, 4).LogDensity(1), beta(0.5, 2).LogDensity(0), beta(2, 2).LogDensity(0),
		beta(2, 2).LogDensity(1.5), estimator.Beta{}.LogDensity(0.3), counts(0, 3).LogLikelihood(0), counts(1,
			3).LogLikelihood(0),
	}, math.Log(4), -inf, inf, -inf, -inf, 0, 0, -inf)
}

func TestAgreesWithGonumAtModestShapes(t *testing.T) {
	rng := seeded()
	for range 500 {
		a, b, theta := logUniform(rng, -1, 1.5), logUniform(rng, -1, 1.5), rng.Float64()
		theirs := distuv.Beta{Alpha: a, Beta: b}
		near(t, "density", math.Exp(beta(a, b).LogDensity(theta)), theirs.Prob(theta))
		near(t, "CDF", beta(a, b).CDF(theta), theirs.CDF(theta))
	}
}

func TestFlatPriorMAPIsMLE(t *testing.T) {
	rng := seeded()
	for range 500 {
		data := counts(math.Floor(logUniform(rng, -1, 9)), math.Ceil(logUniform(rng, -1, 9)))
		near(t, "MAP", value(t, estimator.Beta{}.MAP(data)), value(t, data.MLE()))
		near(t, "peak", value(t, estimator.Beta{}.PeakLogJoint(data)), value(t, data.PeakLogLikelihood()))
	}
}

func TestQuantileInvertsCDF(t *testing.T) {
	rng := seeded()
	for range 3000 {
		d, p := beta(logUniform(rng, -9, 9), logUniform(rng, -9, 9)), rng.Float64()
		theta := must(d.Quantile(p))
		if below, above := d.CDF(theta*(1-1e-12)-1e-300), d.CDF(theta*(1+1e-12)+1e-300); !(below <= p+1e-12 &&
			p <= above+1e-12) {
			t.Fatalf("%v: the quantile of %v is %v, where the CDF is from %v to %v", d, p, theta, below, above)
		}
	}
}

func TestPredict(t *testing.T) {
	posterior := beta(2, 2).Update(counts(7, 3))
	bayes, plugIn := must(posterior.Predict(10)), value(t, must(posterior.PredictAtMode(10)))
	nearAll(t, "averaged", []float64{bayes.Next, bayes.Variance, bayes.PMF[0], bayes.PMF[7]}, 9.0/14, 3.673469387755102,
		0.0008749495221429533, 0.19686364248216448)
	nearAll(t, "at the mode", []float64{plugIn.Next, plugIn.Variance, plugIn.PMF[7]}, 2.0/3, 20.0/9, 0.2601229487374892)
	nearAll(t, "at a mode of 0", value(t, must(beta(1, 4).PredictAtMode(2))).PMF, 1, 0, 0)
}

func TestForecastsSumToOne(t *testing.T) {
	rng := seeded()
	for range 300 {
		d, trials := beta(logUniform(rng, -9, 9), logUniform(rng, -9, 9)), rng.IntN(200)
		near(t, "averaged", floats.Sum(must(d.Predict(trials)).PMF), 1)
		if plugIn, ok := must(d.PredictAtMode(trials)).Get(); ok {
			near(t, "at the mode", floats.Sum(plugIn.PMF), 1)
		}
	}
}

func TestCompare(t *testing.T) {
	huge := counts(1e9+20000, 1e9-20000)
	near(t, "binomial", point(0.5).LogProb(huge), -11.333997861349573)
	near(t, "beta-binomial", beta(20, 20).LogProb(huge), -19.804014010139806)
	near(t, "probability", value(t, must(estimator.Compare(huge, point(0.5), beta(1, 1)))[0].Probability),
		0.9999581934262521)

	ruledOut := must(estimator.Compare(counts(1, 3), point(0), beta(1, 1)))[0]
	because(t, ruledOut.LogEvidence, estimator.Impossible)
	near(t, "ruled out", value(t, ruledOut.Probability), 0)
	because(t, must(estimator.Compare(counts(1, 3), point(0), point(1)))[0].Probability, estimator.Impossible)
}

func TestReparam(t *testing.T) {
	for _, c := range []struct {
		r                  estimator.Reparam
		mode, mean, median float64
	}{
		{beta(9, 5).Log(), 9.0 / 13, 0.6298480921287976, 0.6498366062385049},
		{beta(9, 5).Logit(), 9.0 / 14, 0.6535145134050538, 0.6498366062385049},
		{beta(6, 1).Log(), 1, 0.8464817248906141, 0.8908987181403393},
		{estimator.Jeffreys().Logit(), 0.5, 0.5, 0.5},
	} {
		r := c.r
		nearAll(t, "in θ", []float64{r.ToTheta(r.Mode()), r.ToTheta(r.Mean()), r.ToTheta(must(r.Quantile(0.5)))}, c.mode,
			c.mean, c.median)
		near(t, "round trip", r.ToTheta(r.FromTheta(0.3)), 0.3)

		const steps = 2000
		low, high, mass := must(r.Quantile(0.1)), must(r.Quantile(0.8)), 0.0
		for i := range steps {
			mass += math.Exp(r.LogDensity(low+(float64(i)+0.5)*(high-low)/steps)) * (high - low) / steps
		}
		if !(math.Abs(mass-0.7) < 1e-6) {
			t.Errorf("%v: the density integrates to %v between the quantiles of 0.1 and 0.8", r, mass)
		}
	}
	near(t, "where θ underflows", must(beta(1e-9, 1).Log().Quantile(0.25)), 1e9*math.Log(0.25))
}
