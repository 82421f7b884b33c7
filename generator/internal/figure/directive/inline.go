package directive

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/result"
)

var (
	inlineParameters = bind.Parameters{
		bind.Optional("digits", "2", "significant digits; those of the figure by default", nil),
	}
	valueSpec = &catalogue.Spec{
		Name:    "value",
		Summary: "a figure's value, or arithmetic on several, in prose, a caption or a formula",
		Example: `<<value coin.map>>  <<value fit.w_map[1] digits=2>>  <<value "coin.mle - coin.map">>`,
	}
	answerSpec = &catalogue.Spec{
		Name:    "answer",
		Summary: "a field that checks the reader's number against a value",
		Example: "<<answer coin.map>>  <<answer coin.sd digits=2>>",
	}
	inlineSpecs = []*catalogue.Spec{valueSpec, answerSpec}
)

// Inline computes a <<value …>> or an <<answer …>> from the lesson's figures.
// If it reads a figure that failed, it returns neither a quantity nor errors.
func Inline(text string, figures Figures, loc *locale.Locale) (*Quantity, []*diag.Fault) {
	return inline(text, figures, loc, false)
}

// InFormula is [Inline] for a <<value …>> in a formula, which may also be a list or a matrix.
func InFormula(text string, figures Figures, loc *locale.Locale) (*Quantity, []*diag.Fault) {
	return inline(text, figures, loc, true)
}

func inline(text string, figures Figures, loc *locale.Locale, inFormula bool) (*Quantity, []*diag.Fault) {
	parsed, syntaxErrors := syntax.Parse(text)
	spec := findSpec(parsed.Name, inlineSpecs)
	if spec == nil {
		return nil, misplaced(parsed.Name, syntaxErrors)
	}
	a := bind.New(signature(spec), parsed, syntaxErrors, bind.Surroundings{Figures: figures})
	q := &Quantity{loc: loc, answer: spec == answerSpec, parsed: parsed, figures: figures}
	source := readSource(a)
	if q.expr, q.value = evaluate(a, source, inFormula && !q.answer); q.expr != nil {
		q.value.Bounded = true // a multiple of a rare probability is known no better than that is
		for _, variable := range q.expr.Variables() {
			read, _ := a.Scope.Reference(variable.Name) // there is no other kind of name here
			f := figures[read.ID]
			v := cmp.Or(f.frames[0].Find(read.Name), &result.Value{}) // a column is no value
			q.reads, q.digits = append(q.reads, read), max(q.digits, f.digits, v.LeastDigits)
			q.value.Bounded = q.value.Bounded && v.Bounded
		}
	}
	q.digits = cmp.Or(q.digits, catalogue.DefaultDigits)
	if a.Has("digits") {
		q.digits = bind.Read(a, "digits", readDigits)
	}
	if q.answer && q.value.Why != "" {
		a.Fail(source.Offset, "", "%s is undefined, so no answer can be right", source.Brief())
	}
	if q.answer && slices.Contains(q.value.Numbers, math.SmallestNonzeroFloat64) {
		a.Fail(source.Offset, "ask for its logarithm", "%s is too small to be checked", source.Brief())
	}
	if a.Failed() {
		return nil, a.Faults()
	}
	for _, t := range figures.trials(a.References, 0) {
		if moved, ok := q.valueIn(t); ok {
			t.widen(&q.value, moved.Numbers)
		}
	}
	return q, nil
}

// valueIn computes q from other figures than its lesson's.
func (q *Quantity) valueIn(figures bind.Figures) (v result.Value, ok bool) {
	a := bind.New(signature(valueSpec), q.parsed, nil, bind.Surroundings{Figures: figures})
	e, v := evaluate(a, readSource(a), q.value.Index != nil)
	return v, e != nil
}

// evaluate computes the value of an inline directive. It returns no expression after an error.
func evaluate(a *bind.Arguments, source syntax.Node, mayBeList bool) (*bind.Expression, result.Value) {
	e := bind.Compile(a, source)
	if e == nil {
		return nil, result.Value{}
	}
	switch in, ok := e.Evaluate(a); {
	case !ok:
	case in.IsList() && mayBeList && !fitsInFormula(in.Shape):
		a.Fail(e.Start, "take a part of it, as in w[seq(0, 9)]",
			"this is %s, and a formula shows a list of up to %d or a matrix of up to %d×%[3]d",
			in.Describe(), longestTypesetList, longestTypesetSide)
	case in.IsList() && !mayBeList:
		offset, name := e.Start, strings.TrimSpace(e.Text)
		if i := slices.IndexFunc(e.Inputs, expression.Value.IsList); i >= 0 {
			offset, name = e.Start+e.Variables()[i].Offset, e.Variables()[i].Name
		}
		a.Fail(offset, "pick an element, as in "+name+"["+in.Subscript(0)+"], or show all of it inside a formula", "%s is %s",
			name, in.Describe())
	default:
		return e, result.Of("", in)
	}
	return nil, result.Value{}
}

// readSource returns the one argument with no name: a reference or an expression.
func readSource(a *bind.Arguments) syntax.Node {
	usage := "<<" + a.Directive + " coin.map>>"
	switch {
	case slices.ContainsFunc(a.Unnamed, func(n syntax.Node) bool { return n.Kind == syntax.Invalid }):
	case len(a.Unnamed) == 0:
		if !a.Failed() {
			a.Fail(0, "name a figure's id and a value, as in "+usage, "%s needs something to read", a.Directive)
		}
	case len(a.Unnamed) > 1 || a.Unnamed[0].Kind == syntax.List:
		a.Fail(a.Unnamed[0].Offset, `put an expression in quotes: "coin.mle - coin.map"`,
			"%s takes one reference or one quoted expression", a.Directive)
	default:
		return a.Unnamed[0]
	}
	return syntax.Node{}
}
