package expression

import (
	"slices"
	"strings"

	"urok/generator/internal/calc/family"
)

// Args are the arguments of a function, in order. An array passes through hot loops without allocation.
type Args [4]float64

// Function is one function or operator.
type Function struct {
	Name       string
	Aliases    []string // other names, such as those of Russian textbooks
	Parameters []string
	Summary    string

	// Apply computes the function, and Partials its derivatives by each argument, given its value y.
	// Partials is nil for a function that only steps, as floor and the comparisons do.
	Apply    func(Args) float64
	Partials func(a Args, y float64) Args
	// Reduce takes the place of Apply in a function of a whole list.
	Reduce func([]float64) float64
	// Log, if not nil, is the function's logarithm, which stays finite where the function overflows or underflows.
	Log *Function
	// Family is that of a density, a cdf or a quantile. Its parameters are the arguments after the first.
	Family *family.Family

	variadic   bool      // it is applied from left to right
	browser    string    // its postfix token, if a browser can compute it
	complement *Function // 1 minus the function
}

// Signature is the call as help shows it: "normal(x, mean, sd)".
func (f Function) Signature() string {
	parameters := strings.Join(f.Parameters, ", ")
	if f.variadic {
		parameters += ", …"
	}
	return f.Name + "(" + parameters + ")"
}

// Functions lists every function, for help. A name appears once for each number of arguments.
func Functions() []Function {
	return slices.Clone(functions)
}

// Lookup is the operator, or else the function of so many arguments, that has this name. "neg" is the minus sign.
func Lookup(name string, arguments int) *Function {
	if operator := operators[name]; operator != nil {
		return operator
	}
	return find(name, arguments)
}

func overloads(name string) []*Function {
	var found []*Function
	for i := range functions {
		if f := &functions[i]; f.Name == name || slices.Contains(f.Aliases, name) {
			found = append(found, f)
		}
	}
	return found
}

// find is the function of this name that takes so many arguments, or nil.
func find(name string, arguments int) *Function {
	for _, f := range overloads(name) {
		if arguments == len(f.Parameters) || f.variadic && arguments > len(f.Parameters) {
			return f
		}
	}
	return nil
}

func functionNames() []string {
	var names []string
	for _, f := range functions {
		names = append(append(names, f.Name), f.Aliases...)
	}
	return names
}
