"""Models that a Bayesian course would try, solved by closed forms or by plain integration on fine grids.

A tolerance is a share of the quantity's spread: the precision that docs/models.md promises for the method.
"""

import numpy as np
from scipy import integrate, optimize, special, stats

ONE, TWO, SAMPLED = 1e-5, 1e-3, 0.1
LEVELS = {"median": 0.5, "ci_low": 0.025, "ci_high": 0.975}


def entry(value, tolerance):
    rounded = [float(f"{x:.12g}") if np.isfinite(x) else None for x in np.ravel(value)]
    return [rounded if np.ndim(value) else rounded[0], float(f"{np.max(tolerance):.2g}")]


def summary(name, d, share, only=("mean", "sd", *LEVELS)):
    """The values of a quantity whose distribution d has mean, std and ppf, as SciPy's have."""
    mean, sd = d.mean(), d.std()
    spread = sd if np.all(np.isfinite(sd)) else d.ppf(0.75) - d.ppf(0.25)
    values = {"mean": entry(mean, share * spread), "sd": entry(sd, share * spread)}
    for statistic, level in LEVELS.items():
        # Far in a heavy tail a quantile is as uncertain as it is large, and draws fix a tail less well than the centre.
        reach = np.maximum(spread, abs(d.ppf(level) - d.ppf(0.5))) * (2 if share == SAMPLED else 1)
        values[statistic] = entry(d.ppf(level), share * reach)
    return {f"{name}.{statistic}": values[statistic] for statistic in only}


def mean(name, value, spread, share=TWO):
    return {f"{name}.mean": entry(value, share * spread)}


def chance(name, p, share=TWO):
    return mean(name, p, np.sqrt(p * (1 - p)), share)


def evidence(log, tolerance=1e-6):
    return {"log_evidence": entry(log, tolerance)}


def at_mode(spread, **values):
    """Takes p_map=… for p.map."""
    return {key.replace("_", ".", 1): entry(value, 1e-5 * spread) for key, value in values.items()}


class Table:
    """A density on a fine grid."""

    def __init__(self, x, density):
        self.x, self.below = x, integrate.cumulative_simpson(density, x=x, initial=0)
        self.total = self.below[-1]
        self.density = density / self.total

    @classmethod
    def of(cls, density, low, high):
        x = np.linspace(low, high, 400_001)
        return cls(x, density(x))

    def expect(self, f):
        return integrate.simpson(f(self.x) * self.density, x=self.x)

    def mean(self):
        return self.expect(lambda x: x)

    def std(self):
        return np.sqrt(self.expect(lambda x: (x - self.mean()) ** 2))

    def ppf(self, p):
        return np.interp(p * self.total, self.below, self.x)


def marginals(density, *axes):
    """One Table for each axis of a grid."""
    grid = density(*np.meshgrid(*axes, indexing="ij", sparse=True))
    tables = []
    for kept, x in enumerate(axes):
        rest = grid
        for other in reversed(range(len(axes))):
            if other != kept:
                rest = integrate.simpson(rest, x=axes[other], axis=other)
        tables.append(Table(x, rest))
    return tables


def product(factors):
    result = 1
    for factor in factors:
        result = result * factor
    return result


def case(name, arguments, model, *values):
    merged = {key: value for part in values for key, value in part.items()}
    return {"name": name, "directive": f'posterior {arguments} model="{model}"'.replace("  ", " "), "values": merged}


def listed(**lists):
    return " ".join(f"{name}=[{','.join(f'{x:g}' for x in xs)}]" for name, xs in lists.items())


def lone(name, arguments, model, unknown, table, *values):
    """One unknown, whose table is prior times likelihood with every constant."""
    return case(name, arguments, model, summary(unknown, table, ONE), evidence(np.log(table.total)), *values)


Y = np.array([9.8, 10.4, 10.1, 9.5, 10.9, 10.2, 9.9, 10.6])
WAITS = np.array([0.8, 2.1, 0.3, 1.7, 4.2])
COIN = stats.beta(9, 5)


def conjugate():
    rate = stats.gamma(7, scale=1 / (1 + WAITS.sum()))
    yield case("exponential waits, and the next one", listed(t=WAITS), "r ~ gamma(2, 1); t ~ exponential(r); next ~ exponential(r); life = 1/r",
               summary("r", rate, ONE), summary("next", stats.lomax(7, scale=1 + WAITS.sum()), TWO),
               summary("life", stats.invgamma(7, scale=1 + WAITS.sum()), TWO),
               evidence(special.gammaln(7) - 7 * np.log(1 + WAITS.sum())),
               at_mode(0.3, r_map=6 / 10.1, r_mle=5 / 9.1, r_laplace_sd=np.sqrt(6) / 10.1))
    squares = ((Y - 10) ** 2).sum()
    yield case("an unknown variance", listed(y=Y), "v ~ invgamma(2, 0.5); y ~ normal(10, var=v); next ~ normal(10, var=v)",
               summary("v", stats.invgamma(6, scale=0.5 + squares / 2), ONE),
               summary("next", stats.t(12, 10, np.sqrt((0.5 + squares / 2) / 6)), TWO))
    yield case("counts with exposures", "k=[2,0,5] hours=[1.5,0.5,4]", "r ~ gamma(1, 1); k ~ poisson(r*hours); next ~ poisson(10*r)",
               summary("r", stats.gamma(8, scale=1 / 7), ONE), summary("next", stats.nbinom(8, 7 / 17), TWO))
    yield case("the beta-binomial prediction", "s=7 n=10", "p ~ beta(2, 2); s ~ binomial(n, p); next ~ binomial(20, p); one ~ bernoulli(p); all = next == 20",
               summary("next", stats.betabinom(20, 9, 5), TWO), chance("one", 9 / 14), chance("all", stats.betabinom(20, 9, 5).pmf(20)))
    yield case("a chain of predictions", "k=[3,5,4,0,6]", "r ~ gamma(2, 0.5); k ~ poisson(r); calls ~ poisson(r); sales ~ binomial(calls, 0.3)",
               summary("sales", stats.nbinom(20, 5.5 / 5.8), TWO))
    yield case("coin flips one by one", "y=[1,0,1,1,0,1,1,1,0,1]", "p ~ beta(2, 2); y ~ bernoulli(p); odds = p/(1 - p)",
               summary("odds", stats.betaprime(9, 5), TWO), evidence(special.betaln(9, 5) - special.betaln(2, 2)))
    n, centre, scatter = len(Y), Y.mean(), ((Y - Y.mean()) ** 2).sum()
    weight, shape = 1 + n, 2 + n / 2
    scale, middle = 0.5 + scatter / 2 + n / weight * (centre - 10) ** 2 / 2, (10 + n * centre) / weight
    yield case("normal and inverse gamma, with Student's prediction", listed(y=Y),
               "v ~ invgamma(2, 0.5); mu ~ normal(10, var=v); y ~ normal(mu, var=v); next ~ normal(mu, var=v)",
               summary("v", stats.invgamma(shape, scale=scale), TWO), summary("mu", stats.t(2 * shape, middle, np.sqrt(scale / shape / weight)), TWO),
               summary("next", stats.t(2 * shape, middle, np.sqrt(scale / shape * (1 + 1 / weight))), TWO),
               evidence(special.gammaln(shape) + 2 * np.log(0.5) - shape * np.log(scale) - np.log(weight) / 2 - n / 2 * np.log(2 * np.pi), 1e-4))
    yield case("the reference prior gives Student's interval", listed(y=Y), "mu ~ flat(); t ~ flat(); y ~ normal(mu, exp(t))",
               summary("mu", stats.t(n - 1, centre, stats.sem(Y)), TWO), evidence(np.nan), at_mode(0.2, mu_mle=centre, t_mle=np.log(Y.std())))
    yield case("two categories", "k=[7,3] alpha=[2,2]", "p ~ dirichlet(alpha); k ~ multinomial(p)",
               summary("p", stats.beta([9, 5], [5, 9]), TWO), evidence(stats.betabinom(10, 2, 2).logpmf(7)), at_mode(0.1, p_map=[2 / 3, 1 / 3]))
    yield case("three categories", "k=[6,3,0] alpha=[2,2,2]", "p ~ dirichlet(alpha); k ~ multinomial(p); leads = p[0] > p[1]",
               summary("p", stats.beta([8, 5, 2], [7, 10, 13]), TWO), chance("leads", stats.beta(8, 5).sf(0.5)),
               evidence(stats.dirichlet_multinomial.logpmf([6, 3, 0], [2, 2, 2], 9), 1e-4), at_mode(0.1, p_map=[7 / 12, 4 / 12, 1 / 12]))


def derived():
    coin = Table.of(COIN.pdf, 0, 1)
    yield case("losses with kinks, and steps", "s=7 n=10",
               "p ~ beta(2, 2); s ~ binomial(n, p); loss = abs(p - 0.6); regret = max(0.5 - p, 0); fair = 0.45 < p < 0.55; rare = p < 0.2; tenth = floor(10*p)",
               mean("loss", coin.expect(lambda p: abs(p - 0.6)), 0.07), mean("regret", coin.expect(lambda p: np.maximum(0.5 - p, 0)), 0.03),
               {"loss.median": entry(optimize.brentq(lambda r: COIN.cdf(0.6 + r) - COIN.cdf(0.6 - r) - 0.5, 0, 1), 7e-5), "regret.median": entry(0, 0)},
               chance("fair", COIN.cdf(0.55) - COIN.cdf(0.45)), chance("rare", COIN.cdf(0.2)),
               mean("tenth", COIN.sf(np.arange(1, 10) / 10).sum(), 1.2), {"tenth.median": entry(6, 0)})
    gap = stats.norm(0.5, np.sqrt(2) / 2)
    yield case("the expected loss of a choice", "ya=[1,2,0,1] yb=[2,1,1,2]",
               "a ~ flat(); b ~ flat(); ya ~ normal(a, 1); yb ~ normal(b, 1); gap = b - a; wins = gap > 0; loss = max(a - b, 0); ratio = a/b",
               summary("gap", gap, TWO), chance("wins", gap.sf(0)), mean("loss", gap.expect(lambda x: -x, ub=0), 0.24), mean("ratio", np.nan, 0))
    yield case("a ratio of rates", "ka=12 kb=5", "a ~ gamma(1, 1); b ~ gamma(1, 1); ka ~ poisson(a); kb ~ poisson(b); ratio = a/b",
               summary("ratio", stats.betaprime(13, 6), TWO))
    yield case("a lognormal from a normal", "y=[0.2,1.1]", "m ~ flat(); y ~ normal(m, 1); level = exp(m); square = m^2",
               summary("level", stats.lognorm(np.sqrt(0.5), scale=np.exp(0.65)), TWO), summary("square", stats.ncx2(1, 2 * 0.65**2, scale=0.5), TWO))
    yield case("a prior prediction", "", "p ~ beta(2, 3); k ~ binomial(10, p)", summary("k", stats.betabinom(10, 2, 3), TWO), at_mode(0.2, p_map=1 / 3))
    yield case("a sum of three, with no data", "", "a ~ exponential(1); b ~ exponential(1); c ~ exponential(1); total = a + b + c", summary("total", stats.gamma(3), 0.02))


def edges_and_tails():
    yield case("a pole at 1", "s=3 n=3", "p ~ beta(0.5, 0.5); s ~ binomial(n, p)", summary("p", stats.beta(3.5, 0.5), ONE),
               evidence(stats.betabinom(3, 0.5, 0.5).logpmf(3)), at_mode(0.1, p_map=1, p_mle=1))
    yield case("a steep pole at 1", "s=3 n=3", "p ~ beta(0.1, 0.1); s ~ binomial(n, p)", summary("p", stats.beta(3.1, 0.1), ONE), evidence(stats.betabinom(3, 0.1, 0.1).logpmf(3)))
    yield case("poles at both edges", "", "p ~ beta(0.3, 0.6)", summary("p", stats.beta(0.3, 0.6), ONE), at_mode(0, p_map=np.nan))
    yield case("a vague gamma prior and no events", "k=[0,0]", "r ~ gamma(0.01, 0.01); k ~ poisson(r)",
               summary("r", stats.gamma(0.01, scale=1 / 2.01), ONE), evidence(0.01 * np.log(0.01 / 2.01)))
    yield case("no successes in a billion", "s=0 n=1e9", "p ~ beta(1, 1); s ~ binomial(n, p)", summary("p", stats.beta(1, 1e9 + 1), ONE), evidence(-np.log(1e9 + 1)))
    yield case("a mean but no sd", "", "x ~ student(2, 1, 3)", summary("x", stats.t(2, 1, 3), ONE))
    yield case("a skewed tail with a mean but no sd", "", "v ~ invgamma(1.5, 2)", summary("v", stats.invgamma(1.5, scale=2), ONE))
    yield case("the German tanks", "y=[19,40,42,60]", "top ~ flat(0); y ~ uniform(0, top); next ~ uniform(0, top)", summary("top", stats.pareto(3, scale=60), ONE),
               at_mode(50, top_map=60, top_mle=60, top_laplace_sd=np.nan), mean("next", 45, 40), {"next.median": entry(40, 0.04)})
    yield case("a prediction with a mean but no sd", "t=[1,2]", "r ~ density(1/r, 1e-12, 1e12); t ~ exponential(r); next ~ exponential(r)",
               summary("next", stats.lomax(2, scale=3), TWO, only=("mean", *LEVELS)))
    yield case("a prediction with no mean", "t=[2]", "u ~ flat(); t ~ exponential(exp(u)); next ~ exponential(exp(u))", summary("next", stats.lomax(1, scale=2), TWO))
    yield case("three points leave mu no sd", "y=[1,2,4]", "mu ~ flat(); t ~ flat(); y ~ normal(mu, exp(t))", summary("mu", stats.t(2, 7 / 3, stats.sem([1, 2, 4])), TWO))
    yield case("tiny units", "y=[1.61e-19,1.59e-19,1.62e-19]", "q ~ normal(0, 1e-18); y ~ normal(q, 2e-21)",
               summary("q", stats.norm(4.82e-19 / (3 + 4e-6), 2e-21 / np.sqrt(3 + 4e-6)), ONE))
    yield case("data far from the prior", "y=[1000]", "m ~ normal(0, 1); y ~ normal(m, 1)", summary("m", stats.norm(500, np.sqrt(0.5)), ONE), evidence(stats.norm(0, np.sqrt(2)).logpdf(1000)))


def one_unknown():
    normal = stats.norm.pdf
    yield lone("a Laplace prior with its MAP at the kink", "y=[0.3,0.5]", "w ~ laplace(0, 0.5); y ~ normal(w, 1)", "w",
               Table.of(lambda w: stats.laplace.pdf(w, 0, 0.5) * normal(0.3, w) * normal(0.5, w), -8, 8), at_mode(0.4, w_map=0, w_mle=0.4, w_laplace_sd=np.nan))
    yield lone("the median as an MLE", "y=[1,2,7]", "m ~ normal(0, 10); y ~ laplace(m, 1)", "m",
               Table.of(lambda m: normal(m, 0, 10) * product(stats.laplace.pdf(y, m) for y in [1, 2, 7]), -20, 20), at_mode(1, m_map=2, m_mle=2))
    t, y = [0.3, 1.1, 2.6, 3.2, 4.9, 7.7], [0.9, -0.2, 0.4, -1.1, 0.8, -0.3]
    yield lone("a frequency, with many modes", listed(t=t, y=y), "w ~ uniform(0, 30); y ~ normal(sin(w*t), 0.3)", "w",
               Table.of(lambda w: product(normal(b, np.sin(w * a), 0.3) for a, b in zip(t, y)) / 30, 0, 30))
    yield lone("a mixture as the prior", "s=3 n=10", "p ~ density(beta(p, 10, 20) + beta(p, 20, 10), 0, 1); s ~ binomial(n, p)", "p",
               Table.of(lambda p: (stats.beta.pdf(p, 10, 20) + stats.beta.pdf(p, 20, 10)) / 2 * stats.binom.pmf(3, 10, p), 0, 1))
    x = [1.5, 2, 3, 4, 5, 12]
    yield lone("decays seen through a window", listed(x=x), "L ~ uniform(0.5, 50); x ~ density(exp(-x/L), 1, 20)", "L",
               Table.of(lambda L: product(np.exp(-a / L) / (L * (np.exp(-1 / L) - np.exp(-20 / L))) for a in x) / 49.5, 0.5, 50))
    yield lone("a mixture as the likelihood", "y=[-0.2,0.4,3.1,2.7,0.1]", "w ~ beta(1, 1); y ~ density(w*normal(y, 0, 1) + (1 - w)*normal(y, 3, 1), -inf, inf)", "w",
               Table.of(lambda w: product(w * normal(y) + (1 - w) * normal(y, 3) for y in [-0.2, 0.4, 3.1, 2.7, 0.1]), 0, 1))
    yield case("censoring through cdf", listed(t=WAITS) + " alive=3", "r ~ gamma(2, 1); t ~ exponential(r); alive ~ binomial(3, 1 - cdf(exponential(r), 5))",
               summary("r", stats.gamma(7, scale=1 / (16 + WAITS.sum())), ONE))
    yield lone("rounded readings", "seen=[1,1,1] r=[10,10,11]", "m ~ normal(10, 5); seen ~ bernoulli(cdf(normal(m, 0.3), r + 0.5) - cdf(normal(m, 0.3), r - 0.5))", "m",
               Table.of(lambda m: normal(m, 10, 5) * product(stats.norm.cdf(r + 0.5, m, 0.3) - stats.norm.cdf(r - 0.5, m, 0.3) for r in [10, 10, 11]), 8, 13))
    yield lone("an imperfect test", "k=12 n=100", "p ~ beta(1, 1); k ~ binomial(n, 0.9*p + 0.05*(1 - p))", "p", Table.of(lambda p: stats.binom.pmf(12, 100, 0.05 + 0.85 * p), 0, 1))
    yield lone("genetic linkage", "k=[125,18,20,34]", "t ~ uniform(0, 1); k ~ multinomial([2 + t, 1 - t, 1 - t, t]/4)", "t",
               Table.of(lambda t: stats.multinomial.pmf([125, 18, 20, 34], 197, np.stack([2 + t, 1 - t, 1 - t, t], -1) / 4), 0, 1))
    y = [0.1, -0.4, 0.3, 0.9, 0.6, 1.4, 0.8]
    steps = np.array([product(normal(b, float(a >= c), 0.5) for a, b in enumerate(y, 1)) for c in np.arange(1.5, 7)]) / 6
    yield case("a change point", listed(t=range(1, 8), y=y), "c ~ uniform(1, 7); y ~ normal(if(t < c, 0, 1), 0.5)",
               summary("c", stats.rv_histogram((steps, np.arange(1, 8)), density=True), ONE), evidence(np.log(steps.sum())), at_mode(0, c_map=np.nan))
    y = [-0.3, 0.8, 6, -1.1, 0.2]
    yield lone("unknown degrees of freedom", listed(y=y), "nu ~ gamma(2, 0.1); y ~ student(nu)", "nu",
               Table.of(lambda nu: stats.gamma.pdf(nu, 2, scale=10) * product(stats.t.pdf(a, nu) for a in y), 1e-9, 300))


def two_unknowns():
    normal = stats.norm.pdf

    def pair(name, arguments, model, names, density, *axes):
        tables = marginals(density, *(np.linspace(low, high, 1201) for low, high in axes))
        return case(name, arguments, model, *(summary(n, t, TWO) for n, t in zip(names, tables)), evidence(np.log(tables[0].total), 2e-4))

    x, y = [-2, -1, -0.5, 0, 0.5, 1, 2], [0, 0, 1, 0, 1, 1, 1]
    yield pair("probit", listed(x=x, y=y), "a ~ normal(0, 2); b ~ normal(0, 2); y ~ bernoulli(cdf(normal(0, 1), a + b*x))", "ab",
               lambda a, b: normal(a, 0, 2) * normal(b, 0, 2) * product(stats.norm.cdf((2 * v - 1) * (a + b * u)) for u, v in zip(x, y)), (-6, 7), (-3, 13))
    y = [-3.1, -0.9, 0.1, 1.2, 9, 3.1, 4.8]
    yield pair("robust regression", listed(x=x, y=y), "a ~ normal(0, 5); b ~ normal(0, 5); y ~ student(3, a + b*x, 0.5)", "ab",
               lambda a, b: normal(a, 0, 5) * normal(b, 0, 5) * product(stats.t.pdf(v, 3, a + b * u, 0.5) for u, v in zip(x, y)), (-2, 5), (-1.5, 6))
    k = [0, 1, 1, 3, 2, 6, 11]
    yield pair("Poisson regression", listed(x=x, k=k), "a ~ normal(0, 5); b ~ normal(0, 5); k ~ poisson(exp(a + b*x))", "ab",
               lambda a, b: normal(a, 0, 5) * normal(b, 0, 5) * product(stats.poisson.pmf(v, np.exp(a + b * u)) for u, v in zip(x, k)), (-2, 3), (-1, 3))
    yield pair("gamma data of unknown shape", listed(t=WAITS), "a ~ exponential(0.5); b ~ exponential(1); t ~ gamma(a, b)", "ab",
               lambda a, b: stats.expon.pdf(a, scale=2) * np.exp(-b) * product(stats.gamma.pdf(t, a, scale=1 / b) for t in WAITS), (1e-9, 12), (1e-9, 7))
    yield pair("only a product is known", "y=[2]", "a ~ normal(0, 2); b ~ normal(0, 2); y ~ normal(a*b, 0.5)", "ab",
               lambda a, b: normal(a, 0, 2) * normal(b, 0, 2) * normal(2, a * b, 0.5), (-12, 12), (-12, 12))
    yield case("a bound that is an unknown", "", "a ~ uniform(0, 1); b ~ uniform(0, a)",
               summary("a", stats.uniform(), TWO), {"b.mean": entry(0.25, 2e-4), "b.sd": entry(np.sqrt(7) / 12, 2e-4), "b.median": entry(optimize.brentq(lambda b: b - b * np.log(b) - 0.5, 0.01, 1), 2e-4)})
    yield case("two means in order", "u=[1] v=[0]", "a ~ flat(); b ~ flat(a); u ~ normal(a, 1); v ~ normal(b, 1); gap = b - a",
               summary("a", Table.of(lambda a: normal(a, 1) * stats.norm.sf(a), -9, 9), TWO),
               summary("gap", stats.truncnorm(1 / np.sqrt(2), np.inf, -1, np.sqrt(2)), TWO), at_mode(1, a_map=0.5, b_map=0.5))
    yield case("both ends of a uniform", "y=[2,3,4.5,5,6,3.3]", "low ~ flat(); high ~ flat(low); y ~ uniform(low, high)",
               summary("high", stats.lomax(4, 6, 4), TWO), at_mode(1, low_map=2, high_map=6))


def sampled():
    x = np.array([-1.5, -1, -0.5, 0, 0.3, 0.5, 1, 1.2, 1.5, 2, 2.5, 3])
    y = np.array([-1.9, -1.2, 0.3, 0.8, 1.9, 1.6, 3.3, 3.1, 4.4, 4.7, 6.3, 6.8])
    fit, df = stats.linregress(x, y), len(x) - 2
    squares = ((y - fit.intercept - fit.slope * x) ** 2).sum()
    yield case("a line with unknown noise", listed(x=x, y=y), "a ~ flat(); b ~ flat(); t ~ flat(); v = exp(2*t); y ~ normal(a + b*x, exp(t)); up = b > 2",
               summary("a", stats.t(df, fit.intercept, fit.intercept_stderr), SAMPLED), summary("b", stats.t(df, fit.slope, fit.stderr), SAMPLED),
               summary("v", stats.invgamma(df / 2, scale=squares / 2), SAMPLED, only=("mean", "median")), chance("up", stats.t(df, fit.slope, fit.stderr).sf(2), SAMPLED),
               at_mode(0.1, a_mle=fit.intercept, b_map=fit.slope))

    # Given tau, everything is normal.
    effect, se = np.array([28, 8, -3, 7, -1, 1, 18, 12]), np.array([15, 10, 16, 11, 9, 11, 10, 18])
    for name, errors in [("the eight schools", se), ("the eight schools, measured well", se / 10)]:
        def given(tau):
            variances = errors**2 + tau[:, None] ** 2
            precision = 1 / 25 + (1 / variances).sum(1)
            mu = (effect / variances).sum(1) / precision
            density = stats.halfcauchy.pdf(tau, scale=5) * normal_product(effect, mu, variances) * stats.norm.pdf(mu, 0, 5) / np.sqrt(precision)
            return density, mu, (effect * tau[:, None] ** 2 + mu[:, None] * errors**2) / variances

        tau = Table.of(lambda t: given(t)[0], 0, 400)
        _, mu, theta = given(tau.x)
        yield case(name, listed(g=range(8), y=effect, se=errors), "mu ~ normal(0, 5); tau ~ halfcauchy(5); theta[g] ~ normal(mu, tau); y ~ normal(theta[g], se)",
                   summary("tau", tau, SAMPLED, only=("mean", "median", "ci_low")), mean("mu", tau.expect(lambda _: mu), 3.3, SAMPLED),
                   mean("theta", [tau.expect(lambda _: column) for column in theta.T], min(5.5, errors.max()), SAMPLED))

    k, n = [0, 2, 5, 1, 9], [10, 12, 14, 9, 15]
    m, size = marginals(lambda m, c: stats.gamma.pdf(c, 2, scale=10) * product(stats.betabinom.pmf(a, b, m * c, (1 - m) * c) for a, b in zip(k, n)),
                        np.linspace(1e-6, 1 - 1e-6, 301), np.linspace(1e-6, 200, 2001))
    yield case("hierarchical coins", listed(g=range(5), k=k, n=n), "m ~ beta(1, 1); c ~ gamma(2, 0.1); p[g] ~ beta(m*c, (1 - m)*c); k ~ binomial(n, p[g])",
               summary("m", m, SAMPLED), summary("c", size, SAMPLED, only=("mean", "median")))
    yield case("five categories and their next counts", "k=[12,5,0,3,1] alpha=[0.5,0.5,0.5,0.5,0.5]", "p ~ dirichlet(alpha); k ~ multinomial(p); next ~ multinomial(10, p)",
               summary("p", stats.beta(alpha := np.array([12.5, 5.5, 0.5, 3.5, 1.5]), 23.5 - alpha), SAMPLED), summary("next", stats.betabinom(10, alpha, 23.5 - alpha), SAMPLED, only=("mean", "sd")))


def normal_product(y, mu, variances):
    return stats.norm.pdf(y, mu[:, None], np.sqrt(variances)).prod(1)


def refused():
    for name, arguments, model in [
        ("improper: a flat rate for a likelihood that levels off", "k=1", "r ~ flat(0); k ~ bernoulli(1 - exp(-r))"),
        ("improper: Haldane's prior and no successes", "s=0", "t ~ flat(); s ~ binomial(5, sigmoid(t))"),
        ("improper: only a sum is known", "y=[1,2]", "a ~ flat(); b ~ flat(); y ~ normal(a + b, 1)"),
        ("improper: only a sum of three is known", "y=[1,2]", "a ~ flat(); b ~ flat(); c ~ normal(0, 1); y ~ normal(a + b + c, 1)"),
        ("improper: two points, with a flat mean and spread", "y=[1,2]", "m ~ flat(); s ~ flat(0); y ~ normal(m, s)"),
        ("improper: equal data and a free spread", "y=[3,3,3]", "m ~ normal(0, 10); s ~ halfnormal(1); y ~ normal(m, s)"),
        ("improper: a log-flat spread of groups", "g=[1,2,3] y=[1,2,1.5]", "t ~ flat(); theta[g] ~ normal(0, exp(t)); y ~ normal(theta[g], 1)"),
        ("improper: separated classes, sampled", "x=[-2,-1,1,2] z=[1,0,1,0] y=[0,0,1,1]", "a ~ normal(0, 1); c ~ normal(0, 1); b ~ flat(); y ~ bernoulli(sigmoid(a + b*x + c*z))"),
        ("data beyond every prior value", "y=[12]", "top ~ uniform(0, 10); y ~ uniform(0, top)"),
        ("a count that is not whole", "k=[1,2.5]", "r ~ gamma(1, 1); k ~ poisson(r)"),
        ("a chance that can exceed 1", "s=7", "p ~ exponential(1); s ~ binomial(10, p)"),
        ("a rate that can be negative", "x=[1,2,3] k=[1,4,2]", "a ~ normal(2, 1); b ~ normal(0, 1); k ~ poisson(a + b*x)"),
        ("a discrete unknown", "k=3", "n ~ poisson(10); k ~ binomial(n, 0.5)"),
        ("shares that do not sum to 1", "k=[1,2,3]", "t ~ beta(1, 1); k ~ multinomial([t, t, 1 - t])"),
    ]:
        yield {"name": name, "directive": case(name, arguments, model)["directive"], "refused": True}


def cases():
    return [c for group in (conjugate, derived, edges_and_tails, one_unknown, two_unknowns, sampled, refused) for c in group()]
