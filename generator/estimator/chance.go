package estimator

import "math"

// chance is a probability p with its complement q. Keeping both, and their logarithms,
// makes values next to 1 as precise as values next to 0.
type chance struct{ p, q, logP, logQ float64 }

func chanceOf(p float64) chance {
	return chance{p, 1 - p, math.Log(p), math.Log1p(-p)}
}

// chanceOfOdds is a/(a+b).
func chanceOfOdds(a, b float64) chance {
	if a > b {
		return chanceOf(b / (a + b)).complement()
	}
	return chanceOf(a / (a + b))
}

// chanceOfLogit keeps exact logarithms even where p or q underflows.
func chanceOfLogit(t float64) chance {
	if t > 0 {
		return chanceOfLogit(-t).complement()
	}
	odds := math.Exp(t)
	logQ := -math.Log1p(odds)
	return chance{odds / (1 + odds), 1 / (1 + odds), t + logQ, logQ}
}

func (c chance) complement() chance {
	return chance{c.q, c.p, c.logQ, c.logP}
}

// logPowers is log(pᵃqᵇ), with 0·log 0 = 0.
func (c chance) logPowers(a, b float64) float64 {
	sum := 0.0
	if a != 0 {
		sum += a * c.logP
	}
	if b != 0 {
		sum += b * c.logQ
	}
	return sum
}
