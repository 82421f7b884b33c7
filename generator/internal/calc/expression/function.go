package expression

import (
	"slices"
	"strings"

	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/syntax"
)

// Args are the arguments of a function, in order. An array passes through hot loops without allocation.
type Args [4]float64

// Function is one function or operator.
type Function struct {
	Name       string
	Aliases    []string
	Parameters []string
	Option     string // a further parameter that may be given by name, such as axis
	Summary    string

	// Apply computes the function, and Partials its derivatives by each argument, given its value y.
	// Partials is nil for a function that only steps, as floor and the comparisons do.
	Apply    func(Args) float64
	Partials func(a Args, y float64) Args
	// Plan takes the place of Apply in a function of whole lists or matrices.
	Plan func(*Planner) Plan
	// Expand takes their place in a function of distributions. It writes the call in terms of other functions.
	// An argument, or an item of one that is a list, may be a node of the kind [Distribution].
	Expand func(offset int, arguments []*Expr) (*Expr, *Error)
	// Log, if not nil, is the function's logarithm, which stays finite where the function overflows or underflows.
	Log *Function
	// Family is that of a density, a cdf or a quantile. Its parameters are the arguments after the first.
	Family *family.Family
	// LogOf is the same for a log density, of which mixtures and truncations are made.
	LogOf *family.Family

	variadic                  bool // it takes further arguments; Apply gets them from left to right
	isSummary                 bool // its nodes are of the kind Reduction
	isCondition, isComparison bool
	belowOne                  func(Args) float64 // 1 minus the function, with all its digits where that is next to 1
}

// declare begins a function from its line of the help, in which "axis=…" is an option and "…" further arguments.
func declare(signature, summary string) Function {
	name, parameters, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	f := Function{Name: name, Summary: summary}
	for parameter := range strings.SplitSeq(parameters, ", ") {
		switch option, isOption := strings.CutSuffix(parameter, "=…"); {
		case isOption:
			f.Option = option
		case parameter == "…":
			f.variadic = true
		default:
			f.Parameters = append(f.Parameters, parameter)
		}
	}
	return f
}

func elementwise(signature, summary string, apply func(Args) float64, partials func(Args, float64) Args) Function {
	f := declare(signature, summary)
	f.Apply, f.Partials = apply, partials
	return f
}

func transform(signature, summary string, plan func(*Planner) Plan) Function {
	f := declare(signature, summary)
	f.Plan = plan
	return f
}

func reduction(signature, summary string, plan func(*Planner) Plan) Function {
	f := transform(signature, summary, plan)
	f.isSummary = true
	return f
}

func expansion(signature, summary string, expand func(int, []*Expr) (*Expr, *Error)) Function {
	f := declare(signature, summary)
	f.Expand = expand
	return f
}

// Signature is the call as help shows it: "normal(x, mean, sd)".
func (f Function) Signature() string { return f.signature().String() }

func (f Function) signature() syntax.Signature {
	s := syntax.Signature{Name: f.Name, Required: f.Parameters, IsVariadic: f.variadic}
	if f.Option != "" {
		s.Optional = []string{f.Option}
	}
	if f.Family != nil && f.Family.NeedsNames {
		s.Named = f.Family.ParameterNames()
	}
	return s
}

func signaturesOf(functions []*Function) (signatures []syntax.Signature) {
	for _, f := range functions {
		signatures = append(signatures, f.signature())
	}
	return signatures
}

// cost is about the nanoseconds that a [Calculator] takes for one element.
func (f *Function) cost() int {
	switch {
	case f.Name == "quantile":
		return 40 * elementCost
	case f.Family != nil:
		return 3 * elementCost
	}
	return elementCost
}

// functions is the one table, in the order of the help. Some of its entries look others up, so init fills it.
var (
	functions []Function
	byName    = map[string][]*Function{}
)

func init() {
	functions = slices.Concat(
		elementary, special, listFunctions, summaryFunctions(), matrixFunctions, factorisations,
		densities(), choiceFunctions, compoundFunctions, []Function{mvNormalFunction}, distributionFunctions,
	)
	for i, f := range functions {
		functions[i].Aliases = aliases[f.Name]
		for _, name := range append([]string{f.Name}, aliases[f.Name]...) {
			byName[name] = append(byName[name], &functions[i])
		}
	}
}

// Functions lists every function, for help. A name appears once for each way to call it.
func Functions() []Function { return slices.Clone(functions) }

// Lookup is the operator, or else the function of so many arguments, that has this name. "neg" is the minus sign.
func Lookup(name string, arguments int) *Function {
	if operator := operators[name]; operator != nil {
		return operator
	}
	for _, f := range overloads(name) {
		if arguments == len(f.Parameters) || f.variadic && arguments > len(f.Parameters) {
			return f
		}
	}
	return nil
}

// IsFunction reports whether some function has a name, in any letter case.
func IsFunction(name string) bool { return overloads(strings.ToLower(name)) != nil }

func overloads(name string) []*Function { return byName[name] }
