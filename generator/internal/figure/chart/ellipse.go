package chart

import (
	"math"
)

// Ellipse is the outline at a Mahalanobis distance from the centre, for a 2×2 covariance.
func Ellipse(centre Point, cov [][]float64, radius float64) []Point {
	const steps = 120
	a := math.Sqrt(cov[0][0])
	b := cov[0][1] / a
	c := math.Sqrt(max(cov[1][1]-b*b, 0))
	outline := make([]Point, steps+1)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / steps)
		outline[i] = Point{centre.X + radius*a*cos, centre.Y + radius*(b*cos+c*sin)}
	}
	return outline
}
