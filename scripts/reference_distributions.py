"""Each distribution's log density, tails and moments, at 60 digits. SciPy only chooses the points."""

import math

from mpmath import mp, mpf
from scipy import stats

mp.dps = 60
TAILS = [1e-250, 1e-30, 1e-6, 0.025, 0.3]


def tails(log_density, u, mode):
    """The mass below and above u of a density with one mode. The series of mpmath do not converge for huge shapes."""
    direction = -1 if u < mode else 1
    top, step = log_density(u), mpf(1)
    while log_density(u + direction * step) < top - 1:
        step /= 2
    cuts = [mpf(0), step]
    while log_density(u + direction * cuts[-1]) > top - 60:
        cuts.append(2 * cuts[-1])

    def fall(distance):
        with mp.workdps(60):
            return mp.exp(log_density(u + direction * distance) - top)

    with mp.workdps(20):
        area = mp.quad(lambda s: fall(s * step), [cut / step for cut in cuts], method="gauss-legendre")
    far = area * step * mp.exp(top)
    return (far, 1 - far) if direction < 0 else (1 - far, far)


# Each function below gives the log density, the CDF and the survival function at x.

def normal(x, mean, sd):
    z = (x - mean) / sd
    return mp.log(mp.npdf(z) / sd), mp.ncdf(z), mp.ncdf(-z)


def lognormal(x, mu, sigma):
    log, below, above = normal(mp.log(x), mu, sigma)
    return log - mp.log(x), below, above


def halfnormal(x, sd):
    return mp.log(2 * mp.npdf(x, 0, sd)), mp.erf(x / sd / mp.sqrt(2)), mp.erfc(x / sd / mp.sqrt(2))


def halfcauchy(x, scale):
    return mp.log(2 * scale / mp.pi / (scale**2 + x**2)), 2 * mp.atan(x / scale) / mp.pi, 2 * mp.atan(scale / x) / mp.pi


def laplace(x, mean, scale):
    far = mp.exp(-abs(x - mean) / scale) / 2
    return (mp.log(far / scale), *((far, 1 - far) if x < mean else (1 - far, far)))


def uniform(x, low, high):
    return -mp.log(high - low), (x - low) / (high - low), (high - x) / (high - low)


def gamma(x, shape, rate):
    constant = mp.loggamma(shape)

    def of_log(u):
        return shape * u - mp.exp(u) - constant

    return of_log(mp.log(rate * x)) - mp.log(x), *tails(of_log, mp.log(rate * x), mp.log(shape))


def invgamma(x, shape, scale):
    log, below, above = gamma(1 / x, shape, scale)
    return log - 2 * mp.log(x), above, below


def beta(x, a, b):
    constant = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)

    def of_logit(u):
        return -a * mp.log1p(mp.exp(-u)) - b * mp.log1p(mp.exp(u)) - constant

    u = mp.log(x / (1 - x))
    return of_logit(u) - mp.log(x * (1 - x)), *tails(of_logit, u, mp.log(a / b))


def student(x, df, mean, scale):
    constant = mp.loggamma((df + 1) / 2) - mp.loggamma(df / 2) - mp.log(df * mp.pi) / 2

    def log_density(t):
        return constant - (df + 1) / 2 * mp.log1p(t * t / df)

    t = (x - mean) / scale
    return log_density(t) - mp.log(scale), *tails(lambda u: log_density(mp.sinh(u)) + mp.log(mp.cosh(u)), mp.asinh(t), 0)


def binomial(k, n, p):
    log = mp.loggamma(n + 1) - mp.loggamma(k + 1) - mp.loggamma(n - k + 1) + k * mp.log(p) + (n - k) * mp.log1p(-p)
    _, above, below = beta(p, k + 1, n - k) if k < n else (0, mpf(0), mpf(1))
    return log, below, above


def poisson(k, rate):
    _, above, below = gamma(rate, k + 1, 1)
    return k * mp.log(rate) - rate - mp.loggamma(k + 1), below, above


def integers(k, low, high):
    count = high - low + 1
    return -mp.log(count), (k - low + 1) / count, (high - k) / count


def negbinomial(k, r, p):
    log = mp.loggamma(k + r) - mp.loggamma(k + 1) - mp.loggamma(r) + r * mp.log(p) + k * mp.log1p(-p)
    return log, *beta(p, r, k + 1)[1:]


def summed(mass, k, last):
    masses = [mass(mpf(j)) for j in range(int(last) + 1)]
    return mp.log(masses[int(k)]), mp.fsum(masses[:int(k) + 1]), mp.fsum(masses[int(k) + 1:])


def hypergeometric(k, N, K, n):
    return summed(lambda j: mp.binomial(K, j) * mp.binomial(N - K, n - j) / mp.binomial(N, n), k, min(K, n))


def betabinomial(k, n, a, b):
    return summed(lambda j: mp.binomial(n, j) * mp.beta(j + a, n - j + b) / mp.beta(a, b), k, n)


def weibull(x, shape, scale):
    hazard = (x / scale) ** shape
    return mp.log(shape / x * hazard) - hazard, -mp.expm1(-hazard), mp.exp(-hazard)


def pareto(x, low, shape):
    above = (low / x) ** shape
    return mp.log(shape / x * above), 1 - above, above


# The name, the exact function, SciPy's distribution, and the parameters to try.
# Where two families share a name, the first parameter follows it.
FAMILIES = [
    ("normal", normal, stats.norm, [(0, 1), (-3e8, 1e-3), (1e-200, 1e-200)]),
    ("lognormal", lognormal, lambda mu, sigma: stats.lognorm(sigma, scale=math.exp(mu)), [(0, 1), (5, 1e-3), (-3, 10)]),
    ("halfnormal", halfnormal, lambda sd: stats.halfnorm(0, sd), [(2,), (1e-9,)]),
    ("halfcauchy", halfcauchy, lambda scale: stats.halfcauchy(0, scale), [(5,), (1e-9,)]),
    ("laplace", laplace, stats.laplace, [(1, 2), (0, 1e-9)]),
    ("uniform", uniform, lambda low, high: stats.uniform(low, high - low), [(-2, 6)]),
    ("gamma", gamma, lambda shape, rate: stats.gamma(shape, scale=1 / rate), [(2, 3), (0.5, 1), (1e-3, 1e-3), (30, 1), (250, 2), (1e4, 1), (1e6, 1), (1e9, 1e3)]),
    ("exponential", lambda x, rate: gamma(x, mpf(1), rate), lambda rate: stats.expon(0, 1 / rate), [(0.25,)]),
    ("chi2", lambda x, df: gamma(x, df / 2, mpf(0.5)), stats.chi2, [(1,), (7,), (1000,)]),
    ("invgamma", invgamma, lambda shape, scale: stats.invgamma(shape, scale=scale), [(3, 2), (1.5, 1), (0.5, 4), (1e6, 1e6)]),
    ("beta", beta, stats.beta, [(9, 5), (0.5, 0.5), (1, 3), (0.01, 3), (7e8, 3e8), (3, 1e9)]),
    ("student", student, stats.t, [(0.3, 0, 1), (1.5, 0, 1), (2, 1, 3), (5, -1, 0.1), (100, 0, 1), (1e6, 0, 1), (1e15, 0, 1)]),
    ("cauchy", lambda x, centre, scale: student(x, mpf(1), centre, scale), stats.cauchy, [(1, 2)]),
    ("binomial", binomial, lambda n, p: stats.binom(int(n), p), [(10, 0.3), (1000, 0.999), (1e9, 0.7), (1e9, 1e-9)]),
    ("bernoulli", lambda k, p: binomial(k, mpf(1), p), stats.bernoulli, [(0.3,), (1e-20,)]),
    ("geometric", lambda k, p: negbinomial(k, mpf(1), p), lambda p: stats.geom(p, loc=-1), [(0.3,), (1e-6,)]),
    ("negbinomial r", negbinomial, stats.nbinom, [(3, 0.4), (0.01, 0.001), (1e6, 0.5)]),
    ("negbinomial mean", lambda k, mean, r: negbinomial(k, r, r / (r + mean)), lambda mean, r: stats.nbinom(r, r / (r + mean)), [(5, 1.5), (40, 1e5)]),
    ("hypergeometric", hypergeometric, lambda *counts: stats.hypergeom(*map(int, counts)), [(20, 7, 12), (50, 45, 30), (1e7, 3e6, 200)]),
    ("betabinomial", betabinomial, lambda n, a, b: stats.betabinom(int(n), a, b), [(10, 2, 3), (50, 0.3, 0.2), (300, 2e4, 1e4), (20, 1e-6, 1)]),
    ("weibull", weibull, lambda shape, scale: stats.weibull_min(shape, scale=scale), [(1.5, 2), (0.4, 1), (50, 1e-3)]),
    ("pareto", pareto, lambda low, shape: stats.pareto(shape, scale=low), [(2, 3), (1, 1.5), (1e-3, 0.9)]),
    ("poisson", poisson, stats.poisson, [(3.5,), (1e-9,), (400,), (1e9,)]),
    ("integers", integers, lambda low, high: stats.randint(low, high + 1), [(1, 6), (-40, 1000)]),
]


def points(d):
    low, high = d.support()
    if hasattr(d, "pmf"):
        steps = [round(d.mean() + z * max(d.std(), 0.5)) for z in (-30, -8, -2, -1, 0, 1, 2, 5, 8, 30)]
        return sorted({float(min(max(k, low), high)) for k in steps})
    candidates = [*d.ppf(TAILS), d.median(), *d.isf(TAILS)]
    return sorted({float(x) for x in candidates if low < x < high and not 0 < abs(x) < 1e-300})


def cases():
    for name, exact, scipy_family, members in FAMILIES:
        for parameters in members:
            d = scipy_family(*parameters)
            rows = [[x, *map(float, exact(mpf(x), *map(mpf, parameters)))] for x in points(d)]
            moments = [d.mean(), parameters[1] if name == "normal" else d.std()]  # SciPy squares the sd, which can underflow
            yield {"family": name, "parameters": parameters, "moments": [float(m) if math.isfinite(m) else None for m in moments], "points": rows}
