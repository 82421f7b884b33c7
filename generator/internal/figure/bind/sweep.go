package bind

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/syntax"
)

// MaxFrames is the most numbers that a sweep may hold.
const MaxFrames = 50

// symbols are how a slider writes the arguments that have a Greek name.
var symbols = map[string]string{
	"alpha": "α", "beta": "β", "gamma": "γ", "lambda": "λ", "mu": "μ", "mu0": "μ₀", "sigma": "σ", "tau": "τ", "theta": "θ",
}

// sweep is a sweep(…) within an argument.
type sweep struct {
	argument string
	path     []int // the items to descend through
	call     syntax.Node
	numbers  []syntax.Node
}

func isSweep(n syntax.Node) bool { return n.Kind == syntax.Call && n.Text == "sweep" }

// Frames returns a copy of the arguments for each number of their sweep, or one copy if there is no sweep.
// The fixed parameters take no sweep.
func (a *Arguments) Frames(fixed Parameters) (frames []*Arguments) {
	s := a.findSweep(fixed)
	if s == nil {
		return []*Arguments{a.fresh()}
	}
	s.numbers = a.sweepNumbers(s.call)
	for _, number := range s.numbers {
		frame, argument := a.fresh(), a.given[s.argument]
		frame.sweep, frame.number, frame.given = s, number, maps.Clone(a.given)
		argument.Value = replaced(argument.Value, s.path, number)
		frame.given[s.argument] = argument
		frames = append(frames, frame)
	}
	return frames
}

// fresh is a copy from which nothing has been read.
func (a *Arguments) fresh() *Arguments {
	frame := *a
	frame.own, frame.inputs = map[string]*ownName{}, nil
	return &frame
}

// Swept returns the argument that holds the sweep, or "", and the number of this frame.
func (a *Arguments) Swept() (argument string, number float64) {
	if a.sweep == nil {
		return "", 0
	}
	return a.sweep.argument, a.number.Number
}

// Greatest is the greatest number that the sweep gives an argument, or 0 if it is not swept.
func (a *Arguments) Greatest(name string) (x float64) {
	if swept, _ := a.Swept(); swept == name {
		for _, number := range a.sweep.numbers {
			x = max(x, number.Number)
		}
	}
	return x
}

// Shared calls build once for all the frames, unless the sweep is in one of the arguments that it depends on.
// The key tells apart the shared values of one type.
func Shared[T any](a *Arguments, key any, dependsOn []string, build func() T) T {
	if swept, _ := a.Swept(); slices.Contains(dependsOn, swept) {
		return build()
	}
	key = sharedKey[T](key)
	if _, built := a.shared[key]; !built {
		a.shared[key] = build()
	}
	return a.shared[key].(T)
}

func sharedKey[T any](key any) any { return [2]any{key, (*T)(nil)} }

// Heading names a bound frame by its number, "τ = 0,1", or by the prior that holds the number, "Beta(1, 2)".
func (a *Arguments) Heading(loc *locale.Locale) string {
	if a.sweep == nil {
		return ""
	}
	if a.sweptPrior.Family != nil {
		return a.sweptPrior.Name(loc)
	}
	name := cmp.Or(symbols[a.sweep.argument], a.sweep.argument)
	n := a.Node(a.sweep.argument)
	for _, i := range a.sweep.path {
		if n.Kind == syntax.Call { // a layer
			name = n.Text
		}
		name, n = cmp.Or(n.Items[i].Name, fmt.Sprintf("%s[%d]", name, i)), n.Items[i].Value
	}
	return name + " = " + loc.Given(a.number.Number)
}

// findSweep returns the directive's first sweep, or nil, and reports any other.
func (a *Arguments) findSweep(fixed Parameters) *sweep {
	var sweeps []sweep
	var search func(name string, n syntax.Node, path []int)
	search = func(name string, n syntax.Node, path []int) {
		if isSweep(n) {
			sweeps = append(sweeps, sweep{argument: name, path: slices.Clone(path), call: n})
			return
		}
		for i, item := range n.Items {
			search(name, item.Value, append(path, i))
		}
	}
	for name, argument := range a.given {
		if _, isFixed := fixed.Find(name); !isFixed {
			search(name, argument.Value, nil)
		}
	}
	if len(sweeps) == 0 {
		return nil
	}
	slices.SortFunc(sweeps, func(x, y sweep) int { return x.call.Offset - y.call.Offset })
	for _, other := range sweeps[1:] {
		a.Fail(other.call.Offset, "keep one, or make a figure for each", "a directive takes only one sweep")
	}
	return &sweeps[0]
}

// sweepNumbers returns the items of a sweep. If it is wrong they are one invalid node,
// with which the directive still checks its other arguments.
func (a *Arguments) sweepNumbers(call syntax.Node) (numbers []syntax.Node) {
	invalid := []syntax.Node{{Offset: call.Offset}}
	if n := len(call.Items); n == 0 {
		a.Fail(call.Offset, "list the numbers, as in sweep(0.1,1,10)", "the sweep is empty")
		return invalid
	} else if n > MaxFrames {
		a.Fail(call.Offset, "", "the sweep has %d frames, and the limit is %d", n, MaxFrames)
		return invalid
	}
	for _, item := range call.Items {
		if item.Name != "" || item.Value.Kind == syntax.List || isSweep(item.Value) {
			a.Fail(item.Offset, "list the numbers, as in sweep(0.1,1,10)", "a sweep holds only numbers")
			return invalid
		}
		x := Number(a, item.Value, "each item of a sweep")
		if math.IsNaN(x) {
			return invalid
		}
		n := item.Value
		numbers = append(numbers, syntax.Node{Kind: syntax.Number, Offset: n.Offset, Text: n.Source, Source: n.Source, Number: x})
	}
	return numbers
}

// replaced returns n with another node at the end of path.
func replaced(n syntax.Node, path []int, with syntax.Node) syntax.Node {
	if len(path) == 0 {
		return with
	}
	n.Items = slices.Clone(n.Items)
	n.Items[path[0]].Value = replaced(n.Items[path[0]].Value, path[1:], with)
	return n
}
