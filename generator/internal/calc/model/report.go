package model

import (
	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
)

// Reasons for a missing value, besides those of the estimator.
const (
	ImproperPrior estimator.Reason = "improper_prior" // so the evidence has no scale
	Sampled       estimator.Reason = "sampled"        // so the evidence is not known
	Collapses     estimator.Reason = "collapses"      // the density grows without bound as a spread goes to 0
	NotInData     estimator.Reason = "not_in_data"    // the likelihood does not depend on it
	Predicted     estimator.Reason = "predicted"      // it is not fixed by the unknowns, so it has no part in their mode
)

// Method is how a posterior is found.
type Method string

// The methods.
const (
	Auto       Method = "auto" // quadrature for up to two unknown numbers, and sampling for more
	Quadrature Method = "quadrature"
	MCMC       Method = "mcmc"
)

// Options are the choices that change the posterior's numbers.
type Options struct {
	Method Method
	Seed   uint64
	Draws  int // 0 for as many as it takes
}

// Request is what to report of a posterior.
type Request struct {
	Level float64 // of the intervals
	Views []View  // nil for the default
}

// Report is a solved model. It is plain data, so that it can be cached.
type Report struct {
	Quantities  []Quantity // in the order of the statements
	HasData     bool       // without any, the distributions are priors
	LogEvidence estimator.Maybe[float64]
	Sampling    *Sampling // nil after quadrature
	Warnings    []diag.Fault
	Pictures    []Picture // one for each view
}

// Sampling says how well the chains did.
type Sampling struct {
	RHat, ESS          float64 // the worst among the unknowns
	Divergences, Draws int
}

// Quantity is an unknown, a prediction or a derived quantity.
type Quantity struct {
	Name   string
	Role   Role
	IsList bool
	Groups []string // nil unless it has an element for each group
	// Elements is empty for a list longer than [MaxSummarised].
	Elements []Element
	// IsFixed says that it is a formula of data alone, and IsByRow that it has an element for each row of the data.
	IsFixed, IsByRow bool
	// IsEvent says that it is 1 or 0, so that its mean is a probability.
	IsEvent bool
}

// Element is one number of a [Quantity].
type Element struct {
	estimator.Summary
	MAP, MLE, LaplaceSD estimator.Maybe[float64]
}

func some[T any](value T) estimator.Maybe[T] { return estimator.Maybe[T]{Value: value} }

func none[T any](reason estimator.Reason) estimator.Maybe[T] {
	return estimator.Maybe[T]{Reason: reason}
}
