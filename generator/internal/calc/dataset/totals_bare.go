package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/base/diag"
)

// A row of totals may have no label, or one that says nothing, as «Россия» does above its regions. Then only its numbers
// give it away, and small or round numbers agree by chance: 10, 20, 30, 40, 100 are sizes of samples. So a match is weighed
// by its odds, which are about the number of values that the cell could as well have had.

// The odds from which a row is taken for a sum, and for a mean, which lies among the observations.
const sumOdds, meanOdds = 100, 2000

// fewestTerms is the least number of rows that a bare total sums up.
const fewestTerms = 3

// findBareTotals returns the problem of a row that is the sum of all the others or of those above it, or of a last row
// that is their mean. It returns nil if there is none.
func (t *Table) findBareTotals() *diag.Problem {
	var columns [][]float64
	var rows []int
	for i := range t.columns {
		if values, problem := t.resolved(i); problem == nil && !t.IsText(i) {
			columns, rows = append(columns, values), append(rows, summingRows(values)...)
		}
	}
	slices.Sort(rows)
	for _, row := range slices.Compact(rows) {
		if isBareSum(columns, row) {
			return t.bareTotalsProblem(row, "sums")
		}
	}
	if isBareMean(columns, t.Rows-1) {
		return t.bareTotalsProblem(t.Rows-1, "means")
	}
	return nil
}

func (t *Table) bareTotalsProblem(row int, what string) *diag.Problem {
	var at cell
	t.sheet.each(func(r record) bool { // it has been read without a problem before
		if r[0].line > t.head.line {
			at, row = r[0], row-1
		}
		return row >= 0
	})
	return t.sheet.problem(at, "delete the row: it is not an observation", "row %d looks like a row of totals: it holds the %s of other rows", at.line, what)
}

func same(x, y float64) bool { return math.Abs(x-y) <= 1e-11*math.Abs(x) }

func present(values []float64) []float64 { return slices.DeleteFunc(slices.Clone(values), math.IsNaN) }

// summingRows finds the first row that is half of its column's sum, and the first that is the sum of those above it.
// Later ones prove nothing: each of 1, 1, 2, 4, 8… is the sum of those before.
func summingRows(values []float64) (rows []int) {
	whole := floats.Sum(present(values))
	if row := slices.IndexFunc(values, func(x float64) bool { return x != 0 && same(x, whole/2) }); row >= 0 {
		rows = append(rows, row)
	}
	above := 0.0
	for row, x := range values {
		if row >= fewestTerms && x != 0 && same(x, above) {
			return append(rows, row)
		}
		if !math.IsNaN(x) {
			above += x
		}
	}
	return rows
}

// isBareSum needs most of the row's numbers to be sums: prices and years are not added up.
func isBareSum(columns [][]float64, row int) bool {
	var odds []float64
	filled := 0
	for _, values := range columns {
		x := values[row]
		if math.IsNaN(x) || countsRows(values, row) {
			continue
		}
		filled++
		for _, terms := range [][]float64{present(values[:row]), present(slices.Concat(values[:row], values[row+1:]))} {
			if len(terms) < fewestTerms || !same(x, floats.Sum(terms)) {
				continue
			}
			// Terms of both signs have a sum that is no larger than any of many rows, and in a doubling series every row is a sum.
			if largest := slices.Max(terms); slices.Min(terms) < 0 || x == largest || x == 2*largest {
				odds = append(odds, 1)
			} else {
				odds = append(odds, math.Round(x/grain(terms)))
			}
			break
		}
	}
	return 2*len(odds) > filled && jointOdds(odds) >= sumOdds
}

// isBareMean needs all of the row's numbers to be means, since the centre of a design is the mean of its factors.
func isBareMean(columns [][]float64, row int) bool {
	var odds []float64
	for _, values := range columns {
		x, terms := values[row], present(values[:row])
		if math.IsNaN(x) || countsRows(values, row) {
			continue
		}
		if len(terms) < fewestTerms {
			return false
		}
		unit := grain(append(terms, x))
		mean, sd := stat.MeanStdDev(terms, nil)
		if !(math.Abs(x-mean) <= unit/2) {
			return false
		}
		odds = append(odds, max(math.Round(math.Sqrt(2*math.Pi)*sd/unit), 1))
	}
	return jointOdds(odds) >= meanOdds
}

// jointOdds counts equal odds once: they come from one column in two units, such as a count and its percentage.
func jointOdds(odds []float64) float64 {
	slices.Sort(odds)
	return floats.Prod(slices.Compact(odds))
}

// grain is the greatest common divisor of numbers, taken to nine digits of the largest.
func grain(values []float64) float64 {
	largest := floats.Norm(values, math.Inf(1))
	if largest == 0 {
		return 1
	}
	unit, divisor := math.Pow10(int(math.Log10(largest))-9), int64(0)
	for _, x := range values {
		for rest := int64(math.Round(math.Abs(x) / unit)); rest != 0; {
			divisor, rest = rest, divisor%rest
		}
	}
	return float64(divisor) * unit
}
