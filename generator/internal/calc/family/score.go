package family

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Each function here gives the derivatives of a log density by the value and by the parameters.

func normalScore(x float64, p Parameters) (float64, Parameters) {
	sd := p[1]
	z := (x - p[0]) / sd
	return -z / sd, Parameters{z / sd, (z*z - 1) / sd}
}

func halfNormalScore(x float64, p Parameters) (float64, Parameters) {
	byX, by := normalScore(x, Parameters{0, p[0]})
	return byX, Parameters{by[1]}
}

func logNormalScore(x float64, p Parameters) (float64, Parameters) {
	byLog, by := normalScore(math.Log(x), p)
	return (byLog - 1) / x, by
}

func laplaceScore(x float64, p Parameters) (float64, Parameters) {
	scale := p[1]
	z := (x - p[0]) / scale
	pull := over(z, math.Abs(z)) / scale
	return -pull, Parameters{pull, (math.Abs(z) - 1) / scale}
}

func uniformScore(_ float64, p Parameters) (float64, Parameters) {
	width := p[1] - p[0]
	return 0, Parameters{1 / width, -1 / width}
}

// heavyTailScore is the part of Student's score that needs no special function.
func heavyTailScore(x, df, centre, scale float64) (byCentre, byScale float64) {
	z := (x - centre) / scale
	pull := (df + 1) * z / (df + z*z)
	return pull / scale, (pull*z - 1) / scale
}

func studentScore(x float64, p Parameters) (float64, Parameters) {
	df, scale := p[0], p[2]
	z := (x - p[1]) / scale
	byCentre, byScale := heavyTailScore(x, df, p[1], scale)
	byDF := (mathext.Digamma((df+1)/2) - mathext.Digamma(df/2) - math.Log1p(z*z/df) + byScale*scale/df) / 2
	return -byCentre, Parameters{byDF, byCentre, byScale}
}

func unitStudentScore(x float64, p Parameters) (float64, Parameters) {
	byX, by := studentScore(x, Parameters{p[0], 0, 1})
	return byX, Parameters{by[0]}
}

func cauchyScore(x float64, p Parameters) (float64, Parameters) {
	byCentre, byScale := heavyTailScore(x, 1, p[0], p[1])
	return -byCentre, Parameters{byCentre, byScale}
}

func halfCauchyScore(x float64, p Parameters) (float64, Parameters) {
	byCentre, byScale := heavyTailScore(x, 1, 0, p[0])
	return -byCentre, Parameters{byScale}
}

func betaScore(x float64, p Parameters) (float64, Parameters) {
	a, b := p[0], p[1]
	both := mathext.Digamma(a + b)
	return over(a-1, x) - over(b-1, 1-x), Parameters{math.Log(x) - mathext.Digamma(a) + both, math.Log1p(-x) - mathext.Digamma(b) + both}
}

func gammaScore(x float64, p Parameters) (float64, Parameters) {
	shape, rate := p[0], p[1]
	return over(shape-1, x) - rate, Parameters{math.Log(rate) + math.Log(x) - mathext.Digamma(shape), shape/rate - x}
}

func exponentialScore(x float64, p Parameters) (float64, Parameters) {
	return -p[0], Parameters{1/p[0] - x}
}

func chiSquaredScore(x float64, p Parameters) (float64, Parameters) {
	byX, by := gammaScore(x, Parameters{p[0] / 2, 0.5})
	return byX, Parameters{by[0] / 2}
}

func inverseGammaScore(x float64, p Parameters) (float64, Parameters) {
	_, by := gammaScore(1/x, p)
	return (p[1]/x - p[0] - 1) / x, by
}

func binomialScore(k float64, p Parameters) (float64, Parameters) {
	return 0, Parameters{0, over(k, p[1]) - over(p[0]-k, 1-p[1])}
}

func bernoulliScore(k float64, p Parameters) (float64, Parameters) {
	return 0, Parameters{over(k, p[0]) - over(1-k, 1-p[0])}
}

func poissonScore(k float64, p Parameters) (float64, Parameters) {
	return 0, Parameters{over(k, p[0]) - 1}
}

// over is a/b, with 0/0 = 0: a term whose exponent is 0 is absent.
func over(a, b float64) float64 {
	if a == 0 {
		return 0
	}
	return a / b
}
