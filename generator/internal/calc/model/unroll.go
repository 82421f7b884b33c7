package model

import (
	"slices"
	"strconv"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// Unrolled is the model with a statement for each element of its recurrences, and one that lists each sequence's
// elements. So the methods need know nothing of steps. The data decide how many there are.
func (m *Model) Unrolled(data Data) (*Model, *diag.Fault) {
	if m.steps == nil {
		return m, nil
	}
	u := unroller{
		run:    m.newRun(data),
		result: &Model{Text: m.Text, Named: map[string]*Statement{}, reads: m.reads, steps: m.steps},
		isData: map[*Statement]bool{}, isSingle: map[*Statement]bool{},
	}
	return u.result, guarded(u.unroll)
}

type unroller struct {
	*run
	result           *Model
	isData, isSingle map[*Statement]bool // what is known of each statement
}

func (u *unroller) unroll() {
	bounds := []*expression.Expr{u.steps.first, u.steps.last}
	for _, s := range u.Statements {
		if s.position != nil {
			bounds = append(bounds, s.position)
		}
	}
	for _, bound := range bounds {
		if !u.isOfData(bound) {
			fail(diag.Faultf(bound.Start(), "steps and their positions must come from the data").
				WithFix("use iterate for a single run"))
		}
	}
	for _, e := range u.schedule(maxUnrolled) {
		u.t = e.t
		s := u.rewritten(e.rule, u.atStep)
		s.Name, s.IsPart = e.name(), true
		u.include(s)
	}
	for _, s := range u.Statements {
		switch clear(u.isSingle); { // it may hold what rested on a wrong assumption
		case s.position != nil:
			if u.result.Named[s.Name] == nil {
				u.include(u.listOf(s))
			}
		case !s.isRepeated:
			u.include(u.rewritten(s, u.atStep))
		case u.hasSingleNumbers(s):
			u.observeAtOnce(s)
		default:
			for u.t = u.first; u.t <= u.last; u.t++ {
				observed := u.rewritten(s, u.atStep)
				observed.Name += " at " + u.steps.Name + " = " + strconv.Itoa(u.t)
				u.include(observed)
			}
		}
	}
	u.result.connect()
}

func (u *unroller) include(s *Statement) {
	if u.result.Statements = append(u.result.Statements, s); s.Role != Observed {
		u.result.Named[s.Name] = s
	}
}

func (u *unroller) rewritten(s *Statement, replace func(*expression.Expr) *expression.Expr) *Statement {
	copied := *s
	copied.position, copied.isRepeated = nil, false
	if s.formula != nil {
		copied.formula = s.formula.Rewritten(replace)
	}
	if s.Law != nil {
		copied.Law = s.Law.Rewritten(replace)
	}
	return &copied
}

// atStep puts its number in place of the index, and a statement's name in place of each element of a sequence.
func (u *unroller) atStep(node *expression.Expr) *expression.Expr {
	if node.Kind == expression.Name && u.isStep(node.Name) {
		return &expression.Expr{Kind: expression.Number, Offset: node.Offset, Value: float64(u.t)}
	}
	if node.Kind != expression.Index || !u.isOfData(node.Args[1]) {
		return nil
	}
	e := u.elementAt(node)
	if e == nil {
		return nil
	}
	name := &expression.Expr{Kind: expression.Name, Offset: node.Args[0].Offset, Name: e.name()}
	if len(node.Args) == 2 {
		return name
	}
	within := &expression.Expr{Kind: expression.Index, Offset: node.Offset, Args: []*expression.Expr{name}}
	for _, index := range node.Args[2:] {
		within.Args = append(within.Args, index.Rewritten(u.atStep))
	}
	return within
}

// listOf is the statement of a whole sequence, of which s defines some elements.
func (u *unroller) listOf(s *Statement) *Statement {
	all := u.sequences[s.Name]
	positions, list := all.positions(), &expression.Expr{Kind: expression.List, Offset: s.Offset}
	for _, position := range positions {
		list.Args = append(list.Args, &expression.Expr{
			Kind: expression.Name, Offset: s.Offset, Name: all.at(position).name(),
		})
	}
	return &Statement{
		Role: Derived, Offset: s.Offset, Name: s.Name, formula: list, labels: labelsAt(positions), IsSequence: true,
	}
}

// observeAtOnce makes one likelihood of all the steps, with the index as a list. It is many times faster than one each.
func (u *unroller) observeAtOnce(s *Statement) {
	if u.result.Named[u.steps.Name] == nil {
		all := expression.NewCall(expression.Lookup("seq", 2), u.steps.Offset, u.steps.first, u.steps.last)
		u.include(&Statement{Role: Derived, Offset: u.steps.Offset, Name: u.steps.Name, formula: all, IsPart: true})
	}
	// Each step is looked up once, so that one that nothing defines is reported as such.
	for u.t = u.first; u.t <= u.last; u.t++ {
		u.rewritten(s, u.atStep)
	}
	u.include(u.rewritten(s, func(*expression.Expr) *expression.Expr { return nil }))
}

// isOfData reports whether an expression reads only the index, the data, and formulas of the data.
func (u *unroller) isOfData(node *expression.Expr) bool {
	return !node.Any(func(n *expression.Expr) bool {
		if n.Kind != expression.Name || u.isStep(n.Name) || !u.defines(n.Name) {
			return false
		}
		s := u.Named[n.Name]
		if _, isKnown := u.isData[s]; !isKnown && s != nil {
			u.isData[s] = false // for a circle, which is reported later
			u.isData[s] = s.Role == Derived && !slices.ContainsFunc(s.trees(), func(tree *expression.Expr) bool {
				return !u.isOfData(tree)
			})
		}
		return !u.isData[s]
	})
}

// hasSingleNumbers reports whether both sides of a statement are sure to be single numbers, computed from the index
// element by element.
func (u *unroller) hasSingleNumbers(s *Statement) bool {
	if _, isKnown := u.isSingle[s]; !isKnown {
		u.isSingle[s] = true // the steps before are so, if this one is
		u.isSingle[s] = s.index == nil && !s.HasSize() && (s.Law == nil || len(family.Named(s.Law.Name)) > 0) &&
			!slices.ContainsFunc(s.trees(), func(tree *expression.Expr) bool { return !u.isSingleNumber(tree) })
	}
	return u.isSingle[s]
}

func (u *unroller) isSingleNumber(node *expression.Expr) bool {
	switch node.Kind {
	case expression.Number:
		return true
	case expression.Name:
		if s := u.Named[node.Name]; s != nil {
			return u.hasSingleNumbers(s)
		}
		return u.isStep(node.Name) || !u.defines(node.Name) && !u.Data[node.Name].IsList()
	case expression.Call:
		return !slices.ContainsFunc(node.Args, func(argument *expression.Expr) bool { return !u.isSingleNumber(argument) })
	case expression.Index:
		list := node.Args[0]
		if list.Kind != expression.Name || len(node.Args) != 2 || !u.isSingleNumber(node.Args[1]) {
			return false
		}
		if u.sequences[list.Name] == nil {
			return !u.defines(list.Name) && len(u.Data[list.Name].Shape) == 1
		}
		return !slices.ContainsFunc(u.Statements, func(s *Statement) bool {
			return s.Name == list.Name && !u.hasSingleNumbers(s)
		})
	}
	return false
}
