package dataset

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"urok/generator/internal/base/diag"
)

// sampleRows is how many rows at the top decide the separator and the header.
const sampleRows = 100

// findHeader returns the header, and the first typical row of data: one with the commonest count of numbers.
//
// Of the rows above that one, the header is the first that covers the most columns. Everything below it is data, so
// a damaged first row is reported and never taken for the header.
func (g *grid) findHeader(rows []row) (header, typical row, problem *diag.Problem) {
	rows = rows[:min(len(rows), sampleRows)]
	numbers := commonest(rows, func(r row) int { return r.count(isNumber) })
	if numbers == 0 {
		width := commonest(rows, row.filled)
		isHeader := func(r row) bool { // it may leave the first column without a name
			return r.filled() >= width || r.filled() == width-1 && r.at(0) == "" && width > 2
		}
		return rows[slices.IndexFunc(rows, isHeader)], row{}, nil
	}
	first := slices.IndexFunc(rows, func(r row) bool { return r.count(isNumber) >= numbers })
	typical = rows[first]

	var best []int
	for i, r := range rows[:first] {
		r = splitFullWidth(r, typical.extent())
		if rank := g.rankAsHeader(r, typical, rows[i+1].number == r.number+1); slices.Compare(rank, best) > 0 {
			header, best = r, rank
		}
	}
	switch {
	case header.count(isName) > 0 && (best[0] > 0 || typical.filled() == 1):
		return header, typical, nil
	case typical.count(isName) > 0: // such as city,2023,2024
		return typical, typical, nil
	}
	return row{}, row{}, g.problem(typical, 0, "add a row above it that names each column",
		"row %d has numbers, but no header stands above it", typical.number)
}

// rankAsHeader lists what tells a header from a title, the weightiest first. The first column does not count, since
// a title stands in it, and a header may leave it without a name.
func (g *grid) rankAsHeader(r, typical row, adjoinsNext bool) []int {
	start := slices.IndexFunc(typical.cells, isFilled)
	covered, named, fits, adjoins := 0, 0, 0, 0
	for field, text := range typical.cells {
		if field > start && text != "" && r.at(field) != "" {
			covered++
		}
		if isNumber(text) && isName(r.at(field)) {
			named++
		}
	}
	if g.isWorkbook() || r.extent() <= len(typical.cells) { // a title may hold any number of separators
		fits = 1
	}
	if adjoinsNext {
		adjoins = 1
	}
	return []int{covered, fits, named, adjoins}
}

// splitFullWidth mends a header that was typed on a Chinese keyboard above plain rows.
func splitFullWidth(r row, width int) row {
	var cells []string
	for _, text := range r.cells {
		for name := range strings.SplitSeq(strings.ReplaceAll(text, "；", "，"), "，") {
			cells = append(cells, strings.TrimFunc(name, isBlank))
		}
	}
	if len(r.cells) < width && len(cells) == width {
		r.cells = cells
	}
	return r
}

// commonest is the most frequent positive measure of the rows, the greatest of equals, or 0.
func commonest(rows []row, measure func(row) int) int {
	best, frequency := 0, map[int]int{}
	for _, r := range rows {
		if m := measure(r); m > 0 {
			if frequency[m]++; cmp.Or(frequency[m]-frequency[best], m-best) > 0 {
				best = m
			}
		}
	}
	return best
}

// formulaOrError matches =A2*2, #DIV/0! and #ИМЯ?.
var formulaOrError = regexp.MustCompile(`^=|^#.*[!?]$`)

// isName is false for numbers, for marks of missing values, and for what a formula has left in place of a number.
func isName(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) && !isNumber(text) && !isMissing(text) &&
		!formulaOrError.MatchString(text)
}
