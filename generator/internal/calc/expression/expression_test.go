package expression

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/syntax"
)

var values = map[string]float64{
	"x": 3, "s": 2, "in": 4, "map": 5, "beta": 6, "σ": 7,
	"coin.mle": 0.75, "coin.map": 0.5, "map-1.mle": 10, "two-coins.map": 20, "x-1.n": 30,
	"монета.mean": 40, "硬币.median": 50, "fit.w_map[1]": 60, "2-й.n": 70,
}

func known(name string) bool {
	_, ok := values[name]
	return ok
}

func evaluate(e *Compiled) float64 {
	var arguments []float64
	for _, v := range e.Variables() {
		arguments = append(arguments, values[v.Name])
	}
	return NewEvaluator(e.root)(arguments)
}

func compile(t testing.TB, src string) *Compiled {
	t.Helper()
	e, err := Compile(src, known)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return e
}

func TestValues(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for src, want := range map[string]float64{
		"1/2": 0.5, "-x^2": -9, "-x**2": -9, "2^3^2": 512, "2^-1": 0.5, "2^-1*4": 2, "1-2-3": -4, "12/x/2": 2, "+x - -s": 5,
		"10000000000*10000000000*99999999999999999999": 1e40, "010 + .5 + 2. + 1E-1": 12.6, "1/0": inf, "sqrt(-1)": nan,
		"cos(pi) + ln(e) + Exp(0) + tg(0) + lg(100)": 3, "min(x, 1, s) + max(0,5*x)": 16, "round(-2.5)*sign(-x)": 3,

		// Names that are keywords elsewhere, or those of our functions.
		"in + map + beta + σ": 22, "S*X": 6,
		"coin.mle-coin.map": 0.25, "1-coin.map": 0.5, "x-coin.map": 2.5, "1e-1-coin.map": -0.4, "pi-pi-coin.map": -0.5,
		"map-1.mle-two-coins.map": -10, "x-1.n": 30, "x-1.5": 1.5, "монета.mean+硬币.median": 90, "fit.w_map[ 1 ]/2": 30, "2-й.n": 70,

		// As people type them.
		"−x × 2 · 3 ÷ 9": -2, "max（１，\u3000２）＋ｘ": 5, "x\u00a0–\u200b1": 2, "-x² + 10⁻¹": -8.9, "2*π": 2 * math.Pi,

		// Densities, by mpmath.
		"normal(1,0.5,2)": 0.1933340584014246, "beta(0.3,2,5)": 2.1609, "gamma(2,2,3)": 0.044617539179994455, "gamma(5)": 24,
		"laplace(1,0,2)": 0.15163266492815836, "lognormal(2,0,0.5)": 0.15261382604754578, "student(1,3)": 0.206748335783172,
		"poisson(2,3)": 0.22404180765538775, "binomial(1,3,0.5)": 0.375, "uniform(1,0,4)": 0.25, "exponential(0,2)": 2,
		"beta(0,1,3)": 3, "beta(0,0.5,1)": inf, "gamma(0,2,1)": 0, "binomial(0,3,0)": 1, "poisson(0,0)": 1,
		"beta(2,1,1) + gamma(-1,1,1) + lognormal(0,0,1) + uniform(5,0,4) + binomial(0.5,3,0.5) + poisson(-1,1)": 0,

		"student(1,1e15)": 0.24197072451914335, "normal(1,0.5,var=4)": 0.1933340584014246, "binomial(10*0.3,3,0.5)": 0.125,
		"cdf(normal(0,1), 1.96)": 0.9750021048517795, "1 - cdf(normal(0,1), 9)": 1.1285884059538408e-19,
		"quantile(beta(9,5), 0.975)": 0.8614206611098394, "cdf(binomial(2,0.5), 1)": 0.75,
		"choose(5,2) + choose(3,0) + choose(3,4)": 11, "choose(56,28)": 7648690600760440, "factorial(5)": 120, "choose(2.5,1)": nan,

		// No step runs out of range.
		"log(normal(39,0,1))": -761.4189385332047, "log(normal(38.5,0,1))": -742.0439385332047, "log(normal(39,0,1)*normal(40,0,1))": -1562.3378770664093,
		"log(normal(40,0,1)/normal(39,0,1))": -39.5, "log(exp(1000) + exp(1000))": 1000 + math.Ln2, "log10(0.1^400)": -400,

		"x > 2": 1, "x <= 2": 0, "1 < x < 2": 0, "1 < x ≤ 3": 1, "x == 3 and s != 3": 1, "x < 0 or s < 0": 0, "1 + 1 > 1": 1,
		"if(x > 5, sqrt(-1), s)": 2, "sqrt(-1) > 0": nan, "0。5": 0.5, "—1": -1, "1/inf": 0, "sum([1, x]*2)": 8,

		"normal(0,0,0)": nan, "beta(0.5,0,1)": nan, "gamma(1,-1,1)": nan, "laplace(0,0,-1)": nan, "lognormal(1,0,0)": nan,
		"uniform(0,1,0)": nan, "student(0,0)": nan, "binomial(1,2.5,0.5)": nan, "binomial(1,2,2)": nan, "poisson(1,-1)": nan,
	} {
		got := evaluate(compile(t, src))
		if got != want && !(math.Abs(got/want-1) < 1e-13) && (!math.IsNaN(got) || !math.IsNaN(want)) {
			t.Errorf("%s = %v, want %v", src, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	// A "‸" marks the place of the error.
	for marked, want := range map[string]string{
		"‸ ":               "the expression is empty",
		"2‸x":              "write a product with *: 2*x",
		"x‸(1-x)":          `an operator is missing between "x" and "("`,
		"1 ‸000":           "write a number without spaces",
		"−0‸，5*x":          "decimal comma",
		"sin(0‸,5)":        "decimal comma",
		"normal(x,0,0‸,5)": "decimal comma",
		"min(x,0‸,5)":      "may be a decimal comma or separate two arguments",
		"x‸, s":            "only between a function's arguments",
		"‸gamma(x, 1)":     "write gamma(x) or gamma(x, shape, rate)",
		"sin(1,‸)":         `a value is missing before ")"`,
		"x *‸":             `a value is missing after "*"`,
		"1+‸sin((x)":       "not closed",
		"x‸)":              "closes nothing",
		"‸sin x":           "needs parentheses",
		"‸sqr(x)":          `did you mean "sqrt"?`,
		"2*‸х":             "Cyrillic letter",
		"e‸хp(1)":          "Latin keyboard: exp",
		"1+‸two-coinz.map": `unknown name "two-coinz.map"`,
		"1-‸coin.mep":      `unknown name "coin.mep"`,
		"‸fit.w_map[-1]":   `unknown name "fit.w_map"`,
		"‸1e999":           "not a finite number",
		"‸|x|":             "abs(x)",
		`‸\frac{1}{2}`:     "not TeX",
		"max(1‸;2)":        "separate arguments with commas",

		"‸y = x^2": "only the right-hand side", "if(‸x = 1, 2, 3)": "compare with ==", "2*‸[x+1]": "round parentheses", "‸[1, 2": "not closed",
		"cdf(‸x, 1)": "a distribution must stand here", "cdf(‸nromal(0,1), 1)": `did you mean "normal"?`, "cdf(normal(0,1), 1‸,96)": "decimal comma",
		"‸quantile(beta(1,1))": "write quantile(distribution, p)", "normal(x, 0, ‸rate=1)": "no parameter", "normal(x, var=2, ‸sd=1)": "twice",
		"0 < (0 < x < 1) ‸< 1": "nested too deeply",

		// The habits of other languages.
		`‸"text"`: "cannot stand", "1‸..5": "write seq(1, 5)", "x ‸| abs()": "cannot stand",
		"‸let y = 1": "unknown name", "x > 1 ‸? 1 : 0": "if(condition, a, b)", "‸true": "unknown name",
		"x /‸/ s": "a value is missing", "x /‸* s */": "a value is missing",

		"‸" + strings.Repeat("(", syntax.MaxLength+1): "longer than 4096 bytes",
	} {
		src := strings.Replace(marked, "‸", "", 1)
		_, err := Compile(src, known)
		if err == nil || err.Offset != strings.Index(marked, "‸") || !strings.Contains(err.Message+"\n"+err.Fix, want) {
			t.Errorf("%.40s: got %#v, want %q", marked, err, want)
		}
	}
}

func TestVariables(t *testing.T) {
	e := compile(t, "−s*x + s*pi")
	if got, want := e.Variables(), []Variable{{"s", 3}, {"x", 5}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if e, _ := Compile("e", func(string) bool { return true }); NewEvaluator(e.root)([]float64{5}) != 5 {
		t.Error("a variable does not hide a constant")
	}
}

func TestPostfix(t *testing.T) {
	for src, want := range map[string]string{
		"-(coin.mle - 1)**2 / ln(x)": "$coin.mle 1 - 2 ^ neg $x log /",
		"max(1, pow(x, 2), e)":       "1 $x 2 ^ max 2.718281828459045 max",
		"1 + erf(x)":                 "",
		"normal(x, 0, 1)":            "",
	} {
		if got, ok := compile(t, src).Postfix(); strings.Join(got, " ") != want || ok != (want != "") {
			t.Errorf("%s: got %q, %v", src, got, ok)
		}
	}
}

func TestEveryFunctionTakesAnyNumbers(t *testing.T) {
	hostile := []float64{0, 1, -1, 0.5, 1e-320, 1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, f := range Functions() {
		if f.Apply == nil {
			continue
		}
		arguments := slices.Clone(f.Parameters)
		for i := 1; f.Family != nil && f.Family.NeedsNames && i < len(arguments); i++ {
			arguments[i] += "=" + arguments[i]
		}
		e, err := Compile(f.Name+"("+strings.Join(arguments, ", ")+")", func(string) bool { return true })
		if err != nil {
			t.Fatalf("%s: %v", f.Signature(), err)
		}
		n := len(hostile)
		for i := range n * n * n {
			arguments := []float64{hostile[i%n], hostile[i/n%n], hostile[i/n/n], 1}
			if got := NewEvaluator(e.root)(arguments); f.Family != nil && got < 0 {
				t.Errorf("the density %s%v is %v", f.Name, arguments, got)
			}
			if f.Family != nil {
				below, _ := Tails(f.Family)
				below.Apply(Args(arguments))
				Quantile(f.Family).Apply(Args(arguments))
			}
		}
	}
}

func TestPartialsMatchDifferences(t *testing.T) {
	all, families := slices.Collect(maps.Values(operators)), map[*Function]*family.Family{}
	for _, f := range Functions() {
		if f.Family == nil {
			all = append(all, &f, f.Log)
			continue
		}
		below, above := Tails(f.Family)
		for _, of := range []*Function{&f, f.Log, below, above, logTail(f.Family, false), logTail(f.Family, true), Quantile(f.Family)} {
			all, families[of] = append(all, of), f.Family
		}
	}
	for _, f := range all {
		if f == nil || f.Partials == nil {
			continue
		}
		at, first := Args{0.3, 0.2, 1.7, 0.9}, 0
		if member := families[f]; member != nil && member.Support.Whole {
			if at, first = (Args{1, 0.3, 0.4, 0.9}), 1; f.Name == "quantile" {
				continue
			}
			for ; first <= len(member.Parameters) && member.Parameters[first-1].Range.IsWhole(); first++ {
				at[first] = 5
			}
			if first > len(member.Parameters) {
				continue
			}
		}
		got := f.Partials(at, f.Apply(at))
		for i := first; i < len(at) && !math.IsInf(f.Apply(at), -1); i++ {
			want := fd.Derivative(func(x float64) float64 {
				moved := at
				moved[i] = x
				return f.Apply(moved)
			}, at[i], &fd.Settings{Formula: fd.Central})
			if !(math.Abs(got[i]-want) <= 1e-6*(1+math.Abs(want))) {
				t.Errorf("%s%v by argument %d: got %v, want %v", f.Name, f.Parameters, i, got[i], want)
			}
		}
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{"exp(-x^2/(2*s^2))", "map-1.mle-fit.w_map[1]", "min（x，0,5）²", "if(0<x<1, cdf(beta(1,2), x), sum([1,s])[0])", strings.Repeat("-", syntax.MaxLength-1) + "x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		e, err := Compile(src, known)
		if err == nil {
			evaluate(e)
		} else if err.Offset < 0 || err.Offset > len(src) {
			t.Errorf("%q: %#v", src, err)
		}
	})
}

func BenchmarkEval(b *testing.B) {
	eval, arguments := NewEvaluator(compile(b, "exp(-x^2/(2*s^2))").root), []float64{1, 2}
	for b.Loop() {
		eval(arguments)
	}
}
