package autodiff

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats/scalar"
)

func normals(rng *rand.Rand, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = rng.NormFloat64()
	}
	return values
}

// check compares a node's value with a plain formula's, and its gradient with the formula's central differences.
func check(t *testing.T, node *Node, input []float64, formula func(input []float64) float64) {
	t.Helper()
	gradient := make([]float64, len(input))
	if got, want := Compile(node).Evaluate(input, gradient), formula(input); !scalar.EqualWithinAbsOrRel(got, want, 1e-12,
		1e-12) {
		t.Errorf("the value is %v, want %v", got, want)
	}
	for i, want := range fd.Gradient(nil, formula, input, &fd.Settings{Formula: fd.Central, Step: 1e-5}) {
		if !scalar.EqualWithinAbsOrRel(gradient[i], want, 1e-5, 1e-6) {
			t.Errorf("derivative %d is %v, want %v", i, gradient[i], want)
		}
	}
}

// The residuals have an intercept and a slope for each group, a crossed effect with its scale, and a known noise.
func TestRegressionWithGroups(t *testing.T) {
	const groups, others = 5, 2
	rng := rand.New(rand.NewPCG(1, 2))
	for _, rows := range []int{2, 12, 70, 400} { // from too few to rotate, through cells of one row, to many
		x, y, sd := normals(rng, rows), normals(rng, rows), make([]float64, rows)
		g, h := make([]int, rows), make([]int, rows)
		for row := range rows {
			g[row], h[row], sd[row] = int(groups*math.Pow(rng.Float64(), 3)), rng.IntN(others), 0.5+rng.Float64()
		}
		a, b, c := Input(0, groups), Input(groups, groups), Input(2*groups, others)
		scale, slope := Input(2*groups+others, 1), Input(2*groups+others+1, 1)
		predictor := Call("+", Call("+", Gather(a, g...), Call("*", Call("+", slope, Gather(b, g...)), Constant(x...))),
			Call("*", scale, Gather(c, h...)))
		residuals := Call("/", Call("-", Constant(y...), predictor), Constant(sd...))
		sum := func(of func(float64) float64) func([]float64) float64 {
			return func(in []float64) (sum float64) {
				for row := range rows {
					mean := in[g[row]] + (in[2*groups+others+1]+in[groups+g[row]])*x[row] + in[2*groups+others]*in[2*groups+h[row]]
					sum += of((y[row] - mean) / sd[row])
				}
				return sum
			}
		}
		input := normals(rng, 2*groups+others+2)
		check(t, SumOfSquares(residuals), input, sum(func(r float64) float64 { return r * r }))
		check(t, SumOfLogSigmoids(residuals), input, sum(func(r float64) float64 { return -math.Log1p(math.Exp(-r)) }))
	}
}

func TestCostOfSquaresDoesNotGrowWithTheRows(t *testing.T) {
	cost := func(rows int) int {
		rng := rand.New(rand.NewPCG(1, 2))
		predictor := Call("+", Gather(Input(0, 4), slices.Repeat([]int{0, 1, 2, 3}, rows/4)...),
			Call("*", Input(4, 1), Constant(normals(rng, rows)...)))
		return Compile(SumOfSquares(Call("-", Constant(normals(rng, rows)...), predictor))).Cost()
	}
	if few, many := cost(40), cost(40_000); few != many {
		t.Errorf("40 rows cost %d, and 40,000 cost %d", few, many)
	}
}

func TestKernelsOnLists(t *testing.T) {
	x, y := Input(0, 3), Input(3, 3)
	node := Sum(Call("/", Call("exp", x), Call("sqrt", y)), Call("log", y), Call("*", x, y), Call("/", Gather(x, 1), y),
		Call("sin", Concat(x, y)))
	check(t, node, []float64{-1, 0.5, 2, 0.1, 3, 7}, func(in []float64) (sum float64) {
		for i, x := range in[:3] {
			y := in[3+i]
			sum += math.Exp(x)/math.Sqrt(y) + math.Log(y) + x*y + in[1]/y + math.Sin(x) + math.Sin(y)
		}
		return sum
	})
}

func TestBranchNotTakenDoesNotSpoilTheGradient(t *testing.T) {
	x := Input(0, 2)
	node := Sum(Call("if", Call(">", x, Constant(0)), Call("/", Call("sqrt", x), Call("exp", x)), x))
	check(t, node, []float64{-4, 2}, func(in []float64) float64 { return in[0] + math.Sqrt(in[1])/math.Exp(in[1]) })
}

func TestExtremeElements(t *testing.T) {
	logSigmoid := func(x float64) float64 { return min(x, 0) - math.Log1p(math.Exp(-math.Abs(x))) }
	inf := math.Inf(1)
	for _, x := range []float64{0, 1e-300, 1e-90, 13, 15, 40, 110, 120, 699, 709.7, 744, 1e4, 1e90, 1e300, inf, math.NaN()} {
		for _, x := range []float64{x, -x} {
			list, input := Input(0, 30), slices.Repeat([]float64{x}, 30)
			for node, want := range map[*Node]float64{
				SumOfLogSigmoids(list): 30 * logSigmoid(x), Sum(Call("log", list)): 30 * math.Log(x), Call("exp",
					list): math.Exp(x),
			} {
				if got := Compile(node).Evaluate(input, nil); !scalar.Same(got, want) && !scalar.EqualWithinRel(got, want, 1e-10) {
					t.Errorf("at %v: got %v, want %v", x, got, want)
				}
			}
		}
	}
}

func TestQuickExpKeepsItsDigits(t *testing.T) {
	for i, x := range normals(rand.New(rand.NewPCG(1, 2)), 10_000) {
		if x *= math.Pow(10, float64(i%6-3)); !scalar.EqualWithinULP(quickExp(x), math.Exp(x), 3) {
			t.Fatalf("exp(%v) = %v, want %v", x, quickExp(x), math.Exp(x))
		}
	}
}

func TestEvaluationAllocatesNothing(t *testing.T) {
	m := Compile(SumOfLogSigmoids(Call("*", Gather(Input(0, 2), 0, 1, 1), Constant(1, 2, 3)))).NewMachine()
	input, gradient := []float64{1, 2}, make([]float64, 2)
	if count := testing.AllocsPerRun(10, func() { m.Run(input); m.differentiate(gradient) }); count > 0 {
		t.Errorf("a gradient makes %v allocations", count)
	}
}
