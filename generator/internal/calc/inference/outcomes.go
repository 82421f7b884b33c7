package inference

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// Mass is a value of a discrete quantity, with its probability.
type Mass struct {
	Value  float64
	Chance estimator.Estimate
}

// sumOutcomes summarises a quantity that discrete draws decide, by summing over them exactly. Only the continuous
// unknowns are averaged over, and in them the chances are smooth. It reports whether it could do that.
func (s *Solution) sumOutcomes(ctx context.Context, subject subject, level float64) (isDone bool, err error) {
	// A prediction whose parameters are not drawn is averaged as a mixture just as well, so it is only summed if it has
	// few values, which are then listed.
	f, parameters := s.averaged(subject)
	isMixture := f != nil && !slices.ContainsFunc(parameters, s.IsDrawn)
	if f != nil && len(subject.elements) > 1 || isMixture && s.DomainOf(subject.Statement).High > 200 {
		return false, nil
	}
	outcomes := s.Outcomes(subject.Statement, sync.OnceValue(func() [][]float64 {
		var points [][]float64
		points, err = s.Points(ctx)
		return Thinned(points, CloudSize/10)
	}))
	if outcomes == nil || err != nil {
		return false, err
	}
	tables, err := s.tablesOf(ctx, outcomes.LogChances, outcomes.LogLikelihoods != nil)
	isLost := func(table []float64) bool { return !(math.Abs(floats.Sum(table)-1) < 1e-7) }
	if tables == nil || err != nil || slices.ContainsFunc(tables, isLost) {
		return false, err
	}
	leastError := s.transportError()
	if outcomes.LogChances.Constant != nil {
		leastError = 0
	}
	for i := range subject.elements {
		values := make([]float64, outcomes.LogChances.Size)
		for k := range values {
			values[k] = outcomes.Values[k*len(subject.elements)+i] + 0 // not −0
		}
		e := &subject.elements[i]
		if !e.readTables(values, tables, leastError, level) {
			points, err := s.Points(ctx)
			return false, cmp.Or(err, error(s.Undefined(subject.Statement, points)))
		}
		if !outcomes.IsComplete {
			e.allowForCut(s.isEvent(subject.Statement))
		}
		if s.sampled != nil {
			e.widenRareErrors(s.sampled.Worst.BulkESS)
		}
		if e.IsFinite = outcomes.IsComplete; outcomes.LogLikelihoods != nil {
			e.MAP, e.MLE = mostProbable(e.Masses), likeliest(values, outcomes.LogLikelihoods.Constant)
			e.LaplaceSD = none[float64](Discrete)
		}
	}
	return true, nil
}

// tablesOf gives independent estimates of the chances, or one that is exact. Unless they are needed at any price, it
// gives nil if they would take too long.
func (s *Solution) tablesOf(ctx context.Context, logChances *autodiff.Node, isNeeded bool) ([][]float64, error) {
	program := autodiff.Compile(logChances)
	affordable := averagingWork / (program.Cost() + 12*logChances.Size) // points
	var tables [][]float64
	switch {
	case logChances.Constant != nil:
		table, err := averageChances(ctx, program, [][]float64{nil}, []float64{1})
		return [][]float64{table}, err
	case affordable < shifts*latticeSizes[1] && !isNeeded:
		return nil, nil
	case s.sampled != nil:
		cloud, err := s.cloud(ctx)
		const batchesOfChain = 8
		for _, chain := range cloud {
			for i := 0; i < batchesOfChain && err == nil; i++ {
				batch := chain[i*len(chain)/batchesOfChain : (i+1)*len(chain)/batchesOfChain]
				var table []float64
				table, err = averageChances(ctx, program, batch, slices.Repeat([]float64{1}, len(batch)))
				tables = append(tables, table)
			}
		}
		return tables, err
	}
	stretched := len(s.Coordinates)
	if s.IsDrawn(logChances) {
		stretched = mostStretched
	}
	for round, size := range latticeSizes {
		if round > 0 && (shifts*size > affordable || worstError(tables) < wantedError/10) {
			break
		}
		tables = make([][]float64, shifts)
		err := s.eachShift(ctx, size, stretched, func(shift int, points [][]float64, weights []float64) (err error) {
			tables[shift], err = averageChances(ctx, program, points, weights)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// averageChances takes the program of their logs.
func averageChances(
	ctx context.Context,
	logs *autodiff.Program,
	points [][]float64,
	weights []float64,
) ([]float64, error) {
	machine, total := logs.NewMachine(), floats.Sum(weights)
	table := make([]float64, len(machine.Outputs[0]))
	for i, point := range points {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		machine.Run(point)
		for k, log := range machine.Outputs[0] {
			if log > -745 {
				table[k] += weights[i] / total * math.Exp(log)
			}
		}
	}
	return table, nil
}

// worstError is the greatest standard error of a running sum of the chances.
func worstError(tables [][]float64) (worst float64) {
	sums := make([]float64, len(tables))
	for k := range tables[0] {
		for i, table := range tables {
			sums[i] += table[k]
		}
		worst = max(worst, meanOf(sums).Error)
	}
	return worst
}

// meanOf pools independent estimates. A lone one is exact.
func meanOf(estimates []float64) estimator.Estimate {
	if len(estimates) == 1 {
		return estimator.Estimate{Value: estimates[0]}
	}
	mean, sd := stat.MeanStdDev(estimates, nil)
	return estimator.Estimate{Value: mean, Error: sd / math.Sqrt(float64(len(estimates)))}
}

// readTables fills in the summary and the masses from each outcome's value, and estimates of its chance.
// It fails if the value is NaN with a chance that counts.
func (e *Element) readTables(values []float64, tables [][]float64, leastError, level float64) (ok bool) {
	distinct := slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(values)), math.IsNaN))
	chances := make([][]float64, len(tables)) // by estimate and distinct value
	for i, table := range tables {
		chances[i] = make([]float64, len(distinct))
		for k, value := range values {
			if at, found := slices.BinarySearch(distinct, value); found {
				chances[i][at] += table[k]
			}
		}
		total := floats.Sum(chances[i])
		if !(total > 1-1e-6) {
			return false
		}
		floats.Scale(1/total, chances[i])
	}
	column := make([]float64, len(tables))
	pooled := func(of func(i int) float64, scale float64) estimator.Estimate {
		for i := range column {
			column[i] = of(i)
		}
		estimate := meanOf(column)
		estimate.Error = max(estimate.Error, leastError*cmp.Or(scale, estimate.Value))
		return estimate
	}
	moment := func(i int, of func(x float64) float64) (sum float64) {
		for k, x := range distinct {
			// A division by 0 is ignored only as far out as a continuous one is.
			if chances[i][k] > math.Exp(logIgnored) || chances[i][k] > 0 && !math.IsInf(x, 0) {
				sum += chances[i][k] * of(x)
			}
		}
		return sum
	}
	identity := func(x float64) float64 { return x }
	centre := pooled(func(i int) float64 { return moment(i, identity) }, 0).Value
	spread := pooled(func(i int) float64 {
		return moment(i, func(x float64) float64 { return (x - centre) * (x - centre) })
	}, 0).Sqrt()
	size := moment(0, math.Abs)
	average := pooled(func(i int) float64 { return moment(i, identity) }, min(spread.Value, size))
	if math.Abs(centre) < 1e-14*size { // what is 0 by symmetry must not show its rounding
		average.Value = 0
	}
	var summary, errs estimate
	summary[mean], summary[sd] = average.Value, spread.Value
	errs[mean], errs[sd] = average.Error, spread.Error

	sums, below := make([]float64, len(tables)), make([]estimator.Estimate, len(distinct))
	for k, value := range distinct {
		e.Masses = append(e.Masses, Mass{value, pooled(func(i int) float64 { return chances[i][k] }, 0)})
		below[k] = pooled(func(i int) float64 {
			sums[i] += chances[i][k]
			return sums[i]
		}, 0)
	}
	for i, p := range quantileLevels(level) {
		reaching := func(errors float64) float64 {
			at := slices.IndexFunc(below, func(sum estimator.Estimate) bool { return sum.Value+errors*sum.Error >= p-1e-12 })
			return distinct[(at+len(distinct))%len(distinct)]
		}
		summary[median+i] = reaching(0)
		if doubt := reaching(-2) - reaching(2); doubt > 0 {
			errs[median+i] = doubt / 4
		}
	}
	e.Summary = summary.withErrors(errs)
	return true
}

// allowForCut takes away the moments that the last outcomes before a tail was cut still move, as they do the mean of
// the St Petersburg game. The probability of so rare an event gets an error instead.
func (e *Element) allowForCut(isEvent bool) {
	const last = 10 * model.CutTail
	if isEvent {
		if chance := &e.Mean.Value; chance.Value < 1e6*last {
			chance.Error = max(chance.Error, model.CutTail)
		}
		return
	}
	for i, moment := range []*estimator.Maybe[estimator.Estimate]{&e.Mean, &e.SD} {
		var far, all float64
		for _, mass := range e.Masses {
			term := mass.Chance.Value * math.Pow(math.Abs(mass.Value-e.Median.Value), float64(i+1))
			if all += term; mass.Chance.Value < last {
				far += term
			}
		}
		if far > 1e-4*all {
			*moment = noEstimate(estimator.HeavyTails)
		}
	}
}

// widenRareErrors widens the errors of what a few draws decide, as they do the chance of an outcome that only a far
// tail of the continuous unknowns favours. Draws farther out, which the chains lack, may give it many times as much. So
// it gets the error that counting the outcome among so many independent draws would have.
func (e *Element) widenRareErrors(draws float64) {
	for i := range e.Masses {
		if chance := &e.Masses[i].Chance; chance.Error > chance.Value/5 {
			chance.Error = max(chance.Error, math.Sqrt(chance.Value/draws))
		}
	}
	if mean, sd := &e.Mean.Value, &e.SD.Value; sd.Error > sd.Value/10 {
		width := e.Masses[len(e.Masses)-1].Value - e.Masses[0].Value
		mean.Error, sd.Error = max(mean.Error, sd.Value/math.Sqrt(draws)), max(sd.Error, width/2/math.Sqrt(draws))
	}
}

// mostProbable is the value with the greatest mass, unless another's is the same as far as their errors tell.
func mostProbable(masses []Mass) estimator.Maybe[float64] {
	best := slices.MaxFunc(masses, func(a, b Mass) int { return cmp.Compare(a.Chance.Value, b.Chance.Value) })
	for _, other := range masses {
		switch lead := best.Chance.Value - other.Chance.Value; {
		case other == best:
		case lead < 1e-11*best.Chance.Value:
			return none[float64](estimator.NotUnique)
		case lead < 2*(best.Chance.Error+other.Chance.Error):
			return none[float64](TooClose)
		}
	}
	return some(best.Value)
}

// likeliest is the value of the outcomes with the greatest likelihood. The logs are nil if continuous unknowns move them.
func likeliest(values, logs []float64) estimator.Maybe[float64] {
	if logs == nil {
		return none[float64](Summed)
	}
	best := floats.MaxIdx(logs)
	for k, log := range logs {
		if log >= logs[best]-1e-12*(1+math.Abs(logs[best])) && values[k] != values[best] {
			return none[float64](estimator.NotUnique)
		}
	}
	return some(values[best])
}
