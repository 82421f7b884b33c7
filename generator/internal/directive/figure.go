// Package directive computes what a lesson's <<…>> directives ask for: figures with their values,
// inline values and self-check fields.
//
// A figure directive is one file that turns arguments into estimator calls, and their results into values
// and chart panels; one line in catalogue.go; and its strings in templates/strings/figures.yaml.
// Sweeps, tables, files, help and most argument errors then come with it.
//
// Every text here is a whole directive, with its "<<" and ">>", and every offset counts bytes into it.
package directive

import (
	"cmp"
	"slices"
	"sync"

	"urok/generator/internal/chart"
	"urok/generator/internal/diag"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/locale"
)

// Error is something wrong with a directive.
type Error struct {
	Offset       int
	Message, Fix string
	In           *diag.Problem // the place, when the fault lies in a data file
}

// Env is what a directive needs from its lesson.
type Env struct {
	Locale *locale.Locale
	// ReadData finds and reads the file that data= names. The text of its error is shown as it is.
	ReadData func(name string) (path string, raw []byte, err error)
}

// Show says which parts of a figure a page shows.
type Show int

// The values of show=, in the order of showWords.
const (
	ShowBoth Show = iota
	ShowFigure
	ShowTable
	ShowNone
)

var showWords = []string{"both", "figure", "table", "none"}

// Figure is a computed figure directive. It is drawn on first use, and its methods are safe for concurrent use.
type Figure struct {
	Directive     string
	ID            string // "" unless given
	IDOffset      int
	Caption       string // Markdown
	CaptionOffset int
	Show          Show

	loc    *locale.Locale
	digits int
	rows   []string // the values in the table; nil for all
	swept  string   // the argument that holds a sweep, if any
	frames []frame  // one unless swept; none if the directive failed

	charts func() []chart.Frame
	body   func() View
}

// frame is a directive's result at one number of its sweep.
type frame struct {
	result
	at      float64
	heading string
}

// Run computes a figure directive, and reports all that is wrong with it. After an error the figure holds
// only the directive's name and id, so that references to it raise no more errors; it is nil if the name is unknown.
func Run(text string, env Env) (*Figure, []Error) {
	parsed, syntaxErrors := syntax.Parse(text)
	spec := findSpec(parsed.Name, figureSpecs)
	if spec == nil {
		return unknownFigure(parsed, syntaxErrors)
	}
	a := newArguments(spec, parsed, syntaxErrors, env)
	f := &Figure{Directive: spec.name, loc: env.Locale}
	f.readCommon(a)
	f.computeFrames(a)
	if !a.failed() {
		f.checkRows(a)
	}
	if a.failed() {
		return &Figure{Directive: f.Directive, ID: f.ID, IDOffset: f.IDOffset}, a.sortedErrors()
	}
	f.charts, f.body = sync.OnceValue(f.draw), sync.OnceValue(f.newView)
	return f, nil
}

func unknownFigure(parsed syntax.Directive, syntaxErrors []syntax.Error) (*Figure, []Error) {
	if parsed.Name == "" {
		return nil, []Error{{Message: syntaxErrors[0].Message, Fix: syntaxErrors[0].Fix}}
	}
	problem := Error{Offset: len(syntax.Open)}
	if findSpec(parsed.Name, inlineSpecs) != nil {
		problem.Message, problem.Fix = parsed.Name+" reads a figure of a lesson, and is not a figure itself", "the figures are "+listed(specNames(figureSpecs), "and")
	} else {
		problem.Message, problem.Fix = unknownName("directive", parsed.Name, Names())
	}
	for _, argument := range parsed.Arguments {
		if argument.Name == "id" && isID(argument.Value.Text) {
			return &Figure{Directive: parsed.Name, ID: normalID(argument.Value.Text), IDOffset: argument.Value.Offset}, []Error{problem}
		}
	}
	return nil, []Error{problem}
}

func (f *Figure) readCommon(a *arguments) {
	if a.has("id") {
		f.ID, f.IDOffset = a.id("id"), a.get("id").Offset
	}
	if a.has("caption") {
		caption := a.get("caption")
		f.Caption, f.CaptionOffset = a.text("caption"), cmp.Or(caption.Start, caption.Offset)
	}
	f.Show = Show(max(slices.Index(showWords, a.choice("show", showWords...)), 0))
	f.digits = a.digits()
	if a.has("values") {
		f.rows = []string{}
		for _, item := range a.list("values") {
			if name := a.keyword(item, "value", a.spec.values); !slices.Contains(f.rows, name) {
				f.rows = append(f.rows, name)
			}
		}
	}
}

// checkRows reports a row that the directive has only with other arguments.
func (f *Figure) checkRows(a *arguments) {
	for _, name := range f.rows {
		if f.frames[0].find(name) == nil {
			a.fail(a.get("values").Offset, "", "%s has the value %s only with %s=", f.Directive, name, a.spec.valuesNeed)
		}
	}
}

func (f *Figure) failed() bool { return len(f.frames) == 0 }

func (f *Figure) draw() []chart.Frame {
	frames := make([]chart.Frame, len(f.frames))
	for i, frame := range f.frames {
		frames[i] = chart.Frame{Heading: frame.heading, Panels: frame.draw()}
	}
	chart.ShareAxes(frames)
	return frames
}

// widget is the state of the map widget, or nil if the figure is not one.
func (f *Figure) widget() *mapWidget {
	if f.failed() || f.swept != "" || f.Show == ShowTable || f.Show == ShowNone {
		return nil
	}
	return f.frames[0].widget
}

// slides reports whether the figure has a sweep's slider.
func (f *Figure) slides() bool {
	return len(f.frames) > 1 && (f.Show == ShowBoth || f.Show == ShowFigure)
}

// Scripts names the files of templates/js that the figure needs on its page.
func (f *Figure) Scripts() []string {
	switch {
	case f.widget() != nil:
		return []string{"map.js"}
	case f.slides():
		return []string{"sweep.js"}
	}
	return nil
}
