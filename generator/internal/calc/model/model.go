package model

import (
	"cmp"
	"slices"

	"urok/generator/internal/base/diag"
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
	index  *expression.Expr // the school of theta[school], or nil
	// formula is the right side of a derived statement, and the left side of an observed one.
	formula *expression.Expr
	Law     *expression.Form
	Needs   []*Statement

	// A statement of a recurrence has the position of its element, or holds at each step, or both.
	position   *expression.Expr
	isRepeated bool
	// [Model.Unrolled] makes parts, which the author has not named, and the sequences that list them.
	IsPart, IsSequence bool
	labels             []string // of a sequence: see [labelsAt]
}

// Model is a parsed model. It does not change once made.
type Model struct {
	Text       string
	Statements []*Statement // as written
	Ordered    []*Statement // each after those it needs
	Named      map[string]*Statement
	reads      []expression.Variable
	steps      *steps // nil without recurrences
}

// Data has a value for each of [Model.Reads].
type Data map[string]expression.Value

// Scope is the names that exist outside a model.
type Scope struct {
	Has func(name string) bool // it may ignore letter case
	// Names are the plain ones as they are spelt.
	Names []string
}

// Reads lists what the model takes from outside, each name once.
func (m *Model) Reads() []expression.Variable { return slices.Clone(m.reads) }

// Observations are the statements that are likelihoods.
func (m *Model) Observations() []*Statement {
	return slices.DeleteFunc(slices.Clone(m.Statements), func(s *Statement) bool { return s.Role != Observed })
}

// Observes reports whether any statement is a likelihood.
func (m *Model) Observes() bool {
	return slices.ContainsFunc(m.Statements, func(s *Statement) bool { return s.Role == Observed })
}

// Defined lists the names that the model gives a distribution or a formula.
func (m *Model) Defined() []expression.Variable {
	var names []expression.Variable
	for _, s := range m.Statements {
		isListed := func(v expression.Variable) bool { return v.Name == s.Name }
		if s.Role != Observed && !s.IsPart && !slices.ContainsFunc(names, isListed) {
			names = append(names, expression.Variable{Name: s.Name, Offset: s.Offset})
		}
	}
	return names
}

func (m *Model) definedNames() []string {
	return mapped(m.Defined(), func(v expression.Variable) string { return v.Name })
}

// Find returns the statement that defines a name.
func (m *Model) Find(name string) (*Statement, *diag.Fault) {
	if s := m.Named[name]; s != nil {
		return s, nil
	}
	return nil, diag.Faultf(0, "the model has no unknown, prediction or formula called %s", name).
		WithFix(cmp.Or(diag.DidYouMean(name, m.definedNames()), "define it in the model, as in gain = b - a"))
}

// trees are all the statement's expressions.
func (s *Statement) trees() []*expression.Expr {
	trees := s.expressions()
	if s.Role == Observed {
		trees = append(trees, s.formula)
	}
	return slices.DeleteFunc(append(trees, s.index, s.position), func(tree *expression.Expr) bool { return tree == nil })
}

// namesIn lists the nodes of some expressions that are names.
func namesIn(trees ...*expression.Expr) (names []*expression.Expr) {
	for _, tree := range trees {
		for node := range tree.All() {
			if node.Kind == expression.Name {
				names = append(names, node)
			}
		}
	}
	return names
}

// connect records what each statement needs, and sorts them, beginning with the likelihoods and what they need.
// Those that are random are the unknowns.
func (m *Model) connect() {
	for _, s := range m.Statements {
		for _, name := range namesIn(s.trees()...) {
			// In a density of one's own, the statement's name is the density's variable.
			if needed := m.Named[name.Name]; needed != nil && (needed != s || !s.isOwnVariable()) {
				s.Needs = append(s.Needs, needed)
			}
		}
	}
	var path []*Statement
	isOrdered := map[*Statement]bool{} // false for those on the path
	var visit func(s *Statement, forData bool)
	visit = func(s *Statement, forData bool) {
		if done, isSeen := isOrdered[s]; done {
			return
		} else if isSeen {
			names := mapped(path[slices.Index(path, s):], func(waiting *Statement) string { return waiting.Name })
			fail(circle(s.Offset, names))
		}
		path, isOrdered[s] = append(path, s), false
		for _, needed := range s.Needs {
			visit(needed, forData)
		}
		if forData && s.Role == Prediction {
			s.Role = Unknown
		}
		path, m.Ordered, isOrdered[s] = path[:len(path)-1], append(m.Ordered, s), true
	}
	for _, forData := range []bool{true, false} {
		for _, s := range m.Statements {
			if (s.Role == Observed) == forData {
				visit(s, forData)
			}
		}
	}
}

func (s *Statement) isOwnVariable() bool {
	return s.Law != nil && (s.Law.Name == ownDensity || s.Law.Name == ownMass)
}
