package dataset

import (
	"slices"
	"strings"
	"time"
)

// A Calendar reads dates as one column writes them.
type Calendar struct {
	layout string    // for time.Parse
	start  time.Time // of a year of dates that name none
}

// dateLayouts are for time.Parse. A text may fit several, as 01.02 does.
var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "2006年1月2日", "2.1.2006", "2-1-2006", "2/1/2006", "1/2/2006", "2.1.06",
	"2006-1", "2006/1", "2006.1", "2006年1月", "1.2006", "1/2006",
	"2.1", "1.2", "1月2日",
}

// FindCalendar returns the calendar of texts that are all dates, and can be read in only one way.
func FindCalendar(texts []string) (found Calendar, ok bool) {
	for _, layout := range dateLayouts {
		c := Calendar{layout: layout, start: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)} // a leap year
		dates := c.parse(texts)
		switch {
		case dates == nil, !c.HasDay() && !slices.ContainsFunc(dates, isNoSeason):
			continue
		case ok:
			return Calendar{}, false
		case !c.HasYear():
			if c.start, ok = firstDay(dates); !ok {
				return Calendar{}, false
			}
		}
		found, ok = c, true
	}
	return found, ok
}

// isNoSeason tells a month from a season or a school year, such as 2010-11.
func isNoSeason(month time.Time) bool { return int(month.Month()) != (month.Year()+1)%100 }

// HasYear reports whether the dates name their year. If not, [Calendar.Date] gives them an arbitrary one.
func (c Calendar) HasYear() bool { return strings.Contains(c.layout, "06") }

// HasDay is false of months, which [Calendar.Date] reads as their first days.
func (c Calendar) HasDay() bool {
	return strings.Contains(strings.Replace(c.layout, "2006", "", 1), "2")
}

// Date reads one date.
func (c Calendar) Date(text string) (time.Time, bool) {
	date, err := time.Parse(c.layout, text)
	if err != nil {
		return time.Time{}, false
	}
	if !c.HasYear() {
		if date.AddDate(c.start.Year(), 0, 0).Before(c.start) {
			return date.AddDate(c.start.Year()+1, 0, 0), true
		}
		return date.AddDate(c.start.Year(), 0, 0), true
	}
	return date, date.Year() >= firstYear && date.Year() <= lastYear
}

// Beyond these years, 1234-5 is more likely a code.
const firstYear, lastYear = 1600, 2200

// parse returns nil unless every text is a date.
func (c Calendar) parse(texts []string) (dates []time.Time) {
	for _, text := range texts {
		date, ok := c.Date(text)
		if !ok {
			return nil
		}
		dates = append(dates, date)
	}
	return dates
}

// firstDay finds where a year of dates starts, if they name none: in the middle of a gap of half a year or, if they
// come in order, just before the first. The year is a leap year only if they have 29 February.
func firstDay(dates []time.Time) (start time.Time, ok bool) {
	const day, halfYear = 24 * time.Hour, 183
	ahead := func(from, to time.Time) int { return (to.YearDay() - from.YearDay() + 366) % 366 }
	sorted := slices.SortedFunc(slices.Values(dates), time.Time.Compare)
	fromFirst := func(a, b time.Time) int { return ahead(dates[0], a) - ahead(dates[0], b) }
	start, ok = dates[0], slices.IsSortedFunc(dates, fromFirst)
	for i, date := range sorted {
		if gap := ahead(date, sorted[(i+1)%len(sorted)]); gap >= halfYear {
			start, ok = date.Add(time.Duration(gap/2)*day), true
		}
	}
	year := 2001
	isLeapDay := func(date time.Time) bool { return date.Month() == time.February && date.Day() == 29 }
	if i := slices.IndexFunc(dates, isLeapDay); i >= 0 {
		year = 2004
		if dates[i].YearDay() < start.YearDay() {
			year--
		}
	}
	return time.Date(year, start.Month(), start.Day(), 0, 0, 0, 0, time.UTC), ok
}
