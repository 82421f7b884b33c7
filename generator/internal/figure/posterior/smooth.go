package posterior

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/family"
)

// setDistribution estimates the picture's curve from draws.
func (p *Picture) setDistribution(values []float64) {
	sorted := finiteInOrder(values)
	if len(sorted) == 0 {
		return
	}
	from, to := window(quantilesOf(sorted))
	p.IsMass = from == to || to-from < 150 && !slices.ContainsFunc(sorted, family.Whole.Excludes)
	if p.IsMass {
		p.Curve.X = steps(from, to)
		p.Curve.Y = frequencies(sorted, p.Curve.X)
		floats.Scale(1/float64(len(sorted)), p.Curve.Y)
		return
	}
	p.Curve = smooth(sorted, from, to)
	p.From, p.To = p.Curve.X[0], p.Curve.X[len(p.Curve.X)-1]
	if p.From > 0 && p.From < p.To/100 { // the least draw of a spread is nearly 0, and the axis should show that 0
		p.From = 0
	}
}

func finiteInOrder(values []float64) []float64 {
	isEndless := func(x float64) bool { return !estimator.Reals().Contains(x) }
	return slices.DeleteFunc(slices.Sorted(slices.Values(values)), isEndless)
}

func quantilesOf(sorted []float64) func(p float64) float64 {
	return func(p float64) float64 { return sorted[int(p*float64(len(sorted)-1))] }
}

// window is the range to draw: nearly all of a distribution, but not so much of a heavy tail that the body is a spike.
func window(quantile func(p float64) float64) (from, to float64) {
	from, to = quantile(0.0005), quantile(0.9995)
	if body := quantile(0.9) - quantile(0.1); body > 0 {
		from = max(from, min(quantile(0.1)-1.5*body, quantile(0.02)))
		to = min(to, max(quantile(0.9)+1.5*body, quantile(0.98)))
	}
	return from, to
}

// smooth is a kernel estimate of the density, with Silverman's width.
// It is mirrored at an end where the values crowd, so that a density that stops at a bound keeps its height there.
func smooth(sorted []float64, from, to float64) (curve XY) {
	n := len(sorted)
	width := (sorted[n*3/4] - sorted[n/4]) / 1.34 * math.Pow(float64(n), -0.2)
	width = max(width, (to-from)/200)
	margin := (to - from) / 20
	curve.X = floats.Span(make([]float64, curvePoints/2), max(from-margin, sorted[0]), min(to+margin, sorted[n-1]))
	var bounds []float64
	crowd := n / 200
	if sorted[crowd]-sorted[0] < width {
		bounds = append(bounds, sorted[0])
	}
	if sorted[n-1]-sorted[n-1-crowd] < width {
		bounds = append(bounds, sorted[n-1])
	}
	for _, x := range curve.X {
		sum := kernelDensity(sorted, width, x)
		for _, bound := range bounds {
			sum += kernelDensity(sorted, width, 2*bound-x)
		}
		curve.Y = append(curve.Y, sum)
	}
	return curve
}

// kernelDensity is the mean at x of normal densities of a width, centred on the values.
func kernelDensity(sorted []float64, width, x float64) (sum float64) {
	first, _ := slices.BinarySearch(sorted, x-4*width)
	for _, value := range sorted[first:] {
		z := (value - x) / width
		if z > 4 {
			break
		}
		sum += math.Exp(-z * z / 2)
	}
	return sum / (float64(len(sorted)) * width * math.Sqrt(2*math.Pi))
}

func steps(from, to float64) (xs []float64) {
	for i := range int(to-from) + 1 {
		xs = append(xs, from+float64(i))
	}
	return xs
}

// frequencies counts the values at each of some whole numbers that follow one another.
func frequencies(values, at []float64) []float64 {
	counts := make([]float64, len(at))
	for _, x := range values {
		if i := x - at[0]; 0 <= i && i < float64(len(at)) {
			counts[int(i)]++
		}
	}
	return counts
}
