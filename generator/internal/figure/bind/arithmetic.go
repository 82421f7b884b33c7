package bind

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/result"
)

// date is what nobody means as a subtraction or a division: 2024-01-05, 5/1/2024 or 2024-01.
var date = regexp.MustCompile(
	`^(\d{4}-\d\d?(-\d\d?)?|\d\d?-\d\d?-\d{4}|\d\d?/\d\d?/\d{4}|\d{4}/\d\d?/\d\d?|0\d[-/]\d+|\d+[-/]0\d)$`,
)

func looksLikeDate(n syntax.Node) bool { return date.MatchString(typed.Plain(n.Text)) }

// compute reads arithmetic, which gives a number or a list.
func compute(a *Arguments, n syntax.Node, what string) (expression.Value, bool) {
	if fix, refused := notArithmetic(n); refused {
		a.Fail(n.Offset, fix, "%s must be a number, not %s", what, n.Brief())
		return expression.Value{}, false
	}
	e := Compile(a, n)
	if e == nil {
		return expression.Value{}, false
	}
	return e.Evaluate(a)
}

// notArithmetic picks out the slips that an error about an expression would explain badly.
func notArithmetic(n syntax.Node) (fix string, refused bool) {
	text := typed.Plain(n.Text)
	switch latin, cause := syntax.Cyrillic(text); {
	case n.Kind == syntax.List:
		return "for a frame at each of several numbers, write sweep(…)", true
	case n.Kind != syntax.Word:
		return "", false
	case strings.HasSuffix(text, "%"):
		return "write a share as a decimal: 95% is 0.95", true
	case looksLikeDate(n):
		return "it looks like a date; if it is arithmetic, put spaces round its signs", true
	case latin != "" && unicode.IsDigit(rune(text[0])) && !strings.ContainsAny(text[1:], "*/^+-"):
		return syntax.Quote(text) + " " + cause, true
	}
	return "", false
}

// readArithmetic reads one finite number. It returns NaN after an error.
func readArithmetic(a *Arguments, n syntax.Node, what string) float64 {
	switch in, ok := compute(a, n, what); {
	case !ok:
	case in.IsList():
		a.Fail(n.Offset, "pick an element, counting from 0, or use sum or mean", "%s must be one number, but %s is %s", what,
			syntax.Shorten(n.Source), in.Describe())
	case math.IsNaN(in.Numbers[0]) || math.IsInf(in.Numbers[0], 0):
		a.Fail(n.Offset, "", "%s must be a number, but %s is undefined or infinite", what, syntax.Shorten(n.Source))
	default:
		a.Computed = append(a.Computed, in.Numbers[0])
		return in.Numbers[0]
	}
	return math.NaN()
}

// readElements are the items of a list, or the numbers of an expression that gives a list, such as sample.x.
// Those of a matrix are its rows.
func readElements(a *Arguments, n syntax.Node, what string) (items []syntax.Node) {
	if n.Kind == syntax.List || n.Kind == syntax.Number {
		return List(Raw)(a, n, what)
	}
	in, _ := compute(a, n, what)
	a.Computed = append(a.Computed, in.Numbers...)
	for _, x := range in.Numbers {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			a.Fail(n.Offset, "", "%s must be numbers, but %s is undefined or infinite", what, syntax.Shorten(n.Source))
			return nil
		}
		x = wholeIfNearly(x)
		text := syntax.FormatNumber(x)
		items = append(items, syntax.Node{Kind: syntax.Number, Offset: n.Offset, Text: text, Number: x})
	}
	if len(in.Shape) < 2 {
		return items
	}
	var rows []syntax.Node
	for numbers := range slices.Chunk(items, in.Shape[1:].Len()) {
		row := syntax.Node{Kind: syntax.List, Offset: n.Offset}
		for _, number := range numbers {
			row.Items = append(row.Items, syntax.Argument{Offset: n.Offset, Value: number})
		}
		rows = append(rows, row)
	}
	return rows
}

// wholeIfNearly makes 0.29*100 a whole number, whatever its last bit says.
func wholeIfNearly(x float64) float64 {
	if whole := math.Round(x); result.Shortened(x) == whole {
		return whole
	}
	return x
}
