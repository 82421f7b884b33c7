package catalogue

import (
	"context"

	"urok/generator/estimator"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

const maxTrials = 1000

var predictSpec = &Spec{
	Name:    "predict",
	Summary: "the successes in m more trials, by the MAP alone and by the whole posterior",
	Example: "<<predict s=7 f=3 prior=beta(2,2) m=10>>",
	Values:  []string{"next_mle", "next_map", "next_bayes", "var_map", "var_bayes", "pmf_bayes", "pmf_map"},
	New:     func() Directive { return new(predictParameters) },
}

type predictParameters struct {
	trials
	prior bind.Prior
	m     int
}

func (p *predictParameters) Parameters() []bind.Parameter {
	return p.with(
		betaPrior(&p.prior),
		bind.Defaulted("m", "10", "the number of further trials, up to 1000", bind.Into(&p.m, bind.Int(1, maxTrials))),
	)
}

func (p *predictParameters) Compute(_ context.Context, options Options) (result.Result, error) {
	data := p.counts()
	posterior := p.prior.Beta().Update(data)
	bayes, err := posterior.Predict(p.m)
	if err != nil {
		return refuse("m", err)
	}
	atMode, err := posterior.PredictAtMode(p.m)
	if err != nil {
		return refuse("m", err)
	}
	over := indexOfNumbers(options.Locale.T("predict.successes"), upTo(p.m+1), options.Locale)
	return result.Result{
		Values: []result.Value{
			result.Maybe("next_mle", data.MLE()).Of(chart.Likelihood),
			result.Maybe("next_map", posterior.Mode()),
			result.Scalar("next_bayes", bayes.Next),
			result.Maybe("var_map", estimator.Maybe[float64]{Value: atMode.Value.Variance, Reason: atMode.Reason}),
			result.Scalar("var_bayes", bayes.Variance),
			result.List("pmf_bayes", over, bayes.PMF),
			result.ListUnless("pmf_map", over, atMode.Value.PMF, atMode.Reason),
		},
		Draw: func() []chart.Panel { return drawPredict(bayes.PMF, atMode.Value.PMF, options.Locale) },
	}, nil
}

// drawPredict leaves out atMode if it is nil.
func drawPredict(bayes, atMode []float64, loc *locale.Locale) []chart.Panel {
	byMap := chart.Style{Role: chart.SeriesRole(1), Label: loc.T("predict.by_map")}
	return []chart.Panel{{
		Description: loc.T("predict.alt"),
		X:           chart.Axis{Integer: true, Label: loc.T("predict.axis", loc.Given(float64(len(bayes)-1)))},
		Y:           chart.Axis{Label: loc.T("axis.probability")},
		Layers:      barsBeside(byMap, atMode, chart.Term(chart.Posterior, loc.T("predict.by_bayes")), bayes),
	}}
}
