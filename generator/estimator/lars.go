package estimator

import (
	"math"
	"slices"
)

// tie is the relative distance within which two events of the path count as simultaneous.
const tie = 1e-13

// lars walks the lasso path (Efron, Hastie, Johnstone and Tibshirani, 2004). Each active feature has
// the correlation ±level with the residual, and no other has more. The rotated system keeps
// the active columns first and triangular, so a step costs p² operations whatever n is.
type lars struct {
	system  triangle
	feature []int     // of each column of the system
	lengths []float64 // of each feature, then of y
	signs   []wide    // of the active weights
	level   float64   // λ/2
	// dependent is the share of a column, outside the span of others, at or below which it lies in that span.
	dependent float64

	// Until the next event, column j has the value base[j] + level·slope[j]:
	// its weight if it is active, and otherwise its correlation.
	base, slope []wide
}

func newLARS(r *Regression) *lars {
	l := &lars{system: r.factor.clone(), lengths: r.factor.lengths(), level: math.Inf(1), dependent: 1 / tableCondition}
	if r.basis.polynomial {
		l.dependent = 1 / wideCondition
	}
	l.feature = allCoordinates(r.basis.size)
	return l
}

// descend lowers the level to the target, and calls atKnot at each event on the way.
func (l *lars) descend(target float64, atKnot func()) error {
	// Real paths have a few events for each feature. The bound only stops a cycle that rounding might cause.
	for range 1000 + 50*len(l.feature) {
		l.measure()
		column, level := l.nextEvent()
		if level <= target {
			l.level = target
			return nil
		}
		l.level = level
		atKnot()
		if column < len(l.signs) {
			l.drop(column)
		} else {
			l.admit(column)
		}
	}
	return errorf(ErrPrecision, "the lasso path does not end")
}

// measure finds base and slope for the present active set.
func (l *lars) measure() {
	k, p := len(l.signs), len(l.feature)
	// In rotated coordinates the residual is level·direction, followed by the unexplained part of y.
	direction := l.system.solveTransposed(slices.Clone(l.signs))
	unexplained := l.system.column(p, k, p)
	l.base = l.system.solve(l.system.column(p, 0, k))
	l.slope = scale(l.system.solve(slices.Clone(direction)), widen(-1))
	noise := dataNoise * l.lengths[p]
	for j := range k {
		if math.Abs(l.base[j].hi)*l.lengths[l.feature[j]] <= noise {
			l.base[j] = wide{}
		}
	}
	for j := k; j < p; j++ {
		free := l.system.column(j, k, p)
		base, length := dot(free, unexplained), norm(free)
		if length <= l.dependent*l.lengths[l.feature[j]] || math.Abs(base.hi) <= noise*length {
			base = wide{}
		}
		l.base = append(l.base, base)
		l.slope = append(l.slope, dot(direction, l.system.column(j, 0, k)))
	}
}

// nextEvent is the highest level at which a weight reaches zero or a correlation reaches ±level, or 0.
// Of simultaneous events it takes the first in a fixed order of features, which cannot cycle (Murty's rule).
func (l *lars) nextEvent() (column int, level float64) {
	for j, base := range l.base {
		var at float64
		switch {
		case base.hi == 0:
			continue
		case j >= len(l.signs):
			sign := signOf(base)
			at = math.Abs(base.hi) / max(wideOne.sub(sign.mul(l.slope[j])).hi, 0)
		case signOf(base) != l.signs[j]:
			at = math.Abs(base.div(l.slope[j]).hi)
		default:
			continue
		}
		if at >= l.level*(1-tie) {
			at = l.level
		}
		if at > level || at == level && l.feature[j] > l.feature[column] {
			column, level = j, at
		}
	}
	return column, level
}

func signOf(x wide) wide {
	return widen(math.Copysign(1, x.hi))
}

func (l *lars) admit(column int) {
	k := len(l.signs)
	l.signs = append(l.signs, signOf(l.base[column]))
	l.move(column, k)
	// Going up from the bottom keeps the zeros that the later columns have there.
	for i := len(l.feature) - 1; i > k; i-- {
		rotate(l.system[i-1][k:], l.system[i][k:])
	}
}

func (l *lars) drop(column int) {
	l.signs = slices.Delete(l.signs, column, column+1)
	l.move(column, len(l.signs))
	for i := column; i < len(l.signs); i++ {
		rotate(l.system[i][i:], l.system[i+1][i:])
	}
}

// move takes a column of the system to another place, and keeps the others in order.
func (l *lars) move(from, to int) {
	moveElement(l.feature, from, to)
	for _, row := range l.system {
		moveElement(row, from, to)
	}
}

func moveElement[T any](s []T, from, to int) {
	element := s[from]
	if from < to {
		copy(s[from:to], s[from+1:])
	} else {
		copy(s[to+1:], s[to:from])
	}
	s[to] = element
}

// value is the weight or the correlation of a column at the present level.
func (l *lars) value(column int) wide {
	return l.base[column].add(l.slope[column].mul(widen(l.level)))
}

// weights is the solution at the present level, in the order of the features.
func (l *lars) weights() []wide {
	weights := make([]wide, len(l.feature))
	for j, sign := range l.signs {
		// At its own knot a weight is zero, not the rounding error of the level.
		if w := l.value(j); w.hi*sign.hi > tie*math.Abs(l.base[j].hi) {
			weights[l.feature[j]] = w
		}
	}
	return weights
}
