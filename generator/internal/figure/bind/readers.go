package bind

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/chart"
)

const (
	maxCount  = 1e9
	longestID = 60
)

// The readers of numbers. Each returns NaN after an error.
var (
	Number      = numberIn("a number", func(float64) bool { return true })
	Positive    = numberIn("greater than 0", func(x float64) bool { return x > 0 })
	Probability = numberIn("from 0 to 1", func(x float64) bool { return 0 <= x && x <= 1 })
	Level       = numberIn("greater than 0 and less than 1", func(x float64) bool { return 0 < x && x < 1 })
	Count       = wholeIn(0, maxCount)
)

// wholeIn reads a whole number from low to high.
func wholeIn(low, high float64) Reader[float64] {
	return numberIn(fmt.Sprintf("a whole number from %.0f to %.0f", low, high),
		func(x float64) bool { return low <= x && x <= high && x == math.Trunc(x) })
}

// Int reads a whole number from low to high, which is −1 after an error.
func Int(low, high float64) Reader[int] {
	return func(a *Arguments, n syntax.Node, what string) int {
		if x := wholeIn(low, high)(a, n, what); !math.IsNaN(x) {
			return int(x)
		}
		return -1
	}
}

// numberIn reads a number of a domain, whose words complete "… must be ". The number may be arithmetic.
func numberIn(words string, contains func(x float64) bool) Reader[float64] {
	return func(a *Arguments, n syntax.Node, what string) float64 {
		x := n.Number
		if n.Kind != syntax.Number {
			if x = readArithmetic(a, n, what); math.IsNaN(x) {
				return x
			}
			x = wholeIfNearly(x)
		}
		if !contains(x) {
			a.Fail(n.Offset, "", "%s must be %s, not %s", what, words, stated(n, x))
			return math.NaN()
		}
		noteInput(a, what, n, expression.Scalar(x))
		return x
	}
}

// stated quotes a number for a message, with its value if it is arithmetic.
func stated(n syntax.Node, x float64) string {
	if n.Kind == syntax.Number {
		return n.Brief()
	}
	return fmt.Sprintf("%s, which is %.6g", syntax.Shorten(n.Source), x)
}

// Raw leaves a value as it was parsed.
func Raw(_ *Arguments, n syntax.Node, _ string) syntax.Node { return n }

// List reads [a,b,…]. A single value passes for a list of one.
func List[T any](read Reader[T]) Reader[[]T] {
	return func(a *Arguments, n syntax.Node, what string) (items []T) {
		switch {
		case n.Kind == syntax.Invalid:
			return nil
		case n.Kind != syntax.List:
			return []T{read(a, n, what)}
		case len(n.Items) == 0:
			a.Fail(n.Offset, "", "%s is an empty list", what)
		}
		for _, item := range n.Items {
			items = append(items, read(a, item.Value, what))
		}
		return items
	}
}

// ForEachCurve is a [List] with an item for each curve, and so no longer than there are looks for curves.
func ForEachCurve[T any](read Reader[T]) Reader[[]T] {
	return func(a *Arguments, n syntax.Node, what string) []T {
		if n.Kind == syntax.List && len(n.Items) > chart.DistinctSeries {
			a.Fail(n.Items[chart.DistinctSeries].Offset, "", "%s has %d items, and the limit is %d", what, len(n.Items),
				chart.DistinctSeries)
			return nil
		}
		return List(read)(a, n, what)
	}
}

// Numbers reads a list of numbers, or an expression that gives one. It reports only the first that is wrong, and then returns nil.
func Numbers(read Reader[float64]) Reader[[]float64] {
	return func(a *Arguments, n syntax.Node, what string) (xs []float64) {
		for _, item := range readElements(a, n, what) {
			x := read(a, item, "each item of "+what)
			if math.IsNaN(x) {
				return nil
			}
			xs = append(xs, x)
		}
		noteInput(a, what, n, expression.Vector(xs))
		return xs
	}
}

// Rows reads a list of lists of numbers. It returns nil after an error.
func Rows(a *Arguments, n syntax.Node, what string) (rows [][]float64) {
	for _, item := range readElements(a, n, what) {
		row := Numbers(Number)(a, item, what)
		if row == nil {
			return nil
		}
		rows = append(rows, row)
	}
	noteInput(a, what, n, expression.Vector(slices.Concat(rows...)))
	return rows
}

// Text reads a string, or a word or number as it was typed.
func Text(a *Arguments, n syntax.Node, what string) string {
	if n.Kind == syntax.List || n.Kind == syntax.Call {
		a.Fail(n.Offset, "put it in quotes", "%s must be text, not %s", what, n.Brief())
		return ""
	}
	return n.Text
}

// Source is text in a language of its own, such as a model, and its offset in the directive.
type Source struct {
	Text  string
	Start int
}

// Locate moves a fault of the text to its place in the directive.
func (s Source) Locate(fault *diag.Fault) *diag.Fault { return fault.Shifted(s.Start) }

// Code reads a [Source]: a string, or anything else as it was typed.
func Code(_ *Arguments, n syntax.Node, _ string) Source {
	if n.Kind == syntax.String {
		return Source{n.Text, n.Start}
	}
	return Source{n.Source, n.Offset}
}

// Choice reads one of some words, in any letter case.
func Choice(words ...string) Reader[string] {
	return func(a *Arguments, n syntax.Node, what string) string {
		switch word := typed.Keyword(n.Text); {
		case n.Kind == syntax.Invalid:
		case n.Kind != syntax.Word && n.Kind != syntax.String:
			a.Fail(n.Offset, "", "%s must be %s, not %s", what, Listed(words, "or"), n.Brief())
		case !slices.Contains(words, word):
			a.Add(Unknown(n.Offset, what, n.Text, words))
		default:
			return word
		}
		return ""
	}
}

var plainID = regexp.MustCompile(`^[\pL\p{Nd}\pM_-]+$`)

// ID reads a name that may stand in an attribute and in a style sheet, such as the key of a linked term.
func ID(a *Arguments, n syntax.Node, what string) string {
	id := Text(a, n, what)
	if n.Kind != syntax.Invalid && (!plainID.MatchString(id) || utf8.RuneCountInString(id) > longestID) {
		a.Fail(n.Offset, "", "%s may hold only letters, digits, - and _, and at most %d of them, not %s", what, longestID,
			n.Brief())
		return ""
	}
	return norm.NFC.String(id)
}
