package plot

import (
	"math"
	"slices"

	"urok/generator/internal/calc/expression"
)

// atomsOf reports whether an expression is a mass function of x, as 0.5*poisson(x, 3) is.
// If so it is 0 but at origin + k·step, for whole k. binomial(7, 10, x) and poisson(floor(x), 3) are not such.
func atomsOf(root *expression.Expr) (origin, step float64, ok bool) {
	for node := range root.All() {
		switch f := node.Function; {
		case f == nil:
		case f.Name == "choice" && node.Args[0].Kind == expression.Name && !ok:
			origin, step, ok = 0, commonStep(1, node.Args[1].Numbers()...), true
		case isLogMass(f), f.Log != nil && isLogMass(f.Log):
			intercept, slope, isLine := affine(node.Args[0])
			switch {
			case !isLine || slope == 0:
			case !ok:
				origin, step, ok = -intercept/slope+0, 1/math.Abs(slope), true
			default: // another part of a mixture, whose atoms may lie between those of the first
				step = commonStep(step, 1/slope, -intercept/slope-origin)
			}
		}
	}
	return origin, step, ok
}

func isLogMass(f *expression.Function) bool { return f.LogOf != nil && f.LogOf.Support.Whole }

// commonStep is the largest whole part of step that measures all the lengths, or step if there is none.
func commonStep(step float64, lengths ...float64) float64 {
	const mostParts = 1000
	for parts := 1.0; parts <= mostParts; parts++ {
		if !slices.ContainsFunc(lengths,
			func(length float64) bool { return math.Abs(math.Remainder(length*parts/step, 1)) > 1e-9 }) {
			return step / parts
		}
	}
	return step
}

// affine reports whether the node is intercept + slope·x.
func affine(node *expression.Expr) (intercept, slope float64, ok bool) {
	switch {
	case node.Kind == expression.Number:
		return node.Value, 0, true
	case node.Kind == expression.Name:
		return 0, 1, true
	case node.Kind != expression.Call || len(node.Args) > 2:
		return 0, 0, false
	}
	a, aSlope, aOK := affine(node.Args[0])
	if len(node.Args) == 1 {
		return -a, -aSlope, aOK && node.Calls("neg")
	}
	b, bSlope, bOK := affine(node.Args[1])
	ok = aOK && bOK
	switch node.Function.Name {
	case "+":
		return a + b, aSlope + bSlope, ok
	case "-":
		return a - b, aSlope - bSlope, ok
	case "*":
		return a * b, a*bSlope + b*aSlope, ok && (aSlope == 0 || bSlope == 0)
	case "/":
		return a / b, aSlope / b, ok && bSlope == 0
	}
	return 0, 0, false
}
