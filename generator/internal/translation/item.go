package translation

import (
	"fmt"
	"slices"
	"strings"
)

// key is equal for items that twins may share.
func (item *Item) key() string {
	if item.Directive == "" {
		return "$$" + strings.Join(significantTokens(item.TeX), " ")
	}
	return item.Directive + "\x00" + joinArguments(item.Arguments, "\x00")
}

// joinArguments writes arguments as name=value, by name.
func joinArguments(arguments []Argument, separator string) string {
	byName := func(a, b Argument) int { return strings.Compare(a.Name, b.Name) }
	var written []string
	for _, argument := range slices.SortedFunc(slices.Values(arguments), byName) {
		written = append(written, argument.Name+"="+argument.Value)
	}
	return strings.Join(written, separator)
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
	shared := func(argument Argument) bool { return slices.Contains(other.Arguments, argument) }
	return joinArguments(slices.DeleteFunc(slices.Clone(item.Arguments), shared), " ")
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
