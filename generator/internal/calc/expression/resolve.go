package expression

import (
	"math"
	"slices"
	"strings"

	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/syntax"
)

var constants = map[string]float64{"pi": math.Pi, "π": math.Pi, "e": math.E, "inf": math.Inf(1)}

// Scope says which variables exist. A name that it knows hides a constant. If it knows a figure's value with an
// index, such as "fit.w_map[1]", that whole is a variable.
type Scope func(name string) bool

// HasValue reports whether a name is a variable, as typed or in lower case, or a constant.
func (known Scope) HasValue(name string) bool {
	_, isConstant := constants[strings.ToLower(name)]
	return isConstant || known(name) || known(strings.ToLower(name))
}

// Resolve looks up the names of a parsed expression.
func (known Scope) Resolve(n syntax.Node) (*Expr, *Error) { return known.resolve(n, false) }

// Explain blames the word before a missing operator, if that word is no value.
func (known Scope) Explain(err *syntax.Error) *Error {
	if err.After.Kind == syntax.Word {
		if _, wordErr := known.word(err.After); wordErr != nil {
			return wordErr
		}
	}
	return &Error{Fault: err.Fault}
}

// resolve reads a call as a distribution if it may be one.
func (known Scope) resolve(n syntax.Node, mayBeDistribution bool) (*Expr, *Error) {
	switch n.Kind {
	case syntax.Number:
		return &Expr{Kind: Number, Offset: n.Offset, Value: n.Number}, nil
	case syntax.String:
		return &Expr{Kind: Text, Offset: n.Offset, Name: n.Text}, nil
	case syntax.Word:
		return known.word(n)
	case syntax.Call:
		if mayBeDistribution && isDistribution(n) {
			form, err := known.Form(n)
			if err != nil {
				return nil, err
			}
			return &Expr{Kind: Distribution, Offset: n.Offset, Form: form, Args: form.Arguments}, nil
		}
		return known.call(n)
	case syntax.Index:
		return known.index(n)
	}
	arguments, err := known.items(n, mayBeDistribution && n.Kind == syntax.List)
	switch {
	case err != nil:
		return nil, err
	case n.Kind == syntax.List:
		return &Expr{Kind: List, Offset: n.Offset, Args: arguments}, nil
	}
	return keepingDigits(NewCall(operators[n.Text], n.Offset, arguments...)), nil
}

// isDistribution tells normal(0, 1) from the function normal(x, 0, 1). Only choice(a, b) fits both.
func isDistribution(call syntax.Node) bool {
	_, _, fault := syntax.Match(call, signaturesOf(overloads(call.Text))...)
	return fault != nil || call.Text == "choice" && len(call.Items) == 2
}

func (known Scope) items(n syntax.Node, mayBeDistributions bool) (nodes []*Expr, err *Error) {
	nodes = make([]*Expr, len(n.Items))
	for i, item := range n.Items {
		if nodes[i], err = known.resolve(item.Value, mayBeDistributions); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

func (known Scope) word(n syntax.Node) (*Expr, *Error) {
	lower := strings.ToLower(n.Text)
	for _, spelling := range []string{n.Text, lower} {
		if known(spelling) {
			return &Expr{Kind: Name, Offset: n.Offset, Name: spelling}, nil
		}
	}
	if value, isConstant := constants[lower]; isConstant {
		return &Expr{Kind: Number, Offset: n.Offset, Value: value}, nil
	}
	if err := known.lookalike(n.Text, n.Offset); err != nil {
		return nil, err
	}
	err := errorAt(n.Offset, "unknown name %q", n.Text)
	if f := overloads(lower); f != nil {
		err = errorAt(n.Offset, "the function %s needs parentheses", n.Text).withFix("write " + f[0].Signature())
	}
	err.Unknown = n.Text
	return nil, err
}

// lookalike explains a name that would be known but for its Cyrillic letters.
func (known Scope) lookalike(name string, offset int) *Error {
	latin, first := typed.Latin(name)
	if first < 0 || !known.HasValue(latin) && overloads(strings.ToLower(latin)) == nil {
		return nil
	}
	return errorAt(offset+first, "%q has the Cyrillic letter %q, which only looks Latin", name, []rune(name[first:])[0]).
		withFix("retype it on a Latin keyboard: " + latin)
}

func (known Scope) index(n syntax.Node) (*Expr, *Error) {
	list, first := n.Items[0].Value, n.Items[1].Value
	if list.Kind == syntax.Word && strings.Contains(list.Text, ".") && len(n.Items) == 2 && first.Kind == syntax.Number {
		list.Text += "[" + syntax.FormatNumber(first.Number) + "]"
		if element, err := known.word(list); err == nil {
			return element, nil
		}
	}
	node := &Expr{Kind: Index, Offset: n.Offset}
	for i, item := range n.Items {
		argument, err := known.Resolve(item.Value)
		// The group D is not the variable d, and the group E is not the constant.
		if word := item.Value; i == 1 && word.Kind == syntax.Word && syntax.IsName(word.Text) && !known(word.Text) {
			argument, err = &Expr{Kind: Label, Offset: word.Offset, Name: word.Text}, nil
		}
		if err != nil {
			return nil, err
		}
		node.Args = append(node.Args, argument)
	}
	return node, nil
}

func (known Scope) call(n syntax.Node) (*Expr, *Error) {
	candidates := overloads(n.Text)
	if candidates == nil {
		return nil, known.unknownFunction(n)
	}
	form, err := known.form(n)
	if err != nil {
		return nil, err
	}
	chosen, arguments, err := form.Match(signaturesOf(candidates)...)
	if err != nil {
		return nil, err
	}
	f := candidates[chosen]
	switch {
	case f.Expand != nil:
		return expand(f, n.Offset, arguments)
	case f.Plan != nil:
		return NewCall(f, n.Offset, arguments...), nil
	}
	node := NewCall(f, n.Offset, arguments[:len(f.Parameters)]...)
	for _, further := range arguments[len(f.Parameters):] {
		node = NewCall(f, n.Offset, node, further)
	}
	return keepingDigits(node), nil
}

// expand bounds the tree, which repeats the arguments and so multiplies with each call that stands in another.
func expand(f *Function, offset int, arguments []*Expr) (*Expr, *Error) {
	const mostNodes = 100_000
	root, err := f.Expand(offset, arguments)
	count := 0
	if err == nil && root.Any(func(*Expr) bool { count++; return count > mostNodes }) {
		return nil, errorAt(offset, "too many distributions stand within one another here").
			withFix("give the inner ones names of their own")
	}
	return root, err
}

func (known Scope) unknownFunction(call syntax.Node) *Error {
	name, _, _ := strings.Cut(typed.Plain(call.Source), "(")
	if name = strings.TrimSpace(name); known.HasValue(name) {
		return &Error{Fault: *syntax.MissingOperator(call.Start, name, "(")}
	}
	if err := known.lookalike(name, call.Offset); err != nil {
		return err
	}
	return errorAt(call.Offset, "unknown function %q", name).withFix(suggestFunction(call.Text))
}

// Form reads a parsed distribution, such as the right side of a "~".
func (known Scope) Form(n syntax.Node) (*Form, *Error) {
	if n.Kind != syntax.Call {
		return nil, notADistribution(n.First())
	}
	form, err := known.form(n)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(n.Items, func(item syntax.Argument) bool { return item.Name == "size" }); at >= 0 {
		form.Size, form.Arguments = form.Arguments[at], slices.Concat(form.Arguments[:at], form.Arguments[at+1:])
		form.call.Items = slices.Delete(form.call.Items, at, at+1)
	}
	return form, nil
}

func notADistribution(offset int) *Error {
	return errorAt(offset, "a distribution must stand here").withFix("write one such as normal(0, 1)")
}

// form resolves the arguments of a call. var= gives a distribution's sd as its square root.
func (known Scope) form(call syntax.Node) (*Form, *Error) {
	takesDistributions := slices.ContainsFunc(overloads(call.Text), func(f *Function) bool { return f.Expand != nil })
	arguments, err := known.items(call, takesDistributions)
	if err != nil {
		return nil, err
	}
	hasSD := func(f *family.Family) bool { return slices.Contains(f.ParameterNames(), "sd") }
	call.Items = slices.Clone(call.Items)
	for i, item := range call.Items {
		if item.Name == "var" && slices.ContainsFunc(family.Named(call.Text), hasSD) {
			call.Items[i].Name, arguments[i] = "sd", NewCall(Lookup("sqrt", 1), item.Offset, arguments[i])
		}
	}
	return &Form{Name: call.Text, Offset: call.Offset, Arguments: arguments, call: call}, nil
}

// keepingDigits rewrites the calls that, computed as they are written, would lose a far tail or a small determinant.
func keepingDigits(n *Expr) *Expr {
	if n.Calls("log") && n.Args[0].Kind == Transform && n.Args[0].Function.Name == "det" {
		return NewCall(logDeterminant, n.Offset, n.Args[0].Args...)
	}
	if !n.Calls("-") || n.Args[1].Kind != Call {
		return n
	}
	left, right := n.Args[0], n.Args[1]
	switch isOne := left.Kind == Number && left.Value == 1; {
	case isOne && right.upper != nil:
		return right.upper
	case isOne && right.Calls("erf"):
		return NewCall(Lookup("erfc", 1), left.Offset, right.Args...)
	case isOne && right.Calls("sigmoid"):
		return NewCall(right.Function, left.Offset, NewCall(operators["neg"], n.Offset, right.Args...))
	case left.upper != nil && right.upper != nil && !n.Any(isRewrittenDifference): // nesting would multiply the tree
		isUpper := NewCall(operators[">"], n.Offset, right, &Expr{Kind: Number, Offset: n.Offset, Value: 0.5})
		return NewCall(Lookup("if", 3), n.Offset, isUpper, NewCall(n.Function, n.Offset, right.upper, left.upper), n)
	}
	return n
}

func isRewrittenDifference(n *Expr) bool {
	return n.Calls("if") && n.Args[2].Calls("-") && n.Args[2].Args[0].upper != nil
}
