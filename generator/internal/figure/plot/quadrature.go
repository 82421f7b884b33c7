package plot

import (
	"cmp"
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/figure/chart"
)

// mostTerms bounds the work of telling whether a function sums to 1.
const mostTerms = 5000

// isDistribution reports whether a function sums to 1 over an axis, or from its start on, as 0.3*0.7^x does.
func (f *function) isDistribution(axis chart.Range) bool {
	return f.sumsToOne(axis) || f.sumsToOne(chart.Range{Min: axis.Min, Max: axis.Min + mostTerms})
}

// isDensity reports whether a function's integral over all numbers is 1.
func (f *function) isDensity(axis chart.Range) bool {
	whole := f.integral(chart.Range{Min: math.Inf(-1), Max: math.Inf(1)}, axis)
	return whole.Reason == "" && math.Abs(whole.Value-1) < 1e-6
}

// sumsToOne reports whether a function is a distribution over the whole numbers of a range, written out as 1/6 or
// choose(3, x)/8 are. A wide density sums to 1 too, but so does its integral.
func (f *function) sumsToOne(r chart.Range) bool {
	first, last := wholeNumbers.within(r)
	if !(last-first <= mostTerms) {
		return false
	}
	var sum, largest float64
	for i := range int(last - first + 1) {
		y := f.at(first + float64(i))
		if sum, largest = sum+y, max(largest, y); y < 0 || sum > 2 {
			return false
		}
	}
	if !(math.Abs(sum-1) < 1e-9) || largest > 1-1e-9 {
		return false
	}
	integral := f.integral(r, r)
	return integral.Reason != "" || math.Abs(integral.Value-1) > 1e-6
}

// sum adds the function over its lattice, from the first point to the last. It halves the ranges between landmarks,
// the highest first, and skips one whose terms are too small to count, so that the range may be vast.
func (f *function) sum(first, last float64) estimator.Maybe[float64] {
	const short, probes, mostOperations = 2048, 16, 50_000_000
	var sum, size float64
	terms := 0
	var add func(from, to float64)
	add = func(from, to float64) {
		if terms += probes; terms*max(f.cost, 10) > mostOperations || math.IsNaN(sum) {
			sum = math.NaN()
			return
		}
		if to-from < short {
			for i := range int(to - from + 1) {
				y := f.at(f.lattice.at(from + float64(i)))
				sum, size, terms = sum+y, size+math.Abs(y), terms+1
			}
			return
		}
		height := func(share float64) float64 {
			return math.Abs(f.at(f.lattice.at(math.Round(chart.Range{Min: from, Max: to}.At(share)))))
		}
		highest := 0.0
		for i := range probes + 1 {
			highest = max(highest, height(float64(i)/probes))
		}
		if highest == 0 || highest*(to-from) < 1e-17*size {
			return
		}
		if middle := math.Floor(from/2 + to/2); height(0) >= height(1) {
			add(from, middle)
			add(middle+1, to)
		} else {
			add(middle+1, to)
			add(from, middle)
		}
	}
	for _, x := range landmarksIn(f.root, f.lattice.at(first), f.lattice.at(last)) {
		if k := math.Floor((x - f.lattice.origin) / f.lattice.step); first <= k && k < last {
			add(first, k)
			first = k + 1
		}
	}
	if first <= last {
		add(first, last)
	}
	switch {
	case !finite(sum):
		return estimator.Maybe[float64]{Reason: noSum}
	case math.Abs(sum) < 1e-13*size: // what is left when terms cancel
		sum = 0
	}
	return estimator.Maybe[float64]{Value: sum}
}

// noSum is the reason for a sum with an undefined term, or with too many that matter.
const noSum estimator.Reason = "no_sum"

// integral may have infinite ends. Then the part beyond the axis and the landmarks is integrated in u, the reciprocal
// of the distance, which runs from 0 to 1.
func (f *function) integral(over, axis chart.Range) estimator.Maybe[float64] {
	integrate := func(g func(float64) float64, r chart.Range) estimator.Maybe[float64] {
		marks := landmarksIn(f.root, r.Min, r.Max)
		area, _ := estimator.IntegrateThrough(g, r.Min, r.Max, marks) // the ends are finite and in order
		return area
	}
	if finite(over.Min) && finite(over.Max) {
		return integrate(f.at, over)
	}
	all := axis.Union(over).Union(chart.Span(landmarksIn(f.root, axis.Min, axis.Max)...))
	middle := over.Intersect(all)
	area := integrate(f.at, middle)
	addTail := func(start, direction float64) {
		scale := max(math.Abs(start), axis.Max/2-axis.Min/2)
		inU := func(u float64) float64 { return f.at(start+direction*scale*(1/u-1)) * scale / u / u }
		tail, _ := estimator.Integrate(inU, 0, 1)
		area.Value, area.Reason = area.Value+tail.Value, cmp.Or(area.Reason, tail.Reason)
	}
	if !finite(over.Min) {
		addTail(middle.Min, -1)
	}
	if !finite(over.Max) {
		addTail(middle.Max, 1)
	}
	size := integrate(func(x float64) float64 { return math.Abs(f.at(x)) }, middle)
	if math.Abs(area.Value) < 1e-12*size.Value { // what is left when the parts of an odd function cancel
		area.Value = 0
	}
	return area
}
