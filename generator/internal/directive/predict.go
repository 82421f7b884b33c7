package directive

import (
	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/locale"
)

var predictSpec = &spec{
	name:    "predict",
	summary: "the successes in m more trials, by the MAP alone and by the whole posterior",
	example: "<<predict s=7 f=3 prior=beta(2,2) m=10>>",
	parameters: []parameter{
		successesParameter, failuresParameter, priorParameter,
		{name: "m", fallback: "10", doc: "the number of further trials, up to 1000"},
	},
	values:  []string{"next_mle", "next_map", "next_bayes", "var_map", "var_bayes", "pmf_bayes", "pmf_map"},
	compute: computePredict,
}

func computePredict(a *arguments) result {
	data, prior, m := a.counts(), a.beta(a.get("prior")), int(a.number("m", whole(1, maxTrials)))
	if a.failed() {
		return result{}
	}
	posterior := prior.Update(data)
	bayes, err := posterior.Predict(m)
	if a.refuse("m", err) {
		return result{}
	}
	atMode, err := posterior.PredictAtMode(m)
	if a.refuse("m", err) {
		return result{}
	}
	over := indexOfNumbers(a.loc.T("predict.successes"), upTo(m+1), a.loc)
	pmfMap := list("pmf_map", over, atMode.Value.PMF)
	if atMode.Reason != "" {
		pmfMap = absentList("pmf_map", over, atMode.Reason)
	}
	return result{
		values: []value{
			maybe("next_mle", data.MLE()),
			maybe("next_map", posterior.Mode()),
			scalar("next_bayes", bayes.Next),
			maybe("var_map", estimator.Maybe[float64]{Value: atMode.Value.Variance, Reason: atMode.Reason}),
			scalar("var_bayes", bayes.Variance),
			list("pmf_bayes", over, bayes.PMF),
			pmfMap,
		},
		draw: func() []chart.Panel { return drawPredict(bayes.PMF, atMode.Value.PMF, a.loc) },
	}
}

// drawPredict leaves out atMode if it is nil.
func drawPredict(bayes, atMode []float64, loc *locale.Locale) []chart.Panel {
	outcomes := upTo(len(bayes))
	m := outcomes[len(outcomes)-1]
	var layers []chart.Layer
	bars := chart.Bars{Style: chart.Term(chart.Posterior, loc.T("predict.by_bayes")), Points: points(outcomes, bayes), Slots: 1}
	if atMode != nil {
		layers = append(layers, chart.Bars{Style: chart.Style{Role: chart.Series(1), Label: loc.T("predict.by_map")}, Points: points(outcomes, atMode), Slots: 2})
		bars.Slot, bars.Slots = 1, 2
	}
	return []chart.Panel{{
		Description: loc.T("predict.alt"),
		X:           chart.Axis{Range: chart.Range{Min: -0.6, Max: m + 0.6}, Integer: true, Label: loc.T("predict.axis", exactly(m, loc))},
		Y:           chart.Axis{Range: chart.Span(bayes...).Union(chart.Span(atMode...)).FromZero(), Label: loc.T("axis.probability")},
		Layers:      append(layers, bars),
	}}
}
