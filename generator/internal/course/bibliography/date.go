package bibliography

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// date has 0 for each part that is not known.
type date struct{ year, month, day int }

var (
	isoDate     = regexp.MustCompile(`(\d{4})[-/.年](\d\d?)(?:[-/.月](\d\d?))?(?:\D|$)`)
	russianDate = regexp.MustCompile(`(\d\d?)\.(\d\d?)\.(\d{4})`)
	fourDigits  = regexp.MustCompile(`\d{4}`)
	months      = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")
)

// parseDate is the zero date for a text that has no month.
func parseDate(text string) date {
	if m := russianDate.FindStringSubmatch(text); m != nil {
		return newDate(m[3], m[2], m[1])
	}
	if m := isoDate.FindStringSubmatch(text); m != nil {
		return newDate(m[1], m[2], m[3])
	}
	return date{}
}

// newDate takes a month by its number or, as BibTeX has it, by its English name.
func newDate(year, month, day string) (d date) {
	d.year, _ = strconv.Atoi(year)
	d.day, _ = strconv.Atoi(day)
	if d.month, _ = strconv.Atoi(month); d.month == 0 {
		month = strings.ToLower(month)
		d.month = 1 + slices.IndexFunc(months, func(name string) bool { return strings.HasPrefix(month, name) })
	}
	if d.year == 0 || d.month < 1 || d.month > 12 {
		return date{}
	}
	return d
}

// iso is 2024-01-05, 2024-01, or "" for the zero date.
func (d date) iso() string { return strings.Join(d.parts(), "-") }

// russian is 05.01.2024, 01.2024, or "" for the zero date.
func (d date) russian() string {
	parts := d.parts()
	slices.Reverse(parts)
	return strings.Join(parts, ".")
}

func (d date) parts() (parts []string) {
	for _, part := range []int{d.year, d.month, d.day} {
		if part > 0 {
			parts = append(parts, fmt.Sprintf("%02d", part))
		}
	}
	return parts
}
