package dataset

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"urok/generator/internal/base/diag"
)

// column is the cells under one name. Each of its functions does its work once, when it is first called.
type column struct {
	field  int // in the rows of the grid
	parsed func() parsed
	texts  func() []string
}

// parsed is a column as numbers.
type parsed struct {
	numbers   []float64 // NaN where a cell is no number
	isText    bool
	isDates   bool
	ambiguous *row // the first whose cell, such as 1,234, has two values
}

func (t *Table) setBody(body []row, fields []int) {
	t.body, t.Rows, t.columns = body, len(body), nil
	for _, field := range fields {
		t.columns = append(t.columns, &column{
			field:  field,
			parsed: sync.OnceValue(func() parsed { return t.parse(field) }),
			texts: sync.OnceValue(func() []string {
				texts := make([]string, len(body))
				for i, r := range body {
					texts[i] = tidy(r.at(field))
				}
				return texts
			}),
		})
	}
}

// parse reads each cell that has one value with either mark, and then the others by what those show.
func (t *Table) parse(field int) parsed {
	p := parsed{numbers: make([]float64, t.Rows)}
	var twoWays []int
	shown, words, numbers := marksShown{decimal: map[Mark]bool{}}, 0, 0
	for i, r := range t.body {
		text := r.at(field)
		withPoint, pointOK := parseNumber(text, Point)
		withComma, commaOK := parseNumber(text, Comma)
		if pointOK || commaOK {
			numbers++
		} else if !isAbsent(text) && !formulaOrError.MatchString(text) {
			words++
		}
		switch given := t.options.Decimal; {
		case pointOK && t.grid.isWorkbook() && !strings.Contains(text, ","): // as a workbook stores its numbers
			p.numbers[i] = withPoint
		case given == Point && pointOK, given == "" && pointOK && commaOK && withPoint == withComma:
			p.numbers[i] = withPoint
		case given == Comma && commaOK:
			p.numbers[i] = withComma
		case given != "", !pointOK && !commaOK:
			p.numbers[i] = math.NaN()
		case pointOK && commaOK:
			twoWays = append(twoWays, i)
		case pointOK:
			p.numbers[i] = withPoint
			shown.add(text, Point)
		default:
			p.numbers[i] = withComma
			shown.add(text, Comma)
		}
	}
	for _, i := range twoWays {
		decimal, settled := shown.decide(t.body[i].at(field), t.grid.separator)
		p.numbers[i], _ = parseNumber(t.body[i].at(field), decimal)
		if !settled && p.ambiguous == nil {
			p.ambiguous = &t.body[i]
		}
	}
	p.isDates = t.options.Decimal == "" && words == 0 && numbers > 0 && t.holdsDates(field)
	p.isText = p.isDates || words > numbers
	return p
}

// marksShown is how the cells of a column that have one value use the marks.
type marksShown struct {
	decimal map[Mark]bool
	grouped bool // some number has thousands that the other mark groups
}

func (m *marksShown) add(text string, decimal Mark) {
	m.decimal[decimal] = true
	m.grouped = m.grouped || strings.Contains(text, string(decimal.other()))
}

// decide finds the decimal mark for a cell such as 1,234.
func (m *marksShown) decide(text string, separator rune) (decimal Mark, settled bool) {
	own := Point
	if strings.Contains(strings.Map(plain, text), ",") {
		own = Comma
	}
	switch {
	case len(m.decimal) == 0: // programs part cells by a comma where the mark is a point, and else by a semicolon
		return own, own == Point && strings.ContainsRune(",，", separator) || own == Comma && separator == ';'
	case m.decimal[own]:
		return own, !m.decimal[own.other()]
	}
	// Chinese spreadsheets group with commas as a matter of course. Elsewhere a stray mark is as likely a slip.
	return own.other(), m.grouped || own == Comma && separator != ';'
}

var (
	// pointedDate is a date or a time that also reads as a decimal: 29.09, 01.2024, 2024.10, 08.45.
	pointedDate = regexp.MustCompile(`^(\d\d?\.\d\d|\d\d?\.(19|20)\d\d|(19|20)\d\d\.(0[1-9]|1[012]))$`)
	dateName    = regexp.MustCompile(`(?i)(^|\PL)(дата|даты|date|месяц|month)($|\PL)|日期|月份|年月`)
	// codeName heads numbers such as 1.2 and 1.10, whose point is no decimal mark.
	codeName = regexp.MustCompile(`(?i)^(№|#|(номер|пункт|раздел|версия|код|id|no|version|section|code)($|\PL))|` +
		`序号|编号|版本`)
	leadingZero = regexp.MustCompile(`^0\d`)
)

// holdsDates reports a column of such dates, which its name or a leading zero tells from decimals.
func (t *Table) holdsDates(field int) bool {
	told := dateName.MatchString(t.header.at(field))
	for _, r := range t.body {
		text := r.at(field)
		if !pointedDate.MatchString(text) && !isAbsent(text) {
			return false
		}
		told = told || leadingZero.MatchString(text)
	}
	return told
}

// IsText reports whether the cells under Names[i] are dates, or mostly not numbers.
func (t *Table) IsText(i int) bool { return t.columns[i].parsed().isText }

// IsHidden reports whether a workbook hides the column under Names[i].
func (t *Table) IsHidden(i int) bool {
	field := t.columns[i].field
	return !t.Computed() && slices.ContainsFunc(t.grid.hidden, func(run [2]int) bool {
		return run[0] <= field && field <= run[1]
	})
}

// CheckShown is the problem of printing the first rows, if a workbook hides any of them.
func (t *Table) CheckShown(rows int) *diag.Problem {
	isShown := func(r row) bool { return !r.isHidden || t.keeps(r) }
	if hidden := slices.DeleteFunc(slices.Clone(t.body[:min(rows, len(t.body))]), isShown); len(hidden) > 0 {
		return t.grid.problem(hidden[0], 0, t.skipOrKeepFix(hidden...), "row %d is hidden in the workbook", hidden[0].number)
	}
	return nil
}

// use is the column under Names[i], for a caller that goes on to read its cells.
func (t *Table) use(i int) *column {
	if t.watch != nil {
		t.watch(i)
	}
	return t.columns[i]
}

// Column is the numbers under Names[i], or the first reason why they cannot be read.
func (t *Table) Column(i int) ([]float64, *diag.Problem) {
	c, name := t.use(i), t.Names[i]
	p := c.parsed()
	switch bad := slices.IndexFunc(p.numbers, math.IsNaN); {
	case t.Computed():
	case name == "":
		return nil, t.grid.problem(t.header, c.field, "name it in the header, or delete it",
			"column %d has values but no name", c.field+1)
	case slices.Contains(t.Names[:i], name) || slices.Contains(t.Names[i+1:], name):
		return nil, t.grid.problem(t.header, c.field, "rename one of them", "two columns are named %s", quote(name))
	case t.totals != nil:
		return nil, t.totals
	case bad >= 0:
		what, fix := t.explain(t.body[bad], c.field)
		return nil, t.cellProblem(t.body[bad], i, what, fix)
	case p.isDates:
		return nil, t.cellProblem(t.body[0], i, quote(t.body[0].at(c.field))+" is a date, as its column shows",
			"add a column that counts the days or months; if these are numbers, add decimal=point")
	}
	return t.unambiguous(i)
}

// unambiguous is the numbers under Names[i], with NaN for the cells that are none.
func (t *Table) unambiguous(i int) ([]float64, *diag.Problem) {
	p := t.columns[i].parsed()
	if p.ambiguous != nil {
		what, fix := explainAmbiguous(p.ambiguous.at(t.columns[i].field))
		return nil, t.cellProblem(*p.ambiguous, i, what, fix)
	}
	return p.numbers, nil
}

// Text is the cells under Names[i] as they were typed, for use as labels. An empty one is a problem.
func (t *Table) Text(i int) ([]string, *diag.Problem) {
	texts := t.use(i).texts()
	if t.totals != nil {
		return nil, t.totals
	}
	if empty := slices.Index(texts, ""); empty >= 0 {
		return nil, t.cellProblem(t.body[empty], i, "the cell is empty", missingFix)
	}
	return texts, nil
}

// Cells gives the first rows under Names[i] for printing: their text, and their numbers, with NaN for text.
// Codes such as 007, percentages and prices print as text, since they would lose a zero or a sign as numbers.
func (t *Table) Cells(i, rows int) (texts []string, numbers []float64, problem *diag.Problem) {
	texts = t.use(i).texts()[:min(rows, t.Rows)]
	keepsLook := func(text string) bool {
		hasSign := strings.ContainsFunc(strings.Map(plain, text), isForeign) && isNumber(text)
		return hasSign || leadingZero.MatchString(text)
	}
	if !t.Computed() && (t.IsText(i) || codeName.MatchString(t.Names[i]) || slices.ContainsFunc(texts, keepsLook)) {
		return texts, slices.Repeat([]float64{math.NaN()}, len(texts)), nil
	}
	if numbers, problem = t.unambiguous(i); problem != nil {
		return nil, nil, problem
	}
	return texts, numbers[:len(texts)], nil
}

func (t *Table) cellProblem(r row, i int, what, fix string) *diag.Problem {
	return t.grid.problem(r, t.columns[i].field, fix, "row %d, column %s: %s", r.number, quote(t.Names[i]), what)
}
