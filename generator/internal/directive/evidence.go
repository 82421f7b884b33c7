package directive

import (
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/locale"
)

var evidenceSpec = &spec{
	name:    "evidence",
	summary: "which of several priors the data favour",
	example: "<<evidence s=7 f=3 priors=[beta(1,1),beta(20,20),point(0.5)]>>",
	parameters: []parameter{
		successesParameter, failuresParameter,
		{name: "priors", example: "[uniform,point(0.5)]", doc: "the models, each beta(a,b), uniform, jeffreys or point(theta)"},
	},
	values:  []string{"log_evidence", "probability"},
	compute: computeEvidence,
}

// model is a prior under comparison.
type model struct {
	estimator.Model
	name   string
	thetas chart.Range // where it expects θ
}

func computeEvidence(a *arguments) result {
	data := a.counts()
	var models []model
	var priors []estimator.Model
	over := &index{title: a.loc.T("evidence.model")}
	for _, n := range a.series("priors") {
		m := a.model(n)
		models, priors, over.names = append(models, m), append(priors, m.Model), append(over.names, m.name)
	}
	if a.failed() {
		return result{}
	}
	supports, err := estimator.Compare(data, priors...)
	if a.refuse("priors", err) {
		return result{}
	}
	var evidences, probabilities []estimator.Maybe[float64]
	for _, s := range supports {
		evidences, probabilities = append(evidences, s.LogEvidence), append(probabilities, s.Probability)
	}
	return result{
		values: []value{maybeList("log_evidence", over, evidences), maybeList("probability", over, probabilities)},
		draw:   func() []chart.Panel { return drawEvidence(data, models, a.loc) },
	}
}

func (a *arguments) model(n syntax.Node) model {
	if n.Kind != syntax.Call || n.Text != "point" {
		prior := a.beta(n, "point(theta)")
		return model{prior, betaName(prior, a.loc), bulk(prior)}
	}
	theta, ok := a.callNumbers(n, []string{"theta"}, probability)
	if !ok {
		return model{}
	}
	prior, _ := estimator.NewPoint(theta[0]) // a probability is what it takes
	return model{prior, "θ = " + exactly(theta[0], a.loc), chart.Span(theta...)}
}

func drawEvidence(data estimator.Counts, models []model, loc *locale.Locale) []chart.Panel {
	const mostMarked = 25
	n, s := data.Trials(), data.Successes()
	var layers []chart.Layer
	heights := chart.Span()
	for i, m := range models {
		chance := func(k float64) chart.Point {
			outcome, _ := estimator.NewCounts(k, n-k) // 0 ≤ k ≤ n
			return chart.Point{X: k, Y: math.Exp(m.LogProb(outcome))}
		}
		line := chart.Line{Style: chart.Style{Role: chart.Series(i), Label: m.name}, Marked: n <= mostMarked}
		for _, k := range m.outcomes(n, s) {
			line.Points = append(line.Points, chance(k))
			heights = heights.Union(chart.Span(line.Points[len(line.Points)-1].Y))
		}
		if layers = append(layers, line); !line.Marked {
			layers = append(layers, chart.Dots{Style: chart.Style{Role: line.Role}, Points: []chart.Point{chance(s)}})
		}
	}
	observed := chart.Mark{Style: chart.Term(chart.Evidence, loc.T("evidence.observed", exactly(s, loc))), At: chart.Point{X: s, Y: math.Inf(1)}}
	return []chart.Panel{{
		Description: loc.T("evidence.alt"),
		X:           chart.Axis{Range: chart.Range{Min: 0, Max: max(n, 1)}.Pad(0.02), Integer: true, Label: loc.T("evidence.axis", exactly(n, loc))},
		Y:           chart.Axis{Range: heights.FromZero(), Label: loc.T("evidence.chance")},
		Layers:      append(layers, observed),
	}}
}

// outcomes are the counts of successes at which to draw a model: all of them if n is small,
// and otherwise a grid that is denser where the model expects them.
func (m model) outcomes(n, observed float64) []float64 {
	const steps = 160
	noise := 5 * math.Sqrt(n*m.thetas.Max*(1-m.thetas.Min))
	expected := chart.Range{Min: n*m.thetas.Min - noise - 1, Max: n*m.thetas.Max + noise + 1}
	ks := []float64{observed}
	for i := range steps + 1 {
		share := float64(i) / steps
		for _, k := range []float64{n * share, expected.At(share)} {
			ks = append(ks, min(max(math.Round(k), 0), n))
		}
	}
	slices.Sort(ks)
	return slices.Compact(ks)
}
