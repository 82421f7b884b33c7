package dataset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/diag"
)

// newTable sorts the rows of a grid into titles, the header, its units and the body.
func newTable(g *grid, options Options) (*Table, *diag.Problem) {
	if problem := g.checkRowNumbers(options); problem != nil {
		return nil, problem
	}
	rows := slices.DeleteFunc(g.rows, func(r row) bool { return slices.Contains(options.Skip, r.number) })
	if len(rows) == 0 {
		return nil, fileProblem(g.path, "", "the data file is empty")
	}
	header, typical, problem := g.findHeader(rows)
	if problem != nil {
		return nil, problem
	}
	t := &Table{grid: g, options: options, header: header}
	body := rows[slices.IndexFunc(rows, func(r row) bool { return r.number == header.number })+1:]
	if len(body) > 0 && !t.keeps(body[0]) && areUnits(body[0], header, typical) {
		t.units, body = body[0], body[1:]
	}
	if len(body) == 0 {
		return nil, g.problem(header, 0, "add rows of numbers below it", "the data file has a header but no rows")
	}

	fields, problem := t.usedFields(body)
	if problem != nil {
		return nil, problem
	}
	for _, field := range fields {
		t.Names = append(t.Names, tidy(header.at(field)))
	}
	t.setBody(body, fields)
	if problem := t.findSecondHeader(typical); problem != nil {
		return nil, problem
	}
	t.totals = t.findTotals()
	return t, nil
}

// checkRowNumbers catches the numbers that an edit of the file has left behind.
func (g *grid) checkRowNumbers(options Options) *diag.Problem {
	for _, number := range slices.Concat(options.Skip, options.Keep) {
		if _, ok := g.find(number); !ok {
			return fileProblem(g.path, "number the rows as a spreadsheet does, from the very top",
				"skip= or keep= names row %d, which is empty or past the end", number)
		}
		if slices.Contains(options.Skip, number) && slices.Contains(options.Keep, number) {
			return fileProblem(g.path, "remove it from one of them", "both skip= and keep= name row %d", number)
		}
	}
	return nil
}

func (t *Table) keeps(r row) bool { return slices.Contains(t.options.Keep, r.number) }

// usedFields lists the fields that have a name or a value.
func (t *Table) usedFields(body []row) (fields []int, problem *diag.Problem) {
	used := map[int]bool{}
	for _, r := range slices.Concat([]row{t.header}, body) {
		if problem := t.checkWidth(r); problem != nil {
			return nil, problem
		}
		for field, text := range r.cells {
			if text != "" && !used[field] {
				used[field], fields = true, append(fields, field)
			}
			if len(fields) > MaxColumns {
				return nil, t.grid.problem(r, field, "delete the columns that are not needed",
					"the data file has more than %d columns", MaxColumns)
			}
		}
	}
	slices.Sort(fields)
	return fields, nil
}

// checkWidth refuses a ragged row of a CSV file, whose cells may have slid into the wrong columns.
func (t *Table) checkWidth(r row) *diag.Problem {
	least, most := t.header.extent(), len(t.header.cells)
	if t.grid.isWorkbook() || len(r.cells) >= least && r.extent() <= most {
		return nil
	}
	fix := "give every row one cell for each column, with the same separator"
	switch {
	case r.count(isNumber) == 0 && r.count(isName) > 0:
		return t.grid.problem(r, 0, t.skipFix(r), "row %d is a note, not data", r.number)
	case isTotalLabel(labelKey(r.cells[0])):
		return t.grid.problem(r, 0, t.skipFix(r), "row %d looks like a row of totals", r.number)
	case len(r.cells) > most && t.grid.separator == ',':
		fix = "a comma inside a number splits it: write 1.5 and 1000, or save the file with semicolons"
	case r.count(func(text string) bool { return strings.Contains(text, "，") }) > 0:
		fix = `replace the full-width "，" with the file's separator`
	}
	return t.grid.problem(r, most, fix, "the header has %d columns, but row %d has %d", least, r.number, len(r.cells))
}

// findSecondHeader looks for the header repeated and, right under it, for words above every number or the numbers
// of the columns, one of which is text.
func (t *Table) findSecondHeader(typical row) *diag.Problem {
	names := t.header.cells[:t.header.extent()]
	for _, r := range t.body {
		if !t.keeps(r) && slices.Equal(r.cells[:r.extent()], names) {
			return t.grid.problem(r, 0, t.skipOrKeepFix(r), "row %d repeats the header", r.number)
		}
	}
	first := t.body[0]
	allWords, allPositions := typical.count(isNumber) > 0, len(t.columns) > 1
	for i, c := range t.columns {
		allWords = allWords && (!isNumber(typical.at(c.field)) || isName(first.at(c.field)))
		allPositions = allPositions && first.at(c.field) == strconv.Itoa(i+1)
	}
	switch {
	case t.keeps(first):
	case allWords && first.count(isNumber) == 0:
		return t.grid.problem(first, 0,
			fmt.Sprintf("%s; if row %d is a title, skip that", t.skipOrKeepFix(first), t.header.number),
			"row %d has words where the rows below have numbers, and may be a second header", first.number)
	case allPositions && slices.ContainsFunc(t.columns, func(c *column) bool { return c.parsed().isText }):
		return t.grid.problem(first, 0, t.skipOrKeepFix(first), "row %d seems to number the columns", first.number)
	}
	return nil
}

func (t *Table) skipFix(rows ...row) string {
	return "add " + rowList("skip", t.options.Skip, rows) + " to leave it out"
}

func (t *Table) skipOrKeepFix(rows ...row) string {
	return t.skipFix(rows...) + ", or " + rowList("keep", t.options.Keep, rows) + " if it is data"
}

// rowList writes an argument that names some rows more than it does now.
func rowList(name string, given []int, rows []row) string {
	numbers := slices.Clone(given)
	for _, r := range rows {
		numbers = append(numbers, r.number)
	}
	slices.Sort(numbers)
	return name + "=" + strings.ReplaceAll(fmt.Sprint(numbers), " ", ",")
}

// DropMissing returns the table without the rows that lack a value in a column that use asks for. Since use may stop
// at the first such column, it is called again with fewer rows until it asks for no new one.
func (t *Table) DropMissing(use func(*Table)) (*Table, *diag.Problem) {
	for !t.Computed() {
		asked, trial := map[int]bool{}, *t
		trial.watch = func(i int) { asked[i] = true }
		use(&trial)

		body := slices.DeleteFunc(slices.Clone(t.body), func(r row) bool {
			for i := range asked {
				if text := r.at(t.columns[i].field); isAbsent(text) || isMissing(text) && !t.IsText(i) {
					return true
				}
			}
			return false
		})
		switch len(body) {
		case t.Rows:
			return t, nil
		case 0:
			return nil, fileProblem(t.grid.path, "", "missing=drop leaves no rows: each lacks a value that is used")
		}
		var fields []int
		for _, c := range t.columns {
			fields = append(fields, c.field)
		}
		trial.watch = nil
		trial.setBody(body, fields)
		t = &trial
	}
	return t, nil
}
