package expression

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
)

func grouped(labels string, numbers ...float64) Value {
	v := Vector(numbers)
	v.Groups = strings.Fields(labels)
	return v
}

var shapes = map[string]Value{
	"w": Vector([]float64{10, 40, 20, 30}), "v": Vector([]float64{1, 3, 2, 5}), "flag": Vector([]float64{0, 1, 1, 0}),
	"A": Array([]float64{4, 1, 2, 3}, 2, 2), "X": Array([]float64{1, 2, 3, 5, -1, 0.5}, 3, 2), "k": Scalar(1),
	"sex": Texts([]string{"м", "ж", "м", "ж"}), "Часы подготовки": Vector([]float64{4, 9, 6, 1}),
	"byYear": grouped("2 0 1", 20, 0, 10), "bySex": grouped("ж м E k", 1, 2, 3, 4),
}

func computeShapes(src string) (Value, int, string) {
	e, err := Compile(src, func(name string) bool { _, ok := shapes[name]; return ok })
	if err != nil {
		return Value{}, err.Offset, err.Message + "\n" + err.Fix
	}
	var values []Value
	for _, v := range e.Variables() {
		values = append(values, shapes[v.Name])
	}
	got, fault := e.Compute(values)
	if fault != nil {
		return Value{}, fault.Offset, fault.Message + "\n" + fault.Fix
	}
	return got, 0, ""
}

// Each right side is written out. Those that are not plain to see come from NumPy and SciPy.
func TestListsAndMatrices(t *testing.T) {
	for _, equation := range []string{
		"w[w > 25] → [40, 30]", "w[not w > 25] → [10, 20]", "w[flag == 1 and v > 2] → [40]", "w[[0, 1, 1, 0]] → [10, 40, 40, 10]",
		"w[[2]] → [20]", "w[0.1*30] → 30", "sum(w[w > 99]) → 0", "len(w[w > 99]) → 0", "A[A > 2] → [4, 3]",
		"mean(`Часы подготовки`[sex == 'м']) → 5", "sum(sex != ‘м’) → 2", "sex[[0, 1]] == ['м', 'м'] → [1, 0]", "len(sex) → 4",
		"byYear[1] - byYear[0] → 10", "byYear[[2, 1]] → [20, 10]", "byYear[argmax(byYear)] → 20", "byYear[flag] → [0, 10, 10, 0]",
		"bySex[м] → 2", "bySex[E] → 3", "bySex['k'] → 4", "bySex[0] → 1", "bySex[sex] → [2, 1, 2, 1]",
		"A[1, 0] → 2", "A[1] → [2, 3]", "A[1][1] → 3", "X[[0, 2], 1] → [2, 0.5]", "X[transpose(X)[0] > 0] → [[1, 2], [3, 5]]",
		"[A, 2*A][1, 0] → [8, 2]", "last(X) → [-1, 0.5]", "len(X) → 3", "1 - A → [[-3, 0], [-1, -2]]",

		"seq(1, 3) → [1, 2, 3]", "seq(-0.3, 0.1, by=0.1) → [-0.3, -0.2, -0.1, 0, 0.1]", "seq(3, 0, -2) → [3, 1]",
		"seq(0, 1, n=3) → [0, 0.5, 1]", "rep([1, 2], 2) → [1, 2, 1, 2]", "concat(0, cumsum(v)) → [0, 1, 4, 6, 11]",
		"diff(v) → [2, -1, 3]", "sort(w) → [10, 20, 30, 40]", "cumsum([0.1, 0.2, -0.3])[2] → 0",
		"[prod(v), var(v), argmin(v), argmax([1, 5, 5]), median(w)] → [30, 35/12, 0, 1, 25]",
		"[cov(w, v), cor(w, v), logsumexp(100*w)] → [15, 0.680336051416609, 4000]", "quantile(w, [0.1, 0.975]) → [13, 39.25]",
		"sum(X, axis=0) → [3, 7.5]", "mean(X, axis=1) → [1.5, 4, -0.25]", "argmax(X, axis=0) → [1, 1]", "max(X) → 5",
		"max(A, 3) → [[4, 3], [3, 3]]", "quantile(X, [0.25, 1], axis=0) → [[0, 1.25], [3, 5]]", "sd([A, 3*A], axis=0)[0, 1] → sqrt(2)",
		"[digamma(1), xlogy(0, 0), xlogy(2, e)] → [-0.5772156649015329, 0, 2]",
		"choice([1, 2, 9], [1, 2, 2, 5]) → [0.25, 0.5, 0]", "cdf(choice(v, w), 2) → 0.3", "quantile(choice(v), 0.6) → 3",

		"cbind(1, [2, 3], A) → [[1, 2, 4, 1], [1, 3, 2, 3]]", "reshape(v, 2, 2) → [[1, 3], [2, 5]]",
		"transpose(X) → [[1, 3, -1], [2, 5, 0.5]]", "diag(A) → [4, 3]", "diag([1, 2]) + eye(2) → [[2, 0], [0, 3]]",
		"outer([1, 2], [3, 4, 5]) → [[3, 4, 5], [6, 8, 10]]", "X @ A → [[8, 7], [22, 18], [-3, 0.5]]", "A @ [1, 2] → [6, 8]",
		"[1, 2] @ A → [8, 7]", "v @ v → 39", "dist(X, [[0, 1]])[1] → [5]", "dist([1, 5], [0, 2, 9]) → [[1, 1, 8], [5, 3, 4]]",
		"inv(A) → [[0.3, -0.1], [-0.2, 0.4]]", "solve(A, [1, 2]) → [0.1, 0.6]", "[det(A), det([[0, 1], [1, 0]])] → [10, -1]",
		"chol([[4, 2], [2, 10]]) → [[2, 0], [1, 3]]",

		// What is only rounding is dropped, and what is only small or badly scaled is not.
		"A @ inv(A) → eye(2)", "det(reshape(seq(1, 9), 3, 3)) → 0", "solve([[0.1, 0.7], [0.3, 0.2]], [0.1, 0.3]) → [1, 0]",
		"solve([[1e-20, 0], [0, 1]], [1, 1e-20]) → [1e20, 1e-20]", "log(det(0.01*eye(200))) → -400*log(10)",
	} {
		left, right, _ := strings.Cut(equation, " → ")
		got, _, problem := computeShapes(left)
		want, _, _ := computeShapes(right)
		near := func(a, b float64) bool { return a == b || math.Abs(a/b-1) < 1e-12 }
		if problem != "" || !slices.Equal(got.Shape, want.Shape) || !slices.EqualFunc(got.Numbers, want.Numbers, near) {
			t.Errorf("%s: got %s %v %s", equation, got.Describe(), got.Numbers, problem)
		}
	}
}

func TestReasons(t *testing.T) {
	for src, want := range map[string]string{
		"2*solve([[1, 2], [2, 4]], [1, 1])": "singular", "sum(inv(reshape(seq(1, 9), 3, 3)))": "singular", "inv(A/0)": "",
		"chol(A)": "not_positive_definite", "chol([[1, 2], [2, 1]])": "not_positive_definite", "mean(w[w > 99])": "empty",
		"sort(sqrt(v - 2))": "", "argmax(sqrt(v - 2))": "", "[0, 1] @ sqrt([-1, 1])": "",
	} {
		if got, _, problem := computeShapes(src); problem != "" || string(got.Why) != want || !math.IsNaN(got.Numbers[0]) {
			t.Errorf("%s: got %v because %q %s", src, got.Numbers, got.Why, problem)
		}
	}
}

func TestFaultsOfShapes(t *testing.T) {
	for marked, want := range map[string]string{
		"A ‸+ [1, 2]": "a 2×2 matrix and a list of 2", "A ‸@ [1, 2, 3]": "a 2×2 matrix and a list of 3", "2 ‸@ A": "with *",
		"‸[w, 1]": "concat", "‸[[1, 2], [3]]": "a list of 2 and a list of 1", "inv(‸X)": "a square matrix", "transpose(‸w)": "outer",
		"sum(A, axis=‸2)": "no axis 2", "‸sum(A, 0)": "axis=…", "w[0, ‸1]": "w[[0, 2]]", "‸cbind(w, [1, 2])": "as many rows",
		"seq(5, ‸1)": "by=-1", "quantile(w, ‸95)": "0.95", "‸w[w > 99]": "empty", "diag(‸3)": "eye(n)",
		"w[‸flag]": "flag == 1", "w[(‸w > 10)*(w < 40)]": "positions or a condition", "w[‸k > 0]": "a condition selects",
		"w[‸sqrt(v - 2) > 0]": "undefined in row 1", "byYear[‸3]": `no group "3"`, "bySex[‸k]": "both a group and a number",
		"bySex[‸z]": "its groups are ж, м", "w[‸z]": `unknown name "z"`, "bySex[‸flag]": "not one of the 4 groups",
		"2*‸sex": "holds text", "sex ‸== 1": "text with a number", "sex == ‸'M'": "another letter case or alphabet", "sort(‸sex)": "holds text",
		"‸Часы подготовки": "unknown name", "sex == ‸'м": "close the text", "concat(1, ‸sex)": "holds text",
		"‸eye(100000)": "the limit is 1000000", "seq(0, ‸1e12)": "the limit", "‸outer(seq(1, 2000), seq(1, 2000))": "2000×2000",
		"rep(0, ‸1e18)": "from 1 to 1000000", "quantile(‸[normal(0, 1), 1], 0.5)": "",
	} {
		_, offset, problem := computeShapes(strings.Replace(marked, "‸", "", 1))
		if problem == "" || want != "" && (offset != strings.Index(marked, "‸") || !strings.Contains(problem, want)) {
			t.Errorf("%s: got %q at %d, want %q", marked, problem, offset, want)
		}
	}
}

func TestWorkIsCountedBeforeItIsDone(t *testing.T) {
	e, _ := Compile("inv(eye(900))", func(string) bool { return false })
	c := Calculator{Work: MaxWork - 100_000_000}
	if _, fault := c.Compute(e.root); fault == nil || fault.Offset != 0 {
		t.Errorf("got %v", fault)
	}
}

func TestAShapeCannotFollowAnAxis(t *testing.T) {
	e, _ := Compile("sum(seq(0, x))", func(name string) bool { return name == "x" })
	if _, fault := e.Bind(make([]Value, 1), "x"); fault == nil || !strings.Contains(fault.Message, "cannot vary") {
		t.Errorf("got %v", fault)
	}
}

func TestSuggestionsKeepTheMeaning(t *testing.T) {
	for name, want := range map[string]string{
		"sqr": `did you mean "sqrt"?`, "meen": "", "maen": `did you mean "mean"?`, "transpoze": `did you mean "transpose"?`,
		"arg_min": `did you mean "argmin"?`, "std": "write sd(list)", "dnorm": "write normal(x, mean, sd)", "dot": "write x @ y",
		"asinh": "", "coth": "", "exp2": "", "mad": "", "ppf": "", "sec": "", "argsort": "", "trigamma": "", "cummin": "",
		"loglogistic": "", "invchi2": "", "erfi": "", "log3": "", "arcsinh": "", "mode": "", "eig": "",
	} {
		if got := suggestFunction(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// Every function with a plan must have a call here, so that a new one cannot lack the check.
func TestPlansMatchDifferences(t *testing.T) {
	calls := strings.Fields(
		`seq(k,3*k,n=4) rep(v,2) concat(v,k) len(v) last(X) cumsum(v) diff(v) sort(v) sum(X,axis=0) prod(v) mean(X,axis=1)
		var(X,axis=0) sd(v) median(v) min(X,axis=1) max(v) argmin(v) argmax(v) logsumexp(X,axis=0) cov(v,w) cor(v,w) quantile(X,[0.3,0.8],axis=0)
		cbind(k,A) reshape(v,2,2) transpose(X) eye(2) diag(v) diag(X) outer(v,w) dist(X,A) dist(v,w) X@A A@[1,2] [1,2,3]@X v@w
		solve(A,A+1) solve(A,[1,2]) inv(A) det(A) log(det(A)) chol([[4,1,0.5],[1,3,0.2],[0.5,0.2,2]]) choice([3,5],v,w) cdf(choice(v,w),2.5)
		categorical([0,2],w/100)`,
	)
	for _, f := range Functions() {
		if f.Plan != nil && !slices.ContainsFunc(calls,
			func(call string) bool { return strings.HasPrefix(call, f.Name+"(") }) {
			t.Errorf("add a call of %s", f.Name)
		}
	}
	for _, call := range calls {
		e, err := Compile(call, func(name string) bool { _, ok := shapes[name]; return ok })
		if err != nil {
			t.Fatalf("%s: %s", call, err.Message)
		}
		c := Calculator{Variable: func(name *Expr) Value { return shapes[name.Name] }}
		arguments := make([]Value, len(e.root.Args))
		for i, argument := range e.root.Args {
			arguments[i], _ = c.Compute(argument)
		}
		plan, fault := PlanOf(e.root, arguments)
		if fault != nil {
			t.Fatalf("%s: %s", call, fault.Message)
		}
		if plan.Backward != nil {
			checkBackward(t, call, plan, arguments[:len(arguments)-plan.Ignores])
		}
	}
}

func checkBackward(t *testing.T, call string, plan Plan, arguments []Value) {
	t.Helper()
	g := Gradient{Out: make([]float64, plan.Len())}
	for i := range g.Out {
		g.Adjoint = append(g.Adjoint, math.Sin(float64(i+1)))
	}
	for _, argument := range arguments {
		g.Args = append(g.Args, slices.Clone(argument.Numbers))
		g.Adjoints = append(g.Adjoints, make([]float64, argument.Len()))
	}
	plan.Forward(g.Out, g.Args)
	plan.Backward(g)
	for j := range g.Args {
		// only its weights have slopes
		if strings.Contains(call, "choice") && j < 2 || strings.HasPrefix(call, "categorical") && j == 0 {
			continue
		}
		want := fd.Gradient(nil, func(x []float64) (sum float64) {
			args, out := slices.Clone(g.Args), make([]float64, plan.Len())
			args[j] = x
			plan.Forward(out, args)
			for i := range out {
				sum += g.Adjoint[i] * out[i]
			}
			return sum
		}, g.Args[j], &fd.Settings{Formula: fd.Central, Step: 5e-7}) // chances must still sum to 1
		if !slices.EqualFunc(g.Adjoints[j], want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6*(1+math.Abs(b)) }) {
			t.Errorf("%s by argument %d: got %v, want %v", call, j, g.Adjoints[j], want)
		}
	}
}

// Each call must give a fault, or as many elements as its shape has.
func TestEveryPlanTakesAnyShapes(t *testing.T) {
	operands := strings.Fields("2 0 -1 inf sqrt(-1) w w[w>99] A X X[w[[0,1,2]]>99] A/0 [A,A] [[1]] sex 'м' w>15 bySex")
	forms := []string{
		"_ @ _",
		"(_)[_]",
		"(_)[_, _]",
		"[_, _]",
		"_ == _",
		"quantile(_, _)",
		"quantile(_, 0.5, axis=_)",
		"cdf(choice(_, _), 1)",
	}
	for _, f := range Functions() {
		if call := f.Name + "(_" + strings.Repeat(", _", len(f.Parameters)-1); f.Plan != nil {
			forms = append(forms, call+")")
			if f.Option != "" {
				forms = append(forms, call+", "+f.Option+"=_)")
			} else if f.variadic {
				forms = append(forms, call+", _)")
			}
		}
	}
	var try func(src string)
	try = func(src string) {
		for _, operand := range operands {
			if filled := strings.Replace(src, "_", "("+operand+")", 1); strings.Contains(filled, "_") {
				try(filled)
			} else if got, _, problem := computeShapes(filled); problem == "" && len(got.Numbers)+len(got.Words) != got.Len() {
				t.Errorf("%s is %s with %d numbers", filled, got.Describe(), len(got.Numbers))
			}
		}
	}
	for _, form := range forms {
		t.Run(form, func(*testing.T) { try(form) })
	}
}
