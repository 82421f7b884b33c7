package model

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/autodiff"
)

// RegionShares are the probabilities of the regions of a joint view, from the outside in.
var RegionShares = []float64{0.99, 0.9, 0.5}

// Mesh is the log density of two unknowns on a grid, which leans as the posterior does.
type Mesh struct {
	Rows []XY
	Logs [][]float64
	// Levels has the log density that bounds each of [RegionShares].
	Levels []float64
}

func (s *solution) drawJoint(ctx context.Context, p *Picture) error {
	draws, err := s.drawsOf(ctx, autodiff.Concat(s.nodeOf(p.Shown[0]), s.nodeOf(p.Shown[1])))
	if err != nil {
		return err
	}
	all := XY{slices.Concat(draws[0]...), slices.Concat(draws[1]...)}
	var places [2]int
	for i, shown := range p.Shown {
		if places[i] = s.coordinateOf(s.named[shown.Name]); places[i] >= 0 {
			places[i] += shown.Element
		}
	}
	if s.integrated != nil && (places == [2]int{0, 1} || places == [2]int{1, 0}) {
		density := s.posterior(nil).LogDensity
		p.Mesh = meshOver(all, func(x, y float64) float64 {
			var input [2]float64
			input[places[0]], input[places[1]] = x, y
			if !s.coordinates[0].domain.Contains(input[0]) || !s.coordinates[1].domain.Contains(input[1]) {
				return math.Inf(-1)
			}
			return density(input[:], nil)
		})
		return ctx.Err()
	}
	const shownDraws = 1500
	for i := 0; i < len(all.X); i += 1 + (len(all.X)-1)/shownDraws {
		p.Points.X, p.Points.Y = append(p.Points.X, all.X[i]), append(p.Points.Y, all.Y[i])
	}
	return nil
}

// meshOver takes points that are spread as the density. The share of them above a level is the probability of that region.
func meshOver(points XY, logDensity func(x, y float64) float64) *Mesh {
	logs := make([]float64, len(points.X))
	for i := range logs {
		if logs[i] = logDensity(points.X[i], points.Y[i]); math.IsNaN(logs[i]) {
			logs[i] = math.Inf(-1)
		}
	}
	sorted := slices.Sorted(slices.Values(logs))
	mesh := &Mesh{}
	for _, share := range RegionShares {
		// On a plateau every point is at the level, and rounding must not cut it up.
		mesh.Levels = append(mesh.Levels, max(sorted[int((1-share)*float64(len(sorted)))], sorted[len(sorted)/2]-100)-1e-9)
	}
	var inner XY
	for i, log := range logs {
		if log >= mesh.Levels[0] {
			inner.X, inner.Y = append(inner.X, points.X[i]), append(inner.Y, points.Y[i])
		}
	}
	_, lean := stat.LinearRegression(inner.X, inner.Y, nil, false)
	// A slight lean gains nothing, and would make an edge of the support ragged.
	if !(math.Abs(stat.Correlation(inner.X, inner.Y, nil)) > 0.8) {
		lean = 0
	}
	for i, x := range inner.X {
		inner.Y[i] -= lean * x
	}
	const size = 91
	across := func(values []float64, i int) float64 {
		low, high := slices.Min(values), slices.Max(values)
		return low + (high-low)*(1.3*float64(i)/(size-1)-0.15)
	}
	var offsets [size]float64
	for j := range offsets {
		offsets[j] = across(inner.Y, j)
	}
	for i := range size {
		var row XY
		var rowLogs []float64
		x := across(inner.X, i)
		for _, offset := range offsets {
			log, floor := logDensity(x, offset+lean*x), mesh.Levels[0]-20
			if !(log > floor) {
				log = floor
			}
			row.X, row.Y, rowLogs = append(row.X, x), append(row.Y, offset+lean*x), append(rowLogs, min(log, math.MaxFloat32))
		}
		mesh.Rows, mesh.Logs = append(mesh.Rows, row), append(mesh.Logs, rowLogs)
	}
	return mesh
}
