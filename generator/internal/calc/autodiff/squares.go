package autodiff

import (
	"encoding/binary"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

// SumOfSquares adds the squares of a node's elements. The residuals of a linear regression are first rotated into as
// few as have the same sum, so that its cost grows with the groups and the predictors, and not with the rows.
func SumOfSquares(list *Node) *Node {
	parts := []*Node{list}
	if list.terms != nil && isOfData(list.terms) && list.Size > len(list.terms) {
		parts = rotated(list)
	}
	for i, part := range parts {
		parts[i] = New(1, part.Size, func(out Slot, args []Slot) (forward, backward func()) {
			x := args[0]
			forward = func() { out.Value[0] = floats.Dot(x.Value, x.Value) }
			return forward, func() { floats.AddScaled(x.Adjoint, 2*out.Adjoint[0], x.Value) }
		}, part)
	}
	return Sum(parts...)
}

// rotated gives lists whose squares have the sum of those of a linear combination of data. Within a cell, that is
// among the rows that look up the same elements, a QR factorisation leaves the terms with look-ups in the first rows
// only. What remains of all cells has none, and is factorised once more.
func rotated(list *Node) []*Node {
	lookUps := slices.DeleteFunc(slices.Clone(list.terms), func(t term) bool { return t.positions == nil })
	plain := slices.DeleteFunc(slices.Clone(list.terms), func(t term) bool { return t.positions != nil })
	terms, cells := slices.Concat(lookUps, plain), cellsOf(lookUps, list.Size)
	if len(cells)*len(lookUps) > list.Size/2 {
		return []*Node{list}
	}
	var heads, rest [][]float64
	var origins []int // for each head, a row of its cell
	for _, cell := range cells {
		rows := make([][]float64, len(cell))
		for i, row := range cell {
			for _, t := range terms {
				rows[i] = append(rows[i], t.data(row))
			}
		}
		for i, row := range triangle(rows) {
			if i < len(lookUps) {
				heads, origins = append(heads, row), append(origins, cell[0])
			} else {
				rest = append(rest, row[len(lookUps):])
			}
		}
	}
	var parts []*Node
	if heads != nil {
		parts = append(parts, withData(terms, heads, origins))
	}
	if rest != nil {
		parts = append(parts, withData(plain, triangle(rest), nil))
	}
	return parts
}

// cellsOf parts the rows by the elements that they look up, in order of appearance.
func cellsOf(lookUps []term, rows int) (cells [][]int) {
	places := map[string]int{}
	var key []byte
	for row := range rows {
		key = key[:0]
		for _, t := range lookUps {
			key = binary.AppendUvarint(key, uint64(t.positions[row]))
		}
		place, isKnown := places[string(key)]
		if !isKnown {
			place = len(cells)
			places[string(key)], cells = place, append(cells, nil)
		}
		cells[place] = append(cells[place], row)
	}
	return cells
}

// triangle gives the rows of R in a QR factorisation.
func triangle(rows [][]float64) [][]float64 {
	width := len(rows[0])
	data, kept := mat.NewDense(len(rows), width, slices.Concat(rows...)), make([][]float64, min(len(rows), width))
	lapack64.Geqrf(data.RawMatrix(), make([]float64, len(kept)), make([]float64, width), width)
	for i := range kept {
		kept[i] = data.RawRowView(i)
		clear(kept[i][:i])
	}
	return kept
}

// withData is the combination of the terms on other rows of data. Each looks up what the row at its origin did.
func withData(terms []term, rows [][]float64, origins []int) *Node {
	terms = slices.Clone(terms)
	for j, t := range terms {
		column := make([]float64, len(rows))
		for i, row := range rows {
			column[i] = row[j]
		}
		if t.positions == nil {
			terms[j].values = Constant(column...)
			continue
		}
		terms[j].positions, terms[j].weights = make([]int, len(rows)), column
		for i, origin := range origins {
			terms[j].positions[i] = t.positions[origin]
		}
	}
	return combination(len(rows), terms)
}
