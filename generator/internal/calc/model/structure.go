package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/calc/autodiff"
)

// Vertex is a quantity in the structure of a model.
type Vertex struct {
	Name    string
	Role    Role
	IsData  bool  // it is a list that the model is given, and has no distribution for
	Parents []int // they come before it
	// Size is 0 for a single number, and for a step. Over names what the elements are for, if they are for groups or steps.
	Size int
	Over string
}

// Structure is what depends on what. It leaves out the single numbers that are given, and the columns that name groups.
// A recurrence is one step t, with the elements of earlier steps that it reads.
func (g *Graph) Structure() []Vertex {
	b := structureBuilder{Graph: g, places: map[string]int{}}
	for _, s := range g.Statements {
		if !s.IsPart && (s.Role == Observed || g.Values[s].Constant == nil) {
			b.addStatement(s)
		}
	}
	return b.vertices
}

type structureBuilder struct {
	*Graph
	vertices []Vertex
	places   map[string]int
}

// add returns the place of a vertex. It adds the vertex after its parents, unless it has it.
func (b *structureBuilder) add(v Vertex, parents func() []int) int {
	if _, has := b.places[v.Name]; !has {
		b.places[v.Name] = -1 // an observed statement reads its own name
		if parents != nil {
			v.Parents = slices.Compact(slices.Sorted(slices.Values(parents())))
			v.Parents = slices.DeleteFunc(v.Parents, func(place int) bool { return place < 0 })
		}
		b.places[v.Name], b.vertices = len(b.vertices), append(b.vertices, v)
	}
	return b.places[v.Name]
}

func (b *structureBuilder) addStatement(s *Statement) int {
	v, step := Vertex{Name: s.Name, Role: s.Role}, 0
	if value := b.Values[s]; value.IsList() {
		v.Size, v.Over = value.Shape[0], b.groupedBy(value)
	}
	if s.IsSequence {
		s = s.Needs[len(s.Needs)-1] // the last element stands for any
		_, step = partOf(s)
		v = Vertex{Name: b.atLag(v.Name, 0), Role: s.Role, Over: b.steps.Name}
	} else if b.steps != nil && s.Role == Observed {
		if name, _, atStep := strings.Cut(s.Name, " at "); atStep || strings.Contains(name, "["+b.steps.Name) {
			v = Vertex{Name: name, Role: s.Role, Over: b.steps.Name}
			step, _ = strconv.Atoi(s.Name[strings.LastIndex(s.Name, " ")+1:])
		}
	}
	return b.add(v, func() (parents []int) {
		trees := s.expressions()
		for _, other := range b.Statements {
			if other != s && s.IsIncrement() && other.IsIncrement() && other.Name == s.Name { // they share a vertex
				trees = append(trees, other.expressions()...)
			}
		}
		for _, node := range namesIn(trees...) {
			parents = append(parents, b.addName(node.Name, step, v.Over))
		}
		return parents
	})
}

// addName adds what a statement reads at a step. It returns −1 for what the structure leaves out.
func (b *structureBuilder) addName(name string, step int, over string) int {
	s, value := b.Named[name], b.Data[name].Layout
	switch {
	case s != nil && s.IsPart && strings.Contains(name, "["):
		sequence, position := partOf(s)
		place := b.addStatement(b.Named[sequence])
		if position == step || over != b.steps.Name {
			return place
		}
		earlier := Vertex{Name: b.atLag(sequence, step-position), Role: s.Role, Over: over}
		return b.add(earlier, nil)
	case s != nil && b.Values[s].Constant == nil:
		return b.addStatement(s)
	case s != nil:
		value = b.Values[s].Layout
	}
	namesGroups := func(s *Statement) bool { return s.index != nil && s.index.Name == name }
	if !value.IsList() || s != nil && s.IsPart || slices.ContainsFunc(b.Statements, namesGroups) {
		return -1
	}
	if b.steps != nil && over == b.steps.Name {
		return b.addSeries(name)
	}
	if observed := b.Observation(name); observed != nil {
		return b.addStatement(observed)
	}
	return b.add(Vertex{Name: name, IsData: true, Size: value.Shape[0]}, nil)
}

// addSeries adds data that a step reads. Those that the model observes step by step are its past.
func (b *structureBuilder) addSeries(name string) int {
	v := Vertex{Name: name, IsData: true, Over: b.steps.Name}
	isObserved := func(s *Statement) bool { return s.Role == Observed && strings.HasPrefix(s.Name, name+"[") }
	if slices.ContainsFunc(b.Statements, isObserved) {
		v = Vertex{Name: name + "[≤" + v.Over + "]", Role: Observed, Over: v.Over}
		if b.places[b.atLag(name, 0)] < 0 {
			v.Name = name + "[<" + v.Over + "]"
		}
	}
	return b.add(v, nil)
}

// partOf reads the name of an element of a sequence.
func partOf(s *Statement) (sequence string, position int) {
	sequence, rest, _ := strings.Cut(s.Name, "[")
	position, _ = strconv.Atoi(strings.TrimSuffix(rest, "]"))
	return sequence, position
}

func (b *structureBuilder) atLag(sequence string, lag int) string {
	index := b.steps.Name
	if lag != 0 {
		index += strings.Replace(fmt.Sprintf("%+d", -lag), "-", "−", 1)
	}
	return sequence + "[" + index + "]"
}

// groupedBy is the column whose groups a value is over, or "".
func (g *Graph) groupedBy(v Value) string {
	for _, s := range g.Statements {
		if s.index != nil && v.Groups != nil && slices.Equal(g.Values[s].Groups, v.Groups) {
			return s.index.Name
		}
	}
	return ""
}

// Replicate draws the data of observed statements anew. It takes so many uniform numbers after the graph's input.
func (g *Graph) Replicate(observed ...*Statement) (node *autodiff.Node, uniforms int) {
	node = autodiff.Concat(mapped(observed, func(s *Statement) *autodiff.Node {
		uniforms += g.Values[s].Size
		return g.Laws[s].draw(autodiff.Input(g.Inputs+uniforms-g.Values[s].Size, g.Values[s].Size))
	})...)
	return node, uniforms
}
