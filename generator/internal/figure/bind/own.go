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
	expression.Value
	done, ok bool
}

// findOwn returns the key of the author's own name that a name stands for. Its letter case may differ, unless
// the name as typed means something else.
func (s *Scope) findOwn(name string) (key string, ok bool) {
	if i := slices.IndexFunc(s.Own, func(key string) bool { return s.args.given[key].Typed == name }); i >= 0 {
		return s.Own[i], true
	}
	key = strings.ToLower(name)
	return key, slices.Contains(s.Own, key) && !isConstant(name) && !slices.Contains(s.args.ColumnNames(), name)
}

// isConstant keeps e its meaning beside an author's E.
func isConstant(name string) bool { return name == "e" || name == "pi" || name == "π" }

// TypedName is one of the author's own names in the letter case of its author.
func (s *Scope) TypedName(key string) string { return s.args.given[key].Typed }

// readOwn computes one of the author's own names, which is used at an offset. They may use each other in any order.
func (s *Scope) readOwn(key string, offset int) (expression.Value, bool) {
	if own := s.computed[key]; own != nil {
		if !own.done {
			s.args.Fail(offset, "", "%s is defined by way of itself", s.TypedName(key))
		}
		return own.Value, own.ok
	}
	own, n := &ownName{}, s.args.Node(key)
	s.computed[key] = own
	own.Value, own.ok = ReadInput(s.args, n, s.TypedName(key))
	own.done = true
	if own.ok && !own.IsText() {
		s.args.Inputs = append(s.args.Inputs, result.Of(s.TypedName(key), own.Value))
	}
	return own.Value, own.ok
}

// ReadInput reads a number, an expression, or a list of numbers, expressions, words or rows.
func ReadInput(a *Arguments, n syntax.Node, what string) (expression.Value, bool) {
	switch n.Kind {
	case syntax.Number:
		return expression.Scalar(n.Number), true
	case syntax.List:
	default:
		return compute(a, n, what)
	}
	items := List(Raw)(a, n, what)
	if len(items) == 0 {
		return expression.Value{}, false
	}
	if areWords(a, items) {
		var words []string
		for _, item := range items {
			words = append(words, Code(a, item, what).Text)
		}
		return expression.Texts(words), true
	}
	var list expression.Value
	layouts := make([]expression.Layout, len(items))
	for i, item := range items {
		element, ok := ReadInput(a, item, "each item of "+what)
		if ok && element.IsText() {
			a.Fail(item.Offset, "", "each item of %s must be numbers, and %s is text", what, item.Brief())
		}
		if !ok || element.IsText() {
			return expression.Value{}, false
		}
		layouts[i] = element.Layout
		if len(list.Numbers) > expression.MaxSize {
			continue // and is refused below
		}
		list.Append(element)
	}
	var fault *diag.Fault
	if list.Layout, fault = expression.Stacked(n.Offset, layouts...); fault != nil {
		a.Add(fault)
		return expression.Value{}, false
	}
	return list, true
}

// areWords tells [A, B, "9 Б"] from [a, 2*a] and from [1, 2, oops]: it has no plain number, and some item is no arithmetic.
func areWords(a *Arguments, items []syntax.Node) (words bool) {
	for _, item := range items {
		if item.Kind != syntax.Word && item.Kind != syntax.String {
			return false
		}
		if _, err := expression.Compile(item.Text, a.Scope.Knows); err != nil || looksLikeDate(item) || item.IsText() {
			words = true
		}
	}
	return words
}

// IsRead reports whether one of the author's own names has been read.
func (s *Scope) IsRead(key string) bool { return s.computed[key] != nil }

// RejectUnused reports the author's own names that nothing has read, which are mostly mistyped arguments.
// user is what would use them.
func (s *Scope) RejectUnused(user string) {
	for _, key := range s.Own {
		if !s.IsRead(key) && s.args.Node(key).Kind != syntax.Invalid {
			fix := cmp.Or(diag.DidYouMean(key, s.args.Parameters.Names()), "use it in "+user+", or remove it")
			s.args.Fail(s.args.NameOffset(key), fix, "%s is not an argument of %s, and no expression uses it",
				syntax.Quote(s.TypedName(key)), s.args.Directive)
		}
	}
}
