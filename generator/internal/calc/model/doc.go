// Package model reads a probability model that an author writes as on a blackboard:
//
//	p ~ beta(2, 2); s ~ binomial(n, p); fair = abs(p - 0.5) < 0.05
//
// [Parse] reads the statements and gives each its [Role]. [Model.Build] compiles them with their data to a
// [Graph], which package inference solves.
// Every failure is a [diag.Fault] at an offset in the model's text.
//
// A model with recurrences is run once by [Model.Iterate], or written out step by step by [Model.Unrolled].
//
// # Terms
//
// A law is the right side of a "~". A graph is a model with its data, as formulas of package autodiff.
// Its input is the coordinates, which the methods move, followed by one uniform number for each predicted number.
// An unknown is usually its own coordinate. It is not if its bounds depend on other unknowns, if it is a simplex,
// or if it is standardised, which is how a hierarchical model is made easy to sample.
package model

// Limits, each of which is an error when exceeded.
const (
	maxStatements = 100
	maxUnknowns   = 2000
	// MaxRows bounds the length of every list.
	MaxRows = 100_000
	// maxElements bounds the steps times the statements that hold at each: in a single run, and in a graph.
	maxElements, maxUnrolled = 1_000_000, 20_000
	// maxWaiting bounds how far a step may read ahead, and so the stack.
	maxWaiting = 1000
	// maxNumbers bounds the numbers in a graph, and so its memory.
	maxNumbers = 30_000_000
	// MaxWork bounds each method's evaluations times their cost, which is in nominal nanoseconds.
	MaxWork = 60_000_000_000
)
