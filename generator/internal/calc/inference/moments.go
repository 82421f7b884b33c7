package inference

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// momentRefiner finds by quadrature what a lattice cannot reach: a moment that a far tail decides, or a rare event.
type momentRefiner struct {
	*Solution
	integrals int
}

// mostIntegrals bounds the integrals over two unknowns. Those over one are a hundred times as quick.
const mostIntegrals = 12

// expectation is the posterior mean of a positive formula of the unknowns.
func (r *momentRefiner) expectation(ctx context.Context, formula *autodiff.Node) (float64, error) {
	if r.integrals++; r.integrals > mostIntegrals && (len(r.Coordinates) > 1 || r.integrals > 100*mostIntegrals) {
		return math.NaN(), estimator.ErrWork
	}
	terms := append(r.PosteriorTerms(), autodiff.Call("log", formula))
	target := r.Target(slices.Concat(r.guesses, r.typical()[:3]), terms)
	target.MaxEvaluations /= 20
	target.Breaks = r.Breaks(terms)
	if target.Turns, _ = r.Turns(terms); len(r.Coordinates) == 1 {
		more, _ := estimator.Explore(ctx, target, nil) // the posterior itself was not too rough for it
		target.Guesses = append(target.Guesses, more...)
	}
	integrated, err := estimator.Quadrature(ctx, target)
	if err != nil {
		return math.NaN(), err
	}
	return math.Exp(integrated.LogIntegral - r.Integrated.LogIntegral), nil
}

// moments is a number by its mean and its sd given the unknowns, with the [tailJudge.heaviness] of its tails.
type moments struct {
	mean, sd  *autodiff.Node
	heaviness [2]float64
	// draws gives the mean and the sd at each draw, chain by chain. They are nil if that would take too long.
	draws func() (means, sds [][]float64)
}

// existing counts them: 0, 1 for a mean alone, or 2.
func (n moments) existing() (count int) {
	for count < 2 && float64(count+1)*n.heaviness[count] < 0.98 {
		count++
	}
	return count
}

// refine takes from a summary the moments that do not exist, and mends those that a heavy tail has spoilt.
func (r *momentRefiner) refine(ctx context.Context, summary *estimator.Summary, n moments) {
	existing := n.existing()
	switch {
	case existing == 0:
		summary.Mean = noEstimate(estimator.HeavyTails)
	case r.sampled != nil:
		n.average(summary)
		// Even averages that never change may miss what is rarer than one draw.
		missed := (summary.High.Value - summary.Low.Value) / 2 / r.sampled.Worst.BulkESS
		summary.Mean.Value.Error = max(summary.Mean.Value.Error*errorFactor(n.heaviness[0]), missed)
		summary.SD.Value.Error = max(summary.SD.Value.Error*errorFactor(2*n.heaviness[1]), missed)
	case r.Integrated != nil:
		r.integrateMoments(ctx, summary, n)
	}
	if existing < 2 {
		summary.SD = noEstimate(estimator.HeavyTails)
	}
}

// errorFactor widens the standard error of an average whose terms have a tail of this heaviness. From ½ on they have no
// variance, and most runs lack the rare draws that would show it.
func errorFactor(heaviness float64) float64 { return 1 + 8*min(max(heaviness-0.5, 0), 0.5) }

// average improves on the moments of the draws, once they are known to exist. Those of a prediction are averages
// of its own given the unknowns, which have lighter tails (Rao–Blackwell).
func (n moments) average(summary *estimator.Summary) {
	isPrediction := !slices.Equal(n.sd.Constant, []float64{0})
	if !isPrediction && summary.Mean.Reason == "" && (summary.SD.Reason == "" || n.existing() < 2) {
		return
	}
	// improve keeps a moment that the average cannot better, and drops one that is infinite at some draw.
	improve := func(moment *estimator.Maybe[estimator.Estimate], terms [][]float64) (isNew bool) {
		average, err := estimator.Average(terms)
		if isNew = err == nil && average.Reason == ""; isNew {
			*moment = average
		} else if errors.Is(err, estimator.ErrDomain) {
			*moment = noEstimate(estimator.HeavyTails)
		}
		return isNew
	}
	means, sds := n.draws()
	if improve(&summary.Mean, means); summary.Mean.Reason != "" {
		summary.SD = summary.Mean
		return
	}
	squares := make([][]float64, len(means))
	for c, chain := range means {
		for i, mean := range chain {
			deviation := mean - summary.Mean.Value.Value
			squares[c] = append(squares[c], deviation*deviation+sds[c][i]*sds[c][i])
		}
	}
	if improve(&summary.SD, squares) {
		summary.SD.Value = summary.SD.Value.Sqrt()
	}
}

// integrateMoments computes anew, by quadrature, those that the lattice's points may have left rough.
func (r *momentRefiner) integrateMoments(ctx context.Context, summary *estimator.Summary, n moments) {
	mean, sd, existing := n.mean, n.sd, n.existing()
	unit := (summary.High.Value - summary.Low.Value) / 4
	isRough := func(moment estimator.Maybe[estimator.Estimate]) bool {
		return moment.Reason != "" || moment.Value.Error > 10*wantedError*unit
	}
	// A lognormal tail is no power law, and shows only in an sd that is large for the interval.
	isHeavy := existing < 2 || 2*n.heaviness[1] > 0.35 || summary.SD.Value.Value > 1.5*unit
	if r.IsDrawn(mean) || r.IsDrawn(sd) || !(unit > 0) || mean.Constant != nil ||
		!isHeavy && !isRough(summary.Mean) && !isRough(summary.SD) {
		return
	}
	// A distribution such as Cauchy's has no moments at any point.
	at := autodiff.Compile(mean, sd).Values(r.offCentre())
	if !isFinite(at[0]) {
		return
	}
	call, constant := autodiff.Call, autodiff.Constant
	deviation := call("/", call("-", mean, constant(summary.Median.Value)), constant(unit))
	above, aboveErr := r.expectation(ctx, autodiff.Apply(softPositive, deviation))
	below, belowErr := r.expectation(ctx, autodiff.Apply(softPositive, call("neg", deviation)))
	shift, err := above-below, errors.Join(aboveErr, belowErr)
	if err == nil {
		summary.Mean = some(estimator.Estimate{
			Value: summary.Median.Value + unit*shift, Error: unit * (above + below) * r.relativeError(),
		})
	}
	if errors.Is(err, estimator.ErrImproper) {
		summary.Mean = noEstimate(estimator.HeavyTails)
		summary.SD = summary.Mean
	}
	if err != nil || existing < 2 || !isFinite(at[1]) {
		return
	}
	square := func(n *autodiff.Node) *autodiff.Node { return call("*", n, n) }
	second, err := r.expectation(ctx, autodiff.Sum(constant(1), square(deviation), square(call("/", sd, constant(unit)))))
	if spread := math.Sqrt(second - 1 - shift*shift); spread > 0 {
		summary.SD = some(estimator.Estimate{Value: unit * spread, Error: unit * second / spread * r.relativeError()})
	} else if errors.Is(err, estimator.ErrImproper) {
		summary.SD = noEstimate(estimator.HeavyTails)
	}
}

// softPositive is a smooth positive part: x is its value at x less that at −x.
var softPositive = &expression.Function{Name: "positive part", Apply: func(a expression.Args) float64 {
	if a[0] < 0 {
		return 0.5 / (math.Hypot(a[0], 1) - a[0])
	}
	return (math.Hypot(a[0], 1) + a[0]) / 2
}}

// weighRareEvents gives an event that few or no points have met its probability or, failing that, an error that
// bounds it.
func (s *Solution) weighRareEvents(ctx context.Context, subjects []subject) {
	r := momentRefiner{Solution: s}
	for _, subject := range subjects {
		for i := 0; i < len(subject.elements) && s.isEvent(subject.Statement); i++ {
			r.weighEvent(ctx, &subject.elements[i].Summary, autodiff.Gather(s.Values[subject.Statement].Node, i))
		}
	}
}

func (r *momentRefiner) weighEvent(ctx context.Context, summary *estimator.Summary, event *autodiff.Node) {
	chance := &summary.Mean.Value
	isRare := chance.Value < 0.01 && chance.Value <= 1e4*chance.Error
	if isRare && r.Integrated != nil && !r.IsDrawn(event) {
		p, err := r.expectation(ctx, event)
		if errors.Is(err, estimator.ErrImpossible) && len(r.Coordinates) == 1 && chance.Value == 0 {
			return
		}
		// A thin part of the event may have been missed, and then the lattice knows better.
		if p > 0 && p > chance.Value-4*chance.Error {
			*chance = estimator.Estimate{Value: p, Error: 10 * p * r.relativeError()}
			summary.SD = some(estimator.Estimate{Value: math.Sqrt(p * (1 - p)), Error: chance.Error / math.Sqrt(p)})
		}
	}
	if chance.Value == 0 || chance.Value == 1 {
		chance.Error = cmp.Or(chance.Error, 1/float64(shifts*latticeSizes[3]))
		summary.SD.Value.Error = math.Sqrt(chance.Error)
	}
}
