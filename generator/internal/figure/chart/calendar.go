package chart

import (
	"math"
	"strconv"
	"time"

	"gonum.org/v1/plot/vg"

	"urok/generator/internal/base/locale"
)

// Calendar says what an axis of dates shows. The zero value is for an axis of numbers.
type Calendar struct{ Years, Days bool }

const secondsInDay = 24 * 60 * 60

// Day is the place of a date on an axis.
func Day(date time.Time) float64 { return float64(date.Unix() / secondsInDay) }

func dateAt(day float64) time.Time { return time.Unix(int64(math.Round(day))*secondsInDay, 0).UTC() }

// Format writes the date at a place in the order of ISO 8601.
func (c Calendar) Format(day float64) string {
	switch {
	case !c.Years:
		return dateAt(day).Format("01-02")
	case !c.Days:
		return dateAt(day).Format("2006-01")
	}
	return dateAt(day).Format(time.DateOnly)
}

// period is a distance between ticks, in days or in months.
type period struct{ days, months int }

var periods = []period{
	{days: 1}, {days: 2}, {days: 7}, {days: 14},
	{months: 1}, {months: 2}, {months: 3}, {months: 6},
	{months: year}, {months: 2 * year}, {months: 5 * year}, {months: 10 * year},
	{months: 20 * year}, {months: 50 * year}, {months: 100 * year}, {months: 200 * year},
}

const year = 12 // months

// within lists the first days of the periods in a range, up to a limit. Weeks start on Mondays.
func (p period) within(r Range, most int) (dates []time.Time) {
	const monday = 4 // 5 January 1970
	if p.days > 0 {
		for _, day := range multiples(Range{r.Min - monday, r.Max - monday}, float64(p.days), most) {
			dates = append(dates, dateAt(day+monday))
		}
		return dates
	}
	months := func(date time.Time) float64 { return float64(12*date.Year() + int(date.Month()) - 1) }
	for _, month := range multiples(Range{months(dateAt(math.Ceil(r.Min)-1)) + 1, months(dateAt(math.Floor(r.Max)))},
		float64(p.months), most) {
		dates = append(dates, time.Date(0, time.Month(month+1), 1, 0, 0, 0, 0, time.UTC))
	}
	return dates
}

// dateTicks takes the shortest period whose labels have room.
func (s scale) dateTicks(loc *locale.Locale, length vg.Length) (t ticks) {
	const most, gap = 7, 8
	for _, p := range periods {
		dates := p.within(s.Range, most+1)
		if p.days > 0 && !s.Dates.Days || len(dates) > most {
			continue
		}
		t = ticks{}
		for i, date := range dates {
			t.add(s.share(Day(date)), s.Dates.label(loc, date, p, i == 0 || date.Year() != dates[i-1].Year())...)
		}
		if len(dates) < 2 || t.width()+gap <= vg.Length(t.at[1]-t.at[0])*length {
			break
		}
	}
	return t
}

// label has the year in a second line, where a new one begins.
func (c Calendar) label(loc *locale.Locale, date time.Time, p period, newYear bool) []RichText {
	yearLine := Plain(strconv.Itoa(date.Year()))
	lines := []RichText{Plain(loc.T("month." + strconv.Itoa(int(date.Month()))))}
	switch {
	case p.months >= year && c.Years:
		return []RichText{yearLine}
	case p.days > 0:
		lines[0] = Plain(date.Format(loc.T("date.day")))
	}
	if c.Years && newYear {
		lines = append(lines, yearLine)
	}
	return lines
}
