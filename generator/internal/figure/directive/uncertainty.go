package directive

import (
	"math"
	"math/rand/v2"
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/result"
)

// trial is a lesson's figures as they might have come out of other random draws. Whatever reads an estimate is
// computed again in a few trials, and its error is the farthest that it moves. So no directive needs code for errors.
type trial struct {
	Figures
	// picks says, for a figure that itself reads estimates, which of its trials to take. Its numbers then move together.
	picks map[string]int
	signs map[estimate][]float64 // the way to move each number by its own error
	seeds map[string]uint64      // to resample the draws of a posterior
	draws int                    // the rows of the draws that it rests on, if any
}

// estimate names a value that has an error of its own.
type estimate struct{ id, name string }

// Result implements [bind.Figures].
func (t trial) Result(id string) (*result.Result, error) {
	computed, err := t.Figures.Result(id)
	if computed == nil {
		return nil, err
	}
	r := *computed
	if pick, ok := t.picks[id]; ok {
		r = t.Figures[id].trials[pick]
	}
	r.Values = slices.Clone(r.Values)
	for i, v := range r.Values {
		if signs := t.signs[estimate{id, v.Name}]; len(signs) == len(v.Numbers) {
			r.Values[i].Numbers, r.Values[i].Precise = slices.Clone(v.Numbers), nil
			for j, sign := range signs {
				r.Values[i].Numbers[j] += sign * v.StdErr(j)
			}
		}
	}
	if seed, ok := t.seeds[id]; ok {
		r.Draws = resampled(r.Draws, seed)
	}
	return &r, nil
}

// resampled draws rows with replacement, in blocks that keep the dependence of a chain's neighbours (Künsch, 1989).
func resampled(draws *dataset.Table, seed uint64) *dataset.Table {
	const block = 20
	columns := make([][]float64, len(draws.Names))
	for i := range columns {
		numbers, _ := draws.Column(i) // only a file has bad cells
		for random := rand.New(rand.NewPCG(seed, 0)); len(columns[i]) < len(numbers); {
			first := random.IntN(len(numbers) - block)
			columns[i] = append(columns[i], numbers[first:][:min(block, len(numbers)-len(columns[i]))]...)
		}
	}
	return dataset.New(draws.Names, columns)
}

// cause is one thing that differs between trials, in so many ways.
type cause struct {
	ways int
	set  func(t *trial, way int)
}

// trials lists those for a reader of some values. It leaves out errors below a negligible share of their numbers.
func (fs Figures) trials(reads []bind.Reference, negligible float64) (trials []trial) {
	const resamplings = 5 // the greatest of so many distances is about one and a half standard errors
	var causes []cause
	seen, draws := map[estimate]bool{}, 0
	for _, read := range reads {
		f := fs[read.ID]
		own := f.frames[0].Result
		if f.trials != nil {
			own, draws = f.trials[0], max(draws, f.draws) // a trial has no errors but the figure's own
			if whole := (estimate{id: read.ID}); !seen[whole] {
				seen[whole] = true
				causes = append(causes, cause{len(f.trials), func(t *trial, way int) { t.picks[read.ID] = way }})
			}
		}
		if read.Name == "" && own.Draws != nil {
			draws = own.Draws.Rows
			causes = append(causes, cause{resamplings, func(t *trial, way int) { t.seeds[read.ID] = uint64(way + 1) }})
		}
		if v := own.Find(read.Name); v != nil && hasError(*v, negligible) && !seen[estimate{read.ID, v.Name}] {
			key := estimate{read.ID, v.Name}
			seen[key] = true
			number := cause{2, func(t *trial, way int) { t.signs[key] = append(t.signs[key], float64(1-2*way)) }}
			causes = append(causes, slices.Repeat([]cause{number}, len(v.Numbers))...)
		}
	}
	for _, ways := range combinations(causes) {
		t := trial{fs, map[string]int{}, map[estimate][]float64{}, map[string]uint64{}, draws}
		for i, c := range causes {
			c.set(&t, ways[i])
		}
		trials = append(trials, t)
	}
	return trials
}

func hasError(v result.Value, negligible float64) bool {
	for i, x := range v.Numbers {
		if v.StdErr(i) > negligible*math.Abs(x) {
			return true
		}
	}
	return false
}

// combinations gives each trial a way of each cause. Estimates from the same draws are correlated, by an amount that is
// not known here, so each may err either way. A few combinations are all tried. Of more, the first two move all numbers
// one way, as a sum feels most, and the rest are random, but such that any two neighbours part in one of them.
func combinations(causes []cause) (all [][]int) {
	const most, alike = 12, 2
	count := min(len(causes), 1)
	for _, c := range causes {
		count = min(count*c.ways, most+1)
	}
	random := rand.New(rand.NewPCG(1, 1))
	var patterns []int // of each cause, with a bit for each random trial
	for count > most && len(patterns) < len(causes) {
		patterns = append(patterns, random.Perm(1<<(most-alike))...)
	}
	for t := range min(count, most) {
		ways, rest := make([]int, len(causes)), t
		for i, c := range causes {
			switch {
			case count <= most:
				ways[i], rest = rest%c.ways, rest/c.ways
			case t < alike:
				ways[i] = t % c.ways
			case c.ways == 2:
				ways[i] = patterns[i] >> (t - alike) & 1
			default:
				ways[i] = random.IntN(c.ways)
			}
		}
		all = append(all, ways)
	}
	return all
}

// widen makes the error of each number of v at least its distance from the same number in the trial.
// A list with a number for each draw is itself draws, which a trial only shuffles.
func (t trial) widen(v *result.Value, moved []float64) {
	if len(moved) != len(v.Numbers) || len(moved) == t.draws {
		return
	}
	stdErrs := make([]float64, len(moved))
	for i, x := range v.Numbers {
		if stdErrs[i] = v.StdErr(i); math.Abs(moved[i]-x) > stdErrs[i] {
			stdErrs[i] = math.Abs(moved[i] - x)
		}
	}
	v.StdErrs = stdErrs
}

// widenAll widens the values, the inputs and the printed rows of a result.
func (t trial) widenAll(r, moved result.Result) {
	for _, values := range [][2][]result.Value{{r.Values, moved.Values}, {r.Inputs, moved.Inputs}} {
		for i, v := range values[0] {
			if at := slices.IndexFunc(values[1], func(other result.Value) bool { return other.Name == v.Name }); at >= 0 {
				t.widen(&values[0][i], values[1][at].Numbers)
			}
		}
	}
	if r.Listing == nil || len(moved.Listing.Columns) != len(r.Listing.Columns) || r.Table.Rows == t.draws {
		return
	}
	for i := range r.Listing.Columns {
		t.widen(&r.Listing.Columns[i].Value, moved.Listing.Columns[i].Numbers)
	}
}

// withErrors returns the figure's frames with the errors of the estimates that they have read. A trial that fails,
// by a step out of an argument's domain, tells nothing.
func (f *Figure) withErrors(
	a *bind.Arguments, frames []frame, figures Figures, computeIn func(bind.Figures) (*bind.Arguments, []frame),
) []frame {
	negligible := 0.0
	if frames[0].Draw != nil || f.spec.Random { // errors of the size of rounding are not worth a costly figure again
		negligible = 1e-10
	}
	var trials []trial
	var outcomes [][]frame
	arguments := result.Value{Numbers: a.Computed}
	for _, t := range figures.trials(a.References, negligible) {
		if moved, outcome := computeIn(t); !moved.Failed() && len(outcome) == len(frames) {
			trials, outcomes = append(trials, t), append(outcomes, outcome)
			f.trials, f.draws = append(f.trials, outcome[0].Result), t.draws
			t.widen(&arguments, moved.Computed)
		}
	}
	if rounded := f.roundedForLabels(arguments); len(rounded) > 0 && !f.Pending {
		f.loc = f.loc.WithRounded(rounded)
		_, frames = computeIn(figures)
	}
	for i := range frames {
		for j, t := range trials {
			t.widenAll(frames[i].Result, outcomes[j][i].Result)
		}
		if frames[i].Widget != nil && hidesDigits(frames[i].Values, f.digits) { // its script knows no errors
			frames[i].Widget = nil
		}
	}
	return frames
}

// roundedForLabels has the arguments that a label, such as "τ = 2,97", must show with fewer digits than usual.
func (f *Figure) roundedForLabels(arguments result.Value) map[float64]float64 {
	rounded := map[float64]float64{}
	for i, x := range arguments.Numbers {
		if short, _ := arguments.Rounded(i, locale.ComputedDigits); arguments.StdErr(i) > 0 && short != f.loc.AsGiven(x) {
			rounded[x] = short
		}
	}
	return rounded
}

// hidesDigits reports whether the error of any value leaves it fewer digits than the figure has.
func hidesDigits(values []result.Value, digits int) bool {
	return slices.ContainsFunc(values, func(v result.Value) bool {
		_, unit := v.Rounded(0, digits)
		_, exactUnit := locale.Round(v.Numbers[0], digits)
		return v.StdErr(0) > 0 && unit > exactUnit
	})
}
