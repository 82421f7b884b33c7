package family

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"urok/generator/estimator"
)

// member is one distribution of testdata/distributions.json, which scripts/reference.py writes.
type member struct {
	Family     string
	Parameters []float64
	Moments    [2]*float64  // nil for one that does not exist
	Points     [][4]float64 // x, and there the log density, the CDF and the survival function
}

func (m member) isOf(f *Family) bool {
	return m.Family == f.Name+" "+f.Parameters[0].Name || m.Family == f.Name && len(m.Parameters) == len(f.Parameters)
}

func eachMember(t *testing.T, test func(t *testing.T, m member, d estimator.Distribution)) {
	t.Helper()
	raw, err := os.ReadFile("testdata/distributions.json")
	if err != nil {
		t.Fatal(err)
	}
	var members []member
	if err := json.Unmarshal(raw, &members); err != nil {
		t.Fatal(err)
	}
	for _, f := range All() {
		if !slices.ContainsFunc(members, func(m member) bool { return strings.Fields(m.Family)[0] == f.Name }) {
			t.Errorf("add %s to scripts/reference_distributions.py", f.Name)
		}
	}
	for _, m := range members {
		t.Run(fmt.Sprint(m.Family, m.Parameters), func(t *testing.T) {
			var p Parameters
			copy(p[:], m.Parameters)
			d, err := families[slices.IndexFunc(families, m.isOf)].New(p)
			if err != nil {
				t.Fatal(err)
			}
			test(t, m, d)
		})
	}
}

func TestDistributionsMatchTheReference(t *testing.T) {
	eachMember(t, func(t *testing.T, m member, d estimator.Distribution) {
		check := func(what string, at, got, want, tolerance float64) {
			if !(math.Abs(got-want) <= tolerance) {
				t.Errorf("%s(%v) = %v, want %v", what, at, got, want)
			}
		}
		for _, point := range m.Points {
			x, logDensity, below, above := point[0], point[1], point[2], point[3]
			// No method can undo the rounding of x, which a steep tail magnifies.
			rounding := 1e-15 * math.Exp(math.Log(math.Abs(x))+logDensity)
			tail := min(below, above)
			check("LogDensity", x, d.LogDensity(x), logDensity, 1e-10*max(1, math.Abs(logDensity))+rounding/max(tail, 1e-300))
			check("CDF", x, d.CDF(x), below, 1e-10*below+rounding+1e-300)
			check("Survival", x, d.Survival(x), above, 1e-10*above+rounding+1e-300)
			if below < 1e-300 || above < 1e-7 {
				continue
			}
			level, tolerance := below, (1e-10*tail+2e-16*below)/math.Exp(logDensity)+1e-13*math.Abs(x)
			if d.Support().Whole {
				level, tolerance = below-math.Exp(logDensity)/2, 0
			}
			quantile, _ := d.Quantile(level)
			check("Quantile", level, quantile, x, tolerance)
		}
		mean, sd := d.Moments()
		for i, got := range []float64{mean, sd} {
			if want := m.Moments[i]; want != nil {
				check("Moments", float64(i), got, *want, 1e-9*math.Abs(*want))
			} else if estimator.Reals().Contains(got) {
				t.Errorf("moment %d is %v, but does not exist", i+1, got)
			}
		}
	})
}

func TestBeyondTheSupport(t *testing.T) {
	eachMember(t, func(t *testing.T, _ member, d estimator.Distribution) {
		support := d.Support()
		for x, cdf := range map[float64]float64{math.Inf(-1): 0, support.Low - 1: 0, support.High + 1: 1, math.Inf(1): 1} {
			if !math.IsInf(d.LogDensity(x), -1) || d.CDF(x) != cdf || d.Survival(x) != 1-cdf {
				t.Errorf("at %v: log density %v, CDF %v, survival %v", x, d.LogDensity(x), d.CDF(x), d.Survival(x))
			}
		}
		if nan := math.NaN(); !math.IsNaN(d.LogDensity(nan)) || !math.IsNaN(d.CDF(nan)) || !math.IsNaN(d.Survival(nan)) {
			t.Error("NaN gives a number")
		}
		if support.Whole && (!math.IsInf(d.LogDensity(0.5), -1) || d.CDF(0.5) != d.CDF(0)) {
			t.Error("there is mass between the whole numbers")
		}
		low, _ := d.Quantile(0)
		high, _ := d.Quantile(1)
		if _, err := d.Quantile(1.5); low != support.Low || high != support.High || err == nil {
			t.Errorf("the quantiles run from %v to %v, and 1.5 gives the error %v", low, high, err)
		}
	})
}

func TestDrawsFollowTheCDF(t *testing.T) {
	eachMember(t, func(t *testing.T, m member, d estimator.Distribution) {
		rng, draws := rand.New(rand.NewPCG(1, 2)), make([]float64, 400)
		for i := range draws {
			draws[i] = d.Sample(rng)
		}
		slices.Sort(draws)
		for _, point := range m.Points {
			count, _ := slices.BinarySearch(draws, math.Nextafter(point[0], math.Inf(1)))
			n := float64(len(draws))
			if math.Abs(float64(count)-n*point[2]) > 4*math.Sqrt(n*point[2]*point[3])+0.5 {
				t.Errorf("%d of %v draws are at most %v, where the CDF is %v", count, n, point[0], point[2])
			}
		}
	})
}

func TestScoresMatchFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, f := range All() {
		for range 30 {
			var p Parameters
			for i, parameter := range f.Parameters {
				p[i] = map[Range]float64{
					Real: 3*float64(i) + rng.Float64() - 1, Positive: 1 + 5*rng.Float64(), NonNegative: 0.1 + 5*rng.Float64(),
					Chance: 0.1 + 0.8*rng.Float64(), Count: 7, Whole: float64(5*i - 2),
				}[parameter.Range]
			}
			d, err := f.New(p)
			if err != nil {
				t.Fatal(err)
			}
			x, _ := d.Quantile(0.02 + 0.96*rng.Float64())
			check := func(by string, got, at float64, logDensity func(float64) float64) {
				want := fd.Derivative(logDensity, at, &fd.Settings{Formula: fd.Central, Step: 1e-7})
				if !(math.Abs(got-want) <= 1e-6*(1+math.Abs(want))) {
					t.Errorf("%s%v at %v: the derivative by %s is %v, want %v", f.Name, p, x, by, got, want)
				}
			}
			byX, byParameters := f.Score(x, p)
			if !f.Support.Whole {
				check("x", byX, x, func(x float64) float64 { return f.LogDensity(x, p) })
			}
			for i, parameter := range f.Parameters {
				if !parameter.Range.IsWhole() {
					check(parameter.Name, byParameters[i], p[i], func(value float64) float64 {
						moved := p
						moved[i] = value
						return f.LogDensity(x, moved)
					})
				}
			}
		}
	}
}

func TestExtremeParametersGiveAnErrorOrADistribution(t *testing.T) {
	extremes := []float64{
		0, 1, -1, 0.5, 3, 1e-320, 1e-100, 1e-9, 1e9, 1e15, 1e150, -1e150, math.MaxFloat64, math.Inf(1), math.NaN(),
	}
	rng := rand.New(rand.NewPCG(5, 6))
	draw := func() float64 { return extremes[rng.IntN(len(extremes))] }
	for _, f := range All() {
		for range 300 {
			p, x := Parameters{draw(), draw(), draw()}, draw()
			d, err := f.New(p)
			if err != nil || math.IsNaN(x) {
				if got := f.LogDensity(x, p); !math.IsNaN(got) {
					t.Errorf("%s%v at %v has the log density %v", f.Name, p, x, got)
				}
				continue
			}
			median, err := d.Quantile(0.5)
			below, above := d.CDF(x), d.Survival(x)
			if math.IsNaN(d.LogDensity(x)) || !(min(below, above) >= 0 && math.Abs(below+above-1) < 1e-9) || err != nil ||
				math.IsNaN(median) {
				t.Errorf("%s%v at %v: log density %v, CDF %v, survival %v, median %v", f.Name, p[:len(f.Parameters)], x,
					d.LogDensity(x), below, above, median)
			}
		}
	}
}
