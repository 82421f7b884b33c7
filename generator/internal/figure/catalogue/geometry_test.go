package catalogue_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// These tests read each figure back by the numbers on its axes, and compare it with a textbook's formulas.

const fivePoints = "x=[0,1,2,3,4] y=[1.1,1.9,3.2,3.8,5.1] sigma=0.5"

// lineFit is the normal posterior of a line through fivePoints, by the normal equations.
type lineFit struct{ w0, w1, var0, var1, cov float64 }

func fitLine(priorPrecision float64) lineFit {
	const n, sumX, sumXX, sumY, sumXY, precision = 5, 10, 30, 15.1, 40.1, 4
	a, b, d := precision*n+priorPrecision, float64(precision*sumX), precision*sumXX+priorPrecision
	det := a*d - b*b
	return lineFit{precision * (d*sumY - b*sumXY) / det, precision * (a*sumXY - b*sumY) / det, d / det, a / det, -b / det}
}

func (f lineFit) at(x float64) float64 { return f.w0 + f.w1*x }

func TestBLRGeometry(t *testing.T) {
	fit := fitLine(1.0 / 4)
	drawn := panels(t, "blr "+fivePoints+" prior=normal(0,2) at=[6]")
	p := drawn[0]
	sds := func(x float64) (ofFunction, ofObservation float64) {
		variance := fit.var0 + 2*x*fit.cov + x*x*fit.var1
		return math.Sqrt(variance), math.Sqrt(variance + 0.25)
	}
	for _, x := range []float64{0, 2, 4.5} {
		mean := fit.at(x)
		inner, outer := sds(x)
		p.Passes("the mean", p.Lines("post"), x, mean)
		p.Passes("the function's band", p.Fills("post")[:1], x, mean-2*inner, x, mean+2*inner)
		p.Passes("the predictive band", p.Fills("post")[1:2], x, mean-2*outer, x, mean+2*outer)
	}
	_, sd := sds(6)
	p.Passes("the prediction", p.Lines("post"), 6, fit.at(6)-2*sd, 6, fit.at(6)+2*sd)
	p.Passes("the data", p.Fills("data"), 0, 1.1, 2, 3.2, 4, 5.1)

	// An ellipse is furthest right at mean + r·Σe/√(eᵀΣe), which lies below its centre if the weights vary against each other.
	r := math.Sqrt(distuv.ChiSquared{K: 2}.Quantile(0.95))
	p = drawn[1]
	p.Passes("the prior's ellipse", p.Lines("prior"), 2*r, 0, 0, -2*r, math.Sqrt2*r, math.Sqrt2*r)
	p, fit = panels(t, "blr "+fivePoints+" prior=normal(0,0.5)")[1], fitLine(4)
	sd0, sd1 := math.Sqrt(fit.var0), math.Sqrt(fit.var1)
	p.Passes("the posterior's ellipse", p.Lines("post"), fit.w0+r*sd0, fit.w1+r*fit.cov/sd0, fit.w0+r*fit.cov/sd1,
		fit.w1+r*sd1)
	p.Passes("its centre", p.Fills("post"), fit.w0, fit.w1)
}

// The two features of this table are orthogonal, each with a sum of squares of 4, so every weight has a closed form.
const orthogonal = "data=factorial.csv target=y sigma=1" // Xᵀy = (8, −4)

func TestWeightGeometry(t *testing.T) {
	p := panels(t, "blr "+orthogonal+" prior=normal(0,1)")[0]
	reach := 2 / math.Sqrt(5)
	p.Passes("blr's whiskers", p.Lines("post"), 0, 1.6-reach, 1, -0.8-reach)
	p.Passes("their tops", p.Lines("post"), 0, 1.6+reach, 1, -0.8+reach)

	p = panels(t, "ridge "+orthogonal+" tau=0.5")[0]
	for role, want := range map[string][]float64{"lik": {2, -1}, "post": {1, -0.5}} {
		for i, bar := range p.Fills(role) {
			if got := p.Y.Value(bar[1].Y); math.Abs(got-want[i]) > 0.01 {
				t.Errorf("ridge's bar %d of %s is %.3f high, want %v", i, role, got, want[i])
			}
		}
	}

	paths := panels(t, "lasso "+orthogonal+" b=1")
	for _, lambda := range []float64{1, 6, 12} {
		paths[0].Passes("the lasso's first path", paths[0].Lines("s1"), lambda, (8-lambda/2)/4)
		paths[0].Passes("the lasso's second path", paths[0].Lines("s2"), lambda, -max(4-lambda/2, 0)/4)
		paths[1].Passes("the ridge path", paths[1].Lines("s1"), lambda, 8/(4+lambda))
	}
	paths[0].Passes("the chosen penalty", paths[0].Lines("data"), 2, 0)
}

func TestRidgeGeometry(t *testing.T) {
	p := panels(t, "ridge "+fivePoints+" degree=1 tau=0.2")[0]
	for _, x := range []float64{0, 4} {
		p.Passes("least squares", p.Lines("lik"), x, fitLine(0).at(x))
		p.Passes("the MAP", p.Lines("post"), x, fitLine(25).at(x))
	}
}

func TestMapGeometry(t *testing.T) {
	drawn := panels(t, "map s=7 f=3 prior=beta(2,2)")
	kernel := func(s, f, x float64) float64 { return math.Pow(x, s) * math.Pow(1-x, f) }
	scaled := func(s, f, x float64) float64 { return kernel(s, f, x) / kernel(s, f, s/(s+f)) }
	p, logs := drawn[0], drawn[1]
	for _, x := range []float64{0.4, 0.6, 0.85} {
		p.Passes("the prior", p.Lines("prior"), x, scaled(1, 1, x))
		p.Passes("the likelihood", p.Lines("lik"), x, scaled(7, 3, x))
		p.Passes("the posterior", p.Lines("post"), x, scaled(8, 4, x))
		logs.Passes("the log likelihood", logs.Lines("lik"), x, math.Log(kernel(7, 3, x)))
		logs.Passes("the log joint", logs.Lines("post"), x, math.Log(6*kernel(8, 4, x)))
	}
	posterior := distuv.Beta{Alpha: 9, Beta: 5}
	low, high := posterior.Quantile(0.025), posterior.Quantile(0.975)
	p.Passes("the interval", p.Fills("post")[:1], low, scaled(8, 4, low)/2, high, scaled(8, 4, high)/2)
	p.Passes("the MAP", p.Fills("post")[1:], 2.0/3, 1)
	p.Passes("the MLE", p.Lines("lik").Centres(), 0.7, 1)
}

func TestConvergeGeometry(t *testing.T) {
	drawn := panels(t, "converge rate=0.7 prior=beta(2,2) n=[10,100,1000]")
	for _, n := range []float64{10, 30, 1000} {
		drawn[0].Passes("the MAP", drawn[0].Lines("post"), n, (0.7*n+1)/(n+2))
		drawn[0].Passes("the MLE", drawn[0].Lines("lik"), n, 0.7)
		drawn[1].Passes("the prior's weight", drawn[1].Lines("prior"), n, 2/(n+2))
	}
}

func TestPredictGeometry(t *testing.T) {
	p := panels(t, "predict s=2 f=0 prior=beta(2,2) m=2")[0]
	// The beta-binomial of Beta(4, 2), and the binomial at its mode, 3/4.
	for role, want := range map[string][]float64{"post": {3.0 / 21, 8.0 / 21, 10.0 / 21}, "s2": {1.0 / 16, 6.0 / 16, 9.0 / 16}} {
		bars := p.Fills(role)
		for k := range want {
			if x, y := p.X.Value(bars[k][1].X), p.Y.Value(bars[k][1].Y); math.Abs(x-float64(k)) > 0.5 ||
				math.Abs(y-want[k]) > 0.002 {
				t.Errorf("bar %d of %s stands at (%.2f, %.3f), want the height %.3f", k, role, x, y, want[k])
			}
		}
	}
}

func TestEvidenceGeometry(t *testing.T) {
	p := panels(t, "evidence s=3 f=1 priors=[uniform,point(0.5)]")[0]
	p.Passes("the flat prior", p.Lines("s1"), 0, 0.2, 4, 0.2)
	p.Passes("the fair coin", p.Lines("s2"), 0, 1.0/16, 1, 4.0/16, 2, 6.0/16)
	p.Passes("the observed count", p.Lines("ev"), 3, 0.1)
}

func TestReparamGeometry(t *testing.T) {
	drawn := panels(t, "reparam s=7 f=3 prior=beta(2,2) to=logit")
	posterior := distuv.Beta{Alpha: 9, Beta: 5}
	logit := func(x float64) float64 { return math.Log(x / (1 - x)) }
	moved := func(x float64) float64 { return posterior.Prob(x) * x * (1 - x) }
	p, q := drawn[0], drawn[1]
	for _, x := range []float64{0.4, 0.6, 0.85} {
		p.Passes("the density of θ", p.Lines("post"), x, posterior.Prob(x))
		q.Passes("the density of its logit", q.Lines("post"), logit(x), moved(x))
	}
	p.Passes("the mode", p.Fills("post")[1:], 2.0/3, posterior.Prob(2.0/3))
	q.Passes("the moved mode", q.Lines("s2").Centres(), logit(9.0/14), moved(9.0/14))
	for _, panel := range drawn {
		if got := panel.Area(panel.Fills("post")[:1]); math.Abs(got-0.5) > 0.006 {
			t.Errorf("the lower half has the area %.4f", got)
		}
	}
}
