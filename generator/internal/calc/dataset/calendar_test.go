package dataset

import (
	"slices"
	"strings"
	"testing"
)

func TestCalendars(t *testing.T) {
	for texts, want := range map[string][]int{ // days from the first; nil for no calendar
		"29.09 30.09 01.10 15.10":        {0, 1, 2, 16},
		"15.10 01.10 29.09":              {0, -14, -16},
		"30.12 31.12 02.01":              {0, 1, 3},
		"28.02 01.03":                    {0, 1},
		"25.12 28.02 29.02 01.03":        {0, 65, 66, 67},
		"15.09 15.12 15.03 15.06":        {0, 91, 181, 273},
		"9.29 9.30 10.01":                {0, 1, 2},
		"9月29日 10月2日":                    {0, 3},
		"01.02.2024 01.03.2024 1.3.2025": {0, 29, 394},
		"31.12.23 02.01.24":              {0, 2},
		"2024-02-28 2024-03-01":          {0, 2},
		"2024/2/28 2024/3/1":             {0, 2},
		"2024年1月 2024年3月":                {0, 60},
		"11.2024 01.2025":                {0, 61},
		"2024.10 2024.11":                {0, 31},
		"9/29/2024 10/1/2024":            {0, 2},
		"29/9/2024 1/10/2024":            {0, 2},
		"1/2/2024 1/3/2024":              nil,
		"01.09 01.10 01.11":              nil,
		"15.03 15.09 15.06 15.12":        nil,
		"08.45 09.50":                    nil,
		"2024-02-28 2024-02-30":          nil,
		"1001-1 1001-2":                  nil,
		"2009-10 2010-11 2011-12":        nil,
		"2024-09-29 2024-09-30 unknown":  nil,
	} {
		var got []int
		if c, ok := FindCalendar(strings.Fields(texts)); ok {
			dates := c.parse(strings.Fields(texts))
			for _, date := range dates {
				got = append(got, int(date.Sub(dates[0]).Hours()/24))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", texts, got, want)
		}
	}
}
