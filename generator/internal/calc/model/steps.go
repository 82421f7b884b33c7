package model

import (
	"math"
	"slices"
	"strconv"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
)

// steps is the statement "t in first..last".
type steps struct {
	expression.Variable
	first, last *expression.Expr
	// sequences are the names that are defined element by element. They are not among [Model.Named].
	sequences []string
}

// HasSteps reports whether the model declares an index.
func (m *Model) HasSteps() bool { return m.steps != nil }

func (m *Model) isStep(name string) bool { return m.steps != nil && m.steps.Name == name }

// defines reports whether a name is the model's own.
func (m *Model) defines(name string) bool {
	return m.Named[name] != nil || m.isStep(name) || m.steps != nil && slices.Contains(m.steps.sequences, name)
}

// sequence is a name that is defined element by element.
type sequence struct {
	first    int        // at most the least position
	elements []*element // from there on, with nil where nothing defines one
}

// at is the element of a position, or nil.
func (s *sequence) at(position int) *element {
	if position < s.first || position >= s.first+len(s.elements) {
		return nil
	}
	return s.elements[position-s.first]
}

// put makes room for an element. It doubles the room before the first, so that counting down is as quick as counting up.
func (s *sequence) put(e *element) {
	if s.elements == nil {
		s.first = e.position
	}
	if missing := s.first - e.position; missing > 0 {
		missing = max(missing, len(s.elements))
		s.first, s.elements = s.first-missing, append(make([]*element, missing), s.elements...)
	}
	if missing := e.position - s.first + 1 - len(s.elements); missing > 0 {
		s.elements = append(s.elements, make([]*element, missing)...)
	}
	s.elements[e.position-s.first] = e
}

// element is one element of a sequence: a statement, at a value of the index.
type element struct {
	rule     *Statement
	t        int
	position int
	lazy
}

func (e *element) name() string { return e.rule.Name + "[" + strconv.Itoa(e.position) + "]" }

func (s *sequence) positions() (positions []int) {
	for _, e := range s.elements {
		if e != nil {
			positions = append(positions, e.position)
		}
	}
	return positions
}

// labelsAt names the elements of a sequence by their positions, unless those count from 0 as a list's do.
func labelsAt(positions []int) []string {
	if positions[0] == 0 && positions[len(positions)-1] == len(positions)-1 {
		return nil
	}
	return mapped(positions, strconv.Itoa)
}

// schedule finds which statement defines each element, and returns the elements in the order of the steps.
// limit is the most that there may be.
func (r *run) schedule(limit int) (ordered []*element) {
	if r.steps == nil {
		return nil
	}
	r.first, r.last = r.whole(r.steps.first), r.whole(r.steps.last)
	repeated := slices.DeleteFunc(slices.Clone(r.Statements), func(s *Statement) bool { return !s.isRepeated })
	switch count := r.last - r.first + 1; {
	case count < 1:
		fail(diag.Faultf(r.steps.first.Start(), "%s would run from %d down to %d, but an index only rises", r.steps.Name,
			r.first, r.last).
			WithFix("to go backwards, count from the end: x[n - t - 1] = …"))
	case count > limit/len(repeated):
		fail(diag.Faultf(r.steps.last.Start(), "%d steps of %s are more than the limit of %d in all",
			count, diag.Plural(len(repeated), "statement"), limit).WithFix("take fewer steps"))
	}
	sequences := map[string]*sequence{}
	for _, name := range r.steps.sequences {
		sequences[name] = &sequence{}
	}
	add := func(s *Statement) {
		if s.position == nil {
			return
		}
		e := &element{rule: s, t: r.t, position: r.whole(s.position)}
		switch all := sequences[s.Name]; {
		case max(e.position, -e.position) > maxElements:
			fail(diag.Faultf(s.position.Start(), "a position may be at most %d, and this is %s", maxElements, e.name()))
		case all.at(e.position) == nil:
			all.put(e)
			ordered = append(ordered, e)
		case all.at(e.position).rule.isRepeated == s.isRepeated:
			fail(diag.Faultf(s.Offset, "%s is defined twice", e.name()).
				WithFix("give each element one statement; only one with a number, such as " + s.Name + "[0], overrules another"))
		}
	}
	for _, s := range r.Statements {
		if !s.isRepeated {
			add(s)
		}
	}
	for r.t = r.first; r.t <= r.last; r.t++ {
		for _, s := range repeated {
			add(s)
		}
	}
	r.sequences = sequences
	return ordered
}

// whole computes a bound of the index, or a position.
func (r *run) whole(node *expression.Expr) int {
	const largest = 1e15
	x, ok := r.position(node, true)
	if !ok {
		fail(diag.Faultf(node.Start(), "one whole number must stand here"))
	}
	if !(math.Abs(math.Round(x)-x) < 1e-9 && math.Abs(x) < largest) {
		fail(diag.Faultf(node.Start(), "one whole number must stand here, and this is %s", Show(x)))
	}
	return int(math.Round(x))
}

// elementAt finds the element that an Index reads, if it reads one element of a sequence.
func (r *run) elementAt(index *expression.Expr) *element {
	list := index.Args[0]
	all := r.sequences[list.Name]
	if list.Kind != expression.Name || all == nil {
		return nil
	}
	x, ok := r.position(index.Args[1], all.at(0) != nil)
	if !ok {
		return nil
	}
	if e := all.at(int(math.Round(x))); e != nil && math.Abs(float64(e.position)-x) < 1e-9 {
		return e
	}
	name := list.Name + "[" + Show(x) + "]"
	fault := diag.Faultf(list.Offset, "nothing defines %s", name).WithFix("give it a starting value: " + name + " = 0")
	if last := all.elements[len(all.elements)-1]; !(x <= float64(last.position)) {
		fault.Fix = "the last element is " + last.name() + ", which is also last(" + list.Name + ")"
	}
	fail(fault)
	return nil
}

// position computes an index. It is not ok unless that is one number, and is the position itself.
func (r *run) position(index *expression.Expr, countsFromZero bool) (x float64, ok bool) {
	switch {
	case index.Kind == expression.Name && r.isStep(index.Name):
		return float64(r.t), true
	case index.Calls("+") || index.Calls("-"):
		if x, ok := r.calculator.Number(index); ok {
			return x, true
		}
	}
	v := r.compute(index)
	if v.IsList() || v.IsText() || v.Meaning == expression.Condition ||
		v.Meaning == expression.Position && !countsFromZero {
		return 0, false
	}
	return v.Numbers[0], true
}
