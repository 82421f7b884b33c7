package family

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"urok/generator/estimator"
)

var student = define(Family{
	Name: "student", Summary: "Student's t density, moved and stretched", Support: estimator.Reals(), Score: studentScore,
	Parameters: []Parameter{{"df", Positive}, {"mean", Real}, {"scale", Positive}},
	OtherNames: []string{"t", "dt", "student_t", "studentt"},
}, func(p Parameters) (estimator.Student, error) { return estimator.NewStudent(p[0], p[1], p[2]) })

func studentScore(x float64, p Parameters) (float64, Parameters) {
	df, scale := p[0], p[2]
	z := (x - p[1]) / scale
	byCentre, byScale := heavyTailScore(x, df, p[1], scale)
	byDF := (mathext.Digamma((df+1)/2) - mathext.Digamma(df/2) - math.Log1p(z*z/df) + byScale*scale/df) / 2
	return -byCentre, Parameters{byDF, byCentre, byScale}
}

var unitStudent = define(Family{
	Name: "student", Summary: "Student's t density", Support: estimator.Reals(),
	Parameters: []Parameter{{"df", Positive}},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		byX, by := studentScore(x, Parameters{p[0], 0, 1})
		return byX, Parameters{by[0]}
	},
}, func(p Parameters) (estimator.Student, error) { return estimator.NewStudent(p[0], 0, 1) })

var cauchy = define(Family{
	Name: "cauchy", Summary: "Cauchy density", Support: estimator.Reals(),
	Parameters: []Parameter{{"centre", Real}, {"scale", Positive}},
	OtherNames: []string{"dcauchy"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		byCentre, byScale := heavyTailScore(x, 1, p[0], p[1])
		return -byCentre, Parameters{byCentre, byScale}
	},
}, func(p Parameters) (estimator.Student, error) { return estimator.NewCauchy(p[0], p[1]) })

var halfCauchy = define(Family{
	Name: "halfcauchy", Summary: "density of |Cauchy(0, scale)|", Support: estimator.Positives(),
	Parameters: []Parameter{{"scale", Positive}},
	OtherNames: []string{"half_cauchy"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		byCentre, byScale := heavyTailScore(x, 1, 0, p[0])
		return -byCentre, Parameters{byScale}
	},
}, func(p Parameters) (estimator.HalfCauchy, error) { return estimator.NewHalfCauchy(p[0]) })

// heavyTailScore is the part of Student's score that needs no special function.
func heavyTailScore(x, df, centre, scale float64) (byCentre, byScale float64) {
	z := (x - centre) / scale
	pull := (df + 1) * z / (df + z*z)
	return pull / scale, (pull*z - 1) / scale
}
