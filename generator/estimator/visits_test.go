package estimator

import (
	"math"
	"testing"
)

// withLesserMode is a standard normal, and a second one with a hundredth of the mass at a distance.
func withLesserMode(distance float64) Target {
	return Target{
		Domains: []Domain{{Low: math.Inf(-1), High: math.Inf(1)}}, Guesses: [][]float64{{0}, {distance}},
		LogDensity: func(x, gradient []float64) float64 {
			main, lesser := math.Exp(-x[0]*x[0]/2), 0.01*math.Exp(-(x[0]-distance)*(x[0]-distance)/2)
			if gradient != nil {
				gradient[0] = -(x[0]*main + (x[0]-distance)*lesser) / (main + lesser)
			}
			return math.Log(main + lesser)
		},
	}
}

func TestALesserModeIsWeighedOrReported(t *testing.T) {
	for distance, isReachable := range map[float64]bool{4: true, 8: false} {
		draws, err := Sample(t.Context(), withLesserMode(distance), SampleOptions{Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		var mean float64
		for _, chain := range draws.Chains {
			for _, x := range chain {
				mean += x[0] / float64(len(chain)*len(draws.Chains))
			}
		}
		isTrusted := !draws.MissesMode && draws.Worst.RHat < MaxRHat
		if want := distance / 101; isTrusted != isReachable || isTrusted && math.Abs(mean-want) > 0.08 {
			t.Errorf("at %v the mean is %v for %v, and trusted is %v", distance, mean, want, isTrusted)
		}
	}
}
