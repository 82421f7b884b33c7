package dataset

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/base/diag"
)

// A row of totals would pass for an observation, since its label stands in a column that nobody asks for.

// totalLabel matches the [labelKey] of a row that is hardly ever an observation.
var totalLabel = regexp.MustCompile(`^(итого|всего|в целом|в среднем|grand total|subtotal)( |$)| (итог|total)$|` +
	`(合计|总计|小计|共计|汇总)$|^(итог|итоги|сумма|суммарно|среднее значение|среднее арифметическое|ср знач|срзнач|` +
	`медиана|минимум|максимум|дисперсия|ско|(ст|станд|стандартное) (откл|отклон|отклонение)|` +
	`total|totals|sum|overall|mean|median|minimum|maximum|variance|std|stdev|std dev|standard deviation|` +
	`σ|∑|总和|求和|总数|总分|平均|平均值|平均数|平均分|均值|中位数|标准差|方差|最小值|最大值)$`)

func isTotalLabel(key string) bool { return key != "" && totalLabel.MatchString(key) }

// These begin the labels of a mean and of a sum, as in Средний балл, but also those of observations.
var (
	meanLabel = regexp.MustCompile(`^(средн\pL*|ср|average|avg|mean)( |$)|^平均`)
	sumLabel  = regexp.MustCompile(`^(сумма|общ(ий|ая|ее)|все|total|sum|all)( |$)|^(总|全部)`)
)

// statisticOf is what a label may stand for that is also a name or a grade, as Среднее is a level of education.
// A last row with no label may hold means too.
func statisticOf(key string) func([]float64) float64 {
	switch {
	case key == "" || meanLabel.MatchString(key):
		return func(xs []float64) float64 { return stat.Mean(xs, nil) }
	case sumLabel.MatchString(key):
		return floats.Sum
	case key == "sd":
		return func(xs []float64) float64 { return stat.StdDev(xs, nil) }
	case key == "min", key == "мин":
		return floats.Min
	case key == "max", key == "макс":
		return floats.Max
	}
	return nil
}

// labelKey is a label in lower case and without punctuation.
func labelKey(text string) string {
	parts := func(r rune) bool { return isBlank(r) || unicode.IsPunct(r) }
	key := strings.Join(strings.FieldsFunc(strings.ToLower(text), parts), " ")
	if first, _ := utf8.DecodeRuneInString(key); unicode.Is(unicode.Han, first) {
		return strings.ReplaceAll(key, " ", "") // as in 合 计, which is spaced to fill its cell
	}
	return key
}

// findTotals returns the problem of the rows that may be totals, or nil.
func (t *Table) findTotals() *diag.Problem {
	doubtful, labelled := t.labelledRows()
	summaries := make([]bool, t.Rows)
	for _, i := range doubtful {
		summaries[i] = true
	}
	for _, rows := range labelled {
		for _, i := range rows.indices {
			summaries[i] = true
		}
	}
	for _, rows := range labelled {
		if t.holdStatistics(rows, summaries) {
			doubtful = append(doubtful, rows.indices...)
		}
	}
	why := ""
	first, last := 0, t.Rows-1
	for last > 0 && t.body[last].count(isNumber) == 0 { // a note may follow the total
		last--
	}
	for _, end := range []int{first, last} {
		if len(doubtful) == 0 && !t.keeps(t.body[end]) && t.sumsOthers(end) {
			doubtful, why = []int{end}, ": it holds the sums of the other rows"
		}
	}
	if len(doubtful) == 0 {
		return nil
	}
	const mostListed = 50
	slices.Sort(doubtful)
	var rows []row
	for _, i := range doubtful[:min(len(doubtful), mostListed)] {
		rows = append(rows, t.body[i])
	}
	return t.grid.problem(rows[0], 0, t.skipOrKeepFix(rows...),
		"row %d looks like a row of totals%s", rows[0].number, why)
}

// statisticRows are the rows of the body whose label may name one statistic.
type statisticRows struct {
	statistic func([]float64) float64
	indices   []int
}

// labelledRows finds the labels of totals and of statistics. A label stands before a number of its row.
func (t *Table) labelledRows() (totals []int, statistics map[string]statisticRows) {
	statistics = map[string]statisticRows{}
	for i, r := range t.body {
		if r.isSummary && !t.keeps(r) {
			totals = append(totals, i)
			continue
		}
		for field, text := range r.cells {
			lacksLabel := text == "" && i == t.Rows-1 && field == t.columns[0].field && t.IsText(0)
			if t.keeps(r) || !lacksLabel && !strings.ContainsFunc(text, isLabelRune) {
				continue
			}
			key := labelKey(text)
			statistic := statisticOf(key)
			if !isTotalLabel(key) && statistic == nil || !slices.ContainsFunc(r.cells[field+1:], isNumber) {
				continue
			}
			if isTotalLabel(key) {
				totals = append(totals, i)
			} else {
				statistics[key] = statisticRows{statistic, append(statistics[key].indices, i)}
			}
			break
		}
	}
	return totals, statistics
}

func isLabelRune(r rune) bool { return unicode.IsLetter(r) || r == '∑' }

// holdStatistics reports whether each of the rows holds their statistic: of the rows since the last one like it or, if
// it is the first row, of those below. Summaries are the rows that do not count.
func (t *Table) holdStatistics(rows statisticRows, summaries []bool) bool {
	from := 0
	for _, i := range rows.indices {
		to := i
		if i == 0 {
			to = t.Rows
		}
		holds := t.inEveryColumn(i, func(numbers []float64) bool {
			var terms []float64
			for j := from; j < to; j++ {
				if !summaries[j] && !math.IsNaN(numbers[j]) {
					terms = append(terms, numbers[j])
				}
			}
			x := numbers[i]
			return len(terms) >= 2 && math.Abs(x-rows.statistic(terms)) <= lastDigit(x)/2+1e-9*math.Abs(x)
		})
		from = i + 1
		if !holds {
			return false
		}
	}
	return true
}

// sumsOthers allows for the rounding of each term, up to a fiftieth of the sum: 5 is not 1 + 2 + 3 rounded.
// Some column must have three terms, each less than the sum, since neither 1, 2, 3 nor 0, −1, 1 holds a total.
func (t *Table) sumsOthers(i int) bool {
	enoughTerms := false
	return t.inEveryColumn(i, func(numbers []float64) bool {
		x, others := numbers[i], slices.Concat(numbers[:i], numbers[i+1:])
		terms := slices.DeleteFunc(others, func(term float64) bool { return term == 0 || math.IsNaN(term) })
		enoughTerms = enoughTerms || len(terms) >= 3 && floats.Norm(terms, math.Inf(1)) < math.Abs(x)
		rounding := float64(len(terms)+1) * lastDigit(numbers...) / 2
		return math.Abs(x-floats.Sum(terms)) <= min(rounding, math.Abs(x)/50)+1e-9*math.Abs(x)
	}) && enoughTerms
}

// inEveryColumn reports whether row i has numbers, and a test holds in the column of each.
func (t *Table) inEveryColumn(i int, holds func(numbers []float64) bool) bool {
	tested := false
	for _, c := range t.columns {
		if isNumber(t.body[i].at(c.field)) {
			tested = true
			if !holds(c.parsed().numbers) {
				return false
			}
		}
	}
	return tested
}

// lastDigit is the unit of the last decimal place that any of the numbers fills: 0.01 for 1.5 and 2.25.
func lastDigit(numbers ...float64) float64 {
	const finest = 1e-15
	unit := 1.0
	for _, x := range numbers {
		for unit > finest && math.Abs(math.Remainder(x, unit)) > 1e-12*math.Abs(x) {
			unit /= 10
		}
	}
	return unit
}
