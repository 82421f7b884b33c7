package model

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
)

// steps is the statement "t in first..last".
type steps struct {
	expression.Variable
	first, last *expression.Node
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

// sequence is a name that is defined element by element, by the position of each.
type sequence map[int]*element

// element is one element of a sequence: a statement, at a value of the index.
type element struct {
	rule     *Statement
	t        int
	position int
	lazy
}

func (e *element) name() string { return e.rule.Name + "[" + strconv.Itoa(e.position) + "]" }

func (s sequence) positions() []int { return slices.Sorted(maps.Keys(s)) }

// labelsAt names the elements of a sequence by their positions, unless those count from 0 as a list's do.
func labelsAt(positions []int) (labels []string) {
	if positions[0] == 0 && positions[len(positions)-1] == len(positions)-1 {
		return nil
	}
	for _, position := range positions {
		labels = append(labels, strconv.Itoa(position))
	}
	return labels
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
		fail(diag.Faultf(r.steps.first.Start(), "%s would run from %d down to %d, but an index only rises", r.steps.Name, r.first, r.last).
			WithFix("to go backwards, count from the end: x[n - t - 1] = …"))
	case count > limit/len(repeated):
		fail(diag.Faultf(r.steps.last.Start(), "%d steps of %s are more than the limit of %d in all",
			count, diag.Plural(len(repeated), "statement"), limit).WithFix("take fewer steps"))
	}
	sequences := map[string]sequence{}
	for _, name := range r.steps.sequences {
		sequences[name] = sequence{}
	}
	add := func(s *Statement) {
		if s.position == nil {
			return
		}
		e := &element{rule: s, t: r.t, position: r.whole(s.position)}
		switch earlier := sequences[s.Name][e.position]; {
		case earlier == nil:
			sequences[s.Name][e.position], ordered = e, append(ordered, e)
		case earlier.rule.isRepeated == s.isRepeated:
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
func (r *run) whole(node *expression.Node) int {
	const largest = 1e15
	v := r.compute(node)
	if v.IsList() || v.IsText() {
		fail(diag.Faultf(node.Start(), "one whole number must stand here, and this is no single number"))
	}
	x := math.Round(v.Numbers[0])
	if !(math.Abs(x-v.Numbers[0]) < 1e-9 && math.Abs(x) < largest) {
		fail(diag.Faultf(node.Start(), "one whole number must stand here, and this is %s", Show(v.Numbers[0])))
	}
	return int(x)
}

// elementAt finds the element that an Index reads, if it reads one element of a sequence.
func (r *run) elementAt(index *expression.Node) *element {
	list := index.Args[0]
	all := r.sequences[list.Name]
	if list.Kind != expression.Name || all == nil {
		return nil
	}
	v := r.compute(index.Args[1])
	if v.IsList() || v.IsText() || v.Meaning == expression.Condition || v.Meaning == expression.Position && all[0] == nil {
		return nil
	}
	position := math.Round(v.Numbers[0])
	if e := all[int(position)]; e != nil && math.Abs(position-v.Numbers[0]) < 1e-9 {
		return e
	}
	name, positions := list.Name+"["+Show(v.Numbers[0])+"]", all.positions()
	fault := diag.Faultf(list.Offset, "nothing defines %s", name).WithFix("give it a starting value: " + name + " = 0")
	if last := positions[len(positions)-1]; !(v.Numbers[0] <= float64(last)) {
		fault.Fix = "the last element is " + all[last].name() + ", which is also last(" + list.Name + ")"
	}
	fail(fault)
	return nil
}
