package directive

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// csvDigits is few enough for a file to be the same on every processor.
const csvDigits = 10

// Files are what a site holds of the figure, by their extensions.
func (f *Figure) Files() map[string]func() []byte {
	switch {
	case f.Show == ShowNone:
		return nil
	case f.IsTable():
		return map[string]func() []byte{".csv": f.CSV}
	}
	return map[string]func() []byte{".svg": f.SVG, ".csv": f.CSV}
}

// SVG is the figure as a standalone file, with its legend. Of a sweep it has up to four frames, and a table has none.
func (f *Figure) SVG() []byte {
	if f.Failed() || f.IsTable() {
		return nil
	}
	var frames []chart.Frame
	for _, i := range f.samples() {
		frames = append(frames, f.charts()[i])
	}
	return chart.Sheet(frames, f.loc)
}

// CSV is all the figure's values, a number to a row: name, at, value. A list's element is at its index and
// a curve's point at its x; null is an empty cell. A sweep adds a first column with the frame's number.
// Of a directive that prints rows of data, it is those rows.
func (f *Figure) CSV() []byte {
	var b bytes.Buffer
	w := csv.NewWriter(&b)
	write := func(swept string, cells ...string) {
		if f.swept != "" {
			cells = slices.Insert(cells, 0, swept)
		}
		_ = w.Write(cells) // a buffer takes everything
	}
	if listing := f.listing(); listing != nil {
		_ = w.WriteAll(records(listing, inert, func(x float64, _ string) string { return csvNumber(x) })) // a buffer takes everything
		return b.Bytes()
	}
	write(inert(f.swept), "name", "at", "value")
	for n, frame := range f.frames {
		for _, v := range frame.Values {
			for i, x := range v.Numbers {
				at := ""
				if v.Index != nil {
					at = strconv.Itoa(i)
				}
				write(csvNumber(frame.at), inert(v.Name), at, csvNumber(x))
			}
		}
		if frame.Curves == nil || frame.FixedCurves && n > 0 {
			continue
		}
		for _, curve := range frame.Curves() {
			name := inert(curve.Label)
			for _, p := range curve.Points {
				at := csvNumber(p.X)
				if frame.NameOfX != nil && at != "" {
					at = inert(frame.NameOfX(p.X))
				}
				write(csvNumber(frame.at), name, at, csvNumber(p.Y))
			}
		}
	}
	w.Flush()
	return b.Bytes()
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

// inert keeps a spreadsheet from taking an author's text for a formula, even one that splits cells at semicolons.
func inert(text string) string {
	parts := strings.Split(strings.Join(strings.Fields(text), " "), ";")
	for i, part := range parts {
		if start := strings.TrimLeft(typed.Plain(part), ` "`); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// JSON is the values at full precision, in the order of the table. For a sweep, "values" is its first frame
// and "sweep" holds them all.
func (f *Figure) JSON() []byte {
	if f.Failed() {
		return nil
	}
	out := struct {
		Directive string     `json:"directive"`
		Values    jsonValues `json:"values"`
		Sweep     *jsonSweep `json:"sweep,omitempty"`
	}{Directive: f.Directive, Values: f.frames[0].Values}
	if f.swept != "" {
		out.Sweep = &jsonSweep{Argument: f.swept}
		for _, frame := range f.frames {
			out.Sweep.Frames = append(out.Sweep.Frames, jsonFrame{frame.at, frame.Values})
		}
	}
	encoded, _ := json.Marshal(out) // every number is finite or written as null
	return append(encoded, '\n')
}

type jsonSweep struct {
	Argument string      `json:"argument"`
	Frames   []jsonFrame `json:"frames"`
}

type jsonFrame struct {
	At     float64    `json:"at"`
	Values jsonValues `json:"values"`
}

// jsonValues is an object that keeps its order.
type jsonValues []result.Value

func (values jsonValues) MarshalJSON() ([]byte, error) {
	members := make([]string, len(values))
	for i, v := range values {
		numbers := make([]string, len(v.Numbers))
		for j, x := range v.Numbers {
			if numbers[j] = syntax.FormatNumber(x); math.IsNaN(x) {
				numbers[j] = "null"
			}
		}
		name, _ := json.Marshal(v.Name) // any string will do
		if v.Index == nil || v.Absent {
			members[i] = fmt.Sprintf("%s:%s", name, numbers[0])
		} else {
			members[i] = fmt.Sprintf("%s:[%s]", name, strings.Join(numbers, ","))
		}
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// Table is the values for a terminal, under the names by which <<value>> reads them.
func (f *Figure) Table() string {
	var parts []string
	for _, frame := range f.frames {
		if frame.Listing != nil {
			return aligned(records(frame.Listing, strings.TrimSpace, func(x float64, cell string) string { return f.listed(frame.Listing, x, cell) }), "")
		}
		if len(frame.Values) == 0 && f.rows == nil {
			return fmt.Sprintf("%s has no values without %s=\n", f.Directive, f.spec.ValuesNeed)
		}
		var rows [][]string
		if frame.Prior != "" && f.rows == nil {
			rows = append(rows, []string{"prior", frame.Prior, f.priorHeading().Label})
		}
		for _, v := range f.shownValues(frame.Result) {
			rows = append(rows, f.terminalRows(v)...)
		}
		if frame.heading == "" {
			parts = append(parts, aligned(rows, ""))
		} else {
			parts = append(parts, frame.heading+"\n"+aligned(rows, "  "))
		}
	}
	return strings.Join(parts, "\n")
}

func (f *Figure) terminalRows(v result.Value) (rows [][]string) {
	numbers := v.Numbers
	if v.Absent {
		numbers = numbers[:1]
	}
	for i := range numbers {
		name, label := v.Name, v.Label(f.loc)
		switch {
		case v.Index == nil || v.Absent:
		case v.Matrix:
			n := len(v.Index.Names)
			name, label = fmt.Sprintf("%s[%d]", name, i), f.loc.T("value."+v.Name+".element", v.Index.Names[i/n], v.Index.Names[i%n])
		default:
			name, label = fmt.Sprintf("%s[%d]", name, i), label+" ["+v.Index.Names[i]+"]"
		}
		if label == name {
			label = ""
		}
		if why := v.Reason(i, f.loc); why != "" {
			label = f.loc.T("figure.note", cmp.Or(label, name), why)
		}
		rows = append(rows, []string{name, v.Text(i, f.digits, f.loc), label})
	}
	return rows
}

// aligned pads cells into columns by their width in a terminal.
func aligned(rows [][]string, indent string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], diag.Width(cell))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		padded := make([]string, len(row))
		for i, cell := range row {
			padded[i] = cell + strings.Repeat(" ", widths[i]-diag.Width(cell))
		}
		// Column names come from a data file, and must not steer the terminal.
		b.WriteString(strings.TrimRight(strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, indent+strings.Join(padded, "  ")), " ") + "\n")
	}
	return b.String()
}
