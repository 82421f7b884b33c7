package directive

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/chart"
	"urok/generator/internal/diag"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/locale"
)

// The limits of arguments.
const (
	maxCount  = 1e9
	maxDegree = 20
	maxTrials = 1000
	maxFrames = 50
	maxSeries = chart.DistinctSeries // curves of a plot, models of a comparison
)

// domain is the numbers that an argument may be.
type domain struct {
	words    string // completes "… must be "
	contains func(x float64) bool
}

var (
	anyNumber   = domain{"a number", func(float64) bool { return true }}
	positive    = domain{"greater than 0", func(x float64) bool { return x > 0 }}
	probability = domain{"from 0 to 1", func(x float64) bool { return 0 <= x && x <= 1 }}
	openUnit    = domain{"greater than 0 and less than 1", func(x float64) bool { return 0 < x && x < 1 }}
	count       = whole(0, maxCount)
)

func whole(low, high float64) domain {
	return domain{
		fmt.Sprintf("a whole number from %.0f to %.0f", low, high),
		func(x float64) bool { return low <= x && x <= high && x == math.Trunc(x) },
	}
}

func (a *arguments) number(name string, d domain) float64 {
	return a.numberAt(a.get(name), name, d)
}

// numberAt reads a node that is called what in messages.
func (a *arguments) numberAt(n syntax.Node, what string, d domain) float64 {
	switch {
	case n.Kind == syntax.Invalid:
	case n.Kind != syntax.Number:
		a.fail(n.Offset, numberFix(n), "%s must be a number, not %s", what, shown(n))
	case !d.contains(n.Number):
		a.fail(n.Offset, "", "%s must be %s, not %s", what, d.words, shown(n))
	default:
		return n.Number
	}
	return 0
}

func numberFix(n syntax.Node) string {
	text := syntax.Plain(n.Text)
	switch _, cause := syntax.Cyrillic(text); {
	case n.Kind == syntax.String:
		return "write it without quotes"
	case n.Kind == syntax.List:
		return "for a frame at each of several numbers, write sweep(…)"
	case n.Kind == syntax.Call:
		return ""
	case strings.HasSuffix(text, "%"):
		return "write a share as a decimal: 95% is 0.95"
	case strings.ContainsAny(text, "/*^"):
		return "arguments take no arithmetic: write the result, such as 0.25 or 1e6"
	default:
		return cause
	}
}

func (a *arguments) digits() int {
	return int(a.number("digits", whole(1, locale.MaxDigits)))
}

// list reads [a,b,…]. A single value passes for a list of one.
func (a *arguments) list(name string) []syntax.Node {
	return a.listAt(a.get(name), name)
}

func (a *arguments) listAt(n syntax.Node, what string) []syntax.Node {
	switch {
	case n.Kind == syntax.Invalid:
		return nil
	case n.Kind != syntax.List:
		return []syntax.Node{n}
	case len(n.Items) == 0:
		a.fail(n.Offset, "", "%s is an empty list", what)
	}
	items := make([]syntax.Node, len(n.Items))
	for i, item := range n.Items {
		items[i] = item.Value
	}
	return items
}

// series reads a list with an item for each curve.
func (a *arguments) series(name string) []syntax.Node {
	items := a.list(name)
	if len(items) > maxSeries {
		a.fail(items[maxSeries].Offset, "", "%s has %d items, and the limit is %d", name, len(items), maxSeries)
		return nil
	}
	return items
}

func (a *arguments) numbers(name string, d domain) []float64 {
	return a.numbersAt(a.get(name), name, d)
}

// numbersAt reads a list of numbers. It reports only the first that is wrong, and then returns nil.
func (a *arguments) numbersAt(n syntax.Node, what string, d domain) (xs []float64) {
	for _, item := range a.listAt(n, what) {
		if item.Kind != syntax.Number || !d.contains(item.Number) {
			a.numberAt(item, "each item of "+what, d)
			return nil
		}
		xs = append(xs, item.Number)
	}
	return xs
}

// text reads a string, or a word or number as it was typed.
func (a *arguments) text(name string) string {
	return a.textAt(a.get(name), name)
}

func (a *arguments) textAt(n syntax.Node, what string) string {
	if n.Kind == syntax.List || n.Kind == syntax.Call {
		a.fail(n.Offset, "put it in quotes", "%s must be text, not %s", what, shown(n))
		return ""
	}
	return n.Text
}

func (a *arguments) choice(name string, words ...string) string {
	return a.keyword(a.get(name), name, words)
}

// keyword reads one of some words, in any letter case.
func (a *arguments) keyword(n syntax.Node, what string, words []string) string {
	word := syntax.Fold(n.Text)
	switch {
	case n.Kind == syntax.Invalid:
	case n.Kind != syntax.Word && n.Kind != syntax.String:
		a.fail(n.Offset, "", "%s must be %s, not %s", what, listed(words, "or"), shown(n))
	case !slices.Contains(words, word):
		message, fix := unknownName(what, n.Text, words)
		a.fail(n.Offset, fix, "%s", message)
	default:
		return word
	}
	return ""
}

func (a *arguments) id(name string) string {
	return a.idAt(a.get(name), name)
}

func (a *arguments) idAt(n syntax.Node, what string) string {
	id := a.textAt(n, what)
	if n.Kind != syntax.Invalid && !isID(id) {
		a.fail(n.Offset, "", "%s may hold only letters, digits, - and _, and at most %d of them, not %s", what, longestID, shown(n))
		return ""
	}
	return normalID(id)
}

// longestID keeps a figure's files within the 255 bytes that file systems allow a name.
const longestID = 60

func isID(text string) bool {
	return text != "" && len([]rune(text)) <= longestID && !strings.ContainsFunc(text, func(r rune) bool { return !isIDRune(r) })
}

func isIDRune(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '-' || r == '_'
}

func normalID(id string) string { return norm.NFC.String(id) }

// callNumbers reads the arguments of a call such as beta(2,2), given in order or by name.
func (a *arguments) callNumbers(call syntax.Node, names []string, domains ...domain) (xs []float64, ok bool) {
	form := call.Text + "(" + strings.Join(names, ",") + ")"
	if len(call.Items) != len(names) {
		fix := ""
		if len(call.Items) > len(names) {
			fix = "write decimals with a point, as in 0.5: a comma separates numbers"
		}
		a.fail(call.Offset, fix, "%s takes %s, not %d", form, diag.Plural(len(names), "number"), len(call.Items))
		return nil, false
	}
	xs, ok = make([]float64, len(names)), true
	seen := make([]bool, len(names))
	for i, item := range call.Items {
		if item.Name != "" {
			i = slices.Index(names, item.Name)
		}
		if i < 0 || seen[i] {
			a.fail(item.Offset, "", "%s takes %s, once each", form, listed(names, "and"))
			return nil, false
		}
		seen[i], xs[i] = true, a.numberAt(item.Value, names[i]+" in "+form, domains[i])
		ok = ok && item.Value.Kind == syntax.Number && domains[i].contains(item.Value.Number)
	}
	return xs, ok
}
