package chart

import (
	"strings"
	"testing"
	"time"

	"urok/generator/internal/base/locale"
	"urok/templates"
)

func TestDateTicks(t *testing.T) {
	all, err := locale.LoadStrings(templates.FS)
	if err != nil {
		t.Fatal(err)
	}
	day := func(text string) float64 {
		date, _ := time.Parse(time.DateOnly, text)
		return Day(date)
	}
	full := Calendar{Years: true, Days: true}
	for _, c := range []struct {
		from, to string
		calendar Calendar
		lang     locale.Lang
		want     string
	}{
		{"2024-12-30", "2025-01-02", full, locale.Russian, "30.12 2024|31.12|1.01 2025|2.01"},
		{"2001-09-29", "2001-10-01", Calendar{Days: true}, locale.Chinese, "9月29日|9月30日|10月1日"},
		{"2024-09-01", "2024-09-29", full, locale.Russian, "2.09 2024|9.09|16.09|23.09"},
		{"2024-11-01", "2025-01-01", Calendar{Years: true}, locale.Russian, "ноя 2024|дек|янв 2025"},
		{"2024-01-02", "2024-12-31", full, locale.Chinese, "3月 2024|5月|7月|9月|11月"},
		{"1895-06-01", "2024-01-01", full, locale.Russian, "1900|1920|1940|1960|1980|2000|2020"},
	} {
		var labels []string
		for _, lines := range (Axis{Range: Range{day(c.from), day(c.to)}, Dates: c.calendar}).scale().dateTicks(all.Locale(c.lang), 290).labels {
			var label []string
			for _, line := range lines {
				label = append(label, line.String())
			}
			labels = append(labels, strings.Join(label, " "))
		}
		if got := strings.Join(labels, "|"); got != c.want {
			t.Errorf("%s to %s: got %s, want %s", c.from, c.to, got, c.want)
		}
	}
}
