package directive

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/typed"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// csvDigits is few enough for a file to be the same on every processor.
const csvDigits = 10

// CSV is the figure's values and all that it draws, a number to a row: name, at, value. A list's element is at its
// index and a point at its x; null is an empty cell. Each sweep adds a column before them, with the frame's number.
// Of a directive that prints rows of data, it is those rows.
//
// In a lesson that withholds its solutions, it has only what the page shows, to the digits that it shows.
func (f *Figure) CSV() []byte { return f.csv() }

func (f *Figure) newCSV() []byte {
	var rows [][]string
	if listing := f.listing(); listing != nil {
		rows = records(listing, Inert, func(c result.ListedColumn, row int) string {
			x := c.Numbers[row]
			if f.withholds && listing.Rounded {
				x, _ = c.Rounded(row, f.digits)
			}
			return csvNumber(x)
		})
	} else {
		rows = f.csvRows()
	}
	var b bytes.Buffer
	_ = csv.NewWriter(&b).WriteAll(rows) // a buffer takes everything
	return b.Bytes()
}

func (f *Figure) csvRows() (rows [][]string) {
	var header []string
	for _, name := range f.sweepNames() {
		header = append(header, Inert(name))
	}
	rows = [][]string{append(header, "name", "at", "value")}
	add := func(at []float64, more [][]string) {
		swept := make([]string, len(f.sweeps()))
		for i, x := range at {
			if f.withholds {
				x = f.loc.AsGiven(x)
			}
			swept[i] = csvNumber(x)
		}
		for _, row := range more {
			rows = append(rows, slices.Concat(swept, row))
		}
	}
	for _, frame := range f.frames {
		add(frame.at(), f.valueRows(frame.Result))
	}
	if f.Failed() || f.IsTable() || f.withholds && !f.drawn() {
		return rows
	}
	drawn := make([][]chart.Series, len(f.frames))
	for i := range drawn {
		drawn[i] = f.seriesOf(i)
	}
	// A series that no frame changes, as data mostly are, is written once, with no frame's number.
	fixed := map[string]bool{}
	for _, series := range drawn[0] {
		isSame := func(other chart.Series) bool { return sameSeries(series, other) }
		lacks := func(frame []chart.Series) bool { return !slices.ContainsFunc(frame, isSame) }
		if fixed[series.Name] = !slices.ContainsFunc(drawn[1:], lacks); fixed[series.Name] {
			series.Points = series.AllPoints()
			add(nil, f.seriesRows(series))
		}
	}
	for i, frame := range drawn {
		for _, series := range frame {
			if !fixed[series.Name] {
				add(f.frames[i].at(), f.seriesRows(series))
			}
		}
	}
	return rows
}

func (f *Figure) valueRows(r result.Result) (rows [][]string) {
	values := r.Values
	switch {
	case f.withholds && f.Show == ShowFigure:
		values = nil
	case f.withholds:
		values = f.shownValues(r)
	}
	if f.widget() != nil { // the file does not follow the controls, so it says where they stood
		values = slices.Concat(r.Inputs, slices.DeleteFunc(slices.Clone(values), func(v result.Value) bool {
			return slices.ContainsFunc(r.Inputs, func(input result.Value) bool { return input.Name == v.Name })
		}))
	}
	for _, v := range values {
		for i, x := range v.Numbers {
			at := ""
			if v.Index != nil {
				at = Inert(v.Subscript(i))
			}
			if f.withholds {
				x, _ = v.Rounded(i, max(f.digits, v.LeastDigits))
			}
			rows = append(rows, []string{Inert(v.Name), at, csvNumber(x)})
		}
	}
	return rows
}

func (f *Figure) seriesOf(frame int) []chart.Series {
	return chart.SeriesOf(f.charts()[frame].Panels, f.loc)
}

func sameSeries(s, other chart.Series) bool {
	return s.Name == other.Name && slices.EqualFunc(s.Points, other.Points, func(p, q chart.Point) bool {
		return cmp.Compare(p.X, q.X) == 0 && cmp.Compare(p.Y, q.Y) == 0 // unlike ==, it finds NaN equal to NaN
	})
}

func (f *Figure) seriesRows(s chart.Series) (rows [][]string) {
	if f.withholds {
		if len(s.Points) <= 2 { // a mark, or the ends of an interval: its name beside its number would be an answer
			return nil
		}
		s.Points = s.AsSeen()
	}
	name := Inert(s.Name)
	for _, p := range s.Points {
		if at, value, ok := s.Place(p); ok {
			rows = append(rows, []string{name, Inert(at), csvNumber(value)})
		} else {
			rows = append(rows, []string{name, csvNumber(p.X), csvNumber(p.Y)})
		}
	}
	return rows
}

func csvNumber(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return ""
	}
	if x == 0 {
		return "0"
	}
	// A number such as 2⁻¹⁵ lies on a tie, where the last bit would decide. Rounding twice settles it.
	return strconv.FormatFloat(result.Shortened(x), 'g', csvDigits, 64)
}

// Inert keeps a spreadsheet from taking an author's text for a formula, even one that splits cells at semicolons.
func Inert(text string) string {
	parts := strings.Split(strings.Join(strings.Fields(text), " "), ";")
	for i, part := range parts {
		start := strings.TrimLeft(typed.Plain(part), ` "`)
		if start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
