package estimator

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Normalised is a [Target] of one number with its integral, or its sum. It is not safe for concurrent use.
type Normalised struct {
	LogIntegral float64

	isWhole bool
	parts   []normalisedPart // in order
	sums    []float64        // of their shares; made when first needed
}

// normalisedPart is one whole number, or a stretch with its profile.
type normalisedPart struct {
	at, logMass float64
	profile     *profile
	marginal    *Marginal
}

// Normalise integrates a target of one number to about eight digits, in a small part of the time that [Quadrature]
// takes. It serves a density whose constant is needed anew for each value of its parameters. It looks for the mass at
// the guesses and the turns, and its errors are those of Quadrature.
//
// Over a domain of whole numbers it sums instead, however many they are.
func Normalise(target Target) (*Normalised, error) {
	if len(target.Domains) != 1 || target.LogDensity == nil {
		return nil, errorf(ErrSize, "only a target of one number can be normalised")
	}
	n := &Normalised{isWhole: target.Domains[0].Whole}
	if n.isWhole {
		if err := n.sum(target); err != nil {
			return nil, err
		}
		return n, nil
	}
	if err := target.check(); err != nil {
		return nil, err
	}
	p := roughProfile(target, math.Inf(-1))
	if err := p.failure(0, 1e-5); err != nil {
		return nil, err
	}
	n.LogIntegral = p.logIntegral()
	n.parts = []normalisedPart{{logMass: n.LogIntegral, profile: p}}
	return n, nil
}

func roughProfile(target Target, floor float64) *profile {
	guesses := target.guessesAlong(0)
	guesses = append(
		guesses,
		line{target.unconstrained(true), []float64{0}, 0}.turnsAmong(target.Turns, guesses, mostZeros)...)
	options := profileOptions{tolerance: 1e-6, limit: target.maxEvaluations(), guesses: guesses, floor: floor}
	return newProfile(newAxis(target.Domains[0], 1e100), target.ofNumber(), options)
}

// ofNumber is the log density of a target of one number. It is not safe for concurrent use.
func (t Target) ofNumber() func(float64) float64 {
	x := make([]float64, 1)
	return func(value float64) float64 {
		x[0] = value
		return t.LogDensity(x, nil)
	}
}

// sum adds the terms near 0 one by one, and more of them if those beyond are too rough to integrate.
func (n *Normalised) sum(target Target) (err error) {
	low, high := math.Ceil(target.Domains[0].Low), math.Floor(target.Domains[0].High)
	for reach := 64.0; reach < 1e5; reach *= 8 {
		n.parts, n.LogIntegral = n.parts[:0], math.Inf(-1)
		if err = n.sumAround(target, min(max(0, low), high), reach, low, high); !errors.Is(err, ErrPrecision) {
			break
		}
	}
	if err == nil && !isFinite(n.LogIntegral) {
		return ErrImpossible
	}
	slices.SortFunc(n.parts, func(a, b normalisedPart) int { return cmp.Compare(a.at, b.at) })
	return err
}

func (n *Normalised) add(parts ...normalisedPart) {
	logs := []float64{n.LogIntegral}
	for _, part := range parts {
		if part.logMass > math.Inf(-1) {
			n.parts, logs = append(n.parts, part), append(logs, part.logMass)
		}
	}
	n.LogIntegral = floats.LogSumExp(logs)
}

// sumAround adds the terms within reach of a centre, and integrates those on each side as far as low and high.
func (n *Normalised) sumAround(target Target, centre, reach, low, high float64) error {
	const few = 400
	from, to := centre-reach, centre+reach
	if from-low < few {
		from = low
	}
	if high-to < few {
		to = high
	}
	if len(n.parts) > 200_000 || math.Abs(centre) > maxCount {
		return ErrPrecision
	}
	terms, term := make([]normalisedPart, 0, int(max(to-from, 0))+1), target.ofNumber()
	for k := from; k <= to; k++ {
		terms = append(terms, normalisedPart{at: k, logMass: term(k)})
	}
	n.add(terms...)
	return cmp.Or(n.integrateTerms(target, low, from-1), n.integrateTerms(target, to+1, high))
}

// integrateTerms adds a run of terms as the integral of a smooth curve through them, with the first correction of
// Euler and Maclaurin. A peak that is too narrow for that is added term by term.
func (n *Normalised) integrateTerms(target Target, from, to float64) error {
	if !(from <= to) || math.IsInf(from, 1) || math.IsInf(to, -1) {
		return nil
	}
	term, curve := target.ofNumber(), target
	besideGap := math.Inf(-1) // the highest term that was met beside one of 0, through which no curve leads
	logAt := func(x float64) float64 {
		if math.Abs(x) > maxCount {
			return term(math.Round(x))
		}
		first := min(max(math.Floor(x)-1, from), to-3)
		t, a, b, c, d := x-first, term(first), term(first+1), term(first+2), term(first+3)
		log := a + t*(b-a+(t-1)/2*(c-2*b+a+(t-2)/3*(d-3*c+3*b-a))) // the cubic through the four
		if top := max(a, b, c, d); !isFinite(log) && top > besideGap {
			besideGap = top
		}
		return log
	}
	curve.Domains = []Domain{{Low: from - 0.5, High: to + 0.5}}
	curve.LogDensity = func(x, _ []float64) float64 { return logAt(x[0]) }
	p := roughProfile(curve, n.LogIntegral)
	if besideGap > max(n.LogIntegral, p.logMass)-negligible*0.75 {
		return ErrPrecision
	}
	if p.improper == 0 && !(p.logMass > n.LogIntegral-negligible*0.75) {
		return nil
	}
	if err := p.failure(0, 1e-5); err != nil {
		return err
	}
	logMass := p.logIntegral()
	if peak := math.Round(p.x(p.peak.t)); logMass > n.LogIntegral-14 && logMass-logAt(peak) < math.Log(16) {
		return n.sumAround(target, min(max(peak, from), to), 200, from, to)
	}
	correction := 0.0
	for direction, end := range map[float64]float64{1: from - 0.5, -1: to + 0.5} {
		if slope := (logAt(end+direction/100) - logAt(end)) * 100; isFinite(end) && isFinite(slope) {
			correction += slope * math.Exp(logAt(end)-logMass) / 24
		}
	}
	n.add(normalisedPart{at: from, logMass: logMass + math.Log1p(max(correction, -0.5)), profile: p})
	return nil
}

func (n *Normalised) value(x float64) float64 {
	if n.isWhole {
		return math.Round(x)
	}
	return x
}

// Each visits values with weights that sum to 1. The weighted sum of a smooth function is its expectation.
func (n *Normalised) Each(visit func(x, weight float64)) {
	for _, part := range n.parts {
		p := part.profile
		if p == nil {
			visit(part.at, math.Exp(part.logMass-n.LogIntegral))
			continue
		}
		scale := math.Exp(p.logMass - n.LogIntegral)
		p.each(func(t, weight float64) { visit(n.value(p.x(t)), weight*scale) })
	}
}

// Quantile is the least value up to which lies the part p of the integral, for p strictly between 0 and 1.
func (n *Normalised) Quantile(p float64) float64 {
	if n.sums == nil {
		n.sums = []float64{0}
		for i, part := range n.parts {
			n.sums = append(n.sums, n.sums[i]+math.Exp(part.logMass-n.LogIntegral))
		}
	}
	i, _ := slices.BinarySearch(n.sums[1:len(n.parts)], p)
	part := &n.parts[i]
	if part.profile == nil {
		return part.at
	}
	if part.marginal == nil {
		part.marginal = part.profile.marginal(20)
	}
	x, _ := part.marginal.Quantile(min(max((p-n.sums[i])/(n.sums[i+1]-n.sums[i]), Smallest), 1-0x1p-53))
	return n.value(x)
}
