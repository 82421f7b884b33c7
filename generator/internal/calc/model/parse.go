package model

import (
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
)

// Parse reads a model. A statement whose left side is in scope is a likelihood.
// One with recurrences is ready for [Model.Iterate], and must be [Model.Unrolled] for anything else.
func Parse(text string, scope Scope) (*Model, *diag.Fault) {
	p := parser{Model: &Model{Text: text, Named: map[string]*Statement{}}, scope: scope}
	var err *syntax.Error
	switch p.lines, err = syntax.ParseStatements(text, expression.Scope(scope.Has).HasValue); {
	case err != nil:
		isNoFunction := func(name string) bool { return !expression.IsFunction(name) }
		return nil, withFixForStan(text, &expression.Scope(isNoFunction).Explain(err).Fault)
	case len(p.lines) > maxStatements:
		return nil, diag.Faultf(p.lines[maxStatements].Left.First(), "a model has at most %d statements", maxStatements).
			WithFix("write one statement for many groups, theta[group] ~ normal(mu, tau), or for many steps")
	}
	if fault := guarded(p.read); fault != nil {
		return nil, fault
	}
	return p.Model, nil
}

// withFixForStan gives our spelling for a fault at Stan's T[low, high] or at the bar of normal_lpdf(y | mu, s).
func withFixForStan(text string, fault *diag.Fault) *diag.Fault {
	switch before, rest := text[:fault.Offset], strings.TrimSpace(text[fault.Offset:]); {
	case strings.HasPrefix(rest, "T["):
		return fault.WithFix("write truncated(normal(mean, sd), low, high), with -inf or inf for an open end")
	case strings.HasPrefix(rest, "|") && strings.Contains(before, "_l"):
		return fault.WithFix("write log(normal(y, mean, sd)), or log(1 - cdf(normal(mean, sd), y)) for a tail")
	}
	return fault
}

type parser struct {
	*Model
	scope Scope
	lines []syntax.Statement
}

// read declares the names first, because statements come in any order.
func (p *parser) read() {
	span := p.declareSteps()
	if len(p.lines) == 0 {
		fail(diag.Faultf(0, "the model is empty").WithFix(`write model="p ~ beta(1, 1); s ~ binomial(n, p)"`))
	}
	for _, l := range p.lines {
		p.declare(l)
	}
	if p.steps != nil {
		p.steps.first, p.steps.last = p.resolve(span.Items[0].Value), p.resolve(span.Items[1].Value)
		p.noteReads(p.steps.first, p.steps.last)
	}
	for i, s := range p.Statements {
		p.define(s, p.lines[i])
		p.noteReads(s.trees()...)
	}
	if p.steps == nil {
		p.connect()
		return
	}
	p.checkSteps()
}

// declareSteps takes the statement "t in first..last" out of the lines, and returns its right side.
func (p *parser) declareSteps() (span syntax.Node) {
	isSteps := func(l syntax.Statement) bool { return l.Sign == "in" }
	for _, l := range p.lines {
		if !isSteps(l) {
			continue
		}
		if p.steps != nil {
			fail(diag.Faultf(l.Left.Offset, "a model has one index, and %s is a second", l.Left.Text).
				WithFix("make each element a list, or write a second iterate"))
		}
		p.steps, span = &steps{Variable: expression.Variable{Name: l.Left.Text, Offset: l.Left.Offset}}, l.Right
	}
	p.lines = slices.DeleteFunc(p.lines, isSteps)
	return span
}

// declared reads a left side of the form name or name[index]. The name is "" for any other.
func declared(left syntax.Node) (name string, index *syntax.Node) {
	if left.Kind == syntax.Index && len(left.Items) == 2 {
		left, index = left.Items[0].Value, &left.Items[1].Value
	}
	if left.Kind != syntax.Word || strings.Contains(left.Text, ".") && !strings.HasPrefix(left.Source, "`") {
		return "", nil
	}
	return left.Text, index
}

func (p *parser) declare(l syntax.Statement) {
	name, _ := declared(l.Left)
	s := &Statement{Role: Prediction, Offset: l.Left.First(), Name: name, isRepeated: p.hasStep(l.Left)}
	switch {
	case l.Sign == "+=":
		p.declareIncrement(l)
		return
	case l.Sign == "=" && name == "":
		fail(diag.Faultf(s.Offset, `only a name may stand before "="`).WithFix("write: odds = p/(1 - p)"))
	case l.Sign == "=":
		s.Role = Derived
	case name == "" || p.isData(name, l.Left):
		s.Role, s.Name = Observed, spelling(l)
	}
	isSame := func(other *Statement) bool {
		return other.Name == s.Name && (other.Role == Observed) == (s.Role == Observed)
	}
	isElement := s.Role != Observed && p.isSequence(name) && l.Left.Kind == syntax.Index
	if slices.ContainsFunc(p.Statements, isSame) && (!isElement || p.Named[name] != nil) || p.isStep(name) {
		fail(diag.Faultf(s.Offset, "%s already has a statement", s.Name).
			WithFix("give each quantity a name of its own; for one in each group write theta[group] once"))
	}
	switch p.Statements = append(p.Statements, s); {
	case isElement && !slices.Contains(p.steps.sequences, name):
		p.steps.sequences = append(p.steps.sequences, name)
	case !isElement && s.Role != Observed:
		p.Named[name] = s
	}
}

// spelling is the left side of a statement as typed, without spaces.
func spelling(l syntax.Statement) string {
	if name, index := declared(l.Left); name != "" && index == nil {
		return name
	}
	return strings.Join(strings.Fields(typed.Plain(l.LeftSource)), "")
}

func (p *parser) hasStep(n syntax.Node) bool {
	return n.Any(func(n syntax.Node) bool { return n.Kind == syntax.Word && p.isStep(n.Text) })
}

// isSequence reports whether a name is defined element by element. In theta[school] the index names groups instead.
func (p *parser) isSequence(name string) bool {
	return p.steps != nil && slices.ContainsFunc(p.lines, func(l syntax.Statement) bool {
		other, index := declared(l.Left)
		return other == name && index != nil && (index.Kind != syntax.Word || p.hasStep(*index))
	})
}

// isData reports whether a name before "~" has a value already: from outside, or from a formula such as z = log(y).
// The start x[0] = 1 gives none to x[t+1].
func (p *parser) isData(name string, left syntax.Node) bool {
	hasFormula := slices.ContainsFunc(p.lines, func(l syntax.Statement) bool {
		other, index := declared(l.Left)
		return other == name && l.Sign == "=" && (index == nil || !p.isSequence(name) || l.Left.String() == left.String())
	})
	if hasFormula || slices.Contains(p.scope.Names, name) {
		return true
	}
	// Y may stand for the column y, but N is not the argument n if the model has both.
	differsInCase := func(n syntax.Node) bool {
		return n.Kind == syntax.Word && n.Text != name && strings.EqualFold(n.Text, name)
	}
	return p.scope.Has(name) && !slices.ContainsFunc(p.lines, func(l syntax.Statement) bool {
		return l.Left.Any(differsInCase) || l.Right.Any(differsInCase)
	})
}

func (p *parser) known(name string) bool { return p.defines(name) || p.scope.Has(name) }

func (p *parser) define(s *Statement, l syntax.Statement) {
	if l.Sign == "+=" {
		p.defineIncrement(s, l)
		return
	}
	switch _, index := declared(l.Left); {
	case s.Role == Observed:
		s.formula = p.resolve(l.Left)
	case index == nil:
	case p.Named[s.Name] == nil:
		s.position = p.resolve(*index)
	case index.Kind != syntax.Word:
		fail(diag.Faultf(index.First(), "only the name of a column or a list may stand in these brackets").
			WithFix("write theta[group] for one in each group, separate names such as b0 and b1, or declare steps: t in 0..9"))
	default:
		s.index = p.resolve(*index)
	}
	var err *expression.Error
	if l.Sign == "~" {
		s.Law, err = expression.Scope(p.known).Form(l.Right)
	} else if s.formula, err = expression.Scope(p.known).Resolve(l.Right); err != nil && err.Unknown == "" {
		if l.Right.Kind == syntax.Call && slices.Contains(lawNames(), l.Right.Text) && err.Offset == l.Right.Offset {
			err.Fix = `for a distribution write "~" in place of "="`
		}
	}
	if err != nil {
		fail(p.explain(err))
	}
}

func (p *parser) resolve(n syntax.Node) *expression.Expr {
	node, err := expression.Scope(p.known).Resolve(n)
	if err != nil {
		fail(p.explain(err))
	}
	return node
}

func (p *parser) explain(err *expression.Error) *diag.Fault {
	if err.Unknown == "" {
		return &err.Fault
	}
	names := slices.Concat(p.scope.Names, p.definedNames())
	fault := diag.Faultf(err.Offset, "%s has no value and no distribution", err.Unknown)
	if suggestion := diag.DidYouMean(err.Unknown, names); suggestion != "" && len([]rune(err.Unknown)) > 2 {
		return fault.WithFix(suggestion)
	}
	return fault.WithFix("give it a prior, " + err.Unknown + " ~ normal(0, 10), or a value beside the model, " +
		err.Unknown + "=1")
}

// noteReads records what some expressions take from outside.
func (p *parser) noteReads(trees ...*expression.Expr) {
	for _, node := range namesIn(trees...) {
		isNoted := func(v expression.Variable) bool { return v.Name == node.Name }
		if !p.defines(node.Name) && !slices.ContainsFunc(p.reads, isNoted) {
			p.reads = append(p.reads, expression.Variable{Name: node.Name, Offset: node.Offset})
		}
	}
}

// checkSteps holds the index to the statements that have it on their left.
func (p *parser) checkSteps() {
	trees := []*expression.Expr{p.steps.first, p.steps.last}
	for _, s := range p.Statements {
		if !s.isRepeated {
			trees = append(trees, s.trees()...)
		}
	}
	for _, node := range namesIn(trees...) {
		if p.isStep(node.Name) {
			fail(diag.Faultf(node.Offset, "%s has a value only in a statement that has it on its left", node.Name).
				WithFix("write name[" + node.Name + "] = …, or read one element, as in last(x)"))
		}
	}
	if !slices.ContainsFunc(p.Statements, func(s *Statement) bool { return s.isRepeated }) {
		fail(diag.Faultf(p.steps.Offset, "no statement has %s on its left", p.steps.Name).
			WithFix("write x[0] = 1; x[" + p.steps.Name + "+1] = 2*x[" + p.steps.Name + "]"))
	}
}
