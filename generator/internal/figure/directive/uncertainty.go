package directive

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/figure/result"
)

// estimates finds how the errors of the sampled values that a directive reads carry over to its own values.
// It computes the directive again with those values moved by their errors, so no directive needs code for that.
type estimates struct {
	read  []*result.Value
	signs map[*result.Value][]float64 // the way to move each number; nil to leave them
	// draws is the table of a posterior, if the directive has that as its data. A trial with a seed resamples it.
	draws *dataset.Table
	seed  uint64
}

// resample is [bind.Surroundings.Resample]. It draws rows with replacement, in blocks that keep the dependence of a chain's
// neighbours (Künsch, 1989).
func (e *estimates) resample(draws *dataset.Table) *dataset.Table {
	if e.draws = draws; e.seed == 0 {
		return draws
	}
	const block = 20
	columns := make([][]float64, len(draws.Names))
	for i := range columns {
		numbers, _ := draws.Column(i) // only a file has bad cells
		for random := rand.New(rand.NewPCG(e.seed, 0)); len(columns[i]) < len(numbers); {
			first := random.IntN(len(numbers) - block)
			columns[i] = append(columns[i], numbers[first:][:min(block, len(numbers)-len(columns[i]))]...)
		}
	}
	return dataset.New(draws.Names, columns)
}

// adjust is [bind.Surroundings.Adjust].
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
	// The greatest of so many distances is about one and a half standard errors.
	const resamplings = 5
	for seed := uint64(1); seed <= resamplings && e.draws != nil; seed++ {
		trials = append(trials, &estimates{seed: seed})
	}
	return trials
}

// widenErrors makes the error of each value at least its distance from the same value in a trial.
// A trial that failed, by a step out of an argument's domain, tells nothing.
func (f *Figure) widenErrors(frames, trial []frame, draws *dataset.Table) {
	for i := 0; i < len(frames) && len(trial) == len(frames); i++ {
		widen(frames[i].Values, trial[i].Values, draws)
		widen(frames[i].Inputs, trial[i].Inputs, draws)
		if frames[i].Widget != nil && hidesDigits(frames[i].Values, f.digits) { // its script knows no errors
			frames[i].Widget = nil
		}
	}
}

func widen(values, trial []result.Value, draws *dataset.Table) {
	for i, v := range values {
		at := slices.IndexFunc(trial, func(other result.Value) bool { return other.Name == v.Name })
		if at < 0 || len(trial[at].Numbers) != len(v.Numbers) {
			continue
		}
		// A list with a number for each draw is itself draws. Its error is that of their mean, for what reads it.
		isByDraw := draws != nil && len(v.Numbers) == draws.Rows
		shift := math.Abs(stat.Mean(trial[at].Numbers, nil) - stat.Mean(v.Numbers, nil))
		stdErrs := make([]float64, len(v.Numbers))
		for j, x := range v.Numbers {
			stdErrs[j] = v.StdErr(j)
			moved := math.Abs(trial[at].Numbers[j] - x)
			if isByDraw {
				moved = shift
			}
			if moved > stdErrs[j] {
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
