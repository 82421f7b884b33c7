package estimator

import (
	"math"
	"slices"
	"sort"
)

const (
	// negligible is how far below the bulk, in log mass, a region no longer counts.
	negligible = 40
	// steepest is the most that the log density may vary within a panel that counts.
	steepest = 30
)

// ladder holds the values of t, on both sides of 0, at which every integrand is tried.
var ladder = []float64{0.6, 1.2, 2, 3.5, 6, 10, 17, 30, 60}

// profile approximates a log density along one axis. It starts from a scan, and refines where there is mass and
// around every local maximum that could still hide some, so it finds a narrow peak wherever a slope leads to it.
type profile struct {
	integrand
	profileOptions
	panels []panel
	// peak is the sample beside which the most mass lies, and logMass a rough log of that mass.
	peak    sample
	logMass float64
	// doubt is the relative error that refining could not remove.
	doubt float64
	// improper is the direction, −1 or 1, in which the density does not fall off, or 0.
	improper float64
}

type profileOptions struct {
	tolerance float64
	limit     int       // on evaluations
	guesses   []float64 // in u
	breaks    []float64 // in x, rising
	// floor is a log mass below which precision is of no use.
	floor float64
	// forMoments refines the tails as far as the variance needs.
	forMoments bool
}

func newProfile(a axis, logDensity func(float64) float64, options profileOptions) *profile {
	p := &profile{integrand: integrand{axis: a, logDensity: logDensity}, profileOptions: options}
	p.limit += 4 * degree * len(p.breaks)
	p.build()
	// A peak far narrower than its distance from the centre is blurred by the rounding of t.
	if width := p.peakWidth(); width < 1e-4 && p.logMass > p.floor {
		p.centre, p.scale = p.u(p.peak.t), width*math.Exp(p.logSlope(p.peak.t))
		p.limit += p.evaluations
		p.build()
	}
	return p
}

func (p *profile) build() {
	p.scan()
	p.refine()
	if p.extendTails() {
		p.refine()
	}
}

func (p *profile) scan() {
	low, high := p.t(p.lowEdge), p.t(p.highEdge)
	cuts := []float64{0}
	for _, t := range ladder {
		cuts = append(cuts, -t, t)
	}
	for _, u := range p.guesses {
		cuts = append(cuts, p.t(u))
	}
	cuts = append(slices.DeleteFunc(cuts, func(t float64) bool { return !(t > low && t < high) }), low, high)
	slices.Sort(cuts)
	cuts = slices.CompactFunc(cuts, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 })
	p.panels = p.panels[:0]
	before := sample{cuts[0], p.at(cuts[0])}
	for _, t := range cuts[1:] {
		after := sample{t, p.at(t)}
		p.panels, before = append(p.panels, barePanel(before, after)), after
	}
}

// extendTails adds a panel past each edge at which mass is left, or finds the density improper.
func (p *profile) extendTails() (extended bool) {
	p.improper = 0
	for _, direction := range []float64{-1, 1} {
		end := p.end(direction)
		if !(end.log > p.logMass-negligible) {
			continue
		}
		if p.domain == Reals() {
			if end.log > p.logMass-negligible/2 {
				p.improper = direction
			}
			continue
		}
		slope := p.tailAt(direction).slope
		if !(slope < -1e-6) {
			p.improper = direction
			continue
		}
		t := p.t(p.u(end.t) - direction*negligible/slope)
		if far := (sample{t, p.at(t)}); direction < 0 {
			p.panels = slices.Insert(p.panels, 0, barePanel(far, end))
		} else {
			p.panels = append(p.panels, barePanel(end, far))
		}
		extended = true
	}
	return extended
}

func (p *profile) end(direction float64) sample {
	if direction < 0 {
		return p.panels[0].first()
	}
	return p.panels[len(p.panels)-1].last()
}

func (p *profile) refine() {
	for changed := true; changed; {
		changed, p.doubt = false, 0
		p.findPeak()
		hiding := p.hidingPeaks()
		refined := make([]panel, 0, len(p.panels)+8)
		for i := range p.panels {
			current := &p.panels[i]
			err := p.errorOf(current)
			switch {
			case err <= p.tolerance && !hiding[i]:
				refined = append(refined, *current)
			case p.evaluations > p.limit || current.width() < p.resolution(current.first().t):
				refined = append(refined, *current)
				p.doubt += err
			default:
				refined, changed = p.split(refined, current), true
			}
		}
		p.panels = refined
	}
}

// resolution is the least width of a panel at t whose points still differ in t and in u.
func (p *profile) resolution(t float64) float64 {
	return 1e-14 * max(1, math.Abs(t), math.Abs(p.u(t))/(p.scale*math.Cosh(t)))
}

func (p *profile) findPeak() {
	p.peak, p.logMass = sample{0, math.Inf(-1)}, math.Inf(-1)
	for i := range p.panels {
		bottom, top := p.panels[i].extremes()
		// Where the density falls steeply the mass is in a small part of the panel.
		if logMass := top.log + math.Log(p.panels[i].width()/(1+min(top.log-bottom.log, 1e3))); logMass > p.logMass {
			p.peak, p.logMass = top, logMass
		}
	}
}

// peakWidth is about the width of the peak, in t.
func (p *profile) peakWidth() float64 {
	if !isFinite(p.logMass) {
		return 1
	}
	return 4 * math.Exp(p.logMass-p.peak.log)
}

// errorOf estimates what the panel adds to the relative error of the integrals.
func (p *profile) errorOf(current *panel) float64 {
	bottom, top := current.extremes()
	if !isFinite(top.log) {
		return 0
	}
	logShare := top.log + math.Log(current.width()) - max(p.logMass, p.floor)
	if p.forMoments {
		for _, s := range current.samples {
			logShare = max(logShare, s.log+2*p.logDistance(s.t)+math.Log(current.width())-p.logMass)
		}
	}
	err := min(current.err, 1)
	if top.log-bottom.log > steepest || len(p.breaksIn(current)) > 0 {
		err = 1
	}
	return err * math.Exp(min(logShare, 0))
}

// logDistance is the log of the distance from the peak in x, in widths of the peak, and at least 0.
func (p *profile) logDistance(t float64) float64 {
	width := p.peakWidth()
	unit := p.x(p.peak.t+width) - p.x(p.peak.t-width) + math.SmallestNonzeroFloat64
	return math.Log1p(math.Abs(p.x(t)-p.x(p.peak.t)) / unit)
}

// hidingPeaks marks the panels beside each local maximum of the samples that may be far below the true one.
// A concave function rises above such a sample by no more than a few times its fall to the neighbours.
func (p *profile) hidingPeaks() []bool {
	hiding := make([]bool, len(p.panels))
	level := max(p.logMass, p.floor) - negligible
	for i := range p.panels {
		samples := p.panels[i].samples
		for j := 1; j < len(samples); j++ {
			before, here, next := samples[j-1], samples[j], i
			var after sample
			if j+1 < len(samples) {
				after = samples[j+1]
			} else if next++; next < len(p.panels) {
				after = p.panels[next].samples[1]
			} else {
				continue
			}
			if !isFinite(here.log) || here.log < before.log || here.log < after.log {
				continue
			}
			left, right := here.t-before.t, after.t-here.t
			rise := max((here.log-before.log)*max(1, right/left), (here.log-after.log)*max(1, left/right))
			if rise > 2+1e-12*math.Abs(here.log) && here.log+3*rise > level {
				hiding[i], hiding[next] = true, true
			}
		}
	}
	// Beside a cliff that is already found there is nothing to hide.
	for i := range p.panels {
		if bottom, top := p.panels[i].extremes(); top.log-bottom.log < steepest && p.panels[i].err < 0.1 {
			hiding[i] = false
		}
	}
	return hiding
}

// breaksIn are those between the ends of a panel.
func (p *profile) breaksIn(current *panel) []float64 {
	from := sort.Search(len(p.breaks), func(i int) bool { return p.tOfX(p.breaks[i]) > current.first().t })
	rest := p.breaks[from:]
	return rest[:sort.Search(len(rest), func(i int) bool { return p.tOfX(rest[i]) >= current.last().t })]
}

// split appends what takes the place of a panel.
func (p *profile) split(panels []panel, current *panel) []panel {
	low, high := current.first(), current.last()
	if inside := p.breaksIn(current); len(inside) > 0 {
		// Each side takes its height from a little way off, where rounding cannot put it on the other side.
		x := inside[len(inside)/2]
		t, margin := p.tOfX(x), 1e-12*(math.Abs(x)+p.breaks[len(p.breaks)-1]-p.breaks[0])
		return append(panels,
			barePanel(low, sample{t, p.at(p.tOfX(x - margin))}), barePanel(sample{t, p.at(p.tOfX(x + margin))}, high))
	}
	if before, after, found := current.cliff(); found {
		for after.t-before.t >= p.resolution(before.t)/2 {
			t := before.t/2 + after.t/2
			if middle := (sample{t, p.at(t)}); isFinite(middle.log) == isFinite(before.log) {
				before = middle
			} else {
				after = middle
			}
		}
		for _, ends := range [][2]sample{{low, before}, {before, after}, {after, high}} {
			if ends[0].t < ends[1].t {
				panels = append(panels, barePanel(ends[0], ends[1]))
			}
		}
		return panels
	}
	if current.isBare() {
		return append(panels, filledPanel(&p.integrand, low, high))
	}
	if bottom, top := current.extremes(); top.log-bottom.log > 10*steepest {
		// Most of it is empty, and its samples say where to go on.
		for j, s := range current.samples[1:] {
			panels = append(panels, barePanel(current.samples[j], s))
		}
		return panels
	}
	middle := current.samples[degree/2]
	return append(panels, filledPanel(&p.integrand, low, middle), filledPanel(&p.integrand, middle, high))
}
