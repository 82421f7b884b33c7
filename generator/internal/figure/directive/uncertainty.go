package directive

import (
	"math"
	"math/rand/v2"
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/result"
)

// estimates finds how the errors of the sampled values that a directive reads carry over to its own values.
// It computes the directive again with those values moved by their errors, so no directive needs code for that.
type estimates struct {
	read  []*result.Value
	signs map[*result.Value][]float64 // the way to move each number; nil to leave them
}

// adjust is [bind.Env.Adjust].
func (e *estimates) adjust(v *result.Value) []float64 {
	if !isEstimate(v) {
		return v.Numbers
	}
	if !slices.Contains(e.read, v) {
		e.read = append(e.read, v)
	}
	moved := slices.Clone(v.Numbers)
	for i, sign := range e.signs[v] {
		moved[i] += sign * v.StdErr(i)
	}
	return moved
}

// isEstimate leaves out errors of the size of rounding, which are not worth computing anything again.
func isEstimate(v *result.Value) bool {
	for i, x := range v.Numbers {
		if v.StdErr(i) > 1e-10*math.Abs(x) {
			return true
		}
	}
	return false
}

// trials lists the ways to move the estimates. Those from the same draws are correlated, by an amount that is not
// known here, so each may err either way. Of a few numbers every choice is tried, and of more some at random.
func (e *estimates) trials() (trials []*estimates) {
	const few, tries = 3, 12
	count := 0
	for _, v := range e.read {
		count += len(v.Numbers)
	}
	n, random := tries, rand.New(rand.NewPCG(1, 1))
	if count <= few {
		n = 1 << count
	}
	for t := 0; t < n && count > 0; t++ {
		trial, bits := &estimates{signs: map[*result.Value][]float64{}}, t
		for _, v := range e.read {
			for range v.Numbers {
				if count > few && t > 1 { // the first two trials move all one way, as a sum feels most
					bits = random.IntN(2)
				}
				if trial.signs[v] = append(trial.signs[v], float64(1-2*(bits%2))); count <= few {
					bits /= 2
				}
			}
		}
		trials = append(trials, trial)
	}
	return trials
}

// widenErrors makes the error of each value at least its distance from the same value in a trial.
// A trial that failed, by a step out of an argument's domain, tells nothing.
func (f *Figure) widenErrors(frames, trial []frame) {
	for i := 0; i < len(frames) && len(trial) == len(frames); i++ {
		widen(frames[i].Values, trial[i].Values)
		widen(frames[i].Inputs, trial[i].Inputs)
		if frames[i].Widget != nil && hidesDigits(frames[i].Values, f.digits) { // its script knows no errors
			frames[i].Widget = nil
		}
	}
}

func widen(values, trial []result.Value) {
	for i, v := range values {
		at := slices.IndexFunc(trial, func(other result.Value) bool { return other.Name == v.Name })
		if at < 0 || len(trial[at].Numbers) != len(v.Numbers) {
			continue
		}
		stdErrs := make([]float64, len(v.Numbers))
		for j, x := range v.Numbers {
			stdErrs[j] = v.StdErr(j)
			if moved := math.Abs(trial[at].Numbers[j] - x); moved > stdErrs[j] {
				stdErrs[j] = moved
			}
		}
		if slices.ContainsFunc(stdErrs, func(e float64) bool { return e > 0 }) {
			values[i].StdErrs = stdErrs
		}
	}
}

// hidesDigits reports whether the error of any value leaves it fewer digits than the figure has.
func hidesDigits(values []result.Value, digits int) bool {
	return slices.ContainsFunc(values, func(v result.Value) bool {
		_, unit := v.Rounded(0, digits)
		_, exactUnit := locale.Round(v.Numbers[0], digits)
		return v.StdErr(0) > 0 && unit > exactUnit
	})
}
