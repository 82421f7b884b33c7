package expression

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/syntax"
)

var listFunctions = []Function{
	transform("seq(from, to)", "from, from+1, …, to", planSteps),
	transform("seq(from, to, by)", "the same in steps of by", planSteps),
	transform("seq(from, to, n=…)", "n evenly spaced numbers", planSpan),
	transform("rep(x, times)", "a number or a list, repeated", planRepeat),
	transform("concat(a, b, …)", "numbers and lists, end to end", planConcat),
	reduction("len(list)", "its length; the rows of a matrix", planLength),
	reduction("last(list)", "its last element or row", planLast),
	transform("cumsum(list)", "its running sums", planRunningSums),
	transform("diff(list)", "each element minus the one before", planDifferences),
	transform("sort(list)", "its elements from the least up", planSort),
}

// planSteps includes the end if the steps reach it but for rounding, as three of 0.1 reach 0.3.
func planSteps(p *Planner) Plan {
	from, to, by := p.Known(0), p.Known(1), 1.0
	if len(p.Args) > 2 {
		by = p.Known(2)
	}
	steps := math.Floor((to-from)/by + 1e-9)
	switch {
	case !(steps >= 0) || by == 0 || math.IsInf(by, 0):
		p.Fail(len(p.Args)-1, "to count down, write by=-1", "steps of %g do not lead from %g to %g", by, from, to)
		return Plan{}
	case steps >= MaxSize:
		p.Fail(1, "", "this would be a list of %s, and the limit is %d numbers", syntax.FormatNumber(steps+1), MaxSize)
		return Plan{}
	}
	return Plan{
		Layout:  shaped(int(steps) + 1),
		Ignores: len(p.Args),
		Forward: func(out []float64, _ [][]float64) estimator.Reason {
			for i := range out {
				out[i] = cancelled(from+float64(i)*by, from)
			}
			if math.Abs(out[len(out)-1]-to) < 1e-9*math.Abs(by) {
				out[len(out)-1] = to
			}
			return ""
		},
	}
}

// planSpan lets its ends be random, because they do not decide its length.
func planSpan(p *Planner) Plan {
	n := p.Count(2)
	for end := range 2 {
		if p.Args[end].IsList() {
			p.wrongShape(end, "a single number here", "")
		}
	}
	share := func(i int) float64 { return float64(i) / float64(max(n-1, 1)) }
	return Plan{
		Layout: shaped(n), Ignores: 1,
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			from, to := args[0][0], args[1][0]
			for i := range out {
				out[i] = cancelled(from+(to-from)*float64(i)/float64(max(n-1, 1)), from)
			}
			if n > 1 {
				out[n-1] = to
			}
			return ""
		},
		Backward: func(g Gradient) {
			for i, adjoint := range g.Adjoint {
				g.Add(0, 0, adjoint*(1-share(i)))
				g.Add(1, 0, adjoint*share(i))
			}
		},
	}
}

// flat is the length of an argument that is a number or a list.
func (p *Planner) flat(argument int) int {
	if len(p.Args[argument].Shape) > 1 {
		p.wrongShape(argument, "numbers and lists", "")
	}
	return p.Args[argument].Len()
}

func planRepeat(p *Planner) Plan {
	length := p.flat(0)
	layout := Layout{Shape: Shape{Shape{length, p.Count(1)}.Len()}, Meaning: p.Args[0].Meaning}
	return Plan{Layout: layout, Ignores: 1, Pick: func(i int) int { return i % length }}
}

func planConcat(p *Planner) Plan {
	layout := Layout{Shape: Shape{0}, Meaning: p.Args[0].Meaning}
	for i, argument := range p.Args {
		layout.Shape[0] += p.flat(i)
		if argument.Meaning != layout.Meaning {
			layout.Meaning = Plain
		}
	}
	return Plan{Layout: layout, Pick: inOrder}
}

func planLength(p *Planner) Plan {
	shape := p.summarised()
	return Plan{Ignores: 1, Forward: func(out []float64, _ [][]float64) estimator.Reason {
		out[0] = float64(shape[0])
		return ""
	}}
}

func planLast(p *Planner) Plan {
	shape := p.summarised()
	if shape[0] == 0 {
		p.Fail(0, "", "this list is empty")
	}
	before := shape.Len() - shape[1:].Len()
	return Plan{Layout: Layout{Shape: shape[1:], Meaning: p.Args[0].Meaning}, Pick: func(i int) int { return before + i }}
}

func planRunningSums(p *Planner) Plan {
	return Plan{
		Layout: shaped(p.List(0)), degrees: linear,
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			floats.CumSum(out, args[0])
			return ""
		},
		Backward: func(g Gradient) {
			later := 0.0
			for i, adjoint := range slices.Backward(g.Adjoint) {
				later += adjoint
				g.Add(0, i, later)
			}
		},
		tidy: func(out []float64, args [][]float64) {
			for i := range out {
				out[i] = cancelled(out[i], args[0][i])
			}
		},
	}
}

func planDifferences(p *Planner) Plan {
	return Plan{
		Layout: shaped(p.List(0) - 1), degrees: linear,
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			for i := range out {
				out[i] = cancelled(args[0][i+1]-args[0][i], args[0][i])
			}
			return ""
		},
		Backward: func(g Gradient) {
			for i, adjoint := range g.Adjoint {
				g.Add(0, i, -adjoint)
				g.Add(0, i+1, adjoint)
			}
		},
	}
}

func planSort(p *Planner) Plan {
	n := p.List(0)
	return Plan{
		Layout: shaped(n), Cost: sortCost * n, degrees: linear,
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			copy(out, args[0])
			slices.Sort(out)
			if math.IsNaN(out[0]) { // it may belong anywhere
				return undefined(out, "")
			}
			return ""
		},
		Backward: func(g Gradient) {
			for rank, i := range ranking(g.Args[0]) {
				g.Add(0, i, g.Adjoint[rank])
			}
		},
	}
}

// sortCost is that of sorting, for each element.
const sortCost = 100

// ranking lists the places of the numbers from the least up, after those of any NaN.
func ranking(x []float64) []int {
	places := make([]int, len(x))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(i, j int) int { return cmp.Or(cmp.Compare(x[i], x[j]), i-j) })
	return places
}
