package directive

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/figure/result"
)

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
		if f.showsPrior(frame.Result) {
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
			name = fmt.Sprintf("%s[%d]", name, i)
			label = f.loc.T("value."+v.Name+".element", v.Index.Names[i/n], v.Index.Names[i%n])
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

// controls must not steer the terminal from a data file's column names.
var controls = regexp.MustCompile(`\p{Cc}`)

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
		line := controls.ReplaceAllString(strings.Join(padded, "  "), " ")
		b.WriteString(strings.TrimRight(indent+line, " ") + "\n")
	}
	return b.String()
}
