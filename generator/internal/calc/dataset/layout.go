package dataset

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"urok/generator/internal/base/diag"
)

// sampleRows is how many rows at the top decide the separator and the header.
const sampleRows = 100

// separators are in order of preference: tabs and semicolons are never part of a number, but commas may be.
const separators = "\t;,；，|"

// separatorLine is how Excel lets a file name its separator.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=([\t ;,|])"?[\t ;,]*\n`)

func newSheet(source *diag.Source) *sheet {
	f := &sheet{source: source, text: unpad(strings.TrimRight(source.Text, "\n")), separator: ','}
	if match := separatorLine.FindStringSubmatch(f.text); match != nil {
		f.separator = rune(match[1][0])
		f.text = strings.Repeat(" ", len(match[0])-1) + f.text[len(match[0])-1:]
		return f
	}
	best := 0
	for _, separator := range separators {
		trial := sheet{source, f.text, separator}
		if score := trial.score(); score > best {
			best, f.separator = score, separator
		}
	}
	return f
}

// score says how well the separator fits: by how much text it turns into numbers, and then by how many rows it splits.
func (f *sheet) score() int {
	rows, _ := f.sample() // a wrong separator may misplace the quotes; the right one's problem is reported later
	numeric, split := 0, 0
	for _, row := range rows {
		if len(row) < 2 {
			continue
		}
		split++
		for _, c := range row {
			if isNumber(c.text) {
				numeric += len(c.text) + 1
			}
		}
	}
	return numeric*(sampleRows+1) + split
}

func (f *sheet) sample() (rows []record, problem *diag.Problem) {
	cells := 0
	problem = f.each(func(row record) bool {
		rows, cells = append(rows, slices.Clone(row)), cells+len(row)
		return len(rows) < sampleRows && cells < maxRowBytes
	})
	return rows, problem
}

func (f *sheet) head() (head, *diag.Problem) {
	rows, problem := f.sample()
	if problem != nil {
		return head{}, problem
	}
	if len(rows) == 0 {
		return head{}, new(diag.FileError(f.source.Path, "the data file is empty"))
	}
	header, typical, problem := f.header(rows)
	if problem != nil {
		return head{}, problem
	}
	return newHead(header, rows, typical), nil
}

// header finds the row of names: of the rows above the first typical row of numbers, the one with the most names.
// Everything below it is data, so a damaged first row is reported and never skipped.
func (f *sheet) header(rows []record) (header, typical record, problem *diag.Problem) {
	numbers := commonest(rows, func(r record) int { return r.count(isNumber) })
	first := slices.IndexFunc(rows, func(r record) bool { return r.count(isNumber) >= numbers })
	if numbers == 0 {
		// With no numbers anywhere, the columns will each say what they hold instead.
		width := commonest(rows, record.filled)
		return rows[slices.IndexFunc(rows, func(r record) bool { return r.filled() >= width })], rows[0], nil
	}
	width := commonest(rows[first:], record.filled)
	for _, row := range rows[:first] {
		// A title may hold any number of separators, so more names than columns count for nothing.
		if row = splitFullWidth(row, width); cmp.Or(
			min(row.count(isName), width)-min(header.count(isName), width),
			min(row.filled(), width)-min(header.filled(), width)) >= 0 {
			header = row
		}
	}
	switch {
	case header.count(isName) > 0 && header.filled() >= min(width, 2):
		return header, rows[first], nil
	case rows[first].count(isName) > 0: // such as city,2023,2024
		return rows[first], rows[first], nil
	case len(header) == 1 && width == 2 && f.separator == ',': // one column, with decimal commas
		f.separator = ';'
		return header, rows[first], nil
	}
	return nil, nil, f.problem(rows[first][0], "add a row above it that names each column", "row %d has numbers, but no header stands above it", rows[first][0].line)
}

// splitFullWidth mends a header that was typed on a Chinese keyboard above plain rows.
func splitFullWidth(row record, width int) record {
	var split record
	for _, c := range row {
		for name := range strings.SplitSeq(strings.ReplaceAll(c.text, "；", "，"), "，") {
			split = append(split, cell{strings.TrimFunc(name, isBlank), c.line, c.column})
			c.column += len(name) + len("，")
		}
	}
	if len(row) < width && len(split) == width {
		return split
	}
	return row
}

// commonest is the most frequent positive measure of the rows, the greatest of equals, or 0.
func commonest(rows []record, measure func(record) int) int {
	best, frequency := 0, map[int]int{}
	for _, row := range rows {
		if m := measure(row); m > 0 {
			if frequency[m]++; cmp.Or(frequency[m]-frequency[best], m-best) > 0 {
				best = m
			}
		}
	}
	return best
}

// isName is false for numbers, for marks of missing values, and for units such as (kg).
func isName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsFunc(text, unicode.IsLetter) && !strings.ContainsRune("([（", first) && !isNumber(text) && !isMissing(text)
}
