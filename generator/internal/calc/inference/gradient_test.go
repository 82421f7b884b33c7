package inference

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/model"
)

// checkGradient compares the gradient with central differences at a few points, in plain and in standardised coordinates.
func checkGradient(t *testing.T, text string) {
	t.Helper()
	m, rng := parse(t, text, table), rand.New(rand.NewPCG(3, 4))
	priors, fault := m.Build(table, model.GraphOptions{FromPriors: true})
	if fault != nil {
		t.Fatalf("%s: %s", text, fault.Message)
	}
	unknowns := unknownsFor(priors, MCMC)
	known := map[string][]model.Approximation{}
	for _, unknown := range unknowns {
		known[unknown.Name] = []model.Approximation{{Precision: 2, PrecisionTimesMean: 0.7}}
	}
	for _, options := range []model.GraphOptions{{Unknowns: unknowns}, {Unknowns: unknowns, Standardises: true, Approximations: known}} {
		g, fault := m.Build(table, options)
		if fault != nil {
			t.Fatalf("%s: %s", text, fault.Message)
		}
		target := g.Posterior(nil)
		for range 3 {
			x, got := make([]float64, len(target.Domains)), make([]float64, len(target.Domains))
			for i, domain := range target.Domains {
				x[i] = domain.Constrain(rng.Float64() - 0.5)
			}
			if log := target.LogDensity(x, got); math.IsNaN(log) || math.IsInf(log, 0) {
				t.Fatalf("%s: the log density at %v is %v", text, x, log)
			}
			want := fd.Gradient(nil, func(x []float64) float64 { return target.LogDensity(x, nil) }, x,
				&fd.Settings{Formula: fd.Central, Step: 1e-5})
			for i := range want {
				within(t, fmt.Sprintf("%s: the derivative by %s", text, g.Coordinates[i].Owner.Name), got[i], want[i],
					2e-4*(1+math.Abs(want[i])))
			}
		}
	}
}

func TestGradientOfEveryFunction(t *testing.T) {
	for _, f := range expression.Functions() {
		arguments := []string{"a*share", "b", "c + 1", "a + b"}[:len(f.Parameters)]
		switch {
		case f.Apply == nil: // it takes lists or a distribution, and is tried below
			continue
		case f.Family != nil && f.Family.Support.Whole:
			arguments = append([]string{"hit"}, parametersFor(f.Family, "a*share")...)
		case f.Name == "pareto":
			arguments[1] = "a/9"
		case f.Name == "uniform":
			arguments[1] = "-b"
		case f.Name == "choose":
			arguments = []string{"n", "k"}
		}
		checkGradient(
			t,
			"a ~ beta(2, 2); b ~ beta(2, 3); c ~ beta(3, 2); y ~ normal(a + b + c + "+f.Name+"("+strings.Join(
				arguments,
				", ",
			)+"), 1)",
		)
	}
}

// parametersFor gives a family's parameters, of which the last that can move is last.
func parametersFor(f *family.Family, last string) []string {
	parameters := map[string][]string{
		"integers": {"0", "n"}, "hypergeometric": {"20", "n", "5"}, "binomial": {"n", last}, "betabinomial": {"n", "b", last},
		"uniform": {"-a", "1 + " + last}, "pareto": {"b/9", last},
	}[f.Name]
	if parameters == nil {
		parameters = []string{"b + 1", "a + b", last}[3-len(f.Parameters):]
	}
	for i := 0; f.NeedsNames && i < len(parameters); i++ {
		parameters[i] = f.Parameters[i].Name + "=" + parameters[i]
	}
	return parameters
}

func TestGradientOfEveryDistribution(t *testing.T) {
	for _, f := range family.All() {
		column := "share"
		if f.Support.Whole {
			column = "hit"
		}
		lawWith := func(last string) string { return f.Name + "(" + strings.Join(parametersFor(f, last), ", ") + ")" }
		law := lawWith("a")
		models := []string{
			column + " ~ " + law,
			column + " ~ " + lawWith("a*exp(share/9)"), // a parameter for each row
			column + " ~ truncated(" + law + ", 0, 1)",
			"y ~ normal(cdf(" + law + ", " + column + "), 1)",
		}
		if !f.Support.Whole {
			models = append(models, "u[g] ~ "+law+"; y ~ normal(u[g], 1)", "y ~ normal(quantile("+law+", share*b), 1)")
		}
		for _, text := range models {
			checkGradient(t, "a ~ beta(2, 2); b ~ beta(2, 3); x ~ normal(a*b, 1); "+text)
		}
	}
}

func TestGradientOfEveryConstruction(t *testing.T) {
	const priors = "a ~ normal(0, 2); b ~ flat(); s ~ halfcauchy(1); time ~ lognormal(a + b, s); "
	for _, text := range []string{
		"y ~ normal(a + b*x - x^2*a/s + (a + x)*k, s)",
		"y ~ normal(a*(b*x + s*k) - (x - a)^2 + s^x, var=exp(b*x))",
		"y ~ student(s + 2, a + b*x, s)",
		"y ~ cauchy(if(x > a, b*x, -a), s)",
		"hit ~ bernoulli(sigmoid(a + b*x))",
		"k ~ binomial(n, sigmoid(a + b*x))",
		"k ~ binomial(n, 1 - sigmoid(a))",
		"k ~ poisson(exp(a + b*x))",
		"z[g] ~ normal(0, 1); theta = a + s*z; y ~ normal(theta[g] + theta[0], 1)",
		"w ~ laplace(0, s, size=3); y ~ normal(w[0] + w[1]*x + sd(w) + max(w) + s*max(x - s, w[2]), 1)",
		"low ~ flat(a); high ~ flat(low, low + s); y ~ normal(low + high*x, 1)",
		"t in 1..5; e[0] = a; e[t] = y[t] - b*e[t-1]; y[t] ~ normal(a*y[t-1] + e[t-1], s)",
		"t in 1..5; u[0] ~ normal(a, 1); u[t] ~ normal(b*u[t-1], s); y ~ normal(u, 1)",
		"K = exp(-dist(x, x)^2/s) + eye(6); z ~ normal(0, 1, size=6); y ~ normal(chol(K) @ z + solve(K, cbind(1, x) @ [a, b]), 1)",
		"w ~ dirichlet([1, 2]); y ~ mixture(w, [normal(a + b*x, s), truncated(cauchy(b, s), -3 - s, 9 + a^2)])",
		"u ~ truncated(mixture([0.5, 0.5], [normal(a, s), normal(b, 1)]), a, inf); y ~ normal(u, 1)",
		"y ~ truncated(normal(a - 50, s/2), -1, inf)",
		"y ~ mvnormal(a + b*x, s*exp(-dist(x, x)) + eye(6))",
		"u ~ mvnormal([a, b], [[1 + s, s], [s, 2 + s]], size=[6, 2]); y ~ normal(u @ [1, 2], 1); cbind(x, share) ~ mvnormal(u, s*eye(2))",
		"target += hit*log(s) - s*time + log(1 - cdf(weibull(s, exp(a)), time))",
		"p ~ dirichlet(s*votes); votes ~ multinomial(p)",
		"w ~ beta(2, 2); y ~ density(w*normal(y, a, s) + (1 - w)*laplace(y, b, 1), -5, 5 + s)",
		"share ~ density(share^s*exp(a*share) + b^2, 0, 1 + s)",
		"u ~ density(exp(-abs(u - a)^3/s), -9, 9); y ~ normal(u, 1)",
	} {
		checkGradient(t, priors+text)
	}
}
