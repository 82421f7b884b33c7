package model

import (
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/syntax"
)

// The statement "target += expression" adds to the log likelihood, as in Stan. It is an observation of nothing, under a
// law whose log density is the expression's sum, so the methods need know nothing of it.

const increment = "target +="

// IsIncrement reports whether the statement is a "target +=", which has no data of its own.
func (s *Statement) IsIncrement() bool { return s.Law != nil && s.Law.Name == increment }

// NotDrawable is the fault of an observed statement in a model that is only run forwards.
func (s *Statement) NotDrawable() *diag.Fault {
	if s.IsIncrement() {
		return diag.Faultf(s.Offset, "target += weighs the draws, which only posterior can do").WithFix("use posterior")
	}
	return diag.Faultf(s.Offset, "%s has a value already, so it cannot be drawn", s.Name).
		WithFix("give the drawn quantity a name of its own")
}

func (p *parser) declareIncrement(l syntax.Statement) {
	if l.Left.Kind != syntax.Word || l.Left.Text != "target" {
		fail(diag.Faultf(l.Left.First(), `only target can be added to with "+="`).
			WithFix("write target += expression for a term of the log likelihood, or a recurrence: s[t+1] = s[t] + x[t]"))
	}
	p.Statements = append(p.Statements, &Statement{
		Role: Observed, Offset: l.Left.Offset, Name: l.Left.Text, isRepeated: p.hasStep(l.Right),
	})
}

func (p *parser) defineIncrement(s *Statement, l syntax.Statement) {
	s.formula = &expression.Expr{Kind: expression.Number, Offset: s.Offset}
	s.Law = &expression.Form{Name: increment, Offset: s.Offset, Arguments: []*expression.Expr{p.resolve(l.Right)}}
}

func (b *lawBuilder) increment() *Law {
	argument := b.form.Arguments[0]
	terms := b.evaluate(argument)
	if terms.Calls("log") {
		terms.Node = logOf(terms.Args[0])
	}
	l := &Law{logDensity: func(*autodiff.Node) *autodiff.Node { return autodiff.Sum(terms.Node) }}
	l.require("the right side", family.Real, terms, argument.Start())
	return l
}
