package family

// families are in the order of the help.
var families = []*Family{
	normal,
	beta,
	gamma,
	laplace,
	logNormal,
	uniform,
	exponential,
	unitStudent,
	student,
	cauchy,
	halfNormal,
	halfCauchy,
	inverseGamma,
	chiSquared,
	binomial,
	bernoulli,
	poisson,
	integers,
}
