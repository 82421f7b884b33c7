package estimator

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// groupedTarget is normal: x[0] is standard, and each later pair is x[0] and x[0] again, each step with a little noise.
func groupedTarget(groups int) Target {
	return Target{Domains: slices.Repeat([]Domain{Reals()}, 1+2*groups), LogDensity: func(x, gradient []float64) float64 {
		slopes, log := make([]float64, len(x)), -x[0]*x[0]/2
		slopes[0] = -x[0]
		for i := 1; i < len(x); i++ {
			parent := 0
			if i > groups {
				parent = i - groups
			}
			gap := (x[i] - x[parent]) * 100
			log, slopes[i], slopes[parent] = log-gap*gap/2, slopes[i]-100*gap, slopes[parent]+100*gap
		}
		copy(gradient, slopes)
		return log
	}}
}

func TestSparseMetricMakesGroupsRound(t *testing.T) {
	const groups = 20
	f := groupedTarget(groups).unconstrained(true)
	origin := make([]float64, len(f.Domains))
	p := f.patternNear(origin)
	if want := len(origin) + 3*groups; p.order[0] != 0 || p.elements() != want {
		t.Fatalf("the order is %v with %d elements, want one hub and %d", p.order, p.elements(), want)
	}
	covariance, _ := inverseOf(f.curvature(f.point(origin), allCoordinates(len(origin)), 0.05))
	m, _ := p.metricOf(covariance)
	z, force := floats.Span(make([]float64, len(origin)), -1, 2), make([]float64, len(origin))
	at := f.point(m.moved(origin, 1, z))
	m.transposeProduct(force, at.gradient)
	if floats.Scale(-1, force); !floats.EqualApprox(force, z, 1e-6) ||
		!floats.EqualApprox(m.whiten(at.u, origin), z, 1e-9) {
		t.Errorf("at the scores %v the force is minus %v", z, force)
	}
}

func TestSamplingManyGroups(t *testing.T) {
	target := groupedTarget(20)
	target.MaxEvaluations = 80_000 // a metric without the correlations would need a hundred times as many
	draws, err := Sample(t.Context(), target, SampleOptions{})
	if err != nil {
		t.Fatal(err)
	}
	summary, _ := Summarise(draws.Coordinate(40), Reals(), 0.9)
	if sd := summary.SD.Value; !(math.Abs(sd.Value-math.Sqrt(1.0002)) < 4*sd.Error) || draws.Worst.RHat >= MaxRHat {
		t.Errorf("the sd is %v, and the diagnosis %+v", sd, draws.Worst)
	}
}

func TestFewDrawsGoOnUntilTrusted(t *testing.T) {
	for _, untilTrusted := range []bool{false, true} {
		draws, err := Sample(t.Context(), groupedTarget(1), SampleOptions{Draws: 40, UntilTrusted: untilTrusted})
		if err != nil {
			t.Fatal(err)
		}
		isTrusted := draws.Worst.RHat < MaxRHat && min(draws.Worst.BulkESS, draws.Worst.TailESS) >= MinESS
		if isTrusted != untilTrusted || (len(draws.Chains[0]) == 10) == untilTrusted {
			t.Errorf("UntilTrusted is %v, and %d draws a chain have %+v", untilTrusted, len(draws.Chains[0]), draws.Worst)
		}
	}
}
