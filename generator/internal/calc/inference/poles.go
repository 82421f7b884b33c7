package inference

import (
	"context"
	"math"
	"slices"
	"sync"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
)

// walkPoles closes in on the places where a divisor is 0, as that of -a/b is. Such a ratio has no mean, however well
// its draws seem to settle, while sin(b)/b has one. Only a zero more than about ten standard deviations out is ignored.
func (j *tailJudge) walkPoles(ctx context.Context, quantities []*autodiff.Node) error {
	divisors := j.divisorsOf(quantities)
	if divisors == nil {
		return nil
	}
	points, err := j.Points(ctx)
	if err != nil {
		return err
	}
	// In a recurrence each divisor holds all the earlier ones, so they are computed together.
	all := autodiff.Concat(divisors...)
	points = j.widened(points)
	values, err := EvaluateAll(ctx, points[:min(len(points), 1+20_000_000/all.Size)], all)
	if err != nil {
		return err
	}
	density := j.Posterior(nil).LogDensity
	for _, divisor := range divisors {
		program := sync.OnceValue(func() *autodiff.Program { return autodiff.Compile(divisor) })
		for element, signs := range values[:divisor.Size] {
			// The density may be 0 beyond a bound that moves, so one crossing is not enough.
			for i, crossings := 1, 0; i < len(signs) && crossings < 8 && j.work < tailWork; i++ {
				if !(signs[i]*signs[i-1] < 0) {
					continue
				}
				j.work += 60 * program().Cost()
				way := towardsZero(points[i-1], points[i], func(x []float64) float64 { return program().Values(x)[element] })
				for k, p := range way {
					way[k].LogMass += density(p.At, nil)
				}
				if crossings++; isFinite(way[len(way)-1].LogMass) {
					j.judge(way, false)
					break
				}
			}
		}
		values = values[divisor.Size:]
	}
	return nil
}

// towardsZero leads from one point ever closer to a zero of f, which lies between that and another.
func towardsZero(from, to []float64, f func([]float64) float64) (way []estimator.TailPoint) {
	at := func(part float64) []float64 {
		x := make([]float64, len(from))
		for i := range x {
			x[i] = from[i] + part*(to[i]-from[i])
		}
		return x
	}
	low, high, sign := 0.0, 1.0, math.Signbit(f(from))
	for range 50 {
		if middle := low/2 + high/2; math.Signbit(f(at(middle))) == sign {
			low = middle
		} else {
			high = middle
		}
	}
	for _, distance := range []float64{1e-2, 1e-5, 1e-7} {
		way = append(way, estimator.TailPoint{At: at(low * (1 - distance)), LogMass: math.Log(distance)})
	}
	return way
}

// divisorsOf lists the nodes that change their sign where a quantity may be infinite.
func (s *Solution) divisorsOf(quantities []*autodiff.Node) (divisors []*autodiff.Node) {
	isUnknown := map[*autodiff.Node]bool{}
	for _, unknown := range slices.Concat(s.Unknowns, s.Summed) {
		isUnknown[s.Values[unknown].Node] = true
	}
	isFormula := func(n *autodiff.Node) bool { return !isUnknown[n] }
	var whole []*autodiff.Node
	for node := range autodiff.Walk(isFormula, quantities...) {
		switch {
		case isUnknown[node]:
		case node.Calls("/"):
			whole = append(whole, node.Args[1])
		case node.IsPower() && (node.Args[1].Constant == nil || slices.Min(node.Args[1].Constant) < 0):
			whole = append(whole, node.Args[0])
		case node.Calls("tan"):
			whole = append(whole, autodiff.Call("cos", node.Args[0]))
		case node.Calls("cot"):
			whole = append(whole, autodiff.Call("sin", node.Args[0]))
		}
	}
	// A square or an absolute value touches 0 where its argument crosses it.
	hasFactors := func(n *autodiff.Node) bool {
		return isFormula(n) && (n.Calls("*") || n.Calls("abs") || n.Calls("sqrt") || n.IsPower())
	}
	for node := range autodiff.Walk(hasFactors, whole...) {
		if node.Constant == nil && !hasFactors(node) {
			divisors = append(divisors, node)
		}
	}
	return divisors
}

// widened moves some thousands of the points three times as far from the centre.
func (s *Solution) widened(points [][]float64) (wide [][]float64) {
	domains := slices.Repeat([]estimator.Domain{{High: 1}}, s.Inputs)
	centre := make([]float64, s.Inputs)
	for j, c := range s.Coordinates {
		domains[j] = c.Domain
		centre[j] = c.Domain.Unconstrain(s.quantilesOf(j, 0.5)[0])
	}
	for _, from := range Thinned(points, CloudSize) {
		point := make([]float64, s.Inputs)
		for j, domain := range domains {
			point[j] = domain.Constrain(centre[j] + 3*(domain.Unconstrain(from[j])-centre[j]))
		}
		wide = append(wide, point)
	}
	return wide
}
