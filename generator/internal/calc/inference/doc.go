// Package inference applies the numerical methods of package estimator to the graph of a model.
//
// [Prepare] compiles and checks a model, [Solution.Solve] finds its posterior by quadrature or by sampling, and
// [Solution.Report] summarises each quantity, with the error of each number. [Simulate] runs a model forwards.
// Every failure is a [diag.Fault] at an offset in the model's text.
package inference
