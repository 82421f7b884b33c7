package autodiff

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"urok/generator/internal/calc/expression"
)

// maxTerms stops a chain of definitions such as b = a + a from doubling the terms each time.
const maxTerms = 600

// term is sign·factor·values, where factor is a single number.
type term struct {
	sign           float64
	factor, values *Node
}

// linear makes one node of a whole predictor such as a + b*x + c*x*z, or returns nil if the call is no part of one.
// A regression spends its time there, and one node needs no list for each partial sum.
func linear(f *expression.Function, args []*Node) *Node {
	if Size(args...) == 1 || slices.ContainsFunc(args, hasGaps) || !slices.ContainsFunc(args, isVariable) {
		return nil
	}
	var terms []term
	switch f.Name {
	case "+":
		terms = append(termsOf(args[0], 1), termsOf(args[1], 1)...)
	case "-":
		terms = append(termsOf(args[0], 1), termsOf(args[1], -1)...)
	case "neg":
		terms = termsOf(args[0], -1)
	case "*":
		terms = productTerms(args[0], args[1])
	case "/":
		if args[1].Constant != nil || args[1].Size == 1 {
			terms = productTerms(args[0], Call("/", Constant(1), args[1]))
		}
	}
	if terms == nil {
		return nil
	}
	return combination(Size(args...), terms)
}

func combination(size int, terms []term) *Node {
	var operands []*Node
	for _, t := range terms {
		operands = append(operands, t.factor, t.values)
	}
	node := New(size, size*(1+len(terms))/2, linearKernel(terms), operands...)
	node.terms = terms
	return node
}

func isVariable(n *Node) bool { return n.Constant == nil }

// hasGaps reports a constant with an infinite or undefined element. Even an adjoint of 0 would turn that into NaN.
func hasGaps(n *Node) bool {
	return slices.ContainsFunc(n.Constant, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

// termsOf writes a node as terms. A single number is a factor of the constant 1.
func termsOf(n *Node, sign float64) []term {
	switch {
	case n.Size == 1:
		return []term{{sign, n, Constant(1)}}
	case n.terms == nil || len(n.terms) > maxTerms/2:
		return []term{{sign, Constant(1), n}}
	}
	terms := slices.Clone(n.terms)
	for i := range terms {
		terms[i].sign *= sign
	}
	return terms
}

// productTerms multiplies out what costs nothing to: a single number, or data against a predictor of data.
func productTerms(a, b *Node) []term {
	if b.Size > 1 && (a.Size == 1 || a.Constant != nil) {
		a, b = b, a
	}
	terms := termsOf(a, 1)
	switch {
	case hasGaps(b):
		return nil
	case a.Size == 1:
		return []term{{1, a, b}}
	case b.Size == 1 && (len(terms) == 1 || b.Constant != nil):
		for i := range terms {
			terms[i].factor = Call("*", terms[i].factor, b)
		}
	case b.Size == 1:
		return []term{{1, b, a}}
	case b.Constant != nil && isOfData(terms):
		for i := range terms {
			terms[i].values = Call("*", terms[i].values, b)
		}
	default:
		return nil
	}
	return terms
}

func isOfData(terms []term) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return isVariable(t.values) })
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
				switch {
				case factor.Adjoint == nil:
				case len(values.Value) == 1:
					factor.Adjoint[0] += t.sign * values.Value[0] * floats.Sum(out.Adjoint)
				default:
					factor.Adjoint[0] += t.sign * floats.Dot(out.Adjoint, values.Value)
				}
				if values.Adjoint != nil {
					floats.AddScaled(values.Adjoint, t.sign*factor.Value[0], out.Adjoint)
				}
			}
		}
	}
}

// SumOfSquares adds the squares of a node's elements. For the residuals of a linear regression it takes
// the triangle of the data's QR factorisation, which has the same sum, and so its cost does not grow with the rows.
func SumOfSquares(list *Node) *Node {
	if terms := list.terms; terms != nil && isOfData(terms) && list.Size > len(terms) {
		data := mat.NewDense(list.Size, len(terms), nil)
		for j, t := range terms {
			for i := range list.Size {
				data.Set(i, j, Slot{Value: t.values.Constant}.At(i))
			}
		}
		lapack64.Geqrf(data.RawMatrix(), make([]float64, len(terms)), make([]float64, len(terms)), len(terms))
		terms = slices.Clone(terms)
		for j := range terms {
			column := make([]float64, len(terms))
			copy(column, mat.Col(nil, j, data)[:j+1])
			terms[j].values = Constant(column...)
		}
		list = combination(len(terms), terms)
	}
	return New(1, list.Size, func(out Slot, args []Slot) (forward, backward func()) {
		x := args[0]
		return func() { out.Value[0] = floats.Dot(x.Value, x.Value) }, func() { floats.AddScaled(x.Adjoint, 2*out.Adjoint[0], x.Value) }
	}, list)
}
