package estimator

import "math"

// Smallest is the least positive value to which [Integrated.Transport] leads.
const Smallest = 1e-300

// axis is the coordinate t in which quadrature works: x = Constrain(centre + scale·sinh t). It is even around
// the centre and logarithmic far from it, so a short range of t holds every scale, and a power law is a straight line.
type axis struct {
	domain        Domain
	centre, scale float64
	// lowEdge and highEdge bound Unconstrain(x). Past them x would overflow, or be too close to an end to tell from it.
	lowEdge, highEdge float64
}

// newAxis reaches to ±extent, and to within 1/extent of a finite end.
func newAxis(domain Domain, extent float64) axis {
	a := axis{domain: domain, scale: 4, lowEdge: -extent, highEdge: extent}
	if domain == Reals() {
		return a
	}
	width := domain.High - domain.Low
	if !isFinite(width) {
		width = 1
	}
	depth := func(end float64) float64 {
		if !isFinite(end) {
			return math.Log(extent)
		}
		const closest = 0x1p-40 // relative to the end: x keeps 12 bits of its distance from it
		return max(1, min(math.Log(extent), math.Log(width/(closest*math.Abs(end)))))
	}
	a.lowEdge, a.highEdge = -depth(domain.Low), depth(domain.High)
	return a
}

// side is an end of the domain, with the edge that stands for it.
type side struct{ end, edge float64 }

func (a axis) sides() [2]side { return [2]side{{a.domain.Low, a.lowEdge}, {a.domain.High, a.highEdge}} }

func (a axis) u(t float64) float64 { return a.centre + a.scale*math.Sinh(t) }

func (a axis) t(u float64) float64 { return math.Asinh((u - a.centre) / a.scale) }

// tOfX is infinite from the ends of the domain on.
func (a axis) tOfX(x float64) float64 {
	return a.t(a.domain.Unconstrain(min(max(x, a.domain.Low), a.domain.High)))
}

func (a axis) x(t float64) float64 {
	return a.domain.Constrain(min(max(a.u(t), a.lowEdge), a.highEdge))
}

// reach is the x of u, as near to 0 as float64 allows. Elsewhere it stops at the edges.
func (a axis) reach(u float64) float64 {
	if a.domain.Low == 0 {
		a.lowEdge = math.Log(Smallest / min(a.domain.High, 1))
	}
	return a.domain.Constrain(min(max(u, a.lowEdge), a.highEdge))
}

// logSlope is log du/dt.
func (a axis) logSlope(t float64) float64 { return math.Log(a.scale * math.Cosh(t)) }

// integrand is a log density as a function of t.
type integrand struct {
	axis
	logDensity func(x float64) float64
	// Beside an end, a pole such as that of Beta(0.01, 1) holds mass that float64 cannot reach. There the log density
	// in u is a straight line, which these continue. They are measured when first needed.
	lowTail, highTail *asymptote
	evaluations       int
}

// asymptote is the log density in u at an edge, and its slope outwards.
type asymptote struct{ level, slope float64 }

func (f *integrand) at(t float64) float64 {
	sinh := math.Sinh(t)
	u, logSlope := f.centre+f.scale*sinh, math.Log(f.scale*math.Sqrt(1+sinh*sinh))
	switch {
	case u < f.lowEdge && f.domain != Reals():
		return f.tailAt(-1).beyond(f.lowEdge-u) + logSlope
	case u > f.highEdge && f.domain != Reals():
		return f.tailAt(1).beyond(u-f.highEdge) + logSlope
	}
	value, exactU := f.inU(u)
	// x is so near an end that it was rounded coarsely
	if offset := u - exactU; math.Abs(offset) > 1e-10 && isFinite(value) {
		direction := math.Copysign(1, u)
		if slope := f.tailAt(direction).slope; isFinite(slope) {
			value += slope * direction * offset
		}
	}
	return value + logSlope
}

// inU is the log density of u, at the nearest u whose x is a float64.
func (f *integrand) inU(u float64) (value, exactU float64) {
	f.evaluations++
	x := f.domain.Constrain(u)
	slope, _ := f.domain.derivatives(x)
	switch value, exactU = f.logDensity(x), u; {
	case slope == x && f.domain == Positives():
		value += u
	case slope != 1:
		value += math.Log(slope)
	}
	if slope < 1e-5*math.Abs(x) && f.domain != Reals() {
		exactU = f.domain.Unconstrain(x)
	}
	if !isFinite(value) {
		value = math.Inf(-1)
	}
	return value, exactU
}

// tailAt measures the tail in a direction, −1 or 1.
func (f *integrand) tailAt(direction float64) asymptote {
	memo, edge := &f.highTail, f.highEdge
	if direction < 0 {
		memo, edge = &f.lowTail, f.lowEdge
	}
	if *memo == nil {
		outer, outerU := f.inU(edge)
		inner, innerU := f.inU(edge - direction)
		slope := (outer - inner) / math.Abs(outerU-innerU)
		*memo = &asymptote{outer + slope*direction*(edge-outerU), slope}
	}
	return **memo
}

func (t asymptote) beyond(distance float64) float64 {
	if value := t.level + t.slope*distance; isFinite(value) {
		return value
	}
	return math.Inf(-1)
}
