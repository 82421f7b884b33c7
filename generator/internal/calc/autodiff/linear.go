package autodiff

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/calc/expression"
)

// maxTerms stops a chain of definitions such as b = a + a from doubling the terms each time.
const maxTerms = 600

// term is sign·factor·values, where factor is a single number.
type term struct {
	sign           float64
	factor, values *Node
	// If positions is not nil, the term looks up those elements of values, and multiplies each by its weight.
	positions []int
	weights   []float64
}

func newTerm(sign float64, factor, values *Node) term {
	return term{sign: sign, factor: factor, values: values}
}

// isOfData reports whether the term is data times a single number, or times one that it looks up.
func (t term) isOfData() bool { return t.positions != nil || !isVariable(t.values) }

// data is the data of such a term, in a row.
func (t term) data(row int) float64 {
	if t.positions != nil {
		return t.weights[row]
	}
	return t.values.At(row)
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
	passes := 1 + len(terms)
	for _, t := range terms {
		if operands = append(operands, t.factor, t.values); t.positions != nil {
			passes += 2
		}
	}
	node := New(size, size*passes/2, linearKernel(terms), operands...)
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
		return []term{newTerm(sign, n, Constant(1))}
	case n.terms == nil || len(n.terms) > maxTerms/2:
		return []term{newTerm(sign, Constant(1), n)}
	}
	terms := slices.Clone(n.terms)
	for i := range terms {
		terms[i].sign *= sign
	}
	return terms
}

// productTerms multiplies out what costs nothing to: a single number, or data against a predictor of data.
// At least one of the factors is a list.
func productTerms(a, b *Node) []term {
	if b.Size > 1 && (a.Size == 1 || a.Constant != nil) {
		a, b = b, a
	}
	terms := termsOf(a, 1)
	switch {
	case hasGaps(b):
		return nil
	case b.Size == 1 && (len(terms) == 1 || b.Constant != nil):
		for i := range terms {
			terms[i].factor = Call("*", terms[i].factor, b)
		}
	case b.Size == 1:
		return []term{newTerm(1, b, a)}
	case b.Constant != nil && isOfData(terms):
		for i, t := range terms {
			if t.positions != nil {
				terms[i].weights = floats.MulTo(make([]float64, b.Size), t.weights, b.Constant)
			} else {
				terms[i].values = Call("*", t.values, b)
			}
		}
	default:
		return nil
	}
	return terms
}

func isOfData(terms []term) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return !t.isOfData() })
}

func linearKernel(terms []term) Kernel {
	return func(out Slot, args []Slot) (forward, backward func()) {
		forward = func() {
			clear(out.Value)
			for i, t := range terms {
				switch factor, values := t.sign*args[2*i].Value[0], args[2*i+1].Value; {
				case t.positions != nil:
					t.addLookUps(out.Value, factor, values)
				case len(values) == 1:
					floats.AddConst(factor*values[0], out.Value)
				default:
					floats.AddScaled(out.Value, factor, values)
				}
			}
		}
		return forward, func() {
			for i, t := range terms {
				factor, values := args[2*i], args[2*i+1]
				if t.positions != nil {
					t.differentiateLookUps(out.Adjoint, factor, values)
					continue
				}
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

func (t term) addLookUps(sums []float64, factor float64, values []float64) {
	sums, weights := sums[:len(t.positions)], t.weights[:len(t.positions)]
	for row, position := range t.positions {
		sums[row] += factor * weights[row] * values[position]
	}
}

func (t term) differentiateLookUps(adjoints []float64, factor, values Slot) {
	adjoints, weights, scale := adjoints[:len(t.positions)], t.weights[:len(t.positions)], t.sign*factor.Value[0]
	if sums := values.Adjoint; sums != nil {
		for row, position := range t.positions {
			sums[position] += scale * weights[row] * adjoints[row]
		}
	}
	if factor.Adjoint == nil {
		return
	}
	var sum float64
	for row, position := range t.positions {
		if adjoints[row] != 0 {
			sum += weights[row] * adjoints[row] * values.Value[position]
		}
	}
	factor.Adjoint[0] += t.sign * sum
}
