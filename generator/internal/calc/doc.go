// Package calc is the wing that computes. It reads the language of directives, and holds no prose and no drawing.
//
// An expression is arithmetic over values, each with a shape: a number, a list or a matrix. A family is a named
// distribution, which is both a law in models and a function in expressions. A model is statements that give names
// their laws or formulas; a name with a law and no data is an unknown. Inference finds the posterior of the unknowns,
// with the methods of the public package estimator. A dataset is a table read from a spreadsheet's file.
package calc
