package posterior

import (
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/result"
)

// mostListedElements is the longest list that the default table shows. values= can show any.
const mostListedElements = 30

// statistic is one of the values that each quantity has.
type statistic struct {
	name, label string
	of          func(inference.Element) estimator.Maybe[estimator.Estimate]
}

func (f Figure) statistics() []statistic {
	type estimate = estimator.Maybe[estimator.Estimate]
	always := func(e estimator.Estimate) estimate { return estimate{Value: e} }
	// A mode is found to about a millionth of the spread. Saying so keeps 0 from being shown as 3·10⁻¹⁷.
	atMode := func(e inference.Element, x estimator.Maybe[float64]) estimate {
		mode := estimator.Estimate{Value: x.Value}
		if e.Masses == nil {
			mode.Error = 1e-8 * (e.High.Value - e.Low.Value)
		}
		return estimate{Value: mode, Reason: x.Reason}
	}
	percent := func(p float64) string { return f.t("posterior.quantile", f.percent(p)) }
	statistics := []statistic{
		{"mean", f.t("posterior.mean"), func(e inference.Element) estimate { return e.Mean }},
		{"sd", f.t("posterior.sd"), func(e inference.Element) estimate { return e.SD }},
		{"median", f.t("posterior.median"), func(e inference.Element) estimate { return always(e.Median) }},
		{"ci_low", percent((1 - f.Request.Level) / 2), func(e inference.Element) estimate { return always(e.Low) }},
		{"ci_high", percent((1 + f.Request.Level) / 2), func(e inference.Element) estimate { return always(e.High) }},
		{"map", "MAP", func(e inference.Element) estimate { return atMode(e, e.MAP) }},
		{"mle", "MLE", func(e inference.Element) estimate { return atMode(e, e.MLE) }},
		{"laplace_sd", f.t("posterior.laplace_sd"), func(e inference.Element) estimate { return atMode(e, e.LaplaceSD) }},
	}
	if level := f.percent(f.Request.Level); f.Request.Shortest {
		statistics = slices.Insert(statistics, 5,
			statistic{"hdi_low", f.t("posterior.hdi_low", level), func(e inference.Element) estimate {
				return estimate{Value: e.Shortest.Value.Low, Reason: e.Shortest.Reason}
			}},
			statistic{"hdi_high", f.t("posterior.hdi_high", level), func(e inference.Element) estimate {
				return estimate{Value: e.Shortest.Value.High, Reason: e.Shortest.Reason}
			}})
	}
	if f.Sampling == nil {
		return statistics
	}
	return append(statistics, statistic{"mcse", f.t("posterior.mcse"), func(e inference.Element) estimate {
		mcse := e.Mean.Value.Error
		return estimate{Value: estimator.Estimate{Value: mcse, Error: mcse / 20}, Reason: e.Mean.Reason}
	}})
}

// Values names every statistic of every quantity. A sweep's table has a row for each, so it lists fewer.
func (f Figure) Values(isSwept bool) (values []result.Value) {
	lacksMean := slices.ContainsFunc(f.Quantities, func(q inference.Quantity) bool {
		return isListed(q) && slices.ContainsFunc(q.Elements, func(e inference.Element) bool { return e.Mean.Reason != "" })
	})
	interval := "ci"
	if f.ShowsShortest {
		interval = "hdi"
	}
	for _, q := range f.Quantities {
		if q.Elements == nil {
			continue
		}
		over := result.Value{}.Shaped(q.Layout).Index
		isShown := map[string]bool{
			"mean": true, "sd": !q.IsEvent && (!isSwept || !q.IsList()), "median": lacksMean && !q.IsEvent,
			interval + "_low": !q.IsEvent && !isSwept, interval + "_high": !q.IsEvent && !isSwept,
			"map": q.Role == model.Unknown && !isSwept && f.Sampling == nil,
		}
		for _, s := range f.statistics() {
			v := statisticValue(q, s, over)
			v.Unlisted = !isListed(q) || !isShown[s.name]
			values = append(values, v)
		}
		if !q.IsList() && q.Elements[0].IsFinite {
			values = append(values, f.massValues(q.Name, q.Elements[0].Masses)...)
		}
	}
	return append(values, f.wholeModelValues()...)
}

// massValues are the values of a discrete number, and their probabilities.
func (f Figure) massValues(name string, masses []inference.Mass) []result.Value {
	var outcomes, chances, errs []float64
	for _, mass := range masses {
		outcomes = append(outcomes, mass.Value)
		chances, errs = append(chances, mass.Chance.Value), append(errs, mass.Chance.Error)
	}
	over := result.Positions(len(masses))
	values, probability := result.List(name+".values", over, outcomes), result.List(name+".probability", over, chances)
	values.Title, values.LeastDigits, values.Unlisted = name, 6, true
	probability.Title, probability.Unlisted = f.t("figure.note", name, f.t("axis.probability")), true
	probability.StdErrs, probability.Bounded = errs, true
	return []result.Value{values, probability}
}

func isListed(q inference.Quantity) bool {
	return !q.IsFixed && len(q.Elements) <= mostListedElements &&
		(!q.IsByRow || q.Role == model.Prediction && len(q.Elements) <= 8)
}

func isEverNonZero(e inference.Element) bool { return e.Mean.Value.Value != 0 || e.SD.Value.Value != 0 }

func statisticValue(q inference.Quantity, s statistic, over *result.Index) result.Value {
	numbers, errs := make([]estimator.Maybe[float64], len(q.Elements)), make([]float64, len(q.Elements))
	for i, element := range q.Elements {
		e := s.of(element)
		numbers[i], errs[i] = estimator.Maybe[float64]{Value: e.Value.Value, Reason: e.Reason}, e.Value.Error
	}
	v := result.MaybeList(q.Name+"."+s.name, over, numbers)
	v.Quantity, v.Statistic, v.StdErrs = q.Name, s.label, errs
	// The mean of what was never seen to leave 0 is a rare event's, and a quantile may be too small for float64.
	v.Bounded = s.name == "mean" && (q.IsEvent || !slices.ContainsFunc(q.Elements, isEverNonZero)) ||
		slices.ContainsFunc(errs, func(err float64) bool { return err > 0 && err < estimator.Smallest })
	if len(q.Shape) > 1 {
		v.Inner = q.Shape[1:]
	}
	return v
}

// wholeModelValues are those that compare models, and the diagnostics. The diagnostics are listed beside a trace.
func (f Figure) wholeModelValues() (values []result.Value) {
	add := func(name string, e estimator.Maybe[estimator.Estimate], isUnlisted bool) {
		v := result.Maybe(name, estimator.Maybe[float64]{Value: e.Value.Value, Reason: e.Reason})
		v.Unlisted, v.StdErrs = isUnlisted, []float64{e.Value.Error}
		values = append(values, v)
	}
	if add("log_evidence", f.LogEvidence, len(f.Quantities) > 0); f.Request.Validation {
		add("loo", f.Validation.LOO, true)
		add("loo_se", f.Validation.SE, true)
		add("waic", f.Validation.WAIC, true)
	}
	if f.Sampling == nil {
		return values
	}
	rHat := result.Scalar("rhat", f.Sampling.RHat)
	rHat.LeastDigits = 4
	hasTrace := slices.ContainsFunc(f.Pictures, func(p Picture) bool { return p.Kind == TraceView })
	for _, v := range []result.Value{
		rHat, result.Scalar("ess", math.Round(f.Sampling.ESS)), result.Scalar("divergences", float64(f.Sampling.Divergences)),
	} {
		v.Unlisted = !hasTrace
		values = append(values, v)
	}
	return values
}
