package plot_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func area(t *testing.T, arguments string) float64 {
	t.Helper()
	return firstFrame(run(t, "plot "+arguments)).Find("area").Numbers[0]
}

func TestAreas(t *testing.T) {
	withinOneSD := math.Erf(1 / math.Sqrt2)
	binomial := func(n, p, from, to float64) float64 {
		return distuv.Binomial{N: n, P: p}.CDF(to) - distuv.Binomial{N: n, P: p}.CDF(from-1)
	}
	for _, c := range []struct {
		arguments string
		want      float64
	}{
		{`y="binomial(x,2,0.5)" x=[0,2] style=bars shade=[0,1]`, 0.75},
		{`y="binomial(x,2000,0.5)" x=[0,2000] style=bars shade=[980,1020]`, binomial(2000, 0.5, 980, 1020)},
		{`y="binomial(x,10,0.7)" x=[0,10] style=points shade=[7,10]`, binomial(10, 0.7, 7, 10)},
		{`y="binomial(x,10,0.7)" x=[0,10] style=line shade=[6.5,7.5]`, binomial(10, 0.7, 7, 7)},
		{`y="binomial(x,10,0.7)" x=[0,10] shade=[7.2,7.8]`, 0},
		{`y="poisson(x,5)" x=[0,10] style=bars shade=[8,100]`, 1 - distuv.Poisson{Lambda: 5}.CDF(7)},
		{`y="poisson(x,5)" x=[1,10] log=xy shade=[-1e300,1e300]`, 1},
		{`y="poisson(x,1e9)" x=[0,10] shade=[0,1e18]`, 1},
		{`y="x*poisson(x,5)" x=[0,10] shade=[0,1e9]`, 5},
		{`y="0.3*bernoulli(x,0.2) + 0.7*poisson(x,1e6)" x=[0,1] shade=[1,2e6]`, 0.76},
		{`y="binomial(10*x,10,0.7)" x=[0,1] shade=[0.3,0.7]`, binomial(10, 0.7, 3, 7)},
		{`y="choice(x,[0.5,1.5,2])" x=[0,3] shade=[0,1.5]`, 2.0 / 3},
		{`y="binomial(7,10,x)" x=[0,1] shade=[0,1]`, 1.0 / 11},
		{`x=[0,4] shade=[0,1] layers=[hline(0.1), bars(x, "binomial(x,4,0.5)")]`, 5.0 / 16},

		{`y="choose(2,x)/4" x=[0,2] style=bars shade=[0,1]`, 0.75},
		{`y="choose(10,x)*0.7^x*0.3^(10-x)" x=[0,10] style=points shade=[7,10]`, binomial(10, 0.7, 7, 10)},
		{`y="choose(10,x)*0.7^x*0.3^(10-x)" x=[0,5] shade=[7,100]`, binomial(10, 0.7, 7, 10)},
		{`y="exp(-5)*5^x/factorial(x)" x=[0,10] shade=[8,100]`, 1 - distuv.Poisson{Lambda: 5}.CDF(7)},
		{`y="0.3*(x == 1) + 0.7*(x == 2)" x=[0,3] shade=[0,1]`, 0.3},
		{`y="normal(x,0,1e-9)" x=[0,3] shade=[0,1]`, 0.5},
		{`y="1/6" x=[1,6] style=bars shade=[5,100]`, 1.0 / 3},
		{`y="0.5^x" x=[1,10] style=bars shade=[3,1000]`, 0.25},
		{`y="x^2" x=[0,3] style=bars shade=[2,3]`, 13},
		{`y="x^2" x=[0,3] shade=[2,5] measure=sum`, 54},
		{`y="x^3*exp(-x)/factorial(3)" x=[0,10] shade=[0,2]`, 1 - 19/(3*math.E*math.E)},
		{`y="exp(-5)*5^x/factorial(x)" x=[0,2] shade=[0,1]`, 6 * math.Exp(-5)},
		{`y="1/factorial(x)" x=[0,5] shade=[0,inf] measure=sum`, math.E},
		{`y="x*factorial(x)/factorial(x)" x=[0,1] shade=[0,1] measure=integral`, 0.5},
		{`shade=[0,10] measure=sum layers=[bars([0,10,20], [2,5,3])]`, 7},
		{`shade=[0,10] measure=integral layers=[bars([0,10,20], [0.2,0.5,0.3])]`, 7},
		{`y="1/2001" x=[0,2000] style=bars shade=[1,20]`, 20.0 / 2001},
		{`y="normal(x,0,1)" x=[-4,4] style=points shade=[-1,1] measure=integral`, withinOneSD},
		{`y="beta(x,2,2)" x=[0,1] style=bars shade=[0,0.5] measure=integral`, 0.5},

		{`y="uniform(x,0.3,0.3001)" x=[0,1] shade=[0,1]`, 1},
		{`y="student(x,1e15)" x=[-4,4] shade=[-1,1]`, withinOneSD},
		{`y="normal(x,1234.5,1e-4)" x=[0,1] shade=[-1e6,1e6]`, 1},
		{`y="cauchy(x,7,1e-5)" x=[0,1] shade=[7,1e12]`, 0.5},
		{`y="exp(-1e12*(x-0.37)^2)" x=[0,1] shade=[0,1]`, math.Sqrt(math.Pi) / 1e6},
		{`y="(x > 0.3)*(x < 0.30001)" x=[0,1] shade=[0,1]`, 1e-5},
		{`y="binomial(3e5,1e6,x)" x=[0,1] shade=[0,1]`, 1 / (1e6 + 1)},
		{`y="mixture(x, [0.5, 0.5], [normal(0,1), normal(5000,0.01)])" x=[-4,4] shade=[-inf,inf]`, 1},
		{`y="mixture(x, [0.5, 0.5], [poisson(1e6), poisson(2e6)])" x=[0,4] shade=[0,1.5e6]`, 0.5},
		{`y="truncated(x, normal(0,1), 0.3, 0.30001)" x=[-4,4] shade=[-4,4]`, 1},
		{`y="exp(-(x-30000)*(x-30000))" x=[0,1] shade=[0,100000] measure=sum`, 1.7726372048},
		{`y="mean(normal(x,at,1e-5))" at=[0.123,0.456,7] x=[0,1] shade=[0,1]`, 2.0 / 3},
		{`y="normal(log(x),3,1e-5)/x" x=[1,100] shade=[1,100]`, 1},
		{`y="poisson(round(x),5)" x=[0,10] shade=[-0.5,3.5]`, distuv.Poisson{Lambda: 5}.CDF(3)},

		{`y="normal(x,0,1)" x=[-4,4] shade=[1.96,inf]`, math.Erfc(1.96/math.Sqrt2) / 2},
		{`y="normal(x,0,1)" x=[-4,4] shade=[−Inf,-10]`, math.Erfc(10/math.Sqrt2) / 2},
		{`y="x^2*normal(x,1e6,1)/1e12" x=[-4,4] shade=[-inf,+inf]`, 1},
		{`y="x*normal(x,0,1)" x=[-4,4] shade=[-inf,inf]`, 0},
		{`y="cauchy(x,0,1)" x=[-4,4] shade=[1,inf]`, 0.25},
		{`y="exp(-x/1000)" x=[0,1] shade=[0,inf]`, 1000},
		{`y="x^-1.5" x=[1,5] log=x shade=[100,inf]`, 0.2},
		{`y="poisson(x,5)" x=[0,10] shade=[8,inf]`, 1 - distuv.Poisson{Lambda: 5}.CDF(7)},
		{`y="exp(-5)*5^x/factorial(x)" x=[0,10] shade=[8,inf]`, 1 - distuv.Poisson{Lambda: 5}.CDF(7)},
		{`y="choose(10,x)/1024" x=[0,10] shade=[-inf,1]`, 11.0 / 1024},
		{`y="0.3*0.7^(x-1)" x=[1,10] style=bars shade=[3,inf]`, 0.49},
		{`shade=[1,inf] layers=[points([0,1,2], [2,2,4])]`, 3},

		{`y="0.3*0.7^(x-1)" x=[1,10] style=points shade=[1,3]`, 1 - 0.343},
		{`y="0.3*0.7^x" x=[0,2] style=bars shade=[0,1]`, 0.51},
		{`y="exp(-3)*3^x/gamma(x+1)" x=[0,10] style=points shade=[0,2]`, distuv.Poisson{Lambda: 3}.CDF(2)},
		{`y="normal(x,170,7)" x=[120,190] style=points shade=[163,177] measure=integral`, withinOneSD},
		{`y="exponential(x,1)" x=[0,5] style=bars shade=[0,1] measure=sum`, 1 + 1/math.E},
		{`y="(binomial(x/2,10,0.5) + binomial(x,10,0.5))/2" x=[0,20] shade=[0,20]`, 1},
		{`y="(binomial(2*x,10,0.5) + binomial(3*x,10,0.5) + poisson(x-0.25,1))/3" x=[0,5] shade=[0,30]`, 1},

		{`shade=[0,2] layers=[bars([0,2,4], [0.33,0.33,0.33])]`, 0.66},
		{`shade=[0,10] layers=[bars([0,10,20], [0.2,0.5,0.3])]`, 0.7},
		{`shade=[0,10] layers=[points([0,10,20], [0.2,0.5,0.3])]`, 0.7},
		{`shade=[0,10] layers=[bars([0,10,20], [0.02,0.05,0.03])]`, 0.7},
	} {
		if got := area(t, c.arguments); !(math.Abs(got-c.want) <= 1e-6*c.want) {
			t.Errorf("%s has the area %.9g, want %.9g", c.arguments, got, c.want)
		}
	}
}

func TestDivergentTailsHaveNoArea(t *testing.T) {
	for _, f := range []string{"1", "1/x", "x^-0.5", "sin(x)", "exp(x)", "x*cauchy(x,0,1)", "sqrt(9 - x)"} {
		if got := valuesOf(run(t, `plot x=[1,5] shade=[1,inf] y="`+f+`"`))["area"]; got.Items[0] != nil {
			t.Errorf("%s has the area %v", f, got)
		}
	}
}

func TestAreasAgreeWithCDFs(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 1))
	between := func(low, high float64) float64 { return low * math.Pow(high/low, random.Float64()) }
	type law interface{ CDF(float64) float64 }
	for range 15 {
		centre, scale, shape, other := between(0.01, 1000), between(1e-5, 100), between(0.3, 300), between(0.3, 300)
		n, p := math.Ceil(between(1, 1e5)), random.Float64()
		for _, c := range []struct {
			call         string
			law          law
			middle, wide float64
		}{
			{fmt.Sprintf("normal(x,%v,%v)", centre, scale), distuv.Normal{Mu: centre, Sigma: scale}, centre, scale},
			{fmt.Sprintf("laplace(x,%v,%v)", centre, scale), distuv.Laplace{Mu: centre, Scale: scale}, centre, scale},
			{fmt.Sprintf("uniform(x,%v,%v)", centre, centre+scale), distuv.Uniform{Min: centre, Max: centre + scale}, centre, scale},
			{fmt.Sprintf("student(x,%v,%v,%v)", shape, centre, scale), distuv.StudentsT{Mu: centre, Sigma: scale, Nu: shape}, centre, scale},
			{fmt.Sprintf("gamma(x,%v,%v)", shape, 1/scale), distuv.Gamma{Alpha: shape, Beta: 1 / scale}, shape * scale, math.Sqrt(shape) * scale},
			{fmt.Sprintf("beta(x,%v,%v)", shape, other), distuv.Beta{Alpha: shape, Beta: other}, shape / (shape + other), 0.1},
			{fmt.Sprintf("binomial(x,%v,%v)", n, p), distuv.Binomial{N: n, P: p}, n * p, math.Sqrt(n) / 2},
			{fmt.Sprintf("poisson(x,%v)", centre), distuv.Poisson{Lambda: centre}, centre, math.Sqrt(centre)},
		} {
			reach := func() float64 { return c.wide * between(0.1, []float64{3, 1e6}[random.IntN(2)]) }
			from, to := c.middle-reach(), c.middle+reach()
			arguments := fmt.Sprintf(`y="%s" x=[0,%v] shade=[%v,%v]`, c.call, between(1, 1e4), from, to)
			if got := area(t, arguments); !(math.Abs(got-(c.law.CDF(to)-c.law.CDF(from))) < 1e-6) {
				t.Errorf("%s has the area %.9g, want %.9g", arguments, got, c.law.CDF(to)-c.law.CDF(from))
			}
		}
	}
}

func TestAnAreaThatMayBeEitherAsks(t *testing.T) {
	for _, arguments := range []string{
		`y="normal(x,0,1)" x=[-4,4] style=points shade=[-1,1]`,
		`y="exponential(x,1)" x=[0,5] style=bars shade=[0,1]`,
		`y="beta(x,2,2)" x=[0,1] style=bars shade=[0,0.5]`,
		`y="x^2" x=[0,3] style=bars shade=[2,10]`,
		`y="x*exp(-5)*5^x/factorial(x)" x=[0,20] shade=[0,20]`,
		`y="poisson(x,2)" x=[0,9] shade=[0,1] measure=integral`,
	} {
		if f, faults := try("plot "+arguments, russian); !f.Failed() || !strings.Contains(faults[0].Fix, "measure=") {
			t.Errorf("%s gives %+v", arguments, faults)
		}
	}
}
