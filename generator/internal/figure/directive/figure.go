// Package directive computes what a lesson's <<…>> directives ask for, and presents it: figures with their tables
// and files, inline values and self-check fields.
//
// Package syntax parses a directive, bind fills in its typed parameters, and the catalogue computes a result from them.
// Every text here is a whole directive, with its "<<" and ">>", and every offset counts bytes into it.
package directive

import (
	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// Show says which parts of a figure a page shows.
type Show string

// The values of show=.
const (
	ShowBoth   Show = "both"
	ShowFigure Show = "figure"
	ShowTable  Show = "table"
	ShowNone   Show = "none"
)

// Figure is a computed figure directive. It is drawn on first use, and its methods are safe for concurrent use.
type Figure struct {
	Directive     string
	ID            string
	Caption       string // Markdown
	CaptionOffset int
	Show          Show
	Faults        []*diag.Fault // errors, warnings and notes
	// Pending is set if its model is still being solved in the background. Until then it has failed, without a fault.
	Pending bool

	idOffset int
	run      func() error // nil once it is computed

	spec      *catalogue.Spec
	loc       *locale.Locale
	digits    int
	stream    catalogue.Stream
	varies    bool          // from one variant of its lesson to the next
	withholds bool          // see [Surroundings]
	rows      []syntax.Node // the names of the values in the table; nil for the default
	text      string
	frames    []frame // one unless swept; none if the directive failed
	// trials are its first frame in each [trial], and draws the rows of the posterior's draws that it rests on, if any.
	trials []result.Result
	draws  int

	charts func() []chart.Frame
	body   func() View
	csv    func() []byte
}

// frame is a directive's result at one number of each of its sweeps.
type frame struct {
	result.Result
	settings bind.Frame
}

// Failed reports an error in the directive, or in a figure that it reads.
func (f *Figure) Failed() bool { return len(f.frames) == 0 }

// IsTable reports a directive that draws nothing. If it is shown, it is numbered as a table.
func (f *Figure) IsTable() bool { return !f.Failed() && f.frames[0].Draw == nil }

// drawn reports whether the page shows a drawing.
func (f *Figure) drawn() bool {
	return !f.Failed() && !f.IsTable() && (f.Show == ShowBoth || f.Show == ShowFigure)
}

func (f *Figure) draw() []chart.Frame {
	frames := make([]chart.Frame, len(f.frames))
	for i, frame := range f.frames {
		frames[i] = chart.Frame{Heading: f.frameHeading(frame), Panels: frame.Draw()}
	}
	chart.ShareAxes(frames)
	return frames
}

// widget is nil unless a script recomputes the figure on its page.
func (f *Figure) widget() *result.Widget {
	if !f.drawn() || f.sweeps() != nil {
		return nil
	}
	return f.frames[0].Widget
}

// slides reports whether the figure has a sweep's slider.
func (f *Figure) slides() bool {
	return len(f.frames) > 1 && f.drawn()
}

// Scripts names the files of templates/js that the figure needs on its page.
func (f *Figure) Scripts() []string {
	switch {
	case f.widget() != nil:
		return []string{f.widget().Name + ".js"}
	case f.slides():
		return []string{"sweep.js"}
	}
	return nil
}
