package estimator

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// ErrManyModes reports a density with more modes than can be found and weighed.
var ErrManyModes = errors.New("the density has too many modes")

const (
	// firstScan is the number of points that show whether a density has more than one peak along a line.
	firstScan = 300
	// peakDepth is how far the log density must fall on both sides of a peak. The methods cross shallower valleys.
	peakDepth = 3
	// chasmDepth is the depth of a valley that no method crosses.
	chasmDepth = 12
	// bumpDepth is how far a turn must stand out from the samples beside it.
	bumpDepth = 0.1
	// mostZeros bounds the turns that are visited as a rule, and mostHidden those of [Target.ManyTurns].
	mostZeros, mostHidden = 200, 4000
)

// Explore looks for the modes to which no slope leads, as those of a frequency. It scans along the given coordinates,
// over the range of the target's guesses and through its [Target.Turns], ever more finely until it finds no new peaks.
// The result is further guesses, the best first. A target of several numbers needs its gradient.
//
// Besides the errors of a bad target it returns [ErrManyModes], and that of ctx.
func Explore(ctx context.Context, target Target, coordinates []int) ([][]float64, error) {
	if err := target.check(); err != nil {
		return nil, err
	}
	if len(target.Domains) == 1 {
		return exploreLine(ctx, target)
	}
	f := target.unconstrained(true)
	starts := f.starts(24, rand.New(rand.NewPCG(1, 1)))
	if len(starts) == 0 {
		return nil, nil
	}
	tops := []point{f.climb(ctx, slices.MaxFunc(starts, lower), 100+len(target.Domains))}
	hasPeaks := false
	// Seen from a poor mode the best one may not stand out, so the scans begin again from each better one.
	for range 4 {
		before := tops[0].log
		var doubt error
		for _, i := range coordinates {
			found, err := f.topsAlong(ctx, tops[0], i, len(coordinates))
			doubt, hasPeaks = cmp.Or(doubt, err), hasPeaks || found != nil
			tops = distinctTops(append(tops, found...))
		}
		if !(tops[0].log > before+1) {
			if err := cmp.Or(ctx.Err(), doubt); err != nil || !hasPeaks {
				return nil, err
			}
			break
		}
	}
	guesses := make([][]float64, len(tops))
	for i, top := range tops {
		guesses[i] = target.constrain(top.u)
	}
	return guesses, ctx.Err()
}

// distinctTops keeps those that are not negligible, each once, and the highest first.
func distinctTops(tops []point) (kept []point) {
	slices.SortStableFunc(tops, higher)
	for _, top := range tops {
		isKnown := slices.ContainsFunc(kept, func(other point) bool {
			return slices.EqualFunc(top.u, other.u, func(a, b float64) bool { return math.Abs(a-b) < 1e-5*(1+math.Abs(a)) })
		})
		if top.log > tops[0].log-negligible && !isKnown {
			kept = append(kept, top)
		}
	}
	return kept
}

// topsAlong climbs from the highest peaks on the line through a point. It gives nil if the point is on the only one.
func (f *unconstrained) topsAlong(ctx context.Context, through point, coordinate, lines int) ([]point, error) {
	l, budget := line{f, through.u, coordinate}, f.maxEvaluations()/30/lines
	samples, turns, err := l.scan(ctx, budget)
	peaks, chasms := peaksOf(samples, peakDepth), len(peaksOf(samples, chasmDepth))
	if finer, doubt := l.withHidden(ctx, samples, budget); doubt != nil || len(finer) > len(samples) {
		peaks, err = peaksOf(finer, bumpDepth), cmp.Or(err, doubt)
		chasms = len(peaks) // no method finds them unaided, however low
	}
	slices.SortStableFunc(peaks, func(a, b sample) int { return cmp.Compare(b.log, a.log) })
	peaks = peaks[:min(len(peaks), max(8, 80/len(through.u)))]
	peaks = append(peaks, bumpsAt(turns, samples, peaks)...)
	if len(peaks) == 0 || len(peaks) == 1 && peaks[0].log < through.log+0.1 {
		return nil, err
	}
	var tops []point
	for _, peak := range peaks {
		top := f.climb(ctx, f.point(withCoordinate(through.u, coordinate, peak.t)), 100+len(through.u))
		// A climb within a window ends on its very edge, which rounding may put outside.
		inside := f.point(withCoordinate(top.u, coordinate, peak.t))
		if slices.Contains(turns, peak.t) && inside.log > top.log-0.1 {
			top = inside
		}
		tops = append(tops, top)
	}
	best := max(through.log, slices.MaxFunc(tops, lower).log)
	if chasms > len(tops) && slices.MinFunc(tops, lower).log > best-chasmDepth { // so those not tried count too
		err = ErrManyModes
	}
	return tops, err
}

// bumpsAt lists some turns at which the density stands above or below the plain samples on both sides. However slight
// that is on this line, it may be a high peak on another.
func bumpsAt(turns []float64, samples, known []sample) (bumps []sample) {
	isPlain := func(s sample) bool { return !slices.Contains(turns, s.t) }
	for _, turn := range turns {
		at, _ := slices.BinarySearchFunc(samples, turn, func(s sample, t float64) int { return cmp.Compare(s.t, t) })
		before, after := at, at+slices.IndexFunc(samples[at:], isPlain)
		for before >= 0 && before < len(samples) && !isPlain(samples[before]) {
			before--
		}
		if before < 0 || after <= at || len(bumps) == 8 || slices.Contains(known, samples[at]) {
			continue
		}
		low, high := min(samples[before].log, samples[after].log), max(samples[before].log, samples[after].log)
		if log := samples[at].log; isFinite(log) && (log > high+bumpDepth || log < low-bumpDepth) {
			bumps = append(bumps, samples[at])
		}
	}
	return bumps
}

// exploreLine gives each local extreme of the scan with its neighbours, from which [Quadrature] finds the true peak.
func exploreLine(ctx context.Context, target Target) (guesses [][]float64, err error) {
	l, budget := line{target.unconstrained(true), []float64{0}, 0}, target.maxEvaluations()/30
	samples, _, err := l.scan(ctx, budget)
	if err == nil {
		samples, err = l.withHidden(ctx, samples, budget)
	}
	var extremes [][]sample
	for i := 1; i+1 < len(samples); i++ {
		before, here, after := samples[i-1].log, samples[i].log, samples[i+1].log
		rounding := 1e-12 * (1 + math.Abs(here))
		if here > min(before, after)+rounding && here >= max(before, after) || here < min(before, after)-1e-3 {
			extremes = append(extremes, samples[i-1:i+2])
		}
	}
	slices.SortStableFunc(extremes, func(a, b []sample) int { return cmp.Compare(b[1].log, a[1].log) })
	for _, around := range extremes {
		for _, i := range []int{1, 0, 2} {
			guesses = append(guesses, target.constrain([]float64{around[i].t}))
		}
	}
	return guesses, err
}

// line is the points that differ from one only in a coordinate. Its samples hold that coordinate, unconstrained.
type line struct {
	*unconstrained
	through    []float64
	coordinate int
}

// scan samples the line at its turns and between the guesses, four times as finely each time that this shows new peaks.
func (l line) scan(ctx context.Context, budget int) (samples []sample, turns []float64, err error) {
	knots := append(l.guessesAlong(l.coordinate), l.through[l.coordinate])
	slices.Sort(knots)
	turns, u, known := l.turnsAmong(l.Turns, knots, mostZeros), slices.Clone(l.through), 1
	for count := min(firstScan, budget); ctx.Err() == nil; count *= 4 {
		places := slices.Concat(turns, knots)
		for i, parts := 1, count/len(knots); i < len(knots); i++ {
			for j := range parts {
				// Even steps could fall in time with a wave, and show it as a level line.
				_, jitter := math.Modf(float64(len(places)*len(places)) * math.Phi)
				places = append(places, knots[i-1]+(knots[i]-knots[i-1])*(float64(j)+0.2+0.6*jitter)/float64(parts))
			}
		}
		slices.Sort(places)
		samples = samples[:0]
		for _, u[l.coordinate] = range slices.Compact(places) {
			samples = append(samples, sample{u[l.coordinate], l.at(u, nil)})
		}
		peaks := len(peaksOf(samples, peakDepth))
		isNoise := peaks > 8 && peaks > len(samples)/8
		switch isLast := 4*count > min(budget, 400_000); {
		case isLast && isNoise:
			return samples, turns, ErrManyModes
		case isLast || peaks <= known+known/20 && !isNoise:
			return samples, turns, nil
		}
		known = peaks
	}
	return nil, nil, ctx.Err()
}

// withHidden adds all of [Target.ManyTurns] to a scan, if a few of them show a peak that the scan gives no sign of.
func (l line) withHidden(ctx context.Context, samples []sample, budget int) ([]sample, error) {
	const tried = 16
	if l.ManyTurns == nil || len(samples) < 4 {
		return samples, nil
	}
	u, knots := slices.Clone(l.through), make([]float64, len(samples))
	for i, s := range samples {
		knots[i] = s.t
	}
	at := func(t float64) sample {
		u[l.coordinate] = t
		return sample{t, l.at(u, nil)}
	}
	isTop := func(i int) bool { // a slope leads from here to any peak beside it
		return i == 0 || i == len(samples)-1 ||
			samples[i].log > max(samples[i-1].log, samples[i+1].log)+1e-12*(1+math.Abs(samples[i].log))
	}
	hidden, all := math.Inf(-1), l.crossings(l.ManyTurns, knots, math.MaxInt)
	for i := 0; i < len(all); i += 1 + len(all)/tried {
		turn := at(all[i]())
		after, _ := slices.BinarySearch(knots, turn.t)
		if after > 0 && after < len(knots) && turn.log > max(samples[after-1].log, samples[after].log)+bumpDepth &&
			!isTop(after-1) && !isTop(after) {
			hidden = max(hidden, turn.log)
		}
	}
	outweighs := func(s sample) bool { return s.log > hidden+negligible }
	switch isAffordable := len(all) <= min(budget/5, mostHidden); {
	case !isFinite(hidden) || !isAffordable && slices.ContainsFunc(samples, outweighs):
		return samples, nil
	case !isAffordable:
		return samples, ErrManyModes
	}
	samples = slices.Clone(samples)
	for _, t := range l.turnsAmong(l.ManyTurns, knots, mostHidden) {
		if _, isKnown := slices.BinarySearch(knots, t); !isKnown {
			samples = append(samples, at(t))
		}
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.t, b.t) })
	return samples, ctx.Err()
}

// peaksOf lists the highest sample of each hill from which the log density falls by depth on both sides, or to an end.
func peaksOf(samples []sample, depth float64) (peaks []sample) {
	top, bottom, isRising := sample{log: math.Inf(-1)}, 0.0, true
	for _, s := range samples {
		switch needed := depth + 1e-12*min(math.Abs(s.log), math.MaxFloat64); {
		case isRising && s.log > top.log:
			top = s
		case isRising && s.log < top.log-needed:
			peaks, bottom, isRising = append(peaks, top), s.log, false
		case !isRising && s.log > bottom+needed:
			top, isRising = s, true
		default:
			bottom = min(bottom, s.log)
		}
	}
	if isRising && isFinite(top.log) {
		peaks = append(peaks, top)
	}
	return peaks
}

// turnsAmong finds about so many zeros of turns between sorted knots and beyond them, and a place between each two.
func (l line) turnsAmong(turns func([]float64) []float64, knots []float64, most int) (places []float64) {
	for _, find := range l.crossings(turns, knots, most) {
		places = append(places, find())
	}
	slices.Sort(places)
	places = slices.Compact(places)
	for i, count := 1, len(places); i < count; i++ {
		places = append(places, places[i-1]/2+places[i]/2)
	}
	return slices.DeleteFunc(places, func(u float64) bool { return !isFinite(u) })
}

// crossings has a function for each change of sign in a turn, which finds its place.
func (l line) crossings(turns func([]float64) []float64, knots []float64, most int) (finders []func() float64) {
	if turns == nil {
		return nil
	}
	const mostKnots = 40
	domain, x := l.Domains[l.coordinate], l.constrain(l.through)
	at := func(value float64) []float64 {
		x[l.coordinate] = value
		return turns(x)
	}
	a := newAxis(domain, 1e30)
	ends := []float64{a.lowEdge, a.highEdge}
	for i := 0; i < len(knots); i += 1 + len(knots)/mostKnots {
		ends = append(ends, knots[i])
	}
	slices.Sort(ends)
	before := at(domain.Constrain(ends[0]))
	for i := 1; i < len(ends) && len(finders) < most; i++ {
		from, to := domain.Constrain(ends[i-1]), domain.Constrain(ends[i])
		after := at(to)
		for k := range after {
			if a, b := before[k], after[k]; a < 0 && b >= 0 || a > 0 && b <= 0 {
				finders = append(finders, func() float64 {
					return domain.Unconstrain(findZero(func(value float64) float64 { return at(value)[k] }, from, to, a, b))
				})
			}
		}
		before = after
	}
	return finders
}

// findZero takes turns at the secant, which solves a straight line at once, and at halving, which solves anything.
func findZero(f func(float64) float64, low, high, atLow, atHigh float64) (x float64) {
	for step := range 100 {
		x = low - atLow*(high-low)/(atHigh-atLow)
		if math.Abs(atHigh) < math.Abs(atLow) {
			x = high - atHigh*(high-low)/(atHigh-atLow)
		}
		if step%2 == 1 || !(x >= low && x <= high) {
			x = math.Sinh(math.Asinh(low)/2 + math.Asinh(high)/2)
		}
		value := f(x)
		switch {
		case !(math.Abs(value) > 1e-12*min(math.Abs(atLow), math.Abs(atHigh))) || high-low <= 1e-13*math.Abs(x):
			return x
		case value < 0 == (atLow < 0):
			low, atLow = x, value
		default:
			high, atHigh = x, value
		}
	}
	return x
}
