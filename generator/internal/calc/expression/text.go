package expression

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/syntax"
)

// folded is a text without the differences that nobody sees or means, such as the kind of a dash.
func folded(text string) string { return norm.NFC.String(strings.TrimSpace(typed.Plain(text))) }

// compareTexts computes == or != where an argument is text. Nothing else takes text element by element.
func compareTexts(node *Expr, layout Layout, arguments []operand) (operand, *diag.Fault) {
	first := slices.IndexFunc(arguments, func(o operand) bool { return o.IsText() })
	if !node.Calls("==") && !node.Calls("!=") {
		return operand{}, NotNumbers(node.Args[first], arguments[first].Value)
	}
	left, right := arguments[0].Words, arguments[1].Words
	if !arguments[0].IsText() || !arguments[1].IsText() {
		return operand{}, diag.Faultf(node.Offset, "this compares text with a number").
			WithFix("write text in single quotes, and a number without them")
	}
	result := Value{Layout: layout, Numbers: make([]float64, layout.Len())}
	for i := range result.Numbers {
		if isEqual := folded(left[min(i, len(left)-1)]) == folded(right[min(i, len(right)-1)]); isEqual == node.Calls("==") {
			result.Numbers[i] = 1
		}
	}
	for i, argument := range node.Args {
		if argument.Kind == Text {
			if fault := checkSpelling(argument, arguments[1-i].Words); fault != nil {
				return operand{}, fault
			}
		}
	}
	return operand{Value: result}, nil
}

// checkSpelling refuses a text that is none of the words, but looks like one: 'M' in Latin for "м" in Cyrillic.
func checkSpelling(text *Expr, words []string) *diag.Fault {
	if len(words) < 2 || slices.ContainsFunc(words, func(word string) bool { return folded(word) == folded(text.Name) }) {
		return nil
	}
	looks := func(word string) string {
		latin, _ := typed.Latin(strings.ToLower(folded(word)))
		return latin
	}
	distinct, _ := GroupsOf(words)
	if at := slices.IndexFunc(distinct, func(word string) bool { return looks(word) == looks(text.Name) }); at >= 0 {
		return diag.Faultf(text.Offset, "no row has %s, but some have %s, in another letter case or alphabet",
			syntax.Quote(text.Name), syntax.Quote(distinct[at])).WithFix("write '" + distinct[at] + "'")
	}
	return nil
}
