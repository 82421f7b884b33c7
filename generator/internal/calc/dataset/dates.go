package dataset

import (
	"cmp"
	"regexp"
	"slices"
	"time"
)

// Each of 29.09, 01.2024 and 2024.10 reads as a decimal. Only the whole column can show that they are dates.

// dateShape is a way to write a date with one point.
type dateShape struct {
	pattern *regexp.Regexp
	layout  string // for time.Parse
	hasYear bool
}

var dateShapes = []dateShape{
	{regexp.MustCompile(`^\d\d?\.\d\d?$`), "2.1", false},
	{regexp.MustCompile(`^\d\d?\.\d\d$`), "1.2", false},
	{regexp.MustCompile(`^\d\d?\.(19|20)\d\d$`), "1.2006", true},
	{regexp.MustCompile(`^(19|20)\d\d\.\d\d?$`), "2006.1", true},
	{regexp.MustCompile(`^\d\d\.\d\d$`), "15.04", false},
}

var (
	dateName = regexp.MustCompile(`(?i)(^|\PL)(дата|даты|date|месяц|month)($|\PL)|日期|月份|年月`)
	// codeName heads numbers such as 1.2 and 1.10, whose point is no decimal mark.
	codeName = regexp.MustCompile(`(?i)^(№|#|(номер|пункт|раздел|версия|код|id|no|version|section|code)($|\PL))|序号|编号|版本`)
)

// parse returns nil unless every cell has this shape.
func (shape dateShape) parse(cells []string) (dates []time.Time) {
	for _, text := range cells {
		date, err := time.Parse(shape.layout, text)
		if err != nil || !shape.pattern.MatchString(text) {
			return nil
		}
		dates = append(dates, date)
	}
	return dates
}

func mayBeDate(text string) bool {
	return slices.ContainsFunc(dateShapes, func(shape dateShape) bool { return shape.parse([]string{text}) != nil })
}

// holdsDates reports whether the numbers of a column are dates, and whether they may well be.
// decimalComma says that the file's other numbers have one.
func (c *column) holdsDates(decimalComma bool) (surely, maybe bool) {
	cells := c.dateLike
	padded := slices.ContainsFunc(cells, func(text string) bool { return text[0] == '0' && text[1] != '.' })
	twoDigits := !slices.ContainsFunc(cells, func(text string) bool { return text[len(text)-2] == '.' })
	for _, shape := range dateShapes {
		dates := shape.parse(cells)
		switch {
		case dates == nil:
		case padded:
			return true, true
		case shape.layout == "15.04":
		case dateName.MatchString(c.head.text) && (twoDigits || shape.hasYear && steadyMonths(dates)),
			decimalComma && twoDigits && shape.layout != "1.2" && len(dates) > 1,
			len(dates) >= 3 && shape.layout == "1.2006",
			len(dates) >= 3 && shape.layout == "2006.1" && twoDigits && steadyMonths(dates),
			len(dates) >= 4 && shape.layout == "2.1" && twoDigits && slices.IsSortedFunc(dates, time.Time.Compare) && !isMonotone(c.values),
			len(dates) >= 3 && !shape.hasYear && crossesMonth(dates, shape.layout == "1.2"):
			return true, true
		default:
			maybe = maybe || twoDigits && (shape.hasYear || shape.layout == "2.1" && len(dates) >= 3)
		}
	}
	return false, maybe
}

func isMonotone(xs []float64) bool {
	return slices.IsSorted(xs) || slices.IsSortedFunc(xs, func(a, b float64) int { return cmp.Compare(b, a) })
}

func steadyMonths(dates []time.Time) bool {
	months := func(i int) int {
		return 12*(dates[i].Year()-dates[i-1].Year()) + int(dates[i].Month()-dates[i-1].Month())
	}
	for i := 2; i < len(dates); i++ {
		if months(i) != months(1) {
			return false
		}
	}
	return len(dates) > 2 && months(1) != 0 && months(1)%12 != 0
}

// crossesMonth reports days that run on into another month, at most a week apart and, if asked, evenly.
func crossesMonth(dates []time.Time, evenly bool) bool {
	const day, year = 24 * time.Hour, 366 // a date without a year is in year 0, a leap year
	days := func(i int) int { return (int(dates[i].Sub(dates[i-1])/day) + year) % year }
	forwards, backwards := true, true
	for i := 1; i < len(dates); i++ {
		if evenly && days(i) != days(1) {
			return false
		}
		forwards, backwards = forwards && days(i) <= 7, backwards && (days(i) == 0 || days(i) >= year-7)
	}
	return (forwards || backwards) && dates[0].Month() != dates[len(dates)-1].Month()
}

// learnHabits finds the columns of dates, and what the other columns of numbers show of the file's decimal mark.
func (t *Table) learnHabits() {
	decimalComma := slices.ContainsFunc(t.columns, func(c *column) bool { return c.habits == decimalHabit(comma) })
	for i, c := range t.columns {
		var maybeDates bool
		c.isDates, maybeDates = c.holdsDates(decimalComma)
		if c.dateLike = nil; !maybeDates && !t.IsText(i) && !codeName.MatchString(c.head.text) {
			t.habits |= c.habits
		}
	}
}
