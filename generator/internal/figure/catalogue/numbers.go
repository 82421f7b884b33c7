package catalogue

import (
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/chart"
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

// barsBeside draws heights at 0, 1, 2…, with those of a rival on their left unless they are nil.
func barsBeside(rivalStyle chart.Style, rival []float64, style chart.Style, heights []float64) []chart.Layer {
	places := upTo(len(heights))
	if rival == nil {
		return []chart.Layer{chart.Bars{Style: style, Points: chart.Zip(places, heights)}}
	}
	return []chart.Layer{
		chart.Bars{Style: rivalStyle, Points: chart.Zip(places, rival), Slots: 2},
		chart.Bars{Style: style, Points: chart.Zip(places, heights), Slot: 1, Slots: 2},
	}
}
