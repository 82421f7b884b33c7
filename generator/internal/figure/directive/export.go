package directive

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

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
		Directive string     `json:"directive"`
		Values    jsonValues `json:"values"`
		Sweep     *jsonSweep `json:"sweep,omitempty"`
		Sweeps    *jsonSweep `json:"sweeps,omitempty"`
	}{Directive: f.Directive, Values: f.frames[0].Values}
	switch names := f.sweepNames(); {
	case len(names) == 1:
		out.Sweep = &jsonSweep{Argument: names[0]}
		for _, frame := range f.frames {
			out.Sweep.Frames = append(out.Sweep.Frames, jsonFrame{frame.at()[0], frame.Values})
		}
	case len(names) > 1:
		out.Sweeps = &jsonSweep{Arguments: names}
		for _, frame := range f.frames {
			out.Sweeps.Frames = append(out.Sweeps.Frames, jsonFrame{frame.at(), frame.Values})
		}
	}
	encoded, _ := json.Marshal(out) // every number is finite or written as null
	return append(encoded, '\n')
}

// jsonSweep has one argument, and a number for each frame, or else several and a list.
type jsonSweep struct {
	Argument  string      `json:"argument,omitempty"`
	Arguments []string    `json:"arguments,omitempty"`
	Frames    []jsonFrame `json:"frames"`
}

type jsonFrame struct {
	At     any        `json:"at"`
	Values jsonValues `json:"values"`
}

// jsonValues is an object that keeps its order.
type jsonValues []result.Value

func (values jsonValues) MarshalJSON() ([]byte, error) {
	members := make([]string, len(values))
	for i, v := range values {
		numbers := make([]string, len(v.Numbers))
		for j, x := range v.Numbers {
			numbers[j] = syntax.FormatNumber(x)
			if math.IsNaN(x) {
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
