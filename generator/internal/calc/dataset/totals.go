package dataset

import (
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/base/diag"
)

// A row of totals would pass for an observation, since its label stands in a column that nobody asks for. But a label
// alone does not prove one: Среднее is also a level of education. So most labels must be borne out by the row's numbers.

// suspect is a row that may be one of totals.
type suspect struct {
	label cell
	kind  summary
	row   int
	slack []float64 // for each field, half a unit of its last digit
}

// suspects gathers them while the rows are read.
type suspects struct {
	rows   []int                // of all, in order
	first  map[string][]suspect // of each label, the first few
	graded bool                 // some label is one of the grades
}

// enough is how many rows of one label are tested, and how many labels.
const enoughRows, enoughLabels = 4, 50

// note looks for a label among the cells before the row's last number.
func (s *suspects) note(row record, index int, numeric []bool) {
	last := len(numeric) - 1
	for last > 0 && !numeric[last] {
		last--
	}
	for i, c := range row[:min(last, len(row))] {
		if numeric[i] || c.text == "" {
			continue
		}
		if kind := summaryOf(c.text); kind != noSummary {
			s.add(suspect{label: c, kind: kind, row: index}, row)
			return
		}
		if words := labelWords(c.text); !s.graded && len(words) > 0 {
			s.graded = slices.Contains(grades, words[0])
		}
	}
}

func (s *suspects) add(found suspect, row record) {
	s.rows = append(s.rows, found.row)
	same, known := s.first[found.label.text]
	if len(same) == enoughRows || !known && len(s.first) >= enoughLabels && found.kind != certainTotal {
		return
	}
	for _, c := range row {
		found.slack = append(found.slack, halfUnit(c.text))
	}
	s.first[found.label.text] = append(same, found)
}

var fraction = regexp.MustCompile(`[.,](\d+)$`)

// halfUnit is how far a number may have been rounded to be written so.
func halfUnit(text string) float64 {
	if digits := fraction.FindStringSubmatch(text); digits != nil {
		return math.Pow10(-len(digits[1])) / 2
	}
	return 0.5
}

// findTotals returns the problem of the first row of totals, or nil.
func (t *Table) findTotals() *diag.Problem {
	labels := t.columns[0]
	if first := t.last.at(labels.index); first.text == "" && labels.filled > 0 && !slices.Contains(t.suspects.rows, t.Rows-1) {
		t.suspects.add(suspect{label: first, kind: unlabelled, row: t.Rows - 1}, t.last)
	}
	var found *cell
	for _, same := range t.suspects.first {
		if (found == nil || same[0].label.line < found.line) && !slices.ContainsFunc(same, func(s suspect) bool { return !t.isTotal(s) }) {
			found = &same[0].label
		}
	}
	if found == nil {
		return t.findBareTotals()
	}
	return t.totalsProblem(*found)
}

func (t *Table) totalsProblem(at cell) *diag.Problem {
	label := ""
	if at.text != "" {
		label = ", " + quote(at.text)
	}
	return t.sheet.problem(at, "delete the row: it is not an observation", "row %d looks like a row of totals%s", at.line, label)
}

// isTotal weighs the numbers of a row. One exact sum is proof enough. Other statistics lie among the observations, where
// one may match by chance, so most of the row's numbers must.
func (t *Table) isTotal(s suspect) bool {
	if s.kind == certainTotal {
		return true
	}
	if s.kind == mean && t.suspects.graded && slices.Contains(middleGrades, strings.Join(labelWords(s.label.text), " ")) {
		return false
	}
	filled, matched := 0, 0
	for i, c := range t.columns {
		values, problem := t.resolved(i)
		if problem != nil || math.IsNaN(values[s.row]) || countsRows(values, s.row) {
			continue
		}
		x, slack := values[s.row], s.slack[c.index]
		if s.kind == unlabelled && slack == 0.5 { // with no label, a whole number near the mean proves nothing
			slack = 0
		}
		// A sum that was not updated, or that covers rows that are not listed, still exceeds every row.
		matches := s.isBareSum() && x > greatestBut(values, s.row)
		for peers := range t.peers(values, s) {
			if s.isSum(x, slack, peers) {
				return true
			}
			matches = matches || slices.ContainsFunc(s.statistics(peers), func(y float64) bool { return math.Abs(x-y) <= slack+1e-9*math.Abs(y) })
		}
		if filled++; matches {
			matched++
		}
	}
	return 2*matched > filled
}

// isBareSum reports a label such as Total, but not Total Recall.
func (s suspect) isBareSum() bool {
	return slices.Contains([]string{"сумма", "total", "totals", "sum", "σ", "∑", "汇总", "求和"}, strings.Join(labelWords(s.label.text), " "))
}

func greatestBut(values []float64, row int) float64 {
	greatest := math.Inf(-1)
	for i, x := range values {
		if i != row && x > greatest {
			greatest = x
		}
	}
	return greatest
}

// countsRows reports a column that numbers the rows, on through this one.
func countsRows(values []float64, row int) bool {
	return row >= 2 && values[row] == float64(row+1) && values[row-1] == float64(row) && values[0] == 1
}

// peers yields the sets of numbers that a row may sum up: its group above or below, all above, all below, and all others.
func (t *Table) peers(values []float64, s suspect) iter.Seq[[]float64] {
	rows := t.suspects.rows
	at, _ := slices.BinarySearch(rows, s.row)
	from, to := 0, len(values)
	if at > 0 {
		from = rows[at-1] + 1
	}
	if at+1 < len(rows) {
		to = rows[at+1]
	}
	others := slices.Clone(values)
	for _, row := range rows {
		others[row] = math.NaN()
	}
	sets := [][]float64{values[:s.row], others}
	if s.kind != unlabelled {
		sets = append(sets, values[s.row+1:], slices.Concat(values[:s.row], values[s.row+1:]))
	}
	if s.kind != unlabelled && (from > 0 || to < len(values)) {
		sets = append(sets, values[from:s.row], values[s.row+1:to])
	}
	return func(yield func([]float64) bool) {
		for _, set := range sets {
			if set = slices.DeleteFunc(slices.Clone(set), math.IsNaN); len(set) >= 2 && !yield(set) {
				return
			}
		}
	}
}

// isSum allows for the rounding of each term, if the numbers have decimals.
func (s suspect) isSum(x, slack float64, peers []float64) bool {
	if s.kind != sum && (s.kind != unlabelled || len(peers) < 3) || x == 0 {
		return false
	}
	if slack == 0.5 && !slices.ContainsFunc(peers, func(y float64) bool { return y != math.Trunc(y) }) || s.kind == unlabelled {
		slack = 0
	}
	return math.Abs(floats.Sum(peers)-x) <= slack*math.Sqrt(float64(len(peers)))+1e-9*math.Abs(x)
}

// statistics are the numbers that the label may mean.
func (s suspect) statistics(peers []float64) []float64 {
	n := float64(len(peers))
	switch s.kind {
	case sum, mean: // a row of totals has the mean of what cannot be added, such as prices
		return []float64{stat.Mean(peers, nil)}
	case spread:
		variance := stat.Variance(peers, nil)
		population := variance * (n - 1) / n
		return []float64{variance, population, math.Sqrt(variance), math.Sqrt(population), math.Sqrt(variance / n)}
	case median:
		slices.Sort(peers)
		return []float64{peers[(len(peers)-1)/2]/2 + peers[len(peers)/2]/2}
	case extreme:
		return []float64{slices.Min(peers), slices.Max(peers)}
	case count:
		return []float64{n}
	case unlabelled:
		if average := stat.Mean(peers, nil); n >= 3 && average != math.Trunc(average) && slices.Min(peers) < average {
			return []float64{average}
		}
	}
	return nil
}
