// Package enumeration lists the combinations of discrete quantities, and computes a log density for each of them.
package enumeration

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
)

// MaxRows bounds the combinations of discrete numbers that are summed over.
const MaxRows = 100_000

// Table has all the values that some discrete quantities can take together.
type Table struct {
	Variables []*autodiff.Node
	// Rows has the numbers of all variables, one after another.
	Rows [][]float64
}

// Support is what a variable can be: one of its atoms or, if those are nil, a whole number from Low to High.
type Support struct{ Atoms, Low, High *autodiff.Node }

// maxWork bounds the nominal nanoseconds of computing one term for all rows.
const maxWork = 3_000_000_000

// Why a table cannot be extended.
var (
	ErrTooMany = errors.New("too many combinations")
	ErrEndless = errors.New("no fixed finite range")
)

// Tabulate computes a formula for each row. It is nil unless the variables decide it.
func (c *Table) Tabulate(formula *autodiff.Node) []float64 {
	return autodiff.Tabulate(formula, c.Variables, c.Rows).Constant
}

// Thinned is at most so many of the rows, evenly spaced, with their places.
func (c *Table) Thinned(most int) (places []int, rows [][]float64) {
	most = min(most, len(c.Rows))
	for i := range most {
		places = append(places, i*len(c.Rows)/most)
		rows = append(rows, c.Rows[places[i]])
	}
	return places, rows
}

// Extend adds a variable with each of its values, which may depend on the variables before it, as far as they lie within
// a range. It returns the earlier row that each new one comes from.
func (c *Table) Extend(variable *autodiff.Node, l Support, within estimator.Domain) (origins []int, err error) {
	valuesOf, err := c.valuesOf(l, within)
	if err != nil {
		return nil, err
	}
	var rows [][]float64
	for origin, row := range c.Rows {
		extended := [][]float64{row}
		for element := range variable.Size {
			values, err := valuesOf(origin, element)
			if err == nil && len(rows)+len(extended)*len(values) > MaxRows {
				err = ErrTooMany
			}
			if err != nil {
				return nil, err
			}
			shorter := extended
			extended = nil
			for _, start := range shorter {
				for _, value := range values {
					extended = append(extended, append(slices.Clip(start), value))
				}
			}
		}
		rows, origins = append(rows, extended...), append(origins, slices.Repeat([]int{origin}, len(extended))...)
	}
	if rows == nil {
		return nil, ErrEndless
	}
	c.Variables, c.Rows = append(slices.Clip(c.Variables), variable), rows
	return origins, nil
}

// valuesOf lists what an element of a variable can be, in a row.
func (c *Table) valuesOf(l Support, within estimator.Domain) (func(row, element int) ([]float64, error), error) {
	if l.Atoms != nil {
		if l.Atoms.Size*len(c.Rows) > 10*MaxRows {
			return nil, ErrTooMany
		}
		atoms := c.Tabulate(l.Atoms)
		if atoms == nil {
			return nil, ErrEndless
		}
		return func(row, _ int) ([]float64, error) {
			return slices.Compact(slices.Sorted(slices.Values(atoms[row*l.Atoms.Size:][:l.Atoms.Size]))), nil
		}, nil
	}
	if l.Low == nil {
		return nil, ErrEndless
	}
	lows, highs := c.Tabulate(l.Low), c.Tabulate(l.High)
	at := func(table []float64, bound *autodiff.Node, row, element int, otherwise float64) float64 {
		if table == nil {
			return otherwise
		}
		return table[row*bound.Size+min(element, bound.Size-1)]
	}
	return func(row, element int) (values []float64, err error) {
		low := math.Ceil(max(at(lows, l.Low, row, element, within.Low), within.Low))
		high := math.Floor(min(at(highs, l.High, row, element, within.High), within.High))
		switch {
		case math.IsInf(high-low, 1):
			return nil, ErrEndless
		case high-low >= MaxRows:
			return nil, ErrTooMany
		}
		for i := 0.0; i <= high-low; i++ {
			values = append(values, low+i+0)
		}
		return values, nil
	}, nil
}

// LogsOf is the sum of some terms of a log density, for each row. Each is computed only for the distinct values of the
// variables that it holds. The result is nil if that would take too long.
func (c *Table) LogsOf(terms ...*autodiff.Node) *autodiff.Node {
	sum := autodiff.Constant(make([]float64, len(c.Rows))...)
	for _, term := range terms {
		held, places := c.HeldBy(term)
		if autodiff.Compile(term).Cost() > maxWork/len(held.Rows) {
			return nil
		}
		logs := autodiff.Tabulate(autodiff.Sum(term), held.Variables, held.Rows)
		sum = Add(sum, autodiff.Gather(logs, places...))
	}
	return sum
}

// HeldBy is the table of only those variables that a formula holds, and the place in it of each row of c.
func (c *Table) HeldBy(formula *autodiff.Node) (held Table, places []int) {
	isFormula := func(n *autodiff.Node) bool { return !slices.Contains(c.Variables, n) }
	nodes := slices.Collect(autodiff.Walk(isFormula, formula))
	var columns []int
	width := 0
	for _, variable := range c.Variables {
		if slices.Contains(nodes, variable) {
			held.Variables = append(held.Variables, variable)
			for i := range variable.Size {
				columns = append(columns, width+i)
			}
		}
		width += variable.Size
	}
	known := map[string]int{}
	var key []byte
	for _, row := range c.Rows {
		part := make([]float64, len(columns))
		key = key[:0]
		for i, column := range columns {
			part[i], key = row[column], binary.LittleEndian.AppendUint64(key, math.Float64bits(row[column]))
		}
		place, isKnown := known[string(key)]
		if !isKnown {
			place, known[string(key)], held.Rows = len(held.Rows), len(held.Rows), append(held.Rows, part)
		}
		places = append(places, place)
	}
	return held, places
}

// Add is quicker than "+" on lists that may hold −∞.
func Add(a, b *autodiff.Node) *autodiff.Node {
	return autodiff.New(a.Size, a.Size, func(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
		return func() { floats.AddTo(out.Value, args[0].Value, args[1].Value) }, func() {
			for _, arg := range args {
				floats.Add(arg.Adjoint, out.Adjoint[:len(arg.Adjoint)])
			}
		}
	}, a, b)
}

// DrawKernel draws a row from the logs of the rows' weights, and a uniform number.
func (c *Table) DrawKernel(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
	logs, sums := args[0], make([]float64, len(c.Rows))
	isKnown := false
	return func() {
		if !isKnown {
			autodiff.Shares(sums, logs.Value)
			floats.CumSum(sums, sums)
			isKnown = logs.Adjoint == nil
		}
		at, _ := slices.BinarySearch(sums, max(args[1].Value[0]*sums[len(sums)-1], math.SmallestNonzeroFloat64))
		copy(out.Value, c.Rows[min(at, len(sums)-1)])
	}, nil
}
