// Package catalogue holds the figure directives, one to a file.
//
// A directive is a struct of typed parameters. Its Parameters method declares them, package bind fills them in,
// and its Compute method turns them into a result, by calls to the estimator. It also needs a line in [Specs], and
// its strings in templates/strings/figures.yaml. Sweeps, tables, files, help and most errors then come with it.
package catalogue

import (
	"context"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/result"
)

// Specs are the figure directives, in the order of the help.
var Specs = []*Spec{
	posteriorSpec,
	mapSpec,
	convergeSpec,
	predictSpec,
	evidenceSpec,
	reparamSpec,
	ridgeSpec,
	lassoSpec,
	blrSpec,
	plotSpec,
	calcSpec,
	simulateSpec,
	iterateSpec,
	tableSpec,
}

// DefaultDigits is how many significant digits a number shows unless the author says.
const DefaultDigits = 3

// Spec describes a directive. Its help and its argument errors come from here.
type Spec struct {
	Name       string
	Summary    string
	Example    string
	OpenEnded  bool     // any other argument is the author's, for a number or a list
	Values     []string // in the order of the table; more may be named at run time
	ValuesNeed string   // the argument without which some of the values are absent
	Random     bool     // it gives out random numbers, which differ between variants
	Hidden     bool     // it shows nothing unless show= says so
	HasTable   bool     // its result has a table, which data=ID reads
	New        func() Directive
}

// Directive is the parameters of one directive, at one frame of its sweep.
type Directive interface {
	bind.Declarer
	// Compute runs only if every argument is right, and depends on nothing but them and options.
	// See [bind.Refuse] for how its error is placed.
	Compute(ctx context.Context, options Options) (result.Result, error)
}

// Outliner is a directive that is slow to compute, but can tell at once whether it would refuse to.
type Outliner interface {
	// Outline is a result with the names of all values that Compute may give, and no numbers to speak of.
	Outline(options Options) (result.Result, error)
}

// Options is what Compute may use besides its parameters.
type Options struct {
	Locale *locale.Locale
	Stream Stream
	Digits int
	Cache  *cache.Cache // for costly results; may be nil
	Demand Demand
}

// Demand tells a directive which of its costly results anything uses.
type Demand interface {
	// Reads reports whether a value of any of these names, or such a statistic of any quantity, is shown or read.
	Reads(names ...string) bool
	// IsData reports whether another directive has this one as its data=.
	IsData() bool
	// IsAlone reports a directive outside any lesson, all of whose values may be printed.
	IsAlone() bool
}

// refuse blames an argument for an error of the estimator.
func refuse(argument string, err error) (result.Result, error) {
	return result.Result{}, bind.Refusal{Argument: argument, Err: err}
}
