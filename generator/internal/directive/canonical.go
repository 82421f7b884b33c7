package directive

import (
	"cmp"
	"slices"
	"strings"

	"urok/generator/internal/directive/bind"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/typed"
)

// Argument is an argument in its canonical spelling. What a <<value>> reads has the name "".
type Argument struct{ Name, Value string }

// Canonical lists a directive's arguments by name, such that two directives that compute the same have
// the same list, however they are spelled. It leaves out what a translator translates, and what is at its default.
func Canonical(text string) (arguments []Argument) {
	parsed, _ := syntax.Parse(text)
	var parameters bind.Parameters
	if s := findSpec(parsed.Name, allSpecs()); s != nil {
		parameters = signature(s).Parameters
	}
	for _, argument := range parsed.Arguments {
		p, _ := parameters.Find(argument.Name)
		// An id, and so a reference, and a file's name tell letter cases apart.
		keepCase := slices.Contains([]string{"", "id", "data", "keys"}, argument.Name)
		value := canonical(argument.Value, keepCase)
		if !p.Translated && (p.Default == "" || value != canonical(p.DefaultNode(), keepCase)) {
			arguments = append(arguments, Argument{argument.Name, value})
		}
	}
	slices.SortStableFunc(arguments, func(x, y Argument) int { return strings.Compare(x.Name, y.Name) })
	return arguments
}

// synonyms are the values that have a shorter name.
var synonyms = map[string]string{"beta(1,1)": "uniform", "beta(0.5,0.5)": "jeffreys", "uniform()": "uniform", "jeffreys()": "jeffreys"}

func canonical(n syntax.Node, keepCase bool) string {
	switch n.Kind {
	case syntax.Word, syntax.String:
		text := normalID(strings.Join(strings.Fields(typed.Plain(n.Text)), ""))
		if keepCase {
			return text
		}
		return strings.ToLower(text)
	case syntax.List, syntax.Call:
		items := make([]string, len(n.Items))
		for i, item := range n.Items {
			if items[i] = canonical(item.Value, keepCase); item.Name != "" {
				items[i] = item.Name + "=" + items[i]
			}
		}
		inside := strings.Join(items, ",")
		if n.Kind == syntax.Call {
			call := n.Text + "(" + inside + ")"
			return cmp.Or(synonyms[call], call)
		}
		if len(items) == 1 {
			return inside
		}
		return "[" + inside + "]"
	default:
		return n.String()
	}
}
