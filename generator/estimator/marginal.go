package estimator

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
)

// Marginal is the distribution of one coordinate of a [Target], as [Quadrature] found it. It is a [Distribution].
type Marginal struct {
	axis
	cells []cell
	// logTotal is the log of the integral, by which the cells are divided.
	logTotal float64
	mean, sd float64
}

// cell is a stretch of t so short that the log density on it is nearly straight.
type cell struct {
	from, to     sample
	mass         float64
	below, above float64 // the mass of the cells before it, and after it
}

// The three-point Gauss rule on [0, 1].
var (
	cellNodes   = [...]float64{0.5 - math.Sqrt(0.15), 0.5, 0.5 + math.Sqrt(0.15)}
	cellWeights = [...]float64{5.0 / 18, 8.0 / 18, 5.0 / 18}
)

// isResolved reports whether a panel counts, and its polynomial can be trusted.
// Any other holds next to nothing, or it would have been refined.
func (p *profile) isResolved(current *panel) bool {
	bottom, top := current.extremes()
	return current.err < 0.1 && top.log-bottom.log <= steepest &&
		(top.log > p.logMass-negligible || p.forMoments && top.log > p.logMass-20*negligible)
}

// cut cuts a panel into cells, about fineness of them to a standard deviation. visit gets the points and weights of the
// rule that integrates them. Masses are relative to e^logMass.
func (p *profile) cut(current *panel, fineness float64, visit func(t, weight float64)) (cells []cell) {
	add := func(from, to sample, logAt func(float64) float64) {
		c := cell{from: from, to: to}
		for i, node := range cellNodes {
			t := from.t + node*(to.t-from.t)
			weight := cellWeights[i] * (to.t - from.t) * math.Exp(logAt(t)-p.logMass)
			c.mass += weight
			visit(t, weight)
		}
		cells = append(cells, c)
	}
	if !p.isResolved(current) {
		for j, to := range current.samples[1:] {
			from := current.samples[j]
			if isFinite(from.log) && isFinite(to.log) && max(from.log, to.log) > p.logMass-2*negligible {
				add(from, to, cell{from: from, to: to}.logAt)
			}
		}
		return cells
	}
	bottom, top := current.extremes()
	spreads := math.Sqrt(2*current.bend()) + current.width()/2
	count := math.Ceil(fineness*spreads + math.Sqrt(fineness)*(top.log-bottom.log)/2)
	for k, from := 1.0, current.first(); k <= count; k++ {
		t := current.first().t + current.width()*k/count
		to := sample{t, current.at(t)}
		add(from, to, current.at)
		from = to
	}
	return cells
}

// each visits the points and weights of a rule that integrates the density, relative to e^logMass.
// It is quicker than the cells, as it tells no quantiles.
func (p *profile) each(visit func(t, weight float64)) {
	for i := range p.panels {
		current := &p.panels[i]
		bottom, top := current.extremes()
		if !p.isResolved(current) {
			p.cut(current, 1, visit)
			continue
		}
		pieces := math.Ceil((top.log-bottom.log)/12 + math.Sqrt(current.bend())/5 + 1e-9)
		half := current.width() / pieces / 2
		for middle := current.first().t + half; pieces > 0; middle, pieces = middle+2*half, pieces-1 {
			for j, node := range gaussNodes {
				t := middle + half*node
				visit(t, gaussWeights[j]*half*math.Exp(current.at(t)-p.logMass))
			}
		}
	}
}

// logIntegral is the log of the integral of the density.
func (p *profile) logIntegral() float64 {
	total := 0.0
	if p.each(func(_, weight float64) { total += weight }); total == 0 {
		return p.logMass
	}
	return p.logMass + math.Log(total)
}

func (p *profile) marginal(fineness float64) *Marginal {
	// Distances are in units of the peak's width, from the peak, so that their squares neither cancel nor overflow.
	origin := p.x(p.peak.t)
	unit := p.x(p.peak.t+p.peakWidth()) - p.x(p.peak.t-p.peakWidth())
	if !(unit > 1e-50*math.Abs(origin) && unit > 1e-50) {
		unit = 1
	}
	var total, first, second float64
	visit := func(t, weight float64) {
		if total += weight; p.forMoments {
			z := (p.x(t) - origin) / unit
			first, second = first+weight*z, second+weight*z*z
		}
	}
	var cells []cell
	for i := range p.panels {
		cells = append(cells, p.cut(&p.panels[i], fineness, visit)...)
	}
	m := &Marginal{axis: p.axis, cells: cells, logTotal: p.logMass + math.Log(total)}
	var below, above float64
	for i := range cells {
		cells[i].mass /= total
		cells[i].below, below = below, below+cells[i].mass
	}
	for i := range slices.Backward(cells) {
		cells[i].above, above = above, above+cells[i].mass
	}
	first, second = first/total, second/total
	m.mean, m.sd = origin+unit*first, unit*math.Sqrt(second-first*first)

	// A moment exists if what it takes from the farthest x has died away.
	for _, side := range p.sides() {
		if isFinite(side.end) {
			continue
		}
		edge := p.t(side.edge)
		logShare, logDistance := p.at(edge)-m.logTotal, math.Log(math.Abs(p.x(edge)-origin)/unit)
		const logTolerated = -12
		if logShare+2*logDistance > logTolerated {
			m.sd = math.Inf(1)
		}
		if logShare+logDistance > logTolerated {
			m.mean = math.NaN()
		}
	}
	return m
}

func (c cell) logAt(t float64) float64 {
	return c.from.log + (c.to.log-c.from.log)*(t-c.from.t)/(c.to.t-c.from.t)
}

// shareBelow is the part of the cell's mass before t, and pointOf is its inverse.
func (c cell) shareBelow(t float64) float64 {
	part, rise := min(max((t-c.from.t)/(c.to.t-c.from.t), 0), 1), c.to.log-c.from.log
	if math.Abs(rise) < 1e-9 {
		return part
	}
	return math.Expm1(min(rise, 700)*part) / math.Expm1(min(rise, 700))
}

func (c cell) pointOf(share float64) float64 {
	part := min(max(share, 0), 1)
	if rise := min(c.to.log-c.from.log, 700); math.Abs(rise) > 0.2 {
		part = max(min(math.Log1p(part*math.Expm1(rise))/rise, 1), 0)
	} else { // the series of the same, good to 10⁻⁶ of the cell
		both := part * (1 - part)
		part += rise * both * (0.5 + rise*((1-2*part)/6+rise*(1-6*both)/24))
	}
	return c.from.t + part*(c.to.t-c.from.t)
}

// cellAt is the first cell that ends at or after x, or the last.
func (m *Marginal) cellAt(x float64) (c cell, t float64) {
	t = m.tOfX(x)
	return m.cells[sort.Search(len(m.cells)-1, func(i int) bool { return m.cells[i].to.t >= t })], t
}

// LogDensity is that of the table, good to about four digits where the density is not negligible, and −∞ where it is.
func (m *Marginal) LogDensity(x float64) float64 {
	c, t := m.cellAt(x)
	if !m.domain.Contains(x) || t < c.from.t || t > c.to.t {
		return outside(x)
	}
	slope, _ := m.domain.derivatives(x)
	return c.logAt(t) - m.logTotal - m.logSlope(t) - math.Log(slope)
}

// CDF implements [Distribution].
func (m *Marginal) CDF(x float64) float64 {
	c, t := m.cellAt(x)
	return min(c.below+c.mass*c.shareBelow(t), 1)
}

// Survival implements [Distribution].
func (m *Marginal) Survival(x float64) float64 {
	c, t := m.cellAt(x)
	return min(c.above+c.mass*(1-c.shareBelow(t)), 1)
}

// Quantile implements [Distribution]. One that is too close to an end for float64 is that end.
func (m *Marginal) Quantile(p float64) (float64, error) {
	return quantileOf(m.domain, p, func() float64 { return m.domain.Constrain(m.u(m.between(p, 1-p))) })
}

// between is the t with the probabilities below and above on its two sides. The smaller has all its digits.
func (m *Marginal) between(below, above float64) float64 {
	if above < below {
		c := &m.cells[sort.Search(len(m.cells)-1, func(i int) bool { return m.cells[i].above < above })]
		return c.pointOf(1 - (above-c.above)/c.mass)
	}
	c := &m.cells[sort.Search(len(m.cells)-1, func(i int) bool { return m.cells[i+1].below >= below })]
	return c.pointOf((below - c.below) / c.mass)
}

// Points yields values with weights that sum to 1, in order. The weighted sum of a smooth function is its expectation, to about eight digits.
func (m *Marginal) Points() iter.Seq2[float64, float64] {
	return func(yield func(x, weight float64) bool) {
		for _, c := range m.cells {
			// Two Gauss points of the cell's own density, which is nearly straight.
			for _, share := range []float64{0.5 - 0.5/math.Sqrt(3), 0.5 + 0.5/math.Sqrt(3)} {
				if !yield(m.x(c.pointOf(share)), c.mass/2) {
					return
				}
			}
		}
	}
}

// Sample implements [Distribution].
func (m *Marginal) Sample(rng *rand.Rand) float64 { return sampleByInversion(m, rng) }

// Support is the coordinate's domain.
func (m *Marginal) Support() Domain { return m.domain }

// Moments implements [Distribution]. One that converges too slowly to be computed counts as not existing.
func (m *Marginal) Moments() (mean, sd float64) { return m.mean, m.sd }
