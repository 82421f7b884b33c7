package estimator

import "math"

// CDF is the probability of a value at most theta.
func (d Beta) CDF(theta float64) float64 {
	if !(theta > 0 && theta < 1) {
		return min(max(theta, 0), 1)
	}
	a, b := d.Shapes()
	return math.Exp(logCDF(a, b, chanceOf(theta)))
}

// Survival is the probability of a value above theta.
func (d Beta) Survival(theta float64) float64 {
	if !(theta > 0 && theta < 1) {
		return 1 - d.CDF(theta)
	}
	a, b := d.Shapes()
	return math.Exp(logCDF(b, a, chanceOf(theta).complement()))
}

// Quantile is the inverse of [Beta.CDF], for p from 0 to 1.
func (d Beta) Quantile(p float64) (float64, error) {
	at, err := d.quantile(p)
	return at.p, err
}

// Median is the quantile at ½.
func (d Beta) Median() float64 {
	return lowerQuantile(d, 0.5).p
}

// Interval is the equal-tailed interval whose probability is level, which lies strictly between 0 and 1.
func (d Beta) Interval(level float64) (low, high float64, err error) {
	if err := checkLevel(level); err != nil {
		return 0, 0, err
	}
	tail := (1 - level) / 2
	return lowerQuantile(d, tail).p, lowerQuantile(d.mirror(), tail).q, nil
}

func (d Beta) quantile(p float64) (chance, error) {
	if err := checkRange("the probability", p, 0, 1); err != nil {
		return chance{}, err
	}
	if p > 0.5 {
		return lowerQuantile(d.mirror(), 1-p).complement(), nil
	}
	return lowerQuantile(d, p), nil
}

// mirror is the distribution of 1−θ.
func (d Beta) mirror() Beta {
	return Beta{d.b, d.a, d.powerQ, d.powerP}
}

// lowerQuantile solves log CDF = log p for p ≤ ½ by Newton's method. It works in the logit of θ,
// where log CDF is concave for all shapes. Bisection takes over where rounding spoils a step.
func lowerQuantile(d Beta, p float64) chance {
	a, b := d.Shapes()
	switch {
	case p == 0:
		return chanceOf(0)
	case p == 0.5 && a == b:
		return chanceOf(0.5)
	}
	low, high := -1e3*(1+1/a), 1e3*(1+1/b)
	t := math.Log(a / b)
	for range 200 {
		at := chanceOfLogit(t)
		logTail := logCDF(a, b, at)
		excess := logTail - math.Log(p)
		if excess < 0 {
			low = t
		} else {
			high = t
		}
		step := excess * math.Exp(logTail-logKernel(a, b, at))
		tolerance := 1e-14 * max(1, math.Abs(t))
		if math.Abs(step) <= tolerance {
			return chanceOfLogit(t - step)
		}
		if high-low <= tolerance {
			break
		}
		if t -= step; !(t > low && t < high) {
			// The bracket can span a hundred orders of magnitude.
			t = math.Sinh((math.Asinh(low) + math.Asinh(high)) / 2)
		}
	}
	return chanceOfLogit(t)
}

// logCDF is the log of the regularised incomplete beta function.
// distuv.Beta cannot serve: its CDF is 1.649 for Beta(7e8, 3e8) at 0.7.
func logCDF(a, b float64, at chance) float64 {
	if at.p*(b+1) <= at.q*(a+1) {
		return min(logKernel(a, b, at)-math.Log(betaFraction(a, b, at)), 0)
	}
	logUpper := logKernel(a, b, at) - math.Log(betaFraction(b, a, at.complement()))
	return math.Log(-math.Expm1(min(logUpper, 0)))
}

// betaFraction is pᵃqᵇ / (B(a, b)·CDF) for p ≤ (a+1)/(a+b+2), by Lentz's method. It is the even part of the
// usual continued fraction, whose terms hold the distance from the mean, aq − bp, and so do not cancel.
func betaFraction(a, b float64, at chance) float64 {
	p := at.p
	gap := max(a*at.q-b*p+1, 1e-16)
	value := a / (a + 1) * gap
	c, d := value, 0.0
	for m := 1.0; m < 1e7; m++ {
		odd := a + (2*m - 1)
		numerator := (a + (m - 1)) / odd * (a + b + (m - 1)) / odd * m * (b - m) * p * p
		denominator := m + m*(b-m)*p/odd + (a+m)/(odd+2)*(gap+m*(1+at.q))
		c, d = denominator+numerator/c, 1/(denominator+numerator*d)
		value *= c * d
		if !(math.Abs(c*d-1) > 3e-16) {
			break
		}
	}
	return value
}
