// Package directive computes what a lesson's <<…>> directives ask for, and presents it: figures with their tables
// and files, inline values and self-check fields.
//
// Package syntax parses a directive, bind fills in its typed parameters, and the catalogue computes a result from them.
// Every text here is a whole directive, with its "<<" and ">>", and every offset counts bytes into it.
package directive

import (
	"context"
	"slices"
	"sync"

	"urok/generator/internal/chart"
	"urok/generator/internal/diag"
	"urok/generator/internal/directive/bind"
	"urok/generator/internal/directive/catalogue"
	"urok/generator/internal/directive/result"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/locale"
)

// Env is what a directive needs from its lesson.
type Env struct {
	Locale   *locale.Locale
	ReadData bind.ReadData
}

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
	ID            string // "" unless given
	IDOffset      int
	Caption       string // Markdown
	CaptionOffset int
	Show          Show

	spec   *catalogue.Spec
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
	result.Result
	at      float64
	heading string
}

// Run computes a figure directive, and reports all that is wrong with it. After an error the figure holds
// only the directive's name and id, so that references to it raise no more errors; it is nil if the name is unknown.
func Run(ctx context.Context, text string, env Env) (*Figure, []*diag.Fault) {
	parsed, syntaxErrors := syntax.Parse(text)
	spec := findSpec(parsed.Name, catalogue.Specs)
	if spec == nil {
		return unknownFigure(parsed, syntaxErrors)
	}
	a := bind.New(signature(spec), parsed, syntaxErrors, env.ReadData)
	a.RejectUnnamed()
	f := &Figure{Directive: spec.Name, spec: spec, loc: env.Locale}
	a.Bind(common{f})
	for _, arguments := range a.Frames(commonParameters) {
		d := spec.New()
		if arguments.Bind(d); a.Failed() {
			continue
		}
		computed, err := d.Compute(ctx, catalogue.Env{Locale: f.loc, Digits: f.digits})
		a.Refuse(err)
		next := frame{Result: computed, heading: arguments.Heading(f.loc)}
		f.swept, next.at = arguments.Swept()
		f.frames = append(f.frames, next)
	}
	for _, name := range f.rows {
		if !a.Failed() && f.frames[0].Find(name) == nil {
			a.Add(f.missing(name, a.Node("values").Offset))
		}
	}
	if a.Failed() {
		return &Figure{Directive: f.Directive, ID: f.ID, IDOffset: f.IDOffset}, a.Faults()
	}
	f.charts, f.body = sync.OnceValue(f.draw), sync.OnceValue(f.newView)
	return f, nil
}

func unknownFigure(parsed syntax.Directive, syntaxErrors []*diag.Fault) (*Figure, []*diag.Fault) {
	if parsed.Name == "" {
		return nil, syntaxErrors
	}
	fault := bind.Unknown(len(syntax.Open), "directive", parsed.Name, Names())
	if findSpec(parsed.Name, inlineSpecs) != nil {
		fault.Message, fault.Fix = parsed.Name+" reads a figure of a lesson, and is not a figure itself", "the figures are "+bind.Listed(specNames(catalogue.Specs), "and")
	}
	for _, argument := range parsed.Arguments {
		if argument.Name == "id" && bind.IsID(argument.Value.Text) {
			return &Figure{Directive: parsed.Name, ID: normalID(argument.Value.Text), IDOffset: argument.Value.Offset}, []*diag.Fault{fault}
		}
	}
	return nil, []*diag.Fault{fault}
}

// missing is the error for a value that the figure does not have.
func (f *Figure) missing(name string, offset int) *diag.Fault {
	if slices.Contains(f.spec.Values, name) {
		return diag.Faultf(offset, "%s has the value %s only with %s=", f.Directive, name, f.spec.ValuesNeed)
	}
	return bind.Unknown(offset, "value", name, f.spec.Values)
}

func (f *Figure) failed() bool { return len(f.frames) == 0 }

func (f *Figure) draw() []chart.Frame {
	frames := make([]chart.Frame, len(f.frames))
	for i, frame := range f.frames {
		frames[i] = chart.Frame{Heading: frame.heading, Panels: frame.Draw()}
	}
	chart.ShareAxes(frames)
	return frames
}

// widget is nil unless a script recomputes the figure on its page.
func (f *Figure) widget() *result.Widget {
	if f.failed() || f.swept != "" || f.Show == ShowTable || f.Show == ShowNone {
		return nil
	}
	return f.frames[0].Widget
}

// slides reports whether the figure has a sweep's slider.
func (f *Figure) slides() bool {
	return len(f.frames) > 1 && (f.Show == ShowBoth || f.Show == ShowFigure)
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
