package inference

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/family"
)

const (
	// shifts is the number of independent estimates, whose scatter gives the standard error.
	shifts = 8
	// wantedError is the standard error, in spreads of the quantity, at which a larger lattice is not needed.
	wantedError = 2.5e-4
	// averagingWork bounds the nominal nanoseconds of one lattice, though not of the first.
	averagingWork = 1_500_000_000
)

// These Fibonacci numbers have odd indices. The lattices of the others lie on a few diagonals, along which b - a is constant.
var latticeSizes = []int{89, 610, 4181, 28657, 75025}

// summariseIntegrated reads the unknowns that are coordinates off their marginals. Everything else is averaged
// over ever larger lattices, until it is precise enough or the work runs out. Either way its error is reported.
func (s *Solution) summariseIntegrated(ctx context.Context, subjects []subject, level float64) error {
	var pending []subject
	for _, subject := range subjects {
		if first := s.CoordinateOf(subject.Statement); first >= 0 {
			for i := range subject.elements {
				subject.elements[i].Summary = s.summariseMarginal(s.Integrated.Marginals[first+i], level)
			}
		} else {
			pending = append(pending, subject)
		}
	}
	for round, size := range latticeSizes {
		work := s.Inputs * 50
		for _, subject := range pending {
			work += s.workOn(subject)
		}
		if len(pending) == 0 || round > 0 && work > averagingWork/shifts/size {
			break
		}
		var err error
		if pending, err = s.average(ctx, pending, size, level); err != nil {
			return err
		}
	}
	return nil
}

// relativeError bounds that of quadrature.
func (s *Solution) relativeError() float64 { return [...]float64{1e-7, 1e-5}[len(s.Coordinates)-1] }

func (s *Solution) summariseMarginal(d estimator.Distribution, level float64) estimator.Summary {
	e := estimateOf(d, level)
	// The error is a bound. It keeps a mean of 0 from being shown as 3·10⁻¹⁷.
	relative := s.relativeError()
	var errs estimate
	for i := range errs {
		errs[i] = relative * (e[high] - e[low]) / 4
		if support := d.Support(); i != sd { // near an end the error is relative to the distance from it
			errs[i] = min(errs[i], 100*relative*min(e[i]-support.Low, support.High-e[i]))
			if support.Low == 0 && e[i] < estimator.Smallest {
				e[i], errs[i] = 0, estimator.Smallest/3
			}
		}
	}
	return e.withErrors(errs)
}

// estimate is one estimate of a summary. A moment that does not exist is NaN or infinite.
type estimate [5]float64

// The places in an estimate.
const (
	mean = iota
	sd
	median
	low
	high
)

func estimateOf(d estimator.Distribution, level float64) (e estimate) {
	e[mean], e[sd] = d.Moments()
	for i, p := range quantileLevels(level) {
		e[median+i], _ = d.Quantile(p) // it fails only for a level outside [0, 1]
	}
	return e
}

func quantileLevels(level float64) []float64 { return []float64{0.5, (1 - level) / 2, (1 + level) / 2} }

func (e estimate) withErrors(errs estimate) estimator.Summary {
	at := func(i int) estimator.Estimate { return estimator.Estimate{Value: e[i], Error: errs[i]} }
	summary := estimator.Summary{Mean: some(at(mean)), SD: some(at(sd)), Median: at(median), Low: at(low), High: at(high)}
	if !isFinite(e[mean]) {
		summary.Mean = noEstimate(estimator.HeavyTails)
	}
	if !isFinite(e[mean] + e[sd]) {
		summary.SD = noEstimate(estimator.HeavyTails)
	}
	return summary
}

// averaged is the nodes that are computed at each point of a lattice. For a prediction they are its parameters: its
// distribution is then a mixture, which needs far fewer points than its draws would.
func (s *Solution) averaged(subject subject) (f *family.Family, nodes []*autodiff.Node) {
	l := s.Laws[subject.Statement]
	if l == nil || l.Family == nil || s.isUnknown(subject.Statement) {
		return nil, []*autodiff.Node{s.Values[subject.Statement].Node}
	}
	return l.Family, l.Arguments()
}

func (s *Solution) workOn(subject subject) int {
	f, nodes := s.averaged(subject)
	perElement := 100
	if f != nil {
		perElement = 4000
	}
	return autodiff.Compile(nodes...).Cost() + perElement*len(subject.elements)
}

// average summarises the subjects on one lattice, and returns those that need a larger one.
func (s *Solution) average(ctx context.Context, subjects []subject, size int, level float64) ([]subject, error) {
	var results [shifts][][]reading // by shift, subject and element
	err := s.eachShift(ctx, size, mostStretched, func(shift int, points [][]float64, weights []float64) (err error) {
		results[shift], err = s.readAll(ctx, subjects, points, weights, level)
		return err
	})
	if err != nil {
		return nil, err
	}
	var pending []subject
	for i, subject := range subjects {
		// The shifts of a small lattice may all miss a rare discrete draw, and then agree.
		_, nodes := s.averaged(subject)
		mayMiss := slices.ContainsFunc(nodes, s.HoldsDiscreteDraw)
		isSettled := !mayMiss || size >= latticeSizes[2]
		for element := range subject.elements {
			var readings []reading
			for shift := range shifts {
				readings = append(readings, results[shift][i][element])
			}
			summary, isPrecise := pool(readings, size, s.transportError())
			if missed := 4 * summary.SD.Value.Value / float64(shifts*size); mayMiss {
				summary.Mean.Value.Error = max(summary.Mean.Value.Error, missed)
				summary.SD.Value.Error = max(summary.SD.Value.Error, missed)
			}
			subject.elements[element].Summary, isSettled = summary, isSettled && isPrecise
		}
		if !isSettled {
			pending = append(pending, subject)
		}
	}
	return pending, nil
}

func (s *Solution) readAll(
	ctx context.Context, subjects []subject, points [][]float64, weights []float64, level float64,
) (all [][]reading, err error) {
	all = make([][]reading, len(subjects))
	for i, subject := range subjects {
		f, nodes := s.averaged(subject)
		columns := make([][][]float64, len(nodes))
		for j, node := range nodes {
			if columns[j], err = EvaluateAll(ctx, points, node); err != nil {
				return nil, err
			}
		}
		for element := range subject.elements {
			var r reading
			if f == nil {
				r = readValues(columns[0][element], weights, level)
			} else {
				r = readMixture(f, columns, element, weights, level)
			}
			// The lattice reaches tails so far that no result feels them.
			if !(r.undefined < 1e-6) {
				return nil, s.Undefined(subject.Statement, points)
			}
			all[i] = append(all[i], r)
		}
	}
	return all, nil
}

// transportError is what the way from a lattice to the posterior leaves, in spreads, however fine the lattice.
func (s *Solution) transportError() float64 {
	if s.Integrated == nil {
		return 0
	}
	return s.Integrated.TransportError()
}

// pool joins the readings of all shifts.
func pool(readings []reading, size int, leastError float64) (summary estimator.Summary, isPrecise bool) {
	var pooled, errs estimate
	column := make([]float64, len(readings))
	for i := range pooled {
		for shift, r := range readings {
			column[shift] = r.estimate[i]
		}
		if i == sd { // variances average without bias
			floats.Mul(column, column)
		}
		e := meanOf(column)
		switch slices.Sort(column); {
		case i == sd:
			e = e.Sqrt()
		case column[0] == column[shifts-1] ||
			i != mean && !slices.ContainsFunc(column, family.Whole.Excludes):
			e.Value = column[shifts/2-1] // the quantile of whole numbers is whole
			if i != mean && size >= latticeSizes[2] || column[0] == column[shifts-1] {
				e.Error = 0
			}
		}
		pooled[i], errs[i] = e.Value, e.Error
	}
	spread := (pooled[high] - pooled[low]) / 4
	if spread == 0 {
		spread = pooled[sd]
	}
	isPrecise = true
	for i, err := range errs {
		// A moment that the farthest few points decide would be another on any other lattice.
		if i <= sd && !(err <= wantedError*spread) &&
			slices.ContainsFunc(readings, func(r reading) bool { return r.isDominated[i] }) {
			isPrecise, pooled[i] = isPrecise && size >= latticeSizes[3], math.NaN()
		} else if isFinite(pooled[i]) {
			// Equal readings on a small lattice may only mean that it has missed a rare event.
			isPrecise = isPrecise && err <= wantedError*spread && (spread > 0 || size >= latticeSizes[3])
		}
		// what is 0 by symmetry must not show the quadrature's own error
		if i != sd && err > 0 && pooled[low] < 0 && pooled[high] > 0 {
			errs[i] = max(err, 1e-5*spread, leastError*spread)
		} else if err > 0 {
			errs[i] = max(err, leastError*min(spread, 100*math.Abs(pooled[i])))
		}
	}
	return pooled.withErrors(errs), isPrecise
}
