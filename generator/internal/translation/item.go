package translation

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// key is equal for items that twins may share.
func (item *Item) key() string {
	if item.Directive == "" {
		return "$$" + strings.Join(significantTokens(item.TeX), " ")
	}
	values := item.values()
	key := []string{item.Directive}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		key = append(key, values[name])
	}
	return strings.Join(key, "\x00")
}

// values maps the name of each argument to "name=value".
func (item *Item) values() map[string]string {
	values := map[string]string{}
	for _, argument := range item.Arguments {
		values[argument.Name] = argument.Name + "=" + argument.Value
	}
	return values
}

func (item *Item) name() string {
	if item.Directive == "" {
		return "the display formula"
	}
	return "<<" + item.Directive + ">>"
}

// contrast says how item, here, differs from other, there.
func (item *Item) contrast(other *Item) string {
	var here, there string
	switch {
	case item.Directive != other.Directive:
		here, there = item.name(), other.name()
	case item.Directive == "":
		here, there = differingTokens(significantTokens(item.TeX), significantTokens(other.TeX))
	default:
		here, there = differingArguments(item, other), differingArguments(other, item)
	}
	return fmt.Sprintf("%s here, %s there", excerpt(here), excerpt(there))
}

func differingArguments(item, other *Item) string {
	values, others := item.values(), other.values()
	var differing []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if values[name] != others[name] {
			differing = append(differing, values[name])
		}
	}
	return strings.Join(differing, " ")
}

// differingTokens drops what two formulas begin and end with alike.
func differingTokens(a, b []string) (onlyA, onlyB string) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return joinTokens(a), joinTokens(b)
}

func excerpt(text string) string {
	const longest = 40
	if text == "" {
		return "nothing"
	}
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return `"` + text + `"`
}
