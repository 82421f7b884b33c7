package bind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/syntax"
)

// The limits of a directive's sweeps.
const (
	maxSweeps = 3
	maxFrames = 400
)

// symbols are how a slider writes the arguments that have a Greek name.
var symbols = map[string]string{
	"alpha": "α", "beta": "β", "gamma": "γ", "eta": "η", "theta": "θ", "lambda": "λ", "mu": "μ", "mu0": "μ₀",
	"sigma": "σ", "tau": "τ",
}

// Sweep is a sweep(…) within an argument.
type Sweep struct {
	Argument string
	Numbers  []syntax.Node

	symbol string // what a heading calls its number
	path   []int  // the items to descend through
	call   syntax.Node
}

// Frame is a number from each of a directive's sweeps. It is empty if there is no sweep.
type Frame []Setting

// Setting is one number of a sweep.
type Setting struct {
	Sweep
	Index int
	prior Prior // that the number is a part of, unless another sweep is too
}

// Number is the number that the sweep stands at.
func (s Setting) Number() float64 { return s.Numbers[s.Index].Number }

// Heading names the number, "τ = 0,1", or the prior that holds it, "Beta(1, 2)". The arguments must have been read.
func (s Setting) Heading(loc *locale.Locale) string {
	if s.prior.Family != nil {
		return s.prior.Name(loc)
	}
	return s.symbol + " = " + loc.Given(s.Number())
}

// Sweeps reports whether any of the arguments holds a sweep.
func (f Frame) Sweeps(arguments ...string) bool {
	return slices.ContainsFunc(f, func(s Setting) bool { return slices.Contains(arguments, s.Argument) })
}

// Greatest is the greatest number that a sweep gives an argument, or 0 if it is not swept.
func (f Frame) Greatest(argument string) (x float64) {
	for _, s := range f {
		for _, number := range s.Numbers {
			if s.Argument == argument {
				x = max(x, number.Number)
			}
		}
	}
	return x
}

// nameAfter lets the sweeps within a prior's call take their headings from it.
func (f Frame) nameAfter(prior Prior, call syntax.Node) {
	var within []*Setting
	for i, item := range call.Items {
		for j, s := range f {
			if s.Numbers[s.Index].Offset == item.Value.Offset {
				f[j].symbol, within = cmp.Or(item.Name, prior.Family.parameters[i]), append(within, &f[j])
			}
		}
	}
	if len(within) == 1 {
		within[0].prior = prior
	}
}

// Frames returns a copy of the arguments for each choice of a number from each of their sweeps, in which the last
// sweep runs fastest. Without a sweep it returns one copy. The fixed parameters take no sweep.
func Frames(a *Arguments, fixed Parameters) []*Arguments {
	frames, items := []*Arguments{freshCopy(a)}, freshCopy(a)
	for _, s := range findSweeps(a, fixed) {
		s.Numbers = sweepNumbers(items, s.call, len(frames))
		var longer []*Arguments
		for _, shorter := range frames {
			for i, number := range s.Numbers {
				frame, argument := freshCopy(shorter), shorter.given[s.Argument]
				argument.Value = replaced(argument.Value, s.path, number)
				frame.given[s.Argument], frame.Frame = argument, append(frame.Frame, Setting{Sweep: s, Index: i})
				longer = append(longer, frame)
			}
		}
		frames = longer
	}
	for _, frame := range frames { // the author's names that the sweeps use are the same in each
		frame.Scope.computed, frame.Inputs = maps.Clone(items.Scope.computed), slices.Clone(items.Inputs)
	}
	return frames
}

// freshCopy is a copy from which nothing has been read.
func freshCopy(a *Arguments) *Arguments {
	frame := *a
	frame.given, frame.Frame = maps.Clone(a.given), slices.Clone(a.Frame)
	frame.Scope, frame.Inputs = newScope(&frame, a.Scope.Own), nil
	return &frame
}

// Shared calls build once for all the frames that read the same data, unless a sweep is in one of the arguments
// that it depends on.
// The key tells apart the shared values of one type.
func Shared[T any](a *Arguments, key any, dependsOn []string, build func() T) T {
	if a.Frame.Sweeps(dependsOn...) {
		return build()
	}
	key = sharedKey[T](a.Frame, key)
	if _, built := a.shared[key]; !built {
		a.shared[key] = build()
	}
	return a.shared[key].(T)
}

func sharedKey[T any](f Frame, key any) any {
	var data [maxSweeps]int // where each sweep that chooses the data stands, as that of skip= does
	for i, s := range f {
		if _, ok := DataParameters.Find(s.Argument); ok || s.Argument == "data" {
			data[i] = s.Index
		}
	}
	return [3]any{key, (*T)(nil), data}
}

func isSweep(n syntax.Node) bool { return n.Kind == syntax.Call && n.Text == "sweep" }

// findSweeps lists the directive's sweeps in the order typed, and reports those that are too many.
func findSweeps(a *Arguments, fixed Parameters) (sweeps []Sweep) {
	var search func(argument, symbol string, n syntax.Node, path []int)
	search = func(argument, symbol string, n syntax.Node, path []int) {
		if isSweep(n) {
			sweeps = append(sweeps, Sweep{Argument: argument, symbol: symbol, path: slices.Clone(path), call: n})
			return
		}
		if n.Kind == syntax.Call { // a layer
			symbol = n.Text
		}
		for i, item := range n.Items {
			search(argument, cmp.Or(item.Name, fmt.Sprintf("%s[%d]", symbol, i)), item.Value, append(path, i))
		}
	}
	for name, argument := range a.given {
		if _, isFixed := fixed.Find(name); !isFixed {
			symbol := name
			if slices.Contains(a.Scope.Own, name) {
				symbol = argument.Typed
			}
			search(name, cmp.Or(symbols[symbol], symbol), argument.Value, nil)
		}
	}
	slices.SortFunc(sweeps, func(x, y Sweep) int { return x.call.Offset - y.call.Offset })
	for _, extra := range sweeps[min(len(sweeps), maxSweeps):] {
		a.Fail(extra.call.Offset, "make it one number", "a directive takes at most %d sweeps", maxSweeps)
	}
	return sweeps[:min(len(sweeps), maxSweeps)]
}

// sweepNumbers returns the numbers of a sweep, which multiplies so many frames. An item may compute a list of them.
// If the sweep is wrong they are one invalid node, with which the directive still checks its other arguments.
func sweepNumbers(a *Arguments, call syntax.Node, frames int) (numbers []syntax.Node) {
	const fix = "list the numbers, as in sweep(0.1,1,10)"
	invalid := []syntax.Node{{Offset: call.Offset}}
	for _, item := range call.Items {
		n := item.Value
		if item.Name != "" || n.Kind == syntax.List || isSweep(n) {
			a.Fail(item.Offset, fix, "a sweep holds only numbers")
			return invalid
		}
		xs := Numbers(Number)(a, n, "each item of a sweep")
		if xs == nil {
			return invalid
		}
		for _, x := range xs {
			text := n.Source
			if len(xs) > 1 {
				text = syntax.FormatNumber(x)
			}
			numbers = append(numbers, syntax.Node{Kind: syntax.Number, Offset: n.Offset, Text: text, Source: text, Number: x})
		}
	}
	switch n := len(numbers) * frames; {
	case n == 0:
		a.Fail(call.Offset, fix, "the sweep is empty")
	case n > maxFrames:
		a.Fail(call.Offset, "", "with this sweep the figure has %d frames, and the limit is %d", n, maxFrames)
	default:
		return numbers
	}
	return invalid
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
