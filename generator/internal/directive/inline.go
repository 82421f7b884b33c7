package directive

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/diag"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/expression"
	"urok/generator/internal/locale"
)

var (
	inlineParameters = []parameter{
		{name: "digits", example: "2", optional: true, doc: "significant digits; those of the figure by default"},
	}
	valueSpec = &spec{
		name:       "value",
		summary:    "a figure's value, or arithmetic on several, in prose, a caption or a formula",
		example:    `<<value coin.map>>  <<value fit.w_map[1] digits=2>>  <<value "coin.mle - coin.map">>`,
		parameters: inlineParameters,
	}
	answerSpec = &spec{
		name:       "answer",
		summary:    "a field that checks the reader's number against a value",
		example:    "<<answer coin.map>>  <<answer coin.sd digits=2>>",
		parameters: inlineParameters,
	}
)

// Inline computes a <<value …>> or an <<answer …>> from the lesson's figures, by id.
// If it reads a figure that failed, it returns neither a quantity nor errors.
func Inline(text string, figures map[string]*Figure, loc *locale.Locale) (*Quantity, []Error) {
	parsed, syntaxErrors := syntax.Parse(text)
	spec := findSpec(parsed.Name, inlineSpecs)
	if spec == nil {
		return nil, []Error{notInline(parsed.Name, syntaxErrors)}
	}
	a := newArguments(spec, parsed, syntaxErrors, Env{Locale: loc})
	q := &Quantity{loc: loc, answer: spec == answerSpec}
	source := a.source()
	if source.Kind != syntax.Invalid {
		q.compile(a, source, figures)
	}
	if a.has("digits") {
		q.digits = a.digits()
	}
	if a.failed() {
		return nil, a.sortedErrors()
	}
	if q.expr == nil {
		return nil, nil
	}
	if q.number, q.why = q.evaluate(nil, 0); q.answer && q.why != "" {
		return nil, []Error{{Offset: source.Offset, Message: shown(source) + " is undefined, so no answer can be right"}}
	}
	return q, nil
}

func notInline(name string, syntaxErrors []syntax.Error) Error {
	if name == "" {
		return Error{Message: syntaxErrors[0].Message, Fix: syntaxErrors[0].Fix}
	}
	problem := Error{Offset: len(syntax.Open)}
	if IsFigure(name) {
		problem.Message, problem.Fix = name+" makes a figure, which cannot stand inside text", "put it on lines of its own"
	} else {
		problem.Message, problem.Fix = unknownName("directive", name, Names())
	}
	return problem
}

// source is the one argument with no name: a reference or an expression.
func (a *arguments) source() syntax.Node {
	usage := "<<" + a.spec.name + " coin.map>>"
	switch {
	case slices.ContainsFunc(a.loose, func(n syntax.Node) bool { return n.Kind == syntax.Invalid }):
	case len(a.loose) == 0:
		if !a.failed() {
			a.fail(0, "name a figure's id and a value, as in "+usage, "%s needs something to read", a.spec.name)
		}
	case len(a.loose) > 1 || a.loose[0].Kind == syntax.Call || a.loose[0].Kind == syntax.List:
		a.fail(a.loose[0].Offset, `put an expression in quotes: "coin.mle - coin.map"`, "%s takes one reference or one quoted expression", a.spec.name)
	default:
		return a.loose[0]
	}
	return syntax.Node{}
}

// compile leaves q without an expression if there is an error, or if a figure that it reads has one.
func (q *Quantity) compile(a *arguments, source syntax.Node, figures map[string]*Figure) {
	start := cmp.Or(source.Start, source.Offset)
	expr, err := expression.Compile(source.Text, func(name string) bool {
		id, _, dotted := strings.Cut(name, ".")
		return dotted && figures[normalID(id)] != nil
	})
	if err != nil {
		message, fix := err.Message, err.Fix
		if err.Unknown != "" {
			message, fix = unknownReference(err.Unknown, figures)
		}
		a.fail(start+err.Offset, fix, "%s", message)
		return
	}
	complete := true
	for _, variable := range expr.Variables() {
		id, rest, _ := strings.Cut(variable.Name, ".")
		f := figures[normalID(id)]
		if f.failed() {
			complete = false
			continue
		}
		q.reads = append(q.reads, a.reference(f, id, rest, start+variable.Offset))
		q.digits = max(q.digits, f.digits)
	}
	if q.digits = cmp.Or(q.digits, defaultDigits); complete {
		q.expr = expr
	}
}

func unknownReference(name string, figures map[string]*Figure) (message, fix string) {
	ids := slices.Sorted(maps.Keys(figures))
	id, _, dotted := strings.Cut(name, ".")
	switch {
	case !dotted && figures[id] != nil && !figures[id].failed():
		example := findSpec(figures[id].Directive, figureSpecs).values[0]
		return syntax.Quote(id) + " is a figure, not one of its values", "write " + id + "." + example + ", for example"
	case !dotted:
		return "unknown name " + syntax.Quote(name), "write a figure's id, a point and a value, as in coin.map"
	case len(ids) == 0:
		fix = "add id=" + syntax.Shorten(id) + " to a figure directive"
	default:
		fix = cmp.Or(diag.DidYouMean(id, ids), "its figures are "+listed(ids, "and"))
	}
	return "this lesson has no figure with the id " + syntax.Quote(id), fix
}

// reference is one number of a figure.
type reference struct {
	figure  *Figure
	name    string
	element int
}

// reference reads the "name" or "name[element]" that follows a figure's id.
func (a *arguments) reference(f *Figure, id, text string, offset int) reference {
	name, index, indexed := strings.Cut(syntax.Fold(text), "[")
	index = strings.TrimSuffix(index, "]")
	element, err := strconv.Atoi(index)
	full := id + "." + name
	switch v := f.frames[0].find(name); {
	case v == nil:
		a.unknownValue(f, name, offset+len(id)+1)
	case v.index == nil && indexed:
		a.fail(offset, "write "+full, "%s is one number, not a list", full)
	case v.index != nil && !indexed:
		a.fail(offset, "pick an element, counting from 0: "+full+"[0]", "%s is a list of %d", full, len(v.numbers))
	case indexed && (err != nil || element < 0 || element >= len(v.numbers)):
		a.fail(offset, "", "%s has no element %s: its elements count from 0 to %d", full, syntax.Shorten(index), len(v.numbers)-1)
	}
	return reference{f, name, element}
}

func (a *arguments) unknownValue(f *Figure, name string, offset int) {
	s := findSpec(f.Directive, figureSpecs)
	if slices.Contains(s.values, name) {
		a.fail(offset, "", "%s has the value %s only with %s=", s.name, name, s.valuesNeed)
		return
	}
	message, fix := unknownName("value", name, s.values)
	a.fail(offset, fix, "%s", message)
}

// evaluate computes q from the first frame of each figure, but from the given frame of the figure moved.
func (q *Quantity) evaluate(moved *Figure, frame int) (float64, estimator.Reason) {
	numbers := make([]float64, len(q.reads))
	for i, read := range q.reads {
		v := read.figure.frames[0].find(read.name)
		if read.figure == moved {
			v = moved.frames[frame].find(read.name)
		}
		if read.element >= len(v.numbers) { // a sweep has shortened the list
			return math.NaN(), notFinite
		}
		if numbers[i] = v.numbers[read.element]; math.IsNaN(numbers[i]) {
			return math.NaN(), v.why
		}
	}
	v := scalar("", q.expr.Eval(numbers))
	return v.numbers[0], v.why
}
