// Package catalogue holds the figure directives, one to a file.
//
// A directive is a struct of typed parameters. Its Parameters method declares them, package bind fills them in,
// and its Compute method turns them into a result, by calls to the estimator. It also needs a line in [Specs], and
// its strings in templates/strings/figures.yaml. Sweeps, tables, files, help and most errors then come with it.
package catalogue

import (
	"context"

	"urok/generator/internal/directive/bind"
	"urok/generator/internal/directive/result"
	"urok/generator/internal/locale"
)

// Specs are the figure directives, in the order of the help.
var Specs = []*Spec{
	mapSpec,
	convergeSpec,
	predictSpec,
	evidenceSpec,
	reparamSpec,
	ridgeSpec,
	lassoSpec,
	blrSpec,
	plotSpec,
}

// DefaultDigits is how many significant digits a number shows unless the author says.
const DefaultDigits = 3

// Spec describes a directive. Its help and its argument errors come from here.
type Spec struct {
	Name       string
	Summary    string
	Example    string
	OpenEnded  bool     // any other argument is a number that the directive reads by its name
	Values     []string // in the order of the table
	ValuesNeed string   // the argument without which some of the values are absent
	New        func() Directive
}

// Directive is the parameters of one directive, at one frame of its sweep.
type Directive interface {
	bind.Declarer
	// Compute runs only if every argument is right, and depends on nothing but them and env.
	Compute(ctx context.Context, env Env) (result.Result, error)
}

// Env is how a result is to be worded.
type Env struct {
	Locale *locale.Locale
	Digits int
}

// refuse blames an argument for an error of the estimator.
func refuse(argument string, err error) (result.Result, error) {
	return result.Result{}, bind.Refusal{Argument: argument, Err: err}
}
