package directive

import (
	"fmt"
	"slices"

	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/locale"
)

// symbols are how a slider writes the arguments that have a Greek name.
var symbols = map[string]string{
	"alpha": "α", "beta": "β", "gamma": "γ", "lambda": "λ", "mu": "μ", "mu0": "μ₀", "sigma": "σ", "tau": "τ", "theta": "θ",
}

// sweep is a sweep(…) within an argument.
type sweep struct {
	argument string
	path     []int // the items to descend through
	call     syntax.Node
}

func isSweep(n syntax.Node) bool  { return n.Kind == syntax.Call && n.Text == "sweep" }
func isScalar(n syntax.Node) bool { return n.Kind == syntax.Number || isSweep(n) }

// computeFrames runs the directive once, or once for each number of its sweep.
func (f *Figure) computeFrames(a *arguments) {
	s := a.findSweep()
	if s == nil {
		f.frames = []frame{{result: a.spec.compute(a)}}
		return
	}
	f.swept, a.swept = s.argument, s.argument
	original := a.given[s.argument]
	numbers := a.sweepNumbers(s.call)
	for _, number := range numbers {
		a.sweptMax = max(a.sweptMax, number.Number)
	}
	for _, number := range numbers {
		argument := original
		argument.Value = replaced(original.Value, s.path, number)
		a.given[s.argument] = argument
		f.frames = append(f.frames, frame{a.spec.compute(a), number.Number, s.heading(argument.Value, number.Number, a.loc)})
	}
}

// findSweep returns the directive's first sweep, or nil, and reports any other.
func (a *arguments) findSweep() *sweep {
	var sweeps []sweep
	var search func(name string, n syntax.Node, path []int)
	search = func(name string, n syntax.Node, path []int) {
		if isSweep(n) {
			sweeps = append(sweeps, sweep{name, slices.Clone(path), n})
			return
		}
		for i, item := range n.Items {
			search(name, item.Value, append(path, i))
		}
	}
	for name, argument := range a.given {
		if !slices.ContainsFunc(commonParameters, func(p parameter) bool { return p.name == name }) {
			search(name, argument.Value, nil)
		}
	}
	if len(sweeps) == 0 {
		return nil
	}
	slices.SortFunc(sweeps, func(x, y sweep) int { return x.call.Offset - y.call.Offset })
	for _, other := range sweeps[1:] {
		a.fail(other.call.Offset, "keep one, or make a figure for each", "a directive takes only one sweep")
	}
	return &sweeps[0]
}

// sweepNumbers returns the items of a sweep. If it is wrong they are one invalid node,
// with which the directive still checks its other arguments.
func (a *arguments) sweepNumbers(call syntax.Node) (numbers []syntax.Node) {
	invalid := []syntax.Node{{Offset: call.Offset}}
	if n := len(call.Items); n == 0 {
		a.fail(call.Offset, "list the numbers, as in sweep(0.1,1,10)", "the sweep is empty")
		return invalid
	} else if n > maxFrames {
		a.fail(call.Offset, "", "the sweep has %d frames, and the limit is %d", n, maxFrames)
		return invalid
	}
	for _, item := range call.Items {
		if item.Name != "" || item.Value.Kind != syntax.Number {
			a.fail(item.Offset, "list the numbers, as in sweep(0.1,1,10)", "a sweep holds only numbers")
			return invalid
		}
		numbers = append(numbers, item.Value)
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

// heading names a frame by its number, "τ = 0,1", or by the call that holds the number, "Beta(1, 2)".
func (s *sweep) heading(value syntax.Node, number float64, loc *locale.Locale) string {
	name := s.argument
	if symbol, ok := symbols[name]; ok {
		name = symbol
	}
	for _, i := range s.path {
		if value.Kind == syntax.Call {
			return distributionName(value, loc)
		}
		name, value = fmt.Sprintf("%s[%d]", name, i), value.Items[i].Value
	}
	return name + " = " + exactly(number, loc)
}

// samples picks the frames that stand side by side where there is no slider: up to four, evenly spread.
func (f *Figure) samples() (picked []int) {
	n := min(len(f.frames), 4)
	for i := range n {
		picked = append(picked, (2*i*(len(f.frames)-1)+n-1)/max(2*(n-1), 1))
	}
	return picked
}
