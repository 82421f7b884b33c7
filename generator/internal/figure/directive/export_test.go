package directive

import (
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// These are for the tests of package directive_test, which cannot be within the package, since figuretest imports it.
var (
	CSVNumber   = csvNumber
	AllSpecs    = allSpecs
	SignatureOf = signature
)

func (f *Figure) Charts() []chart.Frame { return f.charts() }

func (f *Figure) Widget() *result.Widget { return f.widget() }

// TableOf is a figure that shows these values.
func TableOf(id string, values []result.Value, loc *locale.Locale) *Figure {
	f := &Figure{ID: id, spec: &catalogue.Spec{}, loc: loc, digits: 3, Show: ShowTable}
	f.frames, f.body = []frame{{Result: result.Result{Values: values}}}, f.newView
	return f
}
