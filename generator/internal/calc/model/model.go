package model

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/expression"
)

// Role is what a statement is.
type Role int

// The roles.
const (
	Observed   Role = iota // data, with their likelihood
	Unknown                // what data depend on, with its prior
	Prediction             // a random quantity on which no data depend
	Derived                // a formula
)

// Statement is one statement of a model.
type Statement struct {
	Role   Role
	Offset int
	Name   string           // of an observed statement, its left side as typed
	index  *expression.Node // the school of theta[school], or nil
	// formula is the right side of a derived statement, and the left side of an observed one.
	formula *expression.Node
	Law     *expression.Form
	Needs   []*Statement
}

// Model is a parsed model. It does not change once made.
type Model struct {
	Text       string
	Statements []*Statement // as written
	Ordered    []*Statement // each after those it needs
	Named      map[string]*Statement
	reads      []expression.Variable
}

// Datum is the value of a name that the model takes from outside. Labels takes the place of Numbers for text.
type Datum struct {
	expression.Value
	Labels []string
}

// Data has a datum for each of [Model.Reads].
type Data map[string]Datum

// Scope is the names that exist outside a model.
type Scope struct {
	Has func(name string) bool // it may ignore letter case
	// Names are the plain ones as they are spelt.
	Names []string
}

// Reads lists what the model takes from outside, each name once.
func (m *Model) Reads() []expression.Variable { return slices.Clone(m.reads) }

// Observes reports whether any statement is a likelihood.
func (m *Model) Observes() bool {
	return slices.ContainsFunc(m.Statements, func(s *Statement) bool { return s.Role == Observed })
}

// Defined lists the names that the model gives a distribution or a formula.
func (m *Model) Defined() []expression.Variable {
	var names []expression.Variable
	for _, s := range m.Statements {
		if s.Role != Observed {
			names = append(names, expression.Variable{Name: s.Name, Offset: s.Offset})
		}
	}
	return names
}

// Find returns the statement that defines a name.
func (m *Model) Find(name string) (*Statement, *diag.Fault) {
	if s := m.Named[name]; s != nil {
		return s, nil
	}
	var names []string
	for _, v := range m.Defined() {
		names = append(names, v.Name)
	}
	return nil, diag.Faultf(0, "the model has no unknown, prediction or formula called %s", name).
		WithFix(cmp.Or(diag.DidYouMean(name, names), "define it in the model, as in gain = b - a"))
}

// Parse reads a model. A statement whose left side is in scope is a likelihood.
func Parse(text string, scope Scope) (*Model, *diag.Fault) {
	lines, fault := split(text)
	switch {
	case fault != nil:
		return nil, fault
	case len(lines) == 0:
		return nil, diag.Faultf(0, "the model is empty").WithFix(`write model="p ~ beta(1, 1); s ~ binomial(n, p)"`)
	case len(lines) > maxStatements:
		return nil, diag.Faultf(lines[maxStatements].left.offset, "a model has at most %d statements", maxStatements).
			WithFix("write one statement for many groups: theta[group] ~ normal(mu, tau)")
	}
	p := parser{Model: &Model{Text: text, Named: map[string]*Statement{}}, scope: scope, lines: lines}
	if fault := p.declare(); fault != nil {
		return nil, fault
	}
	for i, s := range p.Statements {
		if fault := p.define(s, lines[i]); fault != nil {
			return nil, fault
		}
	}
	if fault := p.order(); fault != nil {
		return nil, fault
	}
	return p.Model, nil
}

type parser struct {
	*Model
	scope Scope
	lines []line
}

// declare finds the names first, because statements come in any order.
func (p *parser) declare() *diag.Fault {
	for _, l := range p.lines {
		name, _, isName := declared(l.left)
		s := &Statement{Role: Prediction, Offset: l.left.offset, Name: name}
		switch {
		case l.left.text == "":
			return diag.Faultf(s.Offset, "a name is missing before the sign")
		case !l.isDraw && !isName:
			return diag.Faultf(s.Offset, `only a name may stand before "="`).WithFix("write: odds = p/(1 - p)")
		case !l.isDraw:
			s.Role = Derived
		case !isName || p.isData(name):
			s.Role, s.Name = Observed, strings.Join(strings.Fields(typed.Plain(l.left.text)), "")
		}
		if slices.ContainsFunc(p.Statements, func(other *Statement) bool {
			return other.Name == s.Name && (other.Role == Observed) == (s.Role == Observed)
		}) {
			return diag.Faultf(s.Offset, "%s already has a statement", s.Name).
				WithFix("give each quantity a name of its own; for one in each group write theta[group] once")
		}
		if p.Statements = append(p.Statements, s); s.Role != Observed {
			p.Named[s.Name] = s
		}
	}
	return nil
}

// isData reports whether a name before "~" has a value already: from outside, or from a formula such as z = log(y).
func (p *parser) isData(name string) bool {
	hasFormula := slices.ContainsFunc(p.lines, func(l line) bool {
		other, _, _ := declared(l.left)
		return other == name && !l.isDraw
	})
	if hasFormula || slices.Contains(p.scope.Names, name) {
		return true
	}
	// Y may stand for the column y, but N is not the argument n if the model has both.
	words := strings.FieldsFunc(typed.Plain(withoutComments(p.Text)), func(r rune) bool { return !expression.IsNamePart(r) })
	return p.scope.Has(name) && !slices.ContainsFunc(words, func(word string) bool { return word != name && strings.EqualFold(word, name) })
}

// declared reads a left side of the form name or name[index].
func declared(left span) (name string, index span, ok bool) {
	plain, offsets := typed.PlainWithOffsets(left.text)
	name, rest, hasIndex := strings.Cut(plain, "[")
	if hasIndex {
		if strings.Index(rest, "]") != len(rest)-1 || rest == "" {
			return "", span{}, false
		}
		from, to := offsets[len(name)+1], offsets[len(plain)-1]
		index = span{left.text[from:to], left.offset + from}
	}
	name = strings.TrimSpace(name)
	isForeign := func(r rune) bool { return !expression.IsNamePart(r) }
	return name, index, name != "" && !unicode.IsDigit(rune(name[0])) && !strings.ContainsFunc(name, isForeign) && hasIndex == (index.text != "")
}

func (p *parser) known(name string) bool { return p.Named[name] != nil || p.scope.Has(name) }

func (p *parser) define(s *Statement, l line) *diag.Fault {
	var err *expression.Error
	switch _, index, _ := declared(l.left); {
	case s.Role == Observed:
		s.formula, err = expression.Parse(l.left.text, l.left.offset, p.known)
	case index.text != "":
		if s.index, err = expression.Parse(index.text, index.offset, p.known); err == nil && s.index.Kind != expression.Name {
			return diag.Faultf(index.offset, "only the name of a column or a list may stand in these brackets").
				WithFix("write theta[group] for one in each group, or separate names: b0, b1")
		}
	}
	switch {
	case err != nil:
	case l.isDraw:
		s.Law, err = expression.ParseForm(l.right.text, l.right.offset, p.known)
	default:
		s.formula, err = expression.Parse(l.right.text, l.right.offset, p.known)
		if form, formErr := expression.ParseForm(l.right.text, l.right.offset, p.known); err != nil && formErr == nil && slices.Contains(lawNames(), form.Name) {
			return err.WithFix(`for a distribution write "~" in place of "="`)
		}
	}
	if err != nil {
		return p.explain(err)
	}
	p.connect(s)
	return nil
}

func (p *parser) explain(err *expression.Error) *diag.Fault {
	if err.Unknown == "" {
		return &err.Fault
	}
	names := slices.Clone(p.scope.Names)
	for _, v := range p.Defined() {
		names = append(names, v.Name)
	}
	fault := diag.Faultf(err.Offset, "%s has no value and no distribution", err.Unknown)
	if suggestion := diag.DidYouMean(err.Unknown, names); suggestion != "" && len([]rune(err.Unknown)) > 2 {
		return fault.WithFix(suggestion)
	}
	return fault.WithFix("give it a prior, " + err.Unknown + " ~ normal(0, 10), or a value beside the model, " + err.Unknown + "=1")
}

// connect records what a statement needs, from the model and from outside.
func (p *parser) connect(s *Statement) {
	trees := s.expressions()
	if s.Role == Observed {
		trees = append(trees, s.formula)
	}
	if s.index != nil {
		trees = append(trees, s.index)
	}
	for _, tree := range trees {
		for node := range tree.All() {
			switch needed := p.Named[node.Name]; {
			case node.Kind != expression.Name:
			case needed == s && s.Law != nil && s.Law.Name == ownDensity: // there the name is the density's variable
			case needed != nil:
				s.Needs = append(s.Needs, needed)
			case !slices.ContainsFunc(p.reads, func(v expression.Variable) bool { return v.Name == node.Name }):
				p.reads = append(p.reads, expression.Variable{Name: node.Name, Offset: node.Offset})
			}
		}
	}
}

// order sorts the statements, beginning with the likelihoods and what they need. Those that are random are the unknowns.
func (p *parser) order() *diag.Fault {
	var path []*Statement
	var visit func(s *Statement, forData bool) *diag.Fault
	visit = func(s *Statement, forData bool) *diag.Fault {
		if at := slices.Index(path, s); at >= 0 {
			return circle(path[at:])
		}
		if slices.Contains(p.Ordered, s) {
			return nil
		}
		path = append(path, s)
		for _, needed := range s.Needs {
			if fault := visit(needed, forData); fault != nil {
				return fault
			}
		}
		if forData && s.Role == Prediction {
			s.Role = Unknown
		}
		path, p.Ordered = path[:len(path)-1], append(p.Ordered, s)
		return nil
	}
	for _, forData := range []bool{true, false} {
		for _, s := range p.Statements {
			if (s.Role == Observed) == forData {
				if fault := visit(s, forData); fault != nil {
					return fault
				}
			}
		}
	}
	return nil
}

func circle(path []*Statement) *diag.Fault {
	if len(path) == 1 {
		return diag.Faultf(path[0].Offset, "%s depends on itself", path[0].Name).WithFix("give the new quantity a name of its own")
	}
	var names []string
	for _, s := range append(path, path[0]) {
		names = append(names, s.Name)
	}
	return diag.Faultf(path[0].Offset, "these depend on each other in a circle: %s", strings.Join(names, " → ")).
		WithFix("give one of them a distribution that does not use the others")
}
