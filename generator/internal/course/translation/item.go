package translation

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/figure/directive"
)

// Item is what twins must have in the same order: a display [Formula] or a [Figure].
type Item interface {
	offset() int
	name() string
	// key is equal for items that are typed alike, but for what a translator may change.
	key() string
	// difference says how the item, here, differs from another of its type, there. It is "" if they agree.
	difference(other Item) string
}

func (f Formula) offset() int  { return f.Source.Offset(0) }
func (f Formula) name() string { return "the display formula" }

func (f Formula) key() string {
	return "$$" + strings.Join(significantTokens(f.Source.Text), " ")
}

func (f Formula) difference(item Item) string {
	other := item.(Formula)
	if f.key() == other.key() || slices.Equal(significantTokens(f.TeX), significantTokens(other.TeX)) {
		return ""
	}
	here, there := differingTokens(significantTokens(f.Source.Text), significantTokens(other.Source.Text))
	return hereAndThere(joinTokens(here), joinTokens(there))
}

func (f *Figure) offset() int  { return f.Source.Offset(0) }
func (f *Figure) name() string { return "<<" + f.Directive + ">>" }

func (f *Figure) key() string {
	keys := make([]string, len(f.Arguments))
	for i, argument := range f.Arguments {
		for _, token := range withName(argument) {
			if !isTranslatable(token) {
				keys[i] += token
			}
		}
	}
	slices.Sort(keys)
	return f.Directive + "\x00" + strings.Join(keys, "\x00")
}

func (f *Figure) difference(item Item) string {
	other := item.(*Figure)
	if f.Directive != other.Directive {
		return hereAndThere(f.name(), other.name())
	}
	_, reworded := pairOff([2][]directive.Argument{f.Arguments, other.Arguments}, spelling)
	here, there := withoutTranslations(reworded[0], reworded[1])
	differing := slices.Concat(here, there)
	if slices.ContainsFunc(differing, func(a directive.Argument) bool { return !a.Code }) {
		return argumentDifference(here, there)
	}
	// The same arguments on the same data compute the same, which spares drawing the figure.
	if len(reworded[0])+len(reworded[1]) == 0 && f.Data.Sum == other.Data.Sum {
		return ""
	}
	difference := numberDifference(f.Numbers(), other.Numbers())
	if difference != "" && len(differing) > 0 {
		return argumentDifference(here, there)
	}
	return difference
}

func withName(a directive.Argument) []string {
	return append([]string{a.Name, "="}, a.Tokens...)
}

func spelling(a directive.Argument) string { return strings.Join(withName(a), "") }

// translates reports whether two arguments differ only in tokens that one of them has in Russian or Chinese,
// such as the name of a column or a category. Whether those mean the same shows in what is computed.
func translates(a, other directive.Argument) bool {
	return slices.EqualFunc(withName(a), withName(other), mayCorrespond)
}

func mayCorrespond(a, b string) bool {
	return a == b || isTranslatable(a) || isTranslatable(b)
}

// withoutTranslations drops each argument that one of the other list translates.
func withoutTranslations(a, b []directive.Argument) (onlyA, onlyB []directive.Argument) {
	onlyB = slices.Clone(b)
	for _, argument := range a {
		isTranslation := func(other directive.Argument) bool { return translates(argument, other) }
		if i := slices.IndexFunc(onlyB, isTranslation); i >= 0 {
			onlyB = slices.Delete(onlyB, i, i+1)
		} else {
			onlyA = append(onlyA, argument)
		}
	}
	return onlyA, onlyB
}

func argumentDifference(here, there []directive.Argument) string {
	// Of one long argument, such as a model or a list of layers, only the part that differs is worth quoting.
	if len(here) == 1 && len(there) == 1 && here[0].Name == there[0].Name &&
		(here[0].Code || len(spelling(here[0])) > longestExcerpt) {
		a, b := differingTokens(here[0].Tokens, there[0].Tokens)
		return "in " + here[0].Name + ", " + hereAndThere(fromFirstDifference(strings.Join(a, ""), strings.Join(b, "")))
	}
	return hereAndThere(joinArguments(here), joinArguments(there))
}

func joinArguments(arguments []directive.Argument) string {
	written := make([]string, len(arguments))
	for i, argument := range arguments {
		written[i] = spelling(argument)
	}
	slices.Sort(written)
	return strings.Join(written, " ")
}

// fromFirstDifference drops most of what two texts begin with alike.
func fromFirstDifference(a, b string) (restA, restB string) {
	const context = 15
	runesA, runesB := []rune(a), []rune(b)
	same := 0
	for same < min(len(runesA), len(runesB)) && runesA[same] == runesB[same] {
		same++
	}
	if same <= context {
		return a, b
	}
	return "…" + string(runesA[same-context:]), "…" + string(runesB[same-context:])
}

// numberDifference names the first number in which two figures differ. Results whose names are translated pair in order.
func numberDifference(here, there []directive.Numbers) string {
	pairs, rest := pairOff([2][]directive.Numbers{here, there},
		func(r directive.Numbers) string { return r.Name }, func(directive.Numbers) string { return "any" })
	for _, pair := range pairs {
		a, b := pair[0].Numbers, pair[1].Numbers
		if len(a) != len(b) {
			return fmt.Sprintf("%s has %d numbers here, %d there", pair[0].Name, len(a), len(b))
		}
		for i := range a {
			if sameNumber(a[i], b[i]) {
				continue
			}
			verb := "has"
			if len(a) == 1 {
				verb = "is"
			}
			x, y := formatDistinctly(a[i], b[i])
			return fmt.Sprintf("%s %s %s here, %s there", pair[0].Name, verb, x, y)
		}
	}
	if len(rest[0]) > 0 {
		return rest[0][0].Name + " is only here"
	} else if len(rest[1]) > 0 {
		return rest[1][0].Name + " is only there"
	}
	return ""
}

// sameNumber allows for the rounding that another order of rows or columns brings.
func sameNumber(a, b float64) bool {
	const tolerance = 1e-9
	return a == b || math.IsNaN(a) && math.IsNaN(b) || math.Abs(a-b) < tolerance*max(math.Abs(a), math.Abs(b))
}

// formatDistinctly writes two numbers with as few digits as show that they differ.
func formatDistinctly(a, b float64) (x, y string) {
	for digits := 4; x == y; digits++ {
		x, y = strconv.FormatFloat(a, 'g', digits, 64), strconv.FormatFloat(b, 'g', digits, 64)
	}
	return x, y
}

// differingTokens drops what two lists begin and end with alike.
func differingTokens(a, b []string) (onlyA, onlyB []string) {
	for len(a) > 0 && len(b) > 0 && mayCorrespond(a[0], b[0]) {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && mayCorrespond(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

func hereAndThere(here, there string) string {
	return fmt.Sprintf("%s here, %s there", excerpt(here), excerpt(there))
}

const longestExcerpt = 40

func excerpt(text string) string {
	if text == "" {
		return "nothing"
	}
	if runes := []rune(text); len(runes) > longestExcerpt {
		text = string(runes[:longestExcerpt]) + "…"
	}
	return `"` + text + `"`
}
