package directive

import (
	"cmp"
	"slices"
	"strconv"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/catalogue"
)

var commonParameters = bind.Parameters(common{&Figure{spec: &catalogue.Spec{}}}.Parameters())

// common declares the parameters of every figure.
type common struct{ *Figure }

func (f common) Parameters() []bind.Parameter {
	show := ShowBoth
	if f.spec.Hidden {
		show = ShowNone
	}
	return []bind.Parameter{
		bind.Optional("id", "coin", "the name for <<value>> and for links, with no spaces or braces", checkID),
		bind.Words("caption", `"…"`, "the caption, in Markdown"),
		bind.Defaulted("show", string(show), "both, figure, table, or none to compute only",
			bind.Into((*string)(&f.Show), bind.Choice("both", "figure", "table", "none"))),
		bind.Optional("values", "[…]", "which values the table shows", bind.Into(&f.rows, bind.List(readName))),
		bind.Defaulted("digits", strconv.Itoa(catalogue.DefaultDigits),
			"significant digits, from 1 to 15; the integer part is never rounded away", bind.Into(&f.digits, readDigits)),
	}
}

// Check reads the caption, and settles the rows of data= before the figure reads them.
func (f common) Check(a *bind.Arguments) {
	if a.Has("caption") {
		n := a.Node("caption")
		f.Caption, f.CaptionOffset = bind.Text(a, n, "caption"), cmp.Or(n.Start, n.Offset)
	}
	bind.DropMissing(a, func(trial *bind.Arguments) {
		for _, frame := range bind.Frames(trial, commonParameters) {
			bind.Fill(frame, f.spec.New())
		}
	})
}

func readName(a *bind.Arguments, n syntax.Node, _ string) syntax.Node {
	bind.Text(a, n, "the name of a value")
	return n
}

func checkID(a *bind.Arguments, n syntax.Node, what string) {
	if id := bind.Text(a, n, what); n.Kind != syntax.Invalid && !isID(id) {
		a.Fail(n.Offset, "", "id must be a name with no spaces, braces or ../, not %s", n.Brief())
	}
}

var readDigits = bind.Int(1, locale.MaxDigits)

// signature has a figure's own parameters and the common ones, or those of an inline directive.
func signature(s *catalogue.Spec) bind.Signature {
	if s.New == nil {
		return bind.Signature{Directive: s.Name, Parameters: inlineParameters}
	}
	parameters := slices.Concat(ownParameters(s), common{&Figure{spec: s}}.Parameters())
	return bind.Signature{Directive: s.Name, Parameters: parameters, OpenEnded: s.OpenEnded}
}

func ownParameters(s *catalogue.Spec) bind.Parameters {
	own := bind.Parameters(s.New().Parameters())
	if _, ok := own.Find("data"); ok {
		return slices.Concat(own, bind.DataParameters)
	}
	return own
}

func findSpec(name string, specs []*catalogue.Spec) *catalogue.Spec {
	for _, s := range specs {
		if s.Name == typed.Keyword(name) {
			return s
		}
	}
	return nil
}

func specNames(specs []*catalogue.Spec) (names []string) {
	for _, s := range specs {
		names = append(names, s.Name)
	}
	return names
}

func allSpecs() []*catalogue.Spec { return slices.Concat(catalogue.Specs, inlineSpecs) }

// Names lists the figure directives, then value and answer.
func Names() []string { return specNames(allSpecs()) }

// IsFigure reports whether name, in any letter case, is a figure directive.
func IsFigure(name string) bool { return findSpec(name, catalogue.Specs) != nil }

// misplaced explains a directive that is unknown, or is of the other kind than its place needs.
func misplaced(name string, syntaxErrors []*diag.Fault) []*diag.Fault {
	fault := bind.Unknown(len(syntax.Open), "directive", name, Names())
	switch {
	case name == "":
		return syntaxErrors
	case IsFigure(name):
		fault.Message, fault.Fix = name+" makes a figure, which cannot stand inside text", "put it on lines of its own"
	case findSpec(name, inlineSpecs) != nil:
		fault.Message = name + " reads a figure of a lesson, and is not a figure itself"
		fault.Fix = "the figures are " + bind.Listed(specNames(catalogue.Specs), "and")
	}
	return []*diag.Fault{fault}
}
