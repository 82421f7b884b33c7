package directive

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"unicode"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// Files are what a site holds of the figure, by their extensions.
func (f *Figure) Files() map[string]func() []byte {
	switch {
	case f.Show == ShowNone:
		return nil
	case f.IsTable(), f.withholds && !f.drawn():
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

// JSON is the values at full precision, in the order of the table. For a sweep, "values" is its first frame
// and "sweep" holds them all, or "sweeps" if there are several.
func (f *Figure) JSON() []byte {
	if f.Failed() {
		return nil
	}
	out := struct {
		Directive string      `json:"directive"`
		Values    jsonValues  `json:"values"`
		Sweep     *jsonSweep  `json:"sweep,omitempty"`
		Sweeps    *jsonSweeps `json:"sweeps,omitempty"`
	}{Directive: f.Directive, Values: f.frames[0].Values}
	switch names := f.sweepNames(); {
	case len(names) == 1:
		out.Sweep = &jsonSweep{Argument: names[0]}
		for _, frame := range f.frames {
			out.Sweep.Frames = append(out.Sweep.Frames, jsonFrame[float64]{frame.at()[0], frame.Values})
		}
	case len(names) > 1:
		out.Sweeps = &jsonSweeps{Arguments: names}
		for _, frame := range f.frames {
			out.Sweeps.Frames = append(out.Sweeps.Frames, jsonFrame[[]float64]{frame.at(), frame.Values})
		}
	}
	encoded, _ := json.Marshal(out) // every number is finite or written as null
	return append(encoded, '\n')
}

type jsonSweep struct {
	Argument string               `json:"argument"`
	Frames   []jsonFrame[float64] `json:"frames"`
}

type jsonSweeps struct {
	Arguments []string               `json:"arguments"`
	Frames    []jsonFrame[[]float64] `json:"frames"`
}

type jsonFrame[At float64 | []float64] struct {
	At     At         `json:"at"`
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
		if l := frame.Listing; l != nil {
			parts = append(parts, aligned(f.shownRecords(l), ""))
			if !l.BesideValues || len(f.shownValues(frame.Result)) == 0 {
				break
			}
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
		if frame.settings == nil {
			parts = append(parts, aligned(rows, ""))
		} else {
			parts = append(parts, f.frameHeading(frame)+"\n"+aligned(rows, "  "))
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
			name, label = fmt.Sprintf("%s[%d]", name, i), f.loc.T("value."+v.Name+".element", v.Index.Names[i/n],
				v.Index.Names[i%n])
		case v.Inner != nil || v.Index.IsGroups:
			name, label = name+"["+v.Subscript(i)+"]", label+" ["+v.Subscript(i)+"]"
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
