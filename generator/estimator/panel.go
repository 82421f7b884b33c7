package estimator

import "math"

// degree is that of the polynomial on a panel.
const degree = 8

// sample is a log density at a point of an [axis].
type sample struct{ t, log float64 }

// panel is a stretch of an axis on which the log density is a polynomial through Chebyshev points. The log density
// is far smoother than the density, so few points do. A panel that holds no mass is known only by its ends.
type panel struct {
	samples      []sample // 2, or degree+1, in order
	coefficients [degree + 1]float64
	err          float64 // estimates that of the polynomial; +∞ if there is none
}

// chebyshev[k][j] is the polynomial T_k at point j, of the degree+1 from −1 to 1.
var chebyshev = func() (table [degree + 1][degree + 1]float64) {
	for k := range table {
		for j := range table[k] {
			table[k][j] = math.Cos(math.Pi * float64(k*(degree-j)) / degree)
		}
	}
	return table
}()

func barePanel(low, high sample) panel {
	return panel{samples: []sample{low, high}, err: math.Inf(1)}
}

func filledPanel(f *integrand, low, high sample) panel {
	p := panel{samples: make([]sample, degree+1)}
	p.samples[0], p.samples[degree] = low, high
	for j := 1; j < degree; j++ {
		t := low.t + (high.t-low.t)*(1+chebyshev[1][j])/2
		p.samples[j] = sample{t, f.at(t)}
	}
	for k := range p.coefficients {
		// Measuring from the first sample keeps a huge common level out of the rounding.
		sum := (high.log - low.log) * chebyshev[k][degree] / 2
		for j := 1; j < degree; j++ {
			sum += (p.samples[j].log - low.log) * chebyshev[k][j]
		}
		p.coefficients[k] = sum * 2 / degree
	}
	p.coefficients[0] = p.coefficients[0]/2 + low.log
	p.coefficients[degree] /= 2
	rounding := 1e-14 * math.Abs(p.coefficients[0])
	if p.err = max(math.Abs(p.coefficients[degree])+math.Abs(p.coefficients[degree-1])-rounding, 0); math.IsNaN(p.err) {
		p.err = math.Inf(1)
	}
	return p
}

func (p *panel) isBare() bool { return len(p.samples) == 2 }

func (p *panel) first() sample { return p.samples[0] }

func (p *panel) last() sample { return p.samples[len(p.samples)-1] }

func (p *panel) width() float64 { return p.last().t - p.first().t }

// extremes are the lowest and the highest sample.
func (p *panel) extremes() (bottom, top sample) {
	bottom, top = p.first(), p.first()
	for _, s := range p.samples[1:] {
		if s.log < bottom.log {
			bottom = s
		}
		if s.log > top.log {
			top = s
		}
	}
	return bottom, top
}

// at evaluates the polynomial by Clenshaw's recurrence.
func (p *panel) at(t float64) float64 {
	z := 2*(t-p.first().t)/p.width() - 1
	var next, afterNext float64
	for k := degree; k > 0; k-- {
		next, afterNext = p.coefficients[k]+2*z*next-afterNext, next
	}
	return p.coefficients[0] + z*next - afterNext
}

// cliff finds two neighbouring samples of which just one has a density.
func (p *panel) cliff() (before, after sample, found bool) {
	for j, s := range p.samples[1:] {
		if isFinite(s.log) != isFinite(p.samples[j].log) {
			return p.samples[j], s, true
		}
	}
	return sample{}, sample{}, false
}

// bend bounds the polynomial's departure from a straight line.
func (p *panel) bend() (sum float64) {
	for k := 2; k <= degree; k++ {
		sum += float64(k*k) * math.Abs(p.coefficients[k])
	}
	return sum
}
