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
	"urok/generator/internal/directive/bind"
	"urok/generator/internal/directive/catalogue"
	"urok/generator/internal/directive/result"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/expression"
	"urok/generator/internal/locale"
	"urok/generator/internal/typed"
)

var (
	inlineParameters = bind.Parameters{
		{Name: "digits", Example: "2", Optional: true, Doc: "significant digits; those of the figure by default"},
	}
	valueSpec = &catalogue.Spec{
		Name:    "value",
		Summary: "a figure's value, or arithmetic on several, in prose, a caption or a formula",
		Example: `<<value coin.map>>  <<value fit.w_map[1] digits=2>>  <<value "coin.mle - coin.map">>`,
	}
	answerSpec = &catalogue.Spec{
		Name:    "answer",
		Summary: "a field that checks the reader's number against a value",
		Example: "<<answer coin.map>>  <<answer coin.sd digits=2>>",
	}
	inlineSpecs = []*catalogue.Spec{valueSpec, answerSpec}
)

// Inline computes a <<value …>> or an <<answer …>> from the lesson's figures, by id.
// If it reads a figure that failed, it returns neither a quantity nor errors.
func Inline(text string, figures map[string]*Figure, loc *locale.Locale) (*Quantity, []*diag.Fault) {
	parsed, syntaxErrors := syntax.Parse(text)
	spec := findSpec(parsed.Name, inlineSpecs)
	if spec == nil {
		return nil, notInline(parsed.Name, syntaxErrors)
	}
	a := bind.New(signature(spec), parsed, syntaxErrors, nil)
	q := &Quantity{loc: loc, answer: spec == answerSpec}
	source := readSource(a)
	if source.Kind != syntax.Invalid {
		q.compile(a, source, figures)
	}
	if a.Has("digits") {
		q.digits = bind.Read(a, "digits", readDigits)
	}
	if a.Failed() {
		return nil, a.Faults()
	}
	if q.expr == nil {
		return nil, nil
	}
	if q.number, q.why = q.evaluate(nil, 0); q.answer && q.why != "" {
		return nil, []*diag.Fault{diag.Faultf(source.Offset, "%s is undefined, so no answer can be right", source.Brief())}
	}
	return q, nil
}

func notInline(name string, syntaxErrors []*diag.Fault) []*diag.Fault {
	if name == "" {
		return syntaxErrors
	}
	fault := bind.Unknown(len(syntax.Open), "directive", name, Names())
	if IsFigure(name) {
		fault.Message, fault.Fix = name+" makes a figure, which cannot stand inside text", "put it on lines of its own"
	}
	return []*diag.Fault{fault}
}

// readSource returns the one argument with no name: a reference or an expression.
func readSource(a *bind.Arguments) syntax.Node {
	usage := "<<" + a.Directive + " coin.map>>"
	switch {
	case slices.ContainsFunc(a.Unnamed, func(n syntax.Node) bool { return n.Kind == syntax.Invalid }):
	case len(a.Unnamed) == 0:
		if !a.Failed() {
			a.Fail(0, "name a figure's id and a value, as in "+usage, "%s needs something to read", a.Directive)
		}
	case len(a.Unnamed) > 1 || a.Unnamed[0].Kind == syntax.Call || a.Unnamed[0].Kind == syntax.List:
		a.Fail(a.Unnamed[0].Offset, `put an expression in quotes: "coin.mle - coin.map"`, "%s takes one reference or one quoted expression", a.Directive)
	default:
		return a.Unnamed[0]
	}
	return syntax.Node{}
}

// compile leaves q without an expression if there is an error, or if a figure that it reads has one.
func (q *Quantity) compile(a *bind.Arguments, source syntax.Node, figures map[string]*Figure) {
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
		a.Fail(start+err.Offset, fix, "%s", message)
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
		q.reads = append(q.reads, readReference(a, f, id, rest, start+variable.Offset))
		q.digits = max(q.digits, f.digits)
	}
	if q.digits = cmp.Or(q.digits, catalogue.DefaultDigits); complete {
		q.expr = expr
	}
}

func unknownReference(name string, figures map[string]*Figure) (message, fix string) {
	ids := slices.Sorted(maps.Keys(figures))
	id, _, dotted := strings.Cut(name, ".")
	switch {
	case !dotted && figures[id] != nil && !figures[id].failed():
		example := figures[id].spec.Values[0]
		return syntax.Quote(id) + " is a figure, not one of its values", "write " + id + "." + example + ", for example"
	case !dotted:
		return "unknown name " + syntax.Quote(name), "write a figure's id, a point and a value, as in coin.map"
	case len(ids) == 0:
		fix = "add id=" + syntax.Shorten(id) + " to a figure directive"
	default:
		fix = cmp.Or(diag.DidYouMean(id, ids), "its figures are "+bind.Listed(ids, "and"))
	}
	return "this lesson has no figure with the id " + syntax.Quote(id), fix
}

// reference is one number of a figure.
type reference struct {
	figure  *Figure
	name    string
	element int
}

// readReference reads the "name" or "name[element]" that follows a figure's id.
func readReference(a *bind.Arguments, f *Figure, id, text string, offset int) reference {
	name, index, indexed := strings.Cut(typed.Keyword(text), "[")
	index = strings.TrimSuffix(index, "]")
	element, err := strconv.Atoi(index)
	full := id + "." + name
	switch v := f.frames[0].Find(name); {
	case v == nil:
		a.Add(f.missing(name, offset+len(id)+1))
	case v.Index == nil && indexed:
		a.Fail(offset, "write "+full, "%s is one number, not a list", full)
	case v.Index != nil && !indexed:
		a.Fail(offset, "pick an element, counting from 0: "+full+"[0]", "%s is a list of %d", full, len(v.Numbers))
	case indexed && (err != nil || element < 0 || element >= len(v.Numbers)):
		a.Fail(offset, "", "%s has no element %s: its elements count from 0 to %d", full, syntax.Shorten(index), len(v.Numbers)-1)
	}
	return reference{f, name, element}
}

// evaluate computes q from the first frame of each figure, but from the given frame of the figure moved.
func (q *Quantity) evaluate(moved *Figure, frame int) (float64, estimator.Reason) {
	numbers := make([]float64, len(q.reads))
	for i, read := range q.reads {
		v := read.figure.frames[0].Find(read.name)
		if read.figure == moved {
			v = moved.frames[frame].Find(read.name)
		}
		if read.element >= len(v.Numbers) { // a sweep has shortened the list
			return math.NaN(), result.NotFinite
		}
		if numbers[i] = v.Numbers[read.element]; math.IsNaN(numbers[i]) {
			return math.NaN(), v.Why
		}
	}
	v := result.Scalar("", q.expr.Eval(numbers))
	return v.Numbers[0], v.Why
}
