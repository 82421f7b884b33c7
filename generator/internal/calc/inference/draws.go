package inference

import (
	"context"
	"slices"
	"strconv"

	"urok/generator/internal/base/diag"
)

const (
	// TabledDraws is the number of rows in a table of draws.
	TabledDraws = 4000
	// mostTabledColumns bounds the table. Longer lists are left out first.
	mostTabledColumns = 600
)

// Draws is a table with a row for each draw, and a column for each number of the model.
type Draws struct {
	Names   []string // an element of a list is theta_A or b_0
	Columns [][]float64
}

// AddDraws gives a report its table of draws. Those of a chain stay in their order, and after quadrature they are random.
func (s *Solution) AddDraws(ctx context.Context, report *Report) error {
	points, err := s.Points(ctx)
	if err != nil {
		return s.Explain(err)
	}
	if s.sampled == nil { // the first rows of a lattice would lie in one corner
		s.stream(0).Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	}
	points = Thinned(points, TabledDraws)
	quantities := slices.Clone(report.Quantities)
	slices.SortStableFunc(quantities, func(a, b Quantity) int { return len(a.Elements) - len(b.Elements) })
	table := &report.Draws
	for _, q := range quantities {
		if q.IsFixed || q.Elements == nil || len(table.Names)+len(q.Elements) > mostTabledColumns {
			continue
		}
		statement := s.Named[q.Name]
		columns, err := EvaluateAll(ctx, points, s.Values[statement].Node)
		if err != nil {
			return s.Explain(err)
		}
		for i := range columns {
			name := q.Name
			if q.Groups != nil {
				name += "_" + q.Groups[i]
			} else if s.Values[statement].IsList() {
				name += "_" + strconv.Itoa(i)
			}
			if slices.Contains(table.Names, name) {
				return diag.Faultf(statement.Offset, "two columns of the draws would be called %s", name).
					WithFix("rename one of them")
			}
			table.Names = append(table.Names, name)
		}
		table.Columns = append(table.Columns, columns...)
	}
	return nil
}
