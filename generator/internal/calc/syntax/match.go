package syntax

import (
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
)

// Signature is one way to call a function, a distribution, a prior or a layer.
type Signature struct {
	Name string
	// Required parameters are given in their order or by name, and Optional ones only by name.
	Required, Optional []string
	IsVariadic         bool // more arguments may follow the required ones
	// Named are the last of the required ones, if they too are given only by name, because books disagree on them.
	Named []string
}

// String is the signature as help shows it: "normal(x, mean, sd)", or "sum(list, axis=…)".
func (s Signature) String() string {
	parameters := slices.Concat(s.Required, s.Optional)
	for i := range parameters {
		if i >= len(s.Required)-len(s.Named) {
			parameters[i] += "=…"
		}
	}
	if s.IsVariadic {
		parameters = append(parameters, "…")
	}
	return s.Name + "(" + strings.Join(parameters, ", ") + ")"
}

// ShortName is the other name that a parameter has everywhere, or "".
func ShortName(parameter string) string { return shortNames[parameter] }

var shortNames = map[string]string{"low": "lo", "high": "hi"}

// Match sorts the arguments of a call by the first of the signatures that it fits. As in R, those with a name take
// their places first, and the others fill what is left. places has the index among call.Items of each required and
// each optional parameter, or −1, and then those of any further arguments.
func Match(call Node, signatures ...Signature) (chosen int, places []int, fault *diag.Fault) {
	var usages []string
	isOneTooMany, isTooMany := false, false
	for i, s := range signatures {
		places, surplus, wrongName := s.place(call)
		switch {
		case wrongName != nil:
			if fault == nil || len(call.Items) == len(s.Required) {
				fault = wrongName
			}
		case surplus > 0 && s.IsVariadic && call.Comma > 0: // min(x,0,5) is valid whichever way it is meant
			return 0, nil, diag.Faultf(call.Comma, "this may be a decimal comma or separate two arguments").
				WithFix(decimalFix + ", or put a space after the comma")
		case surplus == 0 || surplus > 0 && s.IsVariadic:
			return i, places, nil
		}
		usages, isOneTooMany = append(usages, s.String()), isOneTooMany || surplus == 1
		isTooMany = isTooMany || surplus > 0 && len(signatures) == 1
	}
	usage := strings.Join(usages, " or ")
	switch {
	case fault != nil:
		if fault.Fix == "" {
			fault.Fix = "write " + usage
		}
		return 0, nil, fault
	case isOneTooMany && call.Comma > 0:
		return 0, nil, diag.Faultf(call.Comma, "%s has too many arguments, and this looks like a decimal comma", usage).
			WithFix(decimalFix)
	case isTooMany:
		usage += ", and decimals with a point: a comma separates arguments"
	}
	return 0, nil, diag.Faultf(call.Offset, "wrong number of arguments for %s: %d", call.Text, len(call.Items)).
		WithFix("write " + usage)
}

// place also returns how many arguments there are beyond the required ones, which is negative if some are missing.
func (s Signature) place(call Node) (places []int, surplus int, wrongName *diag.Fault) {
	names := slices.Concat(s.Required, s.Optional)
	places = slices.Repeat([]int{-1}, len(names))
	var unnamed []int
	for i, item := range call.Items {
		switch at := findParameter(names, item); {
		case item.Name == "" && s.Named != nil && len(unnamed) == len(s.Required)-len(s.Named):
			return nil, 0, diag.Faultf(item.Offset, "books define %s in several ways, so its arguments need their names", s.Name)
		case item.Name == "":
			unnamed = append(unnamed, i)
		case at < 0:
			return nil, 0, s.unknownParameter(item, names)
		case places[at] >= 0:
			return nil, 0, diag.Faultf(item.Offset, "%s of %s is given twice", names[at], s.Name).WithFix("keep one of them")
		default:
			places[at] = i
		}
	}
	for at := range s.Required {
		if places[at] >= 0 {
			continue
		}
		if len(unnamed) == 0 {
			return nil, -1, nil
		}
		places[at], unnamed = unnamed[0], unnamed[1:]
	}
	return append(places, unnamed...), len(unnamed), nil
}

// findParameter minds letter case only where it tells two parameters apart, as N and n.
func findParameter(names []string, item Argument) int {
	if at := slices.Index(names, item.Typed); at >= 0 {
		return at
	}
	return slices.IndexFunc(names, func(name string) bool {
		return strings.EqualFold(name, item.Name) || item.Name != "" && item.Name == ShortName(name)
	})
}

func (s Signature) unknownParameter(item Argument, names []string) *diag.Fault {
	fault := diag.Faultf(item.Offset, "%s has no parameter %s", s.Name, Quote(item.Name))
	if latin, cause := Cyrillic(item.Name); slices.Contains(names, latin) {
		fault.Message += ": it " + cause
	}
	if slices.Contains(s.Required, "condition") {
		return fault.WithFix("compare with ==")
	}
	return fault.WithFix(diag.DidYouMean(item.Name, names))
}
