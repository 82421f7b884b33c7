package expression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A likelihood over a grid, or a forward algorithm, makes whole lists that float64 cannot hold. A [Plan] takes plain
// numbers, so a function that scales with its arguments gets them divided by their greatest.

// The degrees of the usual functions: multiplying an argument by c multiplies the result by c to that power.
var (
	linear   = []float64{1}
	bilinear = []float64{1, 1}
)

// safeSize is the greatest, and its inverse the least, size of arguments whose products stay well in range.
const safeSize = 1e100

// rescale replaces those of args that are out of range. It returns the log of the factor that the result then lacks.
func rescale(degrees []float64, arguments []operand, args [][]float64) (logFactor float64) {
	for i, degree := range degrees {
		if size := floats.Norm(args[i], math.Inf(1)); size > 1/safeSize && size < safeSize {
			continue
		}
		greatest := math.Inf(-1)
		for j := range args[i] {
			greatest = max(greatest, arguments[i].at(j).log())
		}
		if math.IsInf(greatest, 0) || math.IsNaN(greatest) {
			continue
		}
		args[i] = make([]float64, len(args[i]))
		for j := range args[i] {
			n := arguments[i].at(j)
			args[i][j] = n.sign() * math.Exp(n.log()-greatest)
		}
		logFactor += degree * greatest
	}
	return logFactor
}

// scaledBy is the value times the factor of a log.
func (v Value) scaledBy(logFactor float64) operand {
	result := operand{Value: Value{Layout: v.Layout, Why: v.Why}, careful: make([]number, len(v.Numbers))}
	for i, x := range v.Numbers {
		result.careful[i] = fromLog(sign(x), number{value: x}.log()+logFactor)
	}
	return result
}

// isWide reports whether float64 cannot hold some element.
func (o *operand) isWide() bool {
	return slices.ContainsFunc(o.careful, number.isWide) || slices.ContainsFunc(o.Precise, number.isWide)
}
