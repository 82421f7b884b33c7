package catalogue

import (
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/result"
)

func indexOfNumbers(title string, xs []float64, loc *locale.Locale) *result.Index {
	over := &result.Index{Title: title}
	for _, x := range xs {
		over.Names = append(over.Names, loc.Given(x))
	}
	return over
}

// upTo is 0, 1, …, n−1.
func upTo(n int) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = float64(i)
	}
	return xs
}

func constant(y float64) func(float64) float64 {
	return func(float64) float64 { return y }
}
