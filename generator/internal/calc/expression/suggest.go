package expression

import (
	"slices"
	"strings"

	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/hint"
)

func suggestFunction(name string) string {
	if usage := hint.ForeignFunction(name); usage != "" {
		return "write " + usage
	}
	for _, suffix := range []string{"_lpdf", "_lpmf"} {
		if stem, isStans := strings.CutSuffix(name, suffix); isStans && overloads(stem) != nil {
			return "write log(" + overloads(stem)[0].Signature() + ")"
		}
	}
	if usage := hint.ForeignDistribution(name); usage != "" {
		return "as a distribution, write " + usage
	}
	if f := family.ByOtherName(name); f != nil && strings.HasPrefix(name, "r") {
		return "a random number needs a statement of iterate or simulate: x ~ " + f.Signature()
	} else if f != nil {
		return "write " + density(f).Signature()
	}
	var names []string
	for _, f := range functions {
		names = append(append(names, f.Name), f.Aliases...)
	}
	return hint.ForSlip(name, names)
}

// SuggestDistribution is the fix for an unknown distribution, or "". others are any that are no [family.Family].
func SuggestDistribution(name string, others []string) string {
	if usage := hint.ForeignDistribution(name); usage != "" {
		return "write " + usage
	}
	if f := family.ByOtherName(name); f != nil {
		return "write " + f.Signature()
	}
	names := slices.Clone(others)
	for _, f := range family.All() {
		names = append(names, f.Name)
	}
	return hint.ForSlip(name, names)
}
