package expression

import (
	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/syntax"
)

// Form is a name with arguments, such as normal(0, var=4), before the name is looked up.
type Form struct {
	Name      string // in lower case
	Offset    int
	Arguments []*Expr // as written, but for size=
	Size      *Expr   // nil without size=

	call syntax.Node // its items go with Arguments
}

// Match gives the arguments in the order of the first signature that they fit, without the optional ones that are absent.
func (f *Form) Match(signatures ...syntax.Signature) (chosen int, arguments []*Expr, err *Error) {
	chosen, places, fault := syntax.Match(f.call, signatures...)
	if fault != nil {
		return 0, nil, &Error{Fault: *fault}
	}
	for _, place := range places {
		if place >= 0 {
			arguments = append(arguments, f.Arguments[place])
		}
	}
	return chosen, arguments, nil
}

// Family looks the form up among the distributions, and gives their parameters in order.
func (f *Form) Family() (*family.Family, []*Expr, *Error) {
	families := family.Named(f.Name)
	if len(families) == 0 {
		err := errorAt(f.Offset, "unknown distribution %q", f.Name).withFix(SuggestDistribution(f.Name, []string{"choice"}))
		err.Unknown = f.Name
		return nil, nil, err
	}
	signatures := make([]syntax.Signature, len(families))
	for i, candidate := range families {
		signatures[i] = syntax.Signature{Name: f.Name, Required: candidate.ParameterNames()}
		if candidate.NeedsNames {
			signatures[i].Named = signatures[i].Required
		}
	}
	chosen, parameters, err := f.Match(signatures...)
	return families[chosen], parameters, err
}

// Rewritten is [Expr.Rewritten] for each argument.
func (f *Form) Rewritten(replace func(*Expr) *Expr) *Form {
	copied := (&Expr{Kind: Distribution, Form: f, Args: f.Arguments}).Rewritten(replace).Form
	if f.Size != nil {
		copied.Size = f.Size.Rewritten(replace)
	}
	return copied
}
