package model

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
)

// maxCombinations bounds the combinations of discrete numbers that are summed over.
const maxCombinations = 100_000

// combinations is a table of all the values that some discrete quantities can take together.
type combinations struct {
	variables []*autodiff.Node
	// rows has the numbers of all variables, one after another.
	rows [][]float64
}

// Why a table cannot be extended.
var (
	errTooMany = errors.New("too many combinations")
	errEndless = errors.New("no fixed finite range")
)

// tabulate computes a formula for each row. It is nil unless the variables decide it.
func (c *combinations) tabulate(formula *autodiff.Node) []float64 {
	return autodiff.Tabulate(formula, c.variables, c.rows).Constant
}

// extend adds a variable with each of its values, which may depend on the variables before it, as far as they lie within
// a range. It returns the earlier row that each new one comes from.
func (c *combinations) extend(variable *autodiff.Node, l *Law, within estimator.Domain) (origins []int, err error) {
	valuesOf, err := c.valuesOf(l, within)
	if err != nil {
		return nil, err
	}
	var rows [][]float64
	for origin, row := range c.rows {
		extended := [][]float64{row}
		for element := range variable.Size {
			values, err := valuesOf(origin, element)
			if err == nil && len(rows)+len(extended)*len(values) > maxCombinations {
				err = errTooMany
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
		return nil, errEndless
	}
	c.variables, c.rows = append(slices.Clip(c.variables), variable), rows
	return origins, nil
}

// valuesOf lists what an element of a draw from a law can be, in a row.
func (c *combinations) valuesOf(l *Law, within estimator.Domain) (func(row, element int) ([]float64, error), error) {
	if l.atoms != nil {
		if l.atoms.Size*len(c.rows) > 10*maxCombinations {
			return nil, errTooMany
		}
		atoms := c.tabulate(l.atoms)
		if atoms == nil {
			return nil, errEndless
		}
		return func(row, _ int) ([]float64, error) {
			return slices.Compact(slices.Sorted(slices.Values(atoms[row*l.atoms.Size:][:l.atoms.Size]))), nil
		}, nil
	}
	if l.low == nil {
		return nil, errEndless
	}
	lows, highs := c.tabulate(l.low), c.tabulate(l.high)
	at := func(table []float64, bound *autodiff.Node, row, element int, otherwise float64) float64 {
		if table == nil {
			return otherwise
		}
		return table[row*bound.Size+min(element, bound.Size-1)]
	}
	return func(row, element int) (values []float64, err error) {
		low := math.Ceil(max(at(lows, l.low, row, element, within.Low), within.Low))
		high := math.Floor(min(at(highs, l.high, row, element, within.High), within.High))
		switch {
		case math.IsInf(high-low, 1):
			return nil, errEndless
		case high-low >= maxCombinations:
			return nil, errTooMany
		}
		for i := 0.0; i <= high-low; i++ {
			values = append(values, low+i+0)
		}
		return values, nil
	}, nil
}

// logsOf is the sum of some terms of a log density, for each row. Each is computed only for the distinct values of the
// variables that it holds.
func (c *combinations) logsOf(offset int, terms ...*autodiff.Node) *autodiff.Node {
	sum := autodiff.Constant(make([]float64, len(c.rows))...)
	for _, term := range terms {
		held, places := c.heldBy(term)
		if autodiff.Compile(term).Cost() > MaxWork/20/len(held.rows) {
			fail(diag.Faultf(offset, "summing over %d combinations takes more steps than urok allows", len(held.rows)).
				WithFix("narrow the ranges of the discrete unknowns, or use fewer rows"))
		}
		logs := autodiff.Tabulate(autodiff.Sum(term), held.variables, held.rows)
		sum = addLists(sum, autodiff.Gather(logs, places...))
	}
	return sum
}

// heldBy is the table of only those variables that a formula holds, and the place in it of each row of c.
func (c *combinations) heldBy(formula *autodiff.Node) (held combinations, places []int) {
	isFormula := func(n *autodiff.Node) bool { return !slices.Contains(c.variables, n) }
	nodes := slices.Collect(autodiff.Walk(isFormula, formula))
	var columns []int
	width := 0
	for _, variable := range c.variables {
		if slices.Contains(nodes, variable) {
			held.variables = append(held.variables, variable)
			for i := range variable.Size {
				columns = append(columns, width+i)
			}
		}
		width += variable.Size
	}
	known := map[string]int{}
	var key []byte
	for _, row := range c.rows {
		part := make([]float64, len(columns))
		key = key[:0]
		for i, column := range columns {
			part[i], key = row[column], binary.LittleEndian.AppendUint64(key, math.Float64bits(row[column]))
		}
		place, isKnown := known[string(key)]
		if !isKnown {
			place, known[string(key)], held.rows = len(held.rows), len(held.rows), append(held.rows, part)
		}
		places = append(places, place)
	}
	return held, places
}

// addLists is quicker than "+" on lists that may hold −∞.
func addLists(a, b *autodiff.Node) *autodiff.Node {
	return autodiff.New(a.Size, a.Size, func(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
		return func() { floats.AddTo(out.Value, args[0].Value, args[1].Value) }, func() {
			for _, arg := range args {
				floats.Add(arg.Adjoint, out.Adjoint[:len(arg.Adjoint)])
			}
		}
	}, a, b)
}
