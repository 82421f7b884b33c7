package bind

import (
	"cmp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/result"
)

// ownName is an argument whose name the author chose. It is computed when it is first used.
type ownName struct {
	Input
	done, ok bool
}

// findOwn returns the one of the Others that a name stands for. Its letter case may differ, unless the name as
// typed means something else.
func (a *Arguments) findOwn(name string) (key string, ok bool) {
	if i := slices.IndexFunc(a.Others, func(key string) bool { return a.given[key].Typed == name }); i >= 0 {
		return a.Others[i], true
	}
	key = strings.ToLower(name)
	return key, slices.Contains(a.Others, key) && !isConstant(name) && !slices.Contains(a.columnNames(), name)
}

// isConstant keeps e its meaning beside an author's E.
func isConstant(name string) bool { return name == "e" || name == "pi" || name == "π" }

// TypedName is one of the Others in the letter case of its author.
func (a *Arguments) TypedName(key string) string { return a.given[key].Typed }

// readOwn computes one of the Others, which is used at an offset. They may use each other in any order.
func (a *Arguments) readOwn(key string, offset int) (Input, bool) {
	if own := a.own[key]; own != nil {
		if !own.done {
			a.Fail(offset, "", "%s is defined by way of itself", a.TypedName(key))
		}
		return own.Input, own.ok
	}
	own, n := &ownName{}, a.Node(key)
	a.own[key] = own
	own.Input, own.ok = a.Input(n, a.TypedName(key))
	if own.done = true; own.ok && !own.IsText() {
		a.inputs = append(a.inputs, own.Named(a.TypedName(key)))
	}
	return own.Input, own.ok
}

// Input reads a number, an expression, or a list of numbers, expressions or words.
func (a *Arguments) Input(n syntax.Node, what string) (Input, bool) {
	switch n.Kind {
	case syntax.Number:
		return Input{Value: expression.Scalar(n.Number)}, true
	case syntax.List:
	default:
		return a.compute(n, what)
	}
	items := List(Raw)(a, n, what)
	list := Input{Value: expression.Value{IsList: true}}
	for _, item := range items {
		list.Words = append(list.Words, Code(a, item, what).Text)
	}
	if a.areWords(items) {
		return list, true
	}
	for _, item := range items {
		element, ok := a.Input(item, "each item of "+what)
		if ok && element.IsList {
			a.Fail(item.Offset, "", "each item of %s must be a number, not a list", what)
		}
		if !ok || element.IsList {
			return Input{}, false
		}
		list.Numbers, list.Why = append(list.Numbers, element.Numbers[0]), cmp.Or(list.Why, element.Why)
		list.StdErrs = append(list.StdErrs, result.Value{StdErrs: element.StdErrs}.StdErr(0))
	}
	if !slices.ContainsFunc(list.StdErrs, func(e float64) bool { return e > 0 }) {
		list.StdErrs = nil
	}
	return list, len(items) > 0
}

// areWords tells [A, B, "9 Б"] from [a, 2*a] and from [1, 2, oops]: it has no plain number, and some item is no arithmetic.
func (a *Arguments) areWords(items []syntax.Node) (words bool) {
	for _, item := range items {
		if item.Kind != syntax.Word && item.Kind != syntax.String {
			return false
		}
		if _, err := expression.Compile(item.Text, a.Knows); err != nil || looksLikeDate(item) {
			words = true
		}
	}
	return words
}

// RejectUnused reports the Others that nothing has read, which are mostly mistyped arguments. user is what would use them.
func (a *Arguments) RejectUnused(user string) {
	for _, key := range a.Others {
		if a.own[key] == nil && a.Node(key).Kind != syntax.Invalid {
			fix := cmp.Or(diag.DidYouMean(key, a.Parameters.Names()), "use it in "+user+", or remove it")
			a.Fail(a.NameOffset(key), fix, "%s is not an argument of %s, and no expression uses it", syntax.Quote(a.TypedName(key)), a.Directive)
		}
	}
}
