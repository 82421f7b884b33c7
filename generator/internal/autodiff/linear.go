package autodiff

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/expression"
)

// maxTerms stops a chain of definitions such as b = a + a from doubling the terms each time.
const maxTerms = 600

// term is sign·factor·values, where factor is a single number.
type term struct {
	sign           float64
	factor, values *Node
}

// linear makes one node of a whole predictor such as a + b*x + c*z, or returns nil if the call is no part of one.
// A regression spends its time there, and one node needs no list for each partial sum.
func linear(f *expression.Function, args []*Node) *Node {
	if Size(args...) == 1 || slices.ContainsFunc(args, hasGaps) || !slices.ContainsFunc(args, func(n *Node) bool { return n.Constant == nil }) {
		return nil
	}
	var terms []term
	switch f.Name {
	case "+":
		terms = append(termsOf(args[0], 1), termsOf(args[1], 1)...)
	case "-":
		terms = append(termsOf(args[0], 1), termsOf(args[1], -1)...)
	case "*":
		factor := slices.IndexFunc(args, func(n *Node) bool { return n.Size == 1 })
		if factor < 0 {
			return nil
		}
		terms = []term{{1, args[factor], args[1-factor]}}
	default:
		return nil
	}
	size := Size(args...)
	var operands []*Node
	for _, t := range terms {
		operands = append(operands, t.factor, t.values)
	}
	node := New(size, size*(1+len(terms))/2, linearKernel(terms), operands...)
	node.terms = terms
	return node
}

// hasGaps reports a constant with an infinite or undefined element. Even an adjoint of 0 would turn that into NaN.
func hasGaps(n *Node) bool {
	return slices.ContainsFunc(n.Constant, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

func termsOf(n *Node, sign float64) []term {
	if n.terms == nil || len(n.terms) > maxTerms/2 {
		return []term{{sign, Constant(1), n}}
	}
	terms := slices.Clone(n.terms)
	for i := range terms {
		terms[i].sign *= sign
	}
	return terms
}

func linearKernel(terms []term) Kernel {
	return func(out Slot, args []Slot) (forward, backward func()) {
		forward = func() {
			clear(out.Value)
			for i, t := range terms {
				factor, values := t.sign*args[2*i].Value[0], args[2*i+1].Value
				if len(values) == 1 {
					floats.AddConst(factor*values[0], out.Value)
				} else {
					floats.AddScaled(out.Value, factor, values)
				}
			}
		}
		return forward, func() {
			for i, t := range terms {
				factor, values := args[2*i], args[2*i+1]
				if len(values.Value) == 1 { // its factor is 1
					if values.Adjoint != nil {
						values.Adjoint[0] += t.sign * floats.Sum(out.Adjoint)
					}
					continue
				}
				if factor.Adjoint != nil {
					factor.Adjoint[0] += t.sign * floats.Dot(out.Adjoint, values.Value)
				}
				if values.Adjoint != nil {
					floats.AddScaled(values.Adjoint, t.sign*factor.Value[0], out.Adjoint)
				}
			}
		}
	}
}
