package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// grammar has the forms of a number (N), a list of three (L) and a 3×3 matrix (M). The first few of each end a tree.
// Everything stays moderate and in its domain, so that a difference of evaluators is no matter of overflow.
var grammar = map[byte]struct {
	leaves int
	forms  []string
}{
	'N': {
		5,
		strings.Split(`a|b|0.3|2|w[1]|(N + N)|(N - N)|N*N|N/(1 + (N)^2)|(-N)|sin(N)|tanh(N)|sigmoid(N)|sqrt(1 + (N)^2)|`+
			`log(2 + cos(N))|abs(N)|max(N, N)|if(N < N, N, N)|floor(10*N)/10|(N >= N)|(not N > N)|xlogy(N, 3 + sin(N))|digamma(2 + sin(N))|`+
			`normal(N, N, 2)|sum(L)|mean(M)|prod(tanh(L))|var(L)|median(L)|min(M)|logsumexp(L)|last(L)|quantile(L, 0.3)|cov(L, L)|`+
			`cor(L + 40*w, L + 40*sort(w))|(L @ L)/3|(L)[2]|(M)[1, 0]|(L)[argmax(L)]|det(tanh(M))|log(det(4*eye(3) + tanh(M)))|`+
			`mean((L)[w > 0])|sum((L)[L > N])|len(L)`, "|"),
	},
	'L': {
		2,
		strings.Split(`w|[a, b, 0.7]|[N, N, N]|(L + L)|L*N|(L - N)|tanh(L)|cumsum(L)|sort(L)|concat(N, diff(L))|rep(N, 3)|`+
			`seq(N, N, n=3)|(M @ L)/3|(L @ M)/3|diag(M)|(M)[1]|(L)[[2, 0, 0]]|sum(M, axis=0)|max(M, axis=1)|solve(4*eye(3) + tanh(M), L)`, "|"),
	},
	'M': {
		1,
		strings.Split(
			`[[a, 0.2, b], w, [1, b, -a]]|[L, L, L]|cbind(L, N, L)|(M + M)|M*N|tanh(M)|transpose(M)|(M @ M)/3|outer(L, L)|`+
				`diag(L)|dist(L, L)^2|dist(M, M + 9)/9|inv(4*eye(3) + tanh(M))|chol(eye(3) + outer([a, b, 1], [a, b, 1]))|reshape(concat(L, L, L), 3, 3)`,
			"|",
		),
	},
}

func randomExpression(rng *rand.Rand, kind byte, depth int) string {
	forms := grammar[kind].forms
	if depth == 0 {
		forms = forms[:grammar[kind].leaves]
	}
	var text strings.Builder
	for _, c := range []byte(forms[rng.IntN(len(forms))]) {
		if _, isKind := grammar[c]; isKind {
			text.WriteString(randomExpression(rng, c, depth-1))
		} else {
			text.WriteByte(c)
		}
	}
	return text.String()
}

// evaluators are the ways to compute an expression of a, b and w.
type evaluators struct {
	*testing.T
	text string
}

func dataAt(a, b float64) Data {
	return Data{"a": expression.Scalar(a), "b": expression.Scalar(b), "w": expression.Vector([]float64{0.9, -0.4, 0.1})}
}

func (e evaluators) must(fault error, isNil bool) {
	if e.Helper(); !isNil {
		e.Fatalf("%s: %v", e.text, fault)
	}
}

func (e evaluators) compile(a, b float64) (*expression.Compiled, []expression.Value) {
	data := dataAt(a, b)
	compiled, err := expression.Compile(e.text, scopeOf(data).Has)
	e.must(err, err == nil)
	var values []expression.Value
	for _, v := range compiled.Variables() {
		values = append(values, data[v.Name])
	}
	return compiled, values
}

func (e evaluators) calculator(a, b float64) float64 {
	compiled, values := e.compile(a, b)
	v, fault := compiled.Compute(values)
	e.must(fault, fault == nil)
	return v.Numbers[0]
}

func (e evaluators) curve(a, b float64) float64 {
	compiled, values := e.compile(0, 0)
	bound, fault := compiled.Bind(values, "a", "b")
	e.must(fault, fault == nil)
	return bound.At(a, b)
}

func (e evaluators) iteration(a, b float64) float64 {
	m, fault := Parse("t in 0..0; f[t] = "+e.text, scopeOf(dataAt(a, b)))
	e.must(fault, fault == nil)
	all, err := m.Iterate(e.Context(), dataAt(a, b), 1)
	e.must(err, err == nil)
	return all[0].Numbers[0]
}

// graph has a and b as unknowns, or else as draws from lists of one value.
func (e evaluators) graph(a, b float64, areUnknown bool) *autodiff.Program {
	data, text := Data{"w": dataAt(0, 0)["w"]}, fmt.Sprintf("a ~ choice([%v]); b ~ choice([%v]); f = ", a, b)
	if areUnknown {
		text = "a ~ flat(); b ~ flat(); f = "
	}
	m, fault := Parse(text+e.text, scopeOf(data))
	e.must(fault, fault == nil)
	var options GraphOptions
	if areUnknown {
		options.Unknowns = m.Statements[:2]
	}
	g, fault := m.Build(data, options)
	e.must(fault, fault == nil)
	return autodiff.Compile(g.Values[m.Named["f"]].Node)
}

func TestAllEvaluatorsHaveOneMeaning(t *testing.T) {
	rng, smooth := rand.New(rand.NewPCG(24, 1)), 0
	const count = 600
	for range count {
		e := evaluators{t, randomExpression(rng, 'N', 1+rng.IntN(4))}
		if len(e.text) > 4000 {
			continue
		}
		at, gradient := []float64{rng.NormFloat64(), rng.NormFloat64()}, make([]float64, 2)
		program, want := e.graph(0, 0, true), e.calculator(at[0], at[1])
		for name, got := range map[string]float64{
			"a curve": e.curve(at[0], at[1]), "iterate": e.iteration(at[0], at[1]), "unknowns": program.Evaluate(at, gradient),
			"draws": e.graph(at[0], at[1], false).Evaluate([]float64{0.5, 0.5}, nil),
		} {
			if !(math.Abs(got-want) <= 1e-9*(1+math.Abs(want))) {
				t.Errorf("%s at %v is %v, but %v for %s", e.text, at, want, got, name)
			}
		}
		slopes := func(formula fd.Formula) []float64 {
			return fd.Gradient(nil, func(x []float64) float64 { return e.calculator(x[0], x[1]) }, at,
				&fd.Settings{Formula: formula, Step: 1e-6})
		}
		within := func(tolerance float64) func(x, y float64) bool {
			return func(x, y float64) bool { return math.Abs(x-y) <= tolerance*(1+math.Abs(y)) }
		}
		if !slices.EqualFunc(slopes(fd.Forward), slopes(fd.Backward), within(1e-3)) {
			continue // at a kink or a step
		}
		if smooth++; !slices.EqualFunc(gradient, slopes(fd.Central), within(1e-5)) {
			t.Errorf("%s at %v has the gradient %v, but the differences %v", e.text, at, gradient, slopes(fd.Central))
		}
	}
	if smooth < count*9/10 {
		t.Errorf("only %d gradients were checked", smooth)
	}
}

// Round numbers fall on steps, where plain rounding would tip the result either way. Each of these is true.
func TestStepsAreExactForRoundNumbers(t *testing.T) {
	for _, text := range []string{
		"floor(0.01*a*100) == a", "0.1*a + 0.2*a == 0.3*a", "abs(a/1000 - 0.5) <= 0.5 - a/1000", "a*0.1 - a/10 == 0",
		"ceil((1 + a/1000 - 1)*1000) == a", "round(1 + a/10 - 0.1*a - 0.5) == 1", "not (1000 + a/10 - 1000 > a/10)",
	} {
		e := evaluators{t, text}
		for a := 1.0; a < 500; a += 7 {
			got := []float64{
				e.calculator(a, 0),
				e.curve(a, 0),
				e.iteration(a, 0),
				e.graph(a, 0, false).Evaluate([]float64{0.5, 0.5}, nil),
			}
			if slices.Min(got) != 1 {
				t.Errorf("%s at %v is %v in a value, a curve, iterate and a model", text, a, got)
				break
			}
		}
	}
}
