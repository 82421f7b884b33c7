package directive

import (
	"fmt"
	"strings"

	"urok/generator/internal/calc/expression"
	"urok/generator/internal/figure/bind"
)

// Summary lists the directives, one to a line.
func Summary() string {
	var rows [][]string
	for _, s := range allSpecs() {
		rows = append(rows, []string{s.Name, s.Summary})
	}
	return aligned(rows, "  ")
}

// Help is the manual of one directive, and whether there is one of that name.
func Help(name string) (string, bool) {
	s := findSpec(name, allSpecs())
	if s == nil {
		return "", false
	}
	own := inlineParameters
	if s.New != nil {
		own = ownParameters(s)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n\n  %s\n\nArguments:\n%s", s.Name, s.Summary, s.Example, describe(own))
	if s.OpenEnded {
		b.WriteString("  Any other name is yours, for a number or a list that expressions use.\n")
		b.WriteString("\nExpressions have + - * / ^ @, comparisons, and, or, not, pi, e and these functions:\n" +
			describeFunctions())
	}
	if s.New != nil {
		fmt.Fprintf(&b, "\nArguments of every figure:\n%s", describe(signature(s).Parameters[len(own):]))
		if len(s.Values) > 0 {
			fmt.Fprintf(&b, "\nValues, for values= and <<value ID.NAME>>, besides the numeric arguments:\n  %s\n",
				strings.Join(s.Values, " "))
		}
		b.WriteString("\nsweep(1,2,5) in place of one number gives a slider with a frame for each.\n")
	}
	return b.String(), true
}

func describeFunctions() string {
	var rows [][]string
	for _, f := range expression.Functions() {
		if len(f.Aliases) > 0 {
			f.Summary += "; also " + bind.Listed(f.Aliases, "or")
		}
		rows = append(rows, []string{f.Signature(), f.Summary})
	}
	return aligned(rows, "  ")
}

func describe(parameters bind.Parameters) string {
	var rows [][]string
	for _, p := range parameters {
		status := "required"
		if p.Default != "" {
			status = "default"
		} else if p.Optional {
			status = "optional"
		}
		rows = append(rows, []string{p.Usage(), status, p.Doc})
	}
	return aligned(rows, "  ")
}
