package directive

import (
	"slices"
	"strconv"

	"urok/generator/internal/directive/syntax"
)

// figureSpecs is the table of figure directives, in the order of the help.
var figureSpecs = []*spec{
	mapSpec,
	convergeSpec,
	predictSpec,
	evidenceSpec,
	reparamSpec,
	ridgeSpec,
	lassoSpec,
	blrSpec,
	plotSpec,
}

const defaultDigits = 3

var inlineSpecs = []*spec{valueSpec, answerSpec}

// spec describes a directive. Its help and its argument errors come from here.
type spec struct {
	name       string
	summary    string
	example    string
	parameters []parameter
	openEnded  bool     // any other argument is a number that the directive reads by its name
	values     []string // in the order of the table
	valuesNeed string   // the argument without which some of the values are absent

	// compute reads all its arguments, and then gives up if a.failed().
	compute func(a *arguments) result
}

// parameter describes an argument. It is required unless it is optional or has a fallback.
type parameter struct {
	name       string
	example    string
	fallback   string // the default, as an author would type it
	optional   bool
	translated bool // twins may differ in it
	doc        string
}

var commonParameters = []parameter{
	{name: "id", example: "coin", optional: true, doc: "the name for <<value>> and for links: letters, digits, - and _"},
	{name: "caption", example: `"…"`, optional: true, translated: true, doc: "the caption, in Markdown"},
	{name: "show", fallback: "both", doc: "both, figure, table, or none to compute only"},
	{name: "values", example: "[…]", optional: true, doc: "which values the table shows; all by default"},
	{name: "digits", fallback: strconv.Itoa(defaultDigits), doc: "significant digits, from 1 to 15; the integer part is never rounded away"},
}

// accepted lists the directive's own parameters and, for a figure, those of every figure.
func (s *spec) accepted() []parameter {
	if s.compute == nil {
		return s.parameters
	}
	return slices.Concat(s.parameters, commonParameters)
}

func (s *spec) parameter(name string) (parameter, bool) {
	accepted := s.accepted()
	if i := slices.IndexFunc(accepted, func(p parameter) bool { return p.name == name }); i >= 0 {
		return accepted[i], true
	}
	return parameter{}, false
}

func (s *spec) parameterNames() (names []string) {
	for _, p := range s.accepted() {
		names = append(names, p.name)
	}
	return names
}

// usage is the parameter as an author might type it.
func (p parameter) usage() string {
	if p.fallback != "" {
		return p.name + "=" + p.fallback
	}
	return p.name + "=" + p.example
}

func (p parameter) defaultValue() syntax.Node {
	parsed, _ := syntax.Parse("<<default " + p.usage() + ">>")
	return parsed.Arguments[0].Value
}

func findSpec(name string, specs []*spec) *spec {
	for _, s := range specs {
		if s.name == syntax.Fold(name) {
			return s
		}
	}
	return nil
}

func specNames(specs []*spec) (names []string) {
	for _, s := range specs {
		names = append(names, s.name)
	}
	return names
}

func allSpecs() []*spec { return slices.Concat(figureSpecs, inlineSpecs) }

// Names lists the figure directives, then value and answer.
func Names() []string { return specNames(allSpecs()) }

// IsFigure reports whether name, in any letter case, is a figure directive.
func IsFigure(name string) bool { return findSpec(name, figureSpecs) != nil }
