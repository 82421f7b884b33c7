package estimator

import "math"

// The functions here combine log-gammas analytically, through Stirling's series.
// Subtracting them numerically would lose six digits at counts of 10⁹.

// stirlingFrom is where the series below reach full precision.
const stirlingFrom = 12

// stirlingSeries holds the coefficients of z⁻¹, z⁻³, … in [stirlingError].
var stirlingSeries = [...]float64{1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360, 1.0 / 156}

var logTwoPi = math.Log(2 * math.Pi)

func logGamma(z float64) float64 {
	log, _ := math.Lgamma(z) // the sign is + for z > 0
	return log
}

// stirlingError is log Γ(z) − ((z−½)·log z − z + ½·log 2π).
func stirlingError(z float64) float64 {
	if z < stirlingFrom {
		return logGamma(z) - (z-0.5)*math.Log(z) + z - logTwoPi/2
	}
	sum, power := 0.0, 1/z
	for _, coefficient := range stirlingSeries {
		sum += coefficient * power
		power /= z * z
	}
	return sum
}

// stirlingStep is stirlingError(z+h) − stirlingError(z) for z ≥ stirlingFrom, however small h is.
func stirlingStep(z, h float64) float64 {
	sum, power, growth := 0.0, 1/z, math.Log1p(h/z)
	for i, coefficient := range stirlingSeries {
		sum += coefficient * power * math.Expm1(-float64(2*i+1)*growth)
		power /= z * z
	}
	return sum
}

// deviance is k·log(k/np) + np − k, which is small when k is near np.
func deviance(k, n, p, logP float64) float64 {
	expected := n * p
	v := (k - expected) / (k + expected)
	if math.Abs(v) >= 0.25 {
		return k*(math.Log(k/n)-logP) + expected - k
	}
	// log(k/np) is 2·atanh v, whose first term cancels most of np − k.
	sum, term := (k-expected)*v, 2*k*v
	for odd := 3.0; odd < 30; odd += 2 {
		term *= v * v
		sum += term / odd
	}
	return sum
}

// logKernel is log(pᵃqᵇ / B(a, b)) for positive a and b.
func logKernel(a, b float64, at chance) float64 {
	n := a + b
	if n < 2*stirlingFrom { // nothing large cancels, and this takes a third of the time
		return a*at.logP + b*at.logQ + logGamma(n) - logGamma(a) - logGamma(b)
	}
	return (math.Log(a/n)+math.Log(b)-logTwoPi)/2 + stirlingError(n) - stirlingError(a) - stirlingError(b) -
		deviance(a, n, at.p, at.logP) - deviance(b, n, at.q, at.logQ)
}

// logMoment is log E[θˢ] = log B(a+s, b) − log B(a, b), with a small relative error even next to 0.
func logMoment(a, b, s float64) float64 {
	if s == 0 {
		return 0
	}
	step := func(a float64) float64 { return math.Log1p(b / a * (s / (a + b + s))) }
	sum := 0.0
	for ; a < stirlingFrom; a++ {
		sum -= step(a)
	}
	sum += (a-0.5)*step(a) - s*math.Log1p(b/(a+s)) - b*math.Log1p(s/(a+b))
	return sum + (stirlingStep(a, min(b, s)) - stirlingStep(a+max(b, s), min(b, s)))
}

// DigammaStep is ψ(z+h) − ψ(z) for h ≥ 0. Two calls of mathext.Digamma would leave ten digits or fewer.
func DigammaStep(z, h float64) float64 {
	sum := 0.0
	for ; z < stirlingFrom; z++ {
		sum += h / (z + h) / z
	}
	growth := math.Log1p(h / z)
	sum += growth + h/(z+h)/(2*z)
	power := 1.0
	for i, coefficient := range stirlingSeries {
		power /= z * z
		sum -= float64(2*i+1) * coefficient * power * math.Expm1(-float64(2*i+2)*growth)
	}
	return sum
}

// logPoisson is log(rateᵏ·e⁻ʳᵃᵗᵉ / Γ(k+1)) for positive k, which need not be whole.
func logPoisson(k, rate, logRate float64) float64 {
	if math.IsInf(rate, 1) {
		return math.Inf(-1)
	}
	if k < stirlingFrom { // nothing large cancels, and this takes a third of the time
		return k*logRate - rate - logGamma(k+1)
	}
	return -(math.Log(k)+logTwoPi)/2 - stirlingError(k) - deviance(k, 1, rate, logRate)
}
