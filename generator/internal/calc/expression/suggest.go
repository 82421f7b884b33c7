package expression

import (
	"fmt"
	"slices"
	"strings"

	"urok/generator/internal/calc/family"
)

// foreignFunctions says how to write what R, NumPy and others have under these names.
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

// foreignDistributions are the like for the distributions that are no [family.Family].
var foreignDistributions = map[string]string{
	"dir": "dirichlet(alpha)", "sample": "choice(values)",
	"geom":         "geometric(p), which counts the failures, from 0, where SciPy counts the trials",
	"neg_binomial": "negbinomial(mean=…, shape=…); of Stan's alpha and beta, the mean is alpha/beta and the shape alpha",
	"dhyper":       hyperUsage, "rhyper": hyperUsage,
	"mvn": mvUsage, "multi_normal": mvUsage, "multivariate_normal": mvUsage, "dmvnorm": mvUsage, "mvrnorm": mvUsage,
	"truncnorm": truncatedUsage, "truncatednormal": truncatedUsage, "dtruncnorm": truncatedUsage,
	"normalmixture": mixtureUsage, "log_mix": mixtureUsage, "mix": mixtureUsage,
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
	mixtureUsage   = "mixture([w, 1 - w], [normal(a, 1), normal(b, 1)])"
	truncatedUsage = "truncated(normal(mean, sd), low, high)"
)

func suggestFunction(name string) string {
	if usage := foreignFunctions[name]; usage != "" {
		return "write " + usage
	}
	for _, suffix := range []string{"_lpdf", "_lpmf"} {
		if stem, isStans := strings.CutSuffix(name, suffix); isStans && overloads(stem) != nil {
			return "write log(" + overloads(stem)[0].Signature() + ")"
		}
	}
	if usage := foreignDistributions[name]; usage != "" {
		return "as a distribution, write " + usage
	}
	if f := family.ByOtherName(name); f != nil && strings.HasPrefix(name, "r") {
		return "a random number needs a statement of iterate or simulate: x ~ " + f.Signature()
	} else if f != nil {
		return "write " + density(f).Signature()
	}
	var names []string
	for _, f := range functions {
		names = append(append(names, f.Name), f.Aliases...)
	}
	return slipFor(name, names)
}

// SuggestDistribution is the fix for an unknown distribution, or "". others are any that are no [family.Family].
func SuggestDistribution(name string, others []string) string {
	if usage := foreignDistributions[name]; usage != "" {
		return "write " + usage
	}
	if f := family.ByOtherName(name); f != nil {
		return "write " + f.Signature()
	}
	names := slices.Clone(others)
	for _, f := range family.All() {
		names = append(names, f.Name)
	}
	return slipFor(name, names)
}

// slipFor suggests the one name that a word is a slip of the fingers for, or nothing. The nearest name would not do:
// those of mathematics that differ by a letter or a prefix mean other things, as asinh and asin or dot and det do.
func slipFor(word string, names []string) string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	names = slices.DeleteFunc(names, func(name string) bool { return !isSlip(strings.ReplaceAll(word, "_", ""), name) })
	if len(names) != 1 {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", names[0])
}

// isSlip allows two letters swapped, one left out or one doubled, and inside a long name one wrong or added.
func isSlip(word, name string) bool {
	const longName = 6
	same := 0
	for same < min(len(word), len(name)) && word[same] == name[same] {
		same++
	}
	w, n := word[same:], name[same:]
	isInsideLong := len(name) >= longName && same > 0 && n != ""
	switch len(w) - len(n) {
	case -1:
		return len(word) > 2 && w == n[1:]
	case 0:
		isSwap := len(w) > 1 && w[0] == n[1] && w[1] == n[0] && w[2:] == n[2:]
		return w == "" || isSwap || isInsideLong && w[1:] == n[1:]
	case 1:
		return w[1:] == n && (same > 0 && w[0] == word[same-1] || isInsideLong)
	}
	return false
}
