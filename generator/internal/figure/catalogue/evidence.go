package catalogue

import (
	"context"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

var evidenceSpec = &Spec{
	Name:    "evidence",
	Summary: "which of several priors the data favour",
	Example: "<<evidence s=7 f=3 priors=[beta(1,1),beta(20,20),point(0.5)]>>",
	Values:  []string{"log_evidence", "probability"},
	New:     func() Directive { return new(evidenceParameters) },
}

type evidenceParameters struct {
	trials
	priors []bind.Prior
}

func (p *evidenceParameters) Parameters() []bind.Parameter {
	return p.with(bind.Required("priors", "[uniform,point(0.5)]",
		"the models, each beta(a,b), uniform, jeffreys or point(theta)",
		bind.Into(&p.priors, bind.ForEachCurve(bind.PriorOf(bind.Beta, bind.Point)))))
}

// candidate is a prior under comparison.
type candidate struct {
	estimator.Model
	name   string
	thetas chart.Range // where it expects θ
}

func (p *evidenceParameters) Compute(_ context.Context, options Options) (result.Result, error) {
	data := p.counts()
	var models []candidate
	var priors []estimator.Model
	over := &result.Index{Title: options.Locale.T("evidence.model")}
	for _, prior := range p.priors {
		m := newCandidate(prior, options.Locale)
		models, priors, over.Names = append(models, m), append(priors, m.Model), append(over.Names, m.name)
	}
	supports, err := estimator.Compare(data, priors...)
	if err != nil {
		return refuse("priors", err)
	}
	var evidences, probabilities []estimator.Maybe[float64]
	for _, s := range supports {
		evidences, probabilities = append(evidences, s.LogEvidence), append(probabilities, s.Probability)
	}
	return result.Result{
		Values: []result.Value{
			result.MaybeList("log_evidence", over, evidences).Of(chart.Evidence),
			result.MaybeList("probability", over, probabilities),
		},
		Draw: func() []chart.Panel { return drawEvidence(data, models, options.Locale) },
	}, nil
}

func newCandidate(prior bind.Prior, loc *locale.Locale) candidate {
	if prior.Family == bind.Beta {
		return candidate{prior.Beta(), prior.Name(loc), likelyRange(prior.Beta())}
	}
	point, _ := estimator.NewPoint(prior.Numbers[0]) // a probability is what it takes
	return candidate{point, prior.Name(loc), chart.Span(prior.Numbers...)}
}

func drawEvidence(data estimator.Counts, models []candidate, loc *locale.Locale) []chart.Panel {
	const mostMarked = 25
	n, s := data.Trials(), data.Successes()
	var layers []chart.Layer
	for i, m := range models {
		chance := func(k float64) chart.Point {
			outcome, _ := estimator.NewCounts(k, n-k) // 0 ≤ k ≤ n
			return chart.Point{X: k, Y: math.Exp(m.LogProb(outcome))}
		}
		line := chart.Line{Style: chart.Style{Role: chart.SeriesRole(i), Label: m.name}, Marked: n <= mostMarked}
		for _, k := range m.outcomes(n, s) {
			line.Points = append(line.Points, chance(k))
		}
		layers = append(layers, line)
		if !line.Marked {
			layers = append(layers, chart.Dots{Style: chart.Style{Role: line.Role}, Points: []chart.Point{chance(s)}})
		}
	}
	observed := chart.Mark{
		Style: chart.Term(chart.Evidence, loc.T("evidence.observed", loc.Given(s))),
		At:    chart.Point{X: s, Y: math.Inf(1)},
	}
	counts := chart.Range{Min: 0, Max: max(n, 1)}.Pad(0.02)
	return []chart.Panel{{
		Description: loc.T("evidence.alt"),
		X:           chart.Axis{Range: counts, Integer: true, Label: loc.T("evidence.axis", loc.Given(n))},
		Y:           chart.Axis{FromZero: true, Label: loc.T("evidence.chance")},
		Layers:      append(layers, observed),
	}}
}

// outcomes are the counts of successes at which to draw a model: all of them if n is small,
// and otherwise a grid that is denser where the model expects them.
func (m candidate) outcomes(n, observed float64) []float64 {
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
