package inference

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// A model with an unknown for each row, such as a random walk seen through noise, can fit its data exactly. Its highest
// point then lies where the noise is all but 0, and says nothing of how sharp the data usually are. And as the noise
// shrinks, it squeezes those unknowns into a second funnel. So here the approximations follow the noise.

// noisyData are those of such a model, whose spread is one unknown's doing.
type noisyData struct {
	plain            *model.Graph // each of its coordinates is an unknown's own value
	data             []float64    // on the scale of the location
	location, spread *autodiff.Program
	noise            int // among the coordinates
}

// noisyDataOf is nil for any other model.
func noisyDataOf(plain *model.Graph) *noisyData {
	observations := plain.Observations()
	isMapped := func(c model.Coordinate) bool { return !c.IsValue }
	if len(observations) != 1 || plain.Summed != nil || slices.ContainsFunc(plain.Coordinates, isMapped) {
		return nil
	}
	law, data := plain.Laws[observations[0]], plain.Values[observations[0]].Node
	if len(plain.Coordinates) <= data.Size || !law.HasLocationAndScale() {
		return nil
	}
	if law.Family.Name == "lognormal" {
		data = autodiff.Call("log", data)
	}
	last := len(law.Parameters) - 1
	d := &noisyData{plain: plain, data: data.Constant, noise: -1}
	d.location, d.spread = autodiff.Compile(law.Parameters[last-1].Node), autodiff.Compile(law.Parameters[last].Node)
	for i, c := range plain.Coordinates {
		if !d.spread.Reads(i) {
			continue
		}
		if d.noise >= 0 || c.Domain.Low < 0 || len(c.Owner.Needs) > 0 || plain.Values[c.Owner].Size > 1 {
			return nil
		}
		d.noise = i
	}
	if d.noise < 0 {
		return nil
	}
	return d
}

// approximate takes a step of Gauss and Newton in each unknown, from a point of the standardised graph that fits the data.
func (d *noisyData) approximate(s *Solution, fit []float64) approximations {
	at := s.plainPoint(fit)
	spreads := valuesWith(d.spread, at, d.noise, 1)
	known := approximations{ByName: map[string][]model.Approximation{}, Noise: model.Noise{
		Name:  d.plain.Coordinates[d.noise].Owner.Name,
		Power: -2 * math.Log2(valuesWith(d.spread, at, d.noise, 2).At(0)/spreads.At(0)),
	}}
	if !isFinite(known.Noise.Power) {
		return approximations{}
	}
	slopes, isAlone := d.slopes(at, spreads)
	locations, residuals := autodiff.Slot{Value: d.location.Values(at)}, make([]float64, len(d.data))
	for row, y := range d.data {
		residuals[row] = (y - locations.At(row)) / spreads.At(row)
	}
	for i, c := range d.plain.Coordinates {
		// An unknown with a fixed prior is in the funnel only if no other can make up for it, as a walk's start is.
		multiplier := 1.0
		if scaled := s.Standardised[c.Owner]; scaled.Scale != nil {
			multiplier = autodiff.Compile(scaled.Multiplier).Values(fit)[0]
		} else if !isAlone[i] {
			continue
		}
		precision := floats.Dot(slopes[i], slopes[i]) / (multiplier * multiplier)
		weighted := precision*multiplier*at[i] + floats.Dot(slopes[i], residuals)/multiplier
		if c.Domain != estimator.Reals() || !isFinite(weighted) {
			continue
		}
		if known.ByName[c.Owner.Name] == nil {
			known.ByName[c.Owner.Name] = make([]model.Approximation, s.Laws[c.Owner].Size)
		}
		known.ByName[c.Owner.Name][c.Element] = model.Approximation{Precision: precision, PrecisionTimesMean: weighted}
	}
	return known
}

// isInNeck reports a point where the noise has all but vanished. A search for modes ends there if a trend or a
// regression can fit the data too, and a chain that starts there never gets out.
func (d *noisyData) isInNeck(at []float64) bool {
	return slices.Max(d.spread.Values(at)) < 1e-5*(slices.Max(d.data)-slices.Min(d.data))
}

// slopes has for each coordinate how many spreads it moves each row by, and whether it alone moves some row.
func (d *noisyData) slopes(at []float64, spreads autodiff.Slot) (slopes [][]float64, isAlone []bool) {
	movers := make([][]int, len(d.data))
	for i, x := range at {
		step := 1e-3 * (math.Abs(x) + 1)
		above, below := valuesWith(d.location, at, i, x+step), valuesWith(d.location, at, i, x-step)
		slopes = append(slopes, make([]float64, len(d.data)))
		for row := range d.data {
			if d.plain.LeftOut.Statement != nil && row == d.plain.LeftOut.Index {
				continue
			}
			if slopes[i][row] = (above.At(row) - below.At(row)) / (2 * step * spreads.At(row)); slopes[i][row] != 0 {
				movers[row] = append(movers[row], i)
			}
		}
	}
	isAlone = make([]bool, len(at))
	for _, ofRow := range movers {
		if len(ofRow) == 1 {
			isAlone[ofRow[0]] = true
		}
	}
	return slopes, isAlone
}

// valuesWith runs a program with one coordinate replaced.
func valuesWith(p *autodiff.Program, at []float64, coordinate int, value float64) autodiff.Slot {
	return autodiff.Slot{Value: p.Values(withCoordinate(at, coordinate, value))}
}
