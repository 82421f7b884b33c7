// Package estimator computes maximum-likelihood, MAP and fully Bayesian estimates: for any model
// that is given as a log density, and in closed form for Bernoulli trials and linear regression.
//
// # Any model
//
// A [Target] is a log density, typically of prior times likelihood, with the domain of each unknown.
// [Quadrature] normalises one of one or two numbers, and gives their marginals and the evidence.
// [Sample] draws from one of any size by NUTS; [Summarise] and [Diagnose] judge its draws.
// [Explore] looks for modes that a climb would miss, and a [Tail] shows how fast the density falls far out.
// [FindMode] gives the MAP estimate with Laplace's approximation.
// [Bridge] gives the evidence from draws, and a [Validation] their LOO and WAIC. [ShortestInterval] and
// [ShortestOfDraws] give the interval of highest density.
//
// # Distributions
//
// [Normal], [Gamma], [Beta], [Binomial] and the rest are each a [Distribution], with a log density,
// a CDF, quantiles, moments, sampling and a support.
//
// # Bernoulli trials
//
// [Counts] are the data and a [Beta] is the prior on the chance of success θ.
// [Beta.Update] gives the posterior, another Beta, whose [Beta.Mode] is the MAP estimate.
// [Beta.Predict] forecasts further trials, [Compare] weighs priors by their evidence,
// and [Beta.Log] and [Beta.Logit] move the distribution to another coordinate.
// Counts and shapes of 10⁹ cost no accuracy: nothing is found by subtracting one huge
// log-gamma from another.
//
// # Linear regression
//
// A [Regression] holds the data of y = Xw + noise, factorised once. It gives the least-squares,
// ridge and lasso weights, their paths, and the Gaussian [Posterior] of the weights.
// No intercept is added, and every weight is penalised.
//
// # Errors and undefined results
//
// Nothing panics. A bad argument gives an error that wraps [ErrDomain] or [ErrSize].
// A fair question that has no single answer, such as the mode of a flat density, is no error:
// it gives a [Maybe] with the [Reason]. Densities and their kin are plain numbers that may be
// infinite, and are NaN only at NaN. Values do not change once made, so goroutines may share them.
//
// # Import path
//
// The module path will change once, when the module gets a public address. The API will not.
package estimator
