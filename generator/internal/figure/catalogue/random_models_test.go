package catalogue_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// A random model is written twice: as text for urok, and as plain Go that a grid sums. The second uses only package
// math, so the two share no mistake.

// world holds the unknowns a, b and k, and the row's x.
type world struct{ a, b, k, x float64 }

// formula is an expression in both forms.
type formula struct {
	text string
	at   func(world) float64
}

// modelMaker draws the parts of a model.
type modelMaker struct{ *rand.Rand }

func (m modelMaker) number(low, high float64) float64 {
	return math.Round((low+(high-low)*m.Float64())*100) / 100
}

func constantFormula(c float64) formula {
	return formula{fmt.Sprintf("(%v)", c), func(world) float64 { return c }}
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// operations grow no faster than a polynomial, so that every moment exists.
var operations = []struct {
	text  string
	apply func(x, y float64) float64
}{
	{"(X + Y)", func(x, y float64) float64 { return x + y }},
	{"(X - Y)", func(x, y float64) float64 { return x - y }},
	{"(X*Y)", func(x, y float64) float64 { return x * y }},
	{"(X/(1 + Y^2))", func(x, y float64) float64 { return x / (1 + y*y) }},
	{"(sin(3*X) + Y)", func(x, y float64) float64 { return math.Sin(3*x) + y }},
	{"abs(X - Y)", func(x, y float64) float64 { return math.Abs(x - y) }},
	{"max(X, Y)", math.Max},
	{"(tanh(X)*Y)", func(x, y float64) float64 { return math.Tanh(x) * y }},
	{"(log(1 + X^2) - Y)", func(x, y float64) float64 { return math.Log(1+x*x) - y }},
	{"(exp(-X^2)*Y)", func(x, y float64) float64 { return math.Exp(-x*x) * y }},
	{"if(X > 0.505, Y, 1)", func(x, y float64) float64 { return 1 + truth(x > 0.505)*(y-1) }},
	{"(sigmoid(X) + sqrt(abs(Y)))", func(x, y float64) float64 { return logistic(x) + math.Sqrt(math.Abs(y)) }},
}

func (m modelMaker) join(x, y formula) formula {
	operation := operations[m.IntN(len(operations))]
	if m.IntN(2) == 0 {
		x, y = y, x
	}
	text := strings.NewReplacer("X", x.text, "Y", y.text).Replace(operation.text)
	return formula{text, func(w world) float64 { return operation.apply(x.at(w), y.at(w)) }}
}

// formula holds each of the leaves.
func (m modelMaker) formula(leaves ...formula) formula {
	f := constantFormula(m.number(-2, 2))
	for i, place := range m.Perm(len(leaves)) {
		if i == 0 && m.IntN(2) == 0 {
			f = leaves[place]
		} else {
			f = m.join(f, leaves[place])
		}
	}
	return f
}

// prior is a density, or a mass, up to a factor. Nothing of it that counts lies outside low and high.
type prior struct {
	text      string
	height    func(x float64) float64
	low, high float64
}

func bell(x, mean, sd float64) float64 {
	return math.Exp(-(x-mean)*(x-mean)/(2*sd*sd)) / (sd * math.Sqrt(2*math.Pi))
}

func above(x, mean, sd float64) float64 { return math.Erfc((x-mean)/sd/math.Sqrt2) / 2 }

func (m modelMaker) continuousPrior(name string) prior {
	c, s, p, q := m.number(-1, 1), m.number(0.3, 1.5), m.number(2, 5), m.number(2, 5)
	text, exp, pow := fmt.Sprintf, math.Exp, math.Pow
	priors := []prior{
		{text("normal(%v, %v)", c, s), func(x float64) float64 { return bell(x, c, s) }, c - 9*s, c + 9*s},
		{text("halfnormal(%v)", s), func(x float64) float64 { return bell(x, 0, s) }, 0, 9 * s},
		{text("uniform(%v, %v)", c, p), func(float64) float64 { return 1 }, c, p},
		{text("beta(%v, %v)", p, q), func(x float64) float64 { return math.Pow(x, p-1) * math.Pow(1-x, q-1) }, 0, 1},
		{text("gamma(%v, %v)", p, q), func(x float64) float64 { return math.Pow(x, p-1) * math.Exp(-q*x) }, 0, 45 / q},
		{text("exponential(%v)", q), func(x float64) float64 { return math.Exp(-q * x) }, 0, 40 / q},
		{text("laplace(%v, %v)", c, s/4), func(x float64) float64 { return exp(-4 * math.Abs(x-c) / s) }, c - 9*s, c + 9*s},
		{text("weibull(%v, %v)", p, s), func(x float64) float64 { return pow(x, p-1) * exp(-pow(x/s, p)) }, 0, 7 * s},
		{text("pareto(%v, %v)", s, p+12), func(x float64) float64 { return pow(x, -p-13) }, s, 15 * s},
		{text("lognormal(%v, 0.3)", c), func(x float64) float64 { return bell(math.Log(x), c, 0.3) / x }, 0, exp(c + 2.7)},
		{text("truncated(normal(0, %v), %v, inf)", s, c), func(x float64) float64 { return bell(x, 0, s) }, c, 1 + 9*s},
		{
			text("mixture([0.4, 0.6], [normal(%v, 0.2), normal(%v, %v)])", c, p, s),
			func(x float64) float64 { return 0.4*bell(x, c, 0.2) + 0.6*bell(x, p, s) }, -12, 19,
		},
		{
			text("density(normal(%s, %v, 0.05) + 2*normal(%[1]s, %[3]v, 0.3), -4, 8)", name, c, p),
			func(x float64) float64 { return bell(x, c, 0.05) + 2*bell(x, p, 0.3) }, -4, 8,
		},
		{
			text("density(exp(-%s^4) + abs(%[1]s - %v), -2, 2)", name, c),
			func(x float64) float64 { return math.Exp(-x*x*x*x) + math.Abs(x-c) }, -2, 2,
		},
	}
	return priors[m.IntN(len(priors))]
}

func binomialMass(k, n, p float64) float64 {
	return math.Gamma(n+1) / math.Gamma(k+1) / math.Gamma(n-k+1) * math.Pow(p, k) * math.Pow(1-p, n-k)
}

func poissonMass(k, rate float64) float64 {
	return math.Pow(rate, k) * math.Exp(-rate) / math.Gamma(k+1)
}

func (m modelMaker) discretePrior() prior {
	n, p := float64(1+m.IntN(3)), m.number(0.1, 0.9)
	text := fmt.Sprintf
	priors := []prior{
		{text("integers(-1, %v)", n), func(float64) float64 { return 1 }, -1, n},
		{text("binomial(%v, %v)", n, p), func(k float64) float64 { return binomialMass(k, n, p) }, 0, n},
		{text("mass(%v^k + k, 0, %v)", p, n), func(k float64) float64 { return math.Pow(p, k) + k }, 0, n},
		{text("categorical([%v, 0, 1 - %[1]v])", p), func(k float64) float64 { return []float64{p, 0, 1 - p}[int(k)] }, 0, 2},
		{text("choice([3, 1], [%v, 2])", p), func(k float64) float64 { return []float64{2, 0, p}[int(k)-1] }, 1, 3},
		{"hypergeometric(6, 3, 2)", func(k float64) float64 { return []float64{1, 3, 1}[int(k)] }, 0, 2},
		{"truncated(poisson(2), 1, 4)", func(k float64) float64 { return poissonMass(k, 2) }, 1, 4},
	}
	return priors[m.IntN(len(priors))]
}

// likelihood is the distribution of y, about a formula F.
type likelihood struct {
	text        string
	takesCounts bool
	height      func(y, f float64) float64
}

func (m modelMaker) likelihood(isSlow bool) likelihood {
	s := m.number(0.2, 1.2)
	text := fmt.Sprintf
	likelihoods := []likelihood{
		{text("normal(F, %v)", s), false, func(y, f float64) float64 { return bell(y, f, s) }},
		{text("cauchy(F, %v)", s), false, func(y, f float64) float64 { return s / math.Pi / (s*s + (y-f)*(y-f)) }},
		{text("laplace(F, %v)", s), false, func(y, f float64) float64 { return math.Exp(-math.Abs(y-f)/s) / (2 * s) }},
		{"normal(0, 0.2 + abs(F))", false, func(y, f float64) float64 { return bell(y, 0, 0.2+math.Abs(f)) }},
		{"binomial(5, sigmoid(F))", true, func(y, f float64) float64 { return binomialMass(y, 5, logistic(f)) }},
		{"poisson(0.1 + abs(F))", true, func(y, f float64) float64 { return poissonMass(y, 0.1+math.Abs(f)) }},
		{
			text("mixture([0.3, 0.7], [normal(F, %v), normal(0, 2)])", s), false,
			func(y, f float64) float64 { return 0.3*bell(y, f, s) + 0.7*bell(y, 0, 2) },
		},
		{"geometric(0.1 + 0.8*sigmoid(F))", true, func(y, f float64) float64 {
			return (0.1 + 0.8*logistic(f)) * math.Pow(0.9-0.8*logistic(f), y)
		}},
		{"negbinomial(mean=0.1 + abs(F), shape=2)", true, func(y, f float64) float64 {
			p := 2 / (2.1 + math.Abs(f))
			return (y + 1) * p * p * math.Pow(1-p, y)
		}},
		{"betabinomial(5, 0.5 + sigmoid(F), 1)", true, func(y, f float64) float64 {
			a := 0.5 + logistic(f)
			return 120 / math.Gamma(y+1) * math.Gamma(y+a) / math.Gamma(6+a) * a
		}},
		{"truncated(poisson(0.1 + sigmoid(F)), 0, 5)", true, func(y, f float64) float64 {
			total := 0.0
			for k := range 6 {
				total += poissonMass(float64(k), 0.1+logistic(f))
			}
			return poissonMass(y, 0.1+logistic(f)) / total
		}},
		{text("truncated(normal(F, %v), -50, 50)", s), false, func(y, f float64) float64 { return bell(y, f, s) }},
		{"truncated(normal(tanh(F), 1), 0, inf)", true, func(y, f float64) float64 {
			return bell(y, math.Tanh(f), 1) / above(0, math.Tanh(f), 1)
		}},
		{"pareto(0.5, 1 + abs(F))", true, func(y, f float64) float64 {
			return (1 + math.Abs(f)) / y * math.Pow(0.5/y, 1+math.Abs(f))
		}},
		{"weibull(1 + sigmoid(F), 2)", true, func(y, f float64) float64 {
			hazard := math.Pow(y/2, 1+logistic(f))
			return (1 + logistic(f)) / y * hazard * math.Exp(-hazard)
		}},
		// The last two are normalised anew at each point.
		{"density(exp(-(y - F)^4), -inf, inf)", false, func(y, f float64) float64 {
			return math.Exp(-math.Pow(y-f, 4)) / (2 * math.Gamma(1.25))
		}},
		{"mass((0.9*sigmoid(F))^y, 0, inf)", true, func(y, f float64) float64 {
			return math.Pow(0.9*logistic(f), y) * (1 - 0.9*logistic(f))
		}},
	}
	if !isSlow {
		likelihoods = likelihoods[:len(likelihoods)-2]
	}
	return likelihoods[m.IntN(len(likelihoods))]
}

// observation is how the data y depend on a centre for each row.
type observation struct {
	text string // the statements, with F for the centres
	ys   []float64
	// heights gives the likelihood of all rows, and then that without each row, if the model has rows to leave out.
	heights func(centres []float64) []float64
}

// observation has data near the given centres.
func (m modelMaker) observation(near []float64, isSlow bool) observation {
	ys, s := make([]float64, len(near)), m.number(0.3, 1.2)
	for i, centre := range near {
		ys[i] = math.Round(100*centre)/100 + m.number(-0.5, 0.5)
	}
	switch form := m.IntN(10); {
	case form == 0:
		return censored(ys, s)
	case form == 1:
		return correlated(ys, s)
	case form == 2 && len(ys) > 1:
		return hiddenMarkov(ys, s)
	}
	l := m.likelihood(isSlow)
	for i := 0; l.takesCounts && i < len(ys); i++ {
		if ys[i] = float64(m.IntN(6)); !(l.height(ys[i], 0) < 1e3) { // 0 is outside the support
			ys[i] = 1
		}
	}
	text, memory := "y ~ "+l.text, 0.0
	if len(ys) > 1 && m.IntN(4) == 0 {
		text = "c = F; t in 1..len(y) - 1; r[0] = c[0]; r[t] = c[t] - 0.5*r[t-1]; y ~ " + strings.ReplaceAll(l.text, "F", "r")
		memory = -0.5
	}
	return observation{text, ys, func(centres []float64) []float64 {
		rows, r := make([]float64, len(ys)), 0.0
		for i, y := range ys {
			r = centres[i] + memory*r
			rows[i] = l.height(y, r)
		}
		heights := []float64{floats.Prod(rows)}
		for i := range rows {
			heights = append(heights, floats.Prod(rows[:i])*floats.Prod(rows[i+1:]))
		}
		return heights
	}}
}

// censored knows of a y above 0.5 only that the value was higher.
func censored(ys []float64, s float64) observation {
	const text = "c = F; target += log(if(y > 0.5, 1 - cdf(normal(c, %v), y), normal(y, c, %[1]v)))"
	return observation{fmt.Sprintf(text, s), ys, func(centres []float64) []float64 {
		height := 1.0
		for i, y := range ys {
			height *= truth(y > 0.5)*above(y, centres[i], s) + truth(y <= 0.5)*bell(y, centres[i], s)
		}
		return []float64{height}
	}}
}

// correlated rows share one further error, of the same size as their own.
func correlated(ys []float64, s float64) observation {
	text := fmt.Sprintf("y ~ mvnormal(F, %v^2*(eye(len(x)) + 1))", s)
	return observation{text, ys, func(centres []float64) (heights []float64) {
		for without := -1; without < len(ys); without++ {
			height, sum, count := 1.0, 0.0, 1.0
			for i, y := range ys {
				if i != without { // each row given those before it
					height *= bell(y-centres[i], sum/count, s*math.Sqrt(1+1/count))
					sum, count = sum+y-centres[i], count+1
				}
			}
			heights = append(heights, height)
		}
		return heights
	}}
}

// hiddenMarkov is the forward algorithm for urok, and a sum over all paths here. In state 1 the centre is 0.
func hiddenMarkov(ys []float64, s float64) observation {
	const text = "c = F; A = [[0.8, 0.2], [0.4, 0.6]]; t in 1..len(y) - 1; f[0] = 0.5*normal(y[0], [c[0], 0], %v); " +
		"f[t] = (f[t-1] @ A)*normal(y[t], [c[t], 0], %[1]v); target += log(sum(f[len(y) - 1]))"
	return observation{fmt.Sprintf(text, s), ys, func(centres []float64) []float64 {
		total := 0.0
		for path := range 1 << len(ys) {
			height, chances := 1.0, [2]float64{0.5, 0.5}
			for i, y := range ys {
				state := path >> i & 1
				height *= chances[state] * bell(y, float64(1-state)*centres[i], s)
				chances = [2][2]float64{{0.8, 0.2}, {0.4, 0.6}}[state]
			}
			total += height
		}
		return []float64{total}
	}}
}

// randomModel has the unknowns whose priors have a text.
type randomModel struct {
	directive string
	a, b, k   prior
	// correlation is that of a and b, whose priors are then standard normal.
	correlation float64
	heights     func(world) []float64 // as of an observation
	// moments has, for each quantity, its first two given the unknowns. values has those that the unknowns decide.
	moments map[string]func(world) (first, second float64)
	values  map[string]func(world) float64
}

// drawUnknowns gives up to two continuous ones and a discrete one, with their statements.
func (r *randomModel) drawUnknowns(m modelMaker) (unknowns []formula, statements []string) {
	absent := prior{height: func(float64) float64 { return 1 }}
	r.a, r.b, r.k = absent, absent, absent
	declare := func(name string, to *prior, p prior, at func(world) float64) {
		*to, r.values[name] = p, at
		statements, unknowns = append(statements, name+" ~ "+p.text), append(unknowns, formula{name, at})
	}
	continuous := []int{0, 1, 1, 1, 2, 2}[m.IntN(6)]
	if continuous > 0 {
		declare("a", &r.a, m.continuousPrior("a"), func(w world) float64 { return w.a })
	}
	if continuous > 1 {
		declare("b", &r.b, m.continuousPrior("b"), func(w world) float64 { return w.b })
	}
	if continuous > 1 && m.IntN(6) == 0 {
		r.a = prior{"normal(0, 1)", func(x float64) float64 { return bell(x, 0, 1) }, -9, 9}
		r.b, r.correlation = r.a, m.number(-0.8, 0.8)
		statements = []string{fmt.Sprintf("z ~ mvnormal([0, 0], [[1, %v], [%[1]v, 1]]); a = z[0]; b = z[1]", r.correlation)}
	}
	if continuous == 0 || m.IntN(3) == 0 {
		declare("k", &r.k, m.discretePrior(), func(w world) float64 { return w.k })
	}
	return unknowns, statements
}

func newRandomModel(rng *rand.Rand) randomModel {
	m, r := modelMaker{rng}, randomModel{values: map[string]func(world) float64{}}
	unknowns, statements := r.drawUnknowns(m)
	centre := m.formula(append(slices.Clone(unknowns), formula{"x", func(w world) float64 { return w.x }})...)
	xs := make([]float64, 1+m.IntN(3))
	for i := range xs {
		xs[i] = m.number(-2, 2)
	}
	centres := func(w world) (all []float64) {
		for _, w.x = range xs {
			all = append(all, centre.at(w))
		}
		return all
	}
	observed := m.observation(centres(world{a: 0.6, b: 0.8, k: 1}), r.b.text == "")
	r.heights = func(w world) []float64 { return observed.heights(centres(w)) }
	derived, compared, chance := m.formula(unknowns...), m.formula(unknowns...), m.formula(unknowns...)
	r.values["d"], r.values["event"] = derived.at, func(w world) float64 { return truth(compared.at(w) > 0.707) }
	r.moments = map[string]func(world) (float64, float64){
		"next": func(w world) (float64, float64) { return derived.at(w), derived.at(w)*derived.at(w) + 0.25 },
		"win": func(w world) (float64, float64) {
			p := logistic(chance.at(w))
			win := 0.6*(1-(1-p)*(1-p)) + 0.4*p*p
			return win, win
		},
	}
	for name, at := range r.values {
		r.moments[name] = func(w world) (float64, float64) { return at(w), at(w) * at(w) }
	}
	statements = append(statements, strings.ReplaceAll(observed.text, "F", centre.text), "d = "+derived.text,
		"event = "+compared.text+" > 0.707", "next ~ normal(d, 0.5)",
		"u ~ binomial(2, sigmoid("+chance.text+"))", "v ~ bernoulli(0.4)", "win = u > v")
	list := func(numbers []float64) string { return strings.ReplaceAll(fmt.Sprint(numbers), " ", ", ") }
	const directive = `posterior values=[log_evidence, loo] x=%s y=%s model="%s"`
	r.directive = fmt.Sprintf(directive, list(xs), list(observed.ys), strings.Join(statements, "; "))
	if r.a.text != "" && m.IntN(4) == 0 {
		r.directive += " method=mcmc"
	}
	return r
}

// grid gives the middles of so many cells, or each whole number if that is 0, with their prior probabilities.
func (p prior) grid(cells int) (xs, weights []float64) {
	first, step, total := p.low, 1.0, 0.0
	if cells > 0 && p.text != "" {
		step = (p.high - p.low) / float64(cells)
		first += step / 2
	}
	for i := 0.0; first+i*step <= p.high; i++ {
		xs, weights = append(xs, first+i*step), append(weights, p.height(first+i*step))
		total += weights[int(i)]
	}
	for i := range weights {
		weights[i] /= total
	}
	return xs, weights
}

// bruteForce sums the posterior on a grid. "X.below" is the probability that X is less than a given bound, and
// "X.within" that it is at most another. "d.inside" is the probability of the bounds "hdi".
func (r randomModel) bruteForce(points int, bounds map[string][2]float64) map[string]float64 {
	if r.b.text != "" {
		points = int(math.Sqrt(float64(4 * points)))
	}
	as, aWeights := r.a.grid(points)
	bs, bWeights := r.b.grid(points + 1) // so that no edge such as a = b runs through the points
	ks, kWeights := r.k.grid(0)
	var worlds []world
	var weights []float64
	evidences := make([]float64, len(r.heights(world{}))) // of all rows, and of all but each
	for i := range len(as) * len(bs) * len(ks) {
		a, b, k := i%len(as), i/len(as)%len(bs), i/len(as)/len(bs)
		w := world{a: as[a], b: bs[b], k: ks[k]}
		prior, heights := aWeights[a]*bWeights[b]*kWeights[k], r.heights(w)
		if r.correlation != 0 {
			prior *= bell(w.b, r.correlation*w.a, math.Sqrt(1-r.correlation*r.correlation)) / bell(w.b, 0, 1)
		}
		floats.AddScaled(evidences, prior, heights)
		if weight := prior * heights[0]; weight > 1e-18*evidences[0] {
			worlds, weights = append(worlds, w), append(weights, weight)
		}
	}
	total := evidences[0]
	found := map[string]float64{"log_evidence": math.Log(total)}
	for _, evidence := range evidences[1:] {
		found["loo"] += math.Log(total / evidence)
	}
	for i, w := range worlds {
		if d := r.values["d"](w); d >= bounds["hdi"][0] && d <= bounds["hdi"][1] {
			found["d.inside"] += weights[i] / total
		}
	}
	for name, moments := range r.moments {
		var mean, square, below, within float64
		bound, hasBound := bounds[name]
		for i, w := range worlds {
			first, second := moments(w)
			mean, square = mean+first*weights[i]/total, square+second*weights[i]/total
			if hasBound {
				below, within = below+truth(first < bound[0])*weights[i]/total, within+truth(first <= bound[1])*weights[i]/total
			}
		}
		found[name+".mean"], found[name+".sd"] = mean, math.Sqrt(max(square-mean*mean, 0))
		found[name+".below"], found[name+".within"] = below, within
	}
	return found
}

var (
	randomCount = flag.Int("random", 8, "how many random models to check against brute force")
	randomFirst = flag.Uint64("random.first", 0, "the seed of the first")
)

func eachSeed(t *testing.T, count int, check func(t *testing.T, rng *rand.Rand)) {
	for seed := *randomFirst; seed < *randomFirst+uint64(count); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			check(t, rand.New(rand.NewPCG(seed, 22)))
		})
	}
}

// Each number must be right within its own stated error, and that of the grids.
func TestRandomModels(t *testing.T) {
	eachSeed(t, *randomCount, func(t *testing.T, rng *rand.Rand) {
		r := newRandomModel(rng)
		f, faults := try(r.directive, russian)
		if f.Failed() {
			if !regexp.MustCompile(`chains|diverged|too rough|more peaks`).MatchString(faults[0].Message) {
				t.Fatalf("%s: %s", r.directive, faults[0].Message)
			}
			t.Skipf("%s is refused: %s", r.directive, faults[0].Message)
		}
		checkOutputs(t, r.directive, f)
		got := func(name string) (x, stdErr float64) {
			v := firstFrame(f).Find(name)
			return v.Numbers[0], v.StdErr(0)
		}
		bounds := map[string][2]float64{}
		for name := range r.values {
			median, stdErr := got(name + ".median")
			margin := 6*stdErr + 1e-9
			bounds[name] = [2]float64{median - margin, median + margin}
		}
		low, lowError := got("d.hdi_low")
		high, highError := got("d.hdi_high")
		bounds["hdi"] = [2]float64{low - 6*lowError - 1e-9, high + 6*highError + 1e-9}
		fine, coarse, third := r.bruteForce(40_009, bounds), r.bruteForce(15_013, bounds), r.bruteForce(9_001, bounds)
		doubt := func(name string) float64 {
			return 3 * max(math.Abs(fine[name]-coarse[name]), math.Abs(fine[name]-third[name]))
		}
		ciLow, _ := got("d.ci_low")
		ciHigh, _ := got("d.ci_high")
		isLonger := high-low > 1.01*(ciHigh-ciLow)+6*(lowError+highError)
		if isLonger || fine["d.inside"] < 0.945-doubt("d.inside") {
			t.Errorf("%s: the shortest interval of d, %v, holds %v", r.directive, bounds["hdi"], fine["d.inside"])
		}
		// Either may be refused, with a warning.
		names := slices.DeleteFunc([]string{"log_evidence", "loo"}, func(name string) bool {
			return firstFrame(f).Find(name).Why != "" && faults != nil
		})
		for name := range r.moments {
			names = append(names, name+".mean", name+".sd")
		}
		for _, name := range names {
			x, stdErr := got(name)
			floor := 2e-5 * (1 + math.Abs(fine[name])) // a grid can miss so thin a part
			if name == "event.sd" || name == "win.sd" {
				floor = 1e-3
			}
			if !(math.Abs(x-fine[name]) <= 6*stdErr+doubt(name)+floor) {
				t.Errorf("%s: %s is %v ± %.1g, want %v ± %.1g", r.directive, name, x, stdErr, fine[name], doubt(name))
			}
		}
		for name := range r.values {
			cell := 2e-3 + 0.05*truth(r.b.text != "")
			if fine[name+".below"] > 0.5+cell+doubt(name+".below") || fine[name+".within"] < 0.5-cell-doubt(name+".within") {
				t.Errorf("%s: the median of %s, in %v, has %v below it", r.directive, name, bounds[name], fine[name+".below"])
			}
		}
	})
}

func TestRandomExpressions(t *testing.T) {
	eachSeed(t, 10**randomCount, func(t *testing.T, rng *rand.Rand) {
		m := modelMaker{rng}
		w := world{a: m.number(-3, 3), b: m.number(0, 30)}
		a, b := formula{"a", func(w world) float64 { return w.a }}, formula{"b", func(w world) float64 { return w.b }}
		f := m.join(m.formula(a, b, a), m.formula(b, a))
		for _, text := range []string{
			fmt.Sprintf(`calc a=%v b=%v v="%s"`, w.a, w.b, f.text),
			fmt.Sprintf(`posterior a=%v b=%v model="v = %s"`, w.a, w.b, f.text),
		} {
			values := valuesOf(run(t, text))
			got := slices.Concat(values["v"].Items, values["v.mean"].Items)[0]
			if want := f.at(w); got == nil || math.Abs(*got-want) > 1e-9*(1+math.Abs(want)) {
				t.Errorf("%s is %v, want %v", text, values, want)
			}
		}
	})
}

// The moments of a power of the odds, or of a waiting time, are ratios of gamma functions as far as they exist.
func TestRandomTails(t *testing.T) {
	eachSeed(t, *randomCount, func(t *testing.T, rng *rand.Rand) {
		m := modelMaker{rng}
		shape, other, power := float64(1+m.IntN(8))/2, m.number(1, 9), float64(1+m.IntN(4))/2
		// The order of a moment is less than shape if it exists.
		moment := func(order float64) float64 { return math.Gamma(shape-order) / math.Gamma(shape) }
		text := fmt.Sprintf("r ~ gamma(%v, 1); q = r^(-%v)", shape, power)
		if inverse := moment; m.IntN(3) > 0 {
			moment = func(order float64) float64 { return inverse(order) * math.Gamma(other+order) / math.Gamma(other) }
			text = []string{
				fmt.Sprintf("p ~ beta(%v, %v); q = (p/(1 - p))^%v", other, shape, power),
				fmt.Sprintf("s ~ gamma(%v, 3); r ~ gamma(%v, 3); q = (s/r)^%v", other, shape, power),
			}[m.IntN(2)]
		}
		method := []string{"quadrature", "mcmc"}[m.IntN(2)]
		f, faults := try(fmt.Sprintf(`posterior method=%s model="%s"`, method, text), russian)
		if f.Failed() {
			t.Fatalf("%s: %v", text, faults)
		}
		want := []float64{moment(power), math.Sqrt(moment(2*power) - moment(power)*moment(power))}
		for i, name := range []string{"q.mean", "q.sd"} {
			v, order := firstFrame(f).Find(name), float64(i+1)*power
			switch got := v.Numbers[0]; {
			case order >= shape && math.IsNaN(got):
			case order >= shape:
				t.Errorf("%s by %s: %s is %v, but there is none", text, method, name, got)
			case math.IsNaN(got) && method == "mcmc" && order > shape/2: // it has no variance, so draws cannot tell it
			case !(math.Abs(got-want[i]) <= 6*v.StdErr(0)+1e-9):
				t.Errorf("%s by %s: %s is %v ± %.1g, want %v", text, method, name, got, v.StdErr(0), want[i])
			}
		}
	})
}
