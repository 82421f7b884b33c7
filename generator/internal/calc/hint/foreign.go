// Package hint says what an author may have meant by a name that the language lacks.
package hint

// ForeignFunction is how to write a function of R, NumPy or others, or "".
func ForeignFunction(name string) string { return foreignFunctions[name] }

// ForeignDistribution is the like for a distribution that is no family. A family lists its own other names.
func ForeignDistribution(name string) string { return foreignDistributions[name] }

var foreignFunctions = map[string]string{
	"std":         "sd(list)",
	"stdev":       "sd(list)",
	"average":     "mean(list)",
	"avg":         "mean(list)",
	"length":      "len(list)",
	"nrow":        "len(A)",
	"ncol":        "len(A[0])",
	"t":           "transpose(A)",
	"inverse":     "inv(A)",
	"cholesky":    "chol(A)",
	"identity":    "eye(n)",
	"dot":         "x @ y",
	"matmul":      "A @ B",
	"trace":       "sum(diag(A))",
	"tr":          "sum(diag(A))",
	"c":           "concat(a, b), or [1, 2, 3] for a list",
	"concatenate": "concat(a, b)",
	"rbind":       "[row, row]",
	"matrix":      "[[1, 2], [3, 4]], or reshape(list, rows, columns)",
	"array":       "[1, 2, 3]",
	"linspace":    "seq(from, to, n=…)",
	"arange":      "seq(from, to, by=…), which includes its end",
	"zeros":       "rep(0, n)",
	"ones":        "rep(1, n)",
	"ifelse":      "if(condition, a, b)",
	"where":       "if(condition, a, b)",
	"rowsums":     "sum(A, axis=1)",
	"colsums":     "sum(A, axis=0)",
	"rowmeans":    "mean(A, axis=1)",
	"colmeans":    "mean(A, axis=0)",
	"corr":        "cor(x, y)",
	"corrcoef":    "cor(x, y)",
	"cdist":       "dist(X, Z)",
	"percentile":  "quantile(list, p), with p from 0 to 1",
	"expit":       "sigmoid(x)",
	"inv_logit":   "sigmoid(x)",
	"plogis":      "sigmoid(x)",
	"gammaln":     "lgamma(x)",
	"softmax":     "exp(x - logsumexp(x))",
	"mod":         "x - n*floor(x/n)",
	"maximum":     "max(x, y)",
	"minimum":     "min(x, y)",
	"norm":        "sqrt(sum(x^2)) for the length of a vector, or normal(x, mean, sd) for the density",
	"pnorm":       "cdf(normal(0, 1), x)",
	"qnorm":       "quantile(normal(0, 1), p)",
	"pdf":         "the density itself: normal(x, 0, 1)",
	"sample":      "r ~ choice(values, size=n) in iterate or simulate",
}

var foreignDistributions = map[string]string{
	"dir": "dirichlet(alpha)", "sample": "choice(values)",
	"geom":         "geometric(p), which counts the failures, from 0, where SciPy counts the trials",
	"neg_binomial": "negbinomial(mean=…, shape=…); of Stan's alpha and beta, the mean is alpha/beta and the shape alpha",
	"dhyper":       hyperUsage, "rhyper": hyperUsage,
	"mvn": mvUsage, "multi_normal": mvUsage, "multivariate_normal": mvUsage, "dmvnorm": mvUsage, "mvrnorm": mvUsage,
	"truncnorm": truncatedUsage, "truncatednormal": truncatedUsage, "dtruncnorm": truncatedUsage,
	"normalmixture": MixtureUsage, "log_mix": MixtureUsage, "mix": MixtureUsage,
	"zeroinflatedpoisson": "mixture([w, 1 - w], [integers(0, 0), poisson(rate)])",
	"censored":            "target += log(1 - cdf(weibull(shape, scale), t)) for the times t that were cut short",
	"bernoulli_logit":     "bernoulli(sigmoid(x))",
	"binomial_logit":      "binomial(n, sigmoid(x))",
	"poisson_log":         "poisson(exp(x))",
	"randint":             "integers(low, high), in which high counts too, unlike SciPy's",
	"halfstudentt":        "truncated(student(df, 0, scale), 0, inf)",
	"potential":           "target += expression",
}

const (
	hyperUsage     = "hypergeometric(N, K, n); of R's m, n and k, these are m + n, m and k"
	mvUsage        = "mvnormal(mean, cov)"
	truncatedUsage = "truncated(normal(mean, sd), low, high)"
)

// MixtureUsage is an example of a mixture.
const MixtureUsage = "mixture([w, 1 - w], [normal(a, 1), normal(b, 1)])"
