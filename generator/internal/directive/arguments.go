package directive

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"urok/generator/internal/diag"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/locale"
)

// arguments are one directive's arguments, and the errors found in them so far. A reader such as count
// reports what is wrong and returns a zero, so that a directive reads them all and asks failed once.
type arguments struct {
	spec    *spec
	env     Env
	loc     *locale.Locale
	given   map[string]syntax.Argument
	extra   []string      // the names that an open-ended directive does not list, as typed
	loose   []syntax.Node // the values that have no name
	excused []string      // missing, but an unknown argument is a slip for them
	errors  []Error
	blamed  map[int]bool // offsets that have an error already

	swept        string  // the argument that holds a sweep, if any
	sweptMax     float64 // the greatest of its numbers
	file         *dataFile
	sharedDesign *design
}

func newArguments(s *spec, parsed syntax.Directive, syntaxErrors []syntax.Error, env Env) *arguments {
	a := &arguments{spec: s, env: env, loc: env.Locale, given: map[string]syntax.Argument{}, blamed: map[int]bool{}}
	for _, e := range syntaxErrors {
		a.fail(e.Offset, e.Fix, "%s", e.Message)
	}
	for _, argument := range parsed.Arguments {
		a.add(argument)
	}
	if s.compute != nil {
		a.rejectLoose(a.loose)
	}
	return a
}

func (a *arguments) add(argument syntax.Argument) {
	name := argument.Name
	_, known := a.spec.parameter(name)
	switch {
	case name == "":
		a.loose = append(a.loose, argument.Value)
	case a.has(name):
		a.fail(argument.Offset, "keep one of them", "%s is given twice", syntax.Shorten(name))
	case known:
		a.given[name] = argument
	case a.spec.openEnded && argument.Value.Kind != syntax.Invalid && isScalar(argument.Value):
		a.given[name], a.extra = argument, append(a.extra, name)
	default:
		a.unknown(argument)
	}
}

// unknown reports an argument, and lets it stand in for the one it is a slip for, which is then not missing.
func (a *arguments) unknown(argument syntax.Argument) {
	names := a.spec.parameterNames()
	message, fix := unknownName("argument", argument.Name, names)
	a.fail(argument.Offset, fix, "%s", message)
	latin, _ := syntax.Cyrillic(argument.Name)
	if meant := diag.Closest(cmp.Or(latin, argument.Name), names); meant != "" {
		a.excused = append(a.excused, meant)
	}
}

// rejectLoose reports the first of the values that have no name; the rest are mostly the same mistake.
func (a *arguments) rejectLoose(loose []syntax.Node) {
	if len(loose) == 0 || loose[0].Kind == syntax.Invalid {
		return
	}
	a.fail(loose[0].Offset, "write arguments as name=value, and put text with spaces in quotes", "%s has no name", shown(loose[0]))
}

func (a *arguments) fail(offset int, fix, format string, args ...any) {
	// A missing argument is blamed on the directive, where several errors may stand.
	problem := Error{Offset: offset, Message: fmt.Sprintf(format, args...), Fix: fix}
	if !a.blamed[offset] || offset == 0 && !slices.Contains(a.errors, problem) {
		a.blamed[offset] = true
		a.errors = append(a.errors, problem)
	}
}

// refuse reports an error of the estimator at an argument, and says whether there was one.
func (a *arguments) refuse(name string, err error) bool {
	return a.refuseAt(a.given[name].Value.Offset, err)
}

func (a *arguments) refuseAt(offset int, err error) bool {
	if err == nil {
		return false
	}
	cause := err.Error()
	if kind := errors.Unwrap(err); kind != nil {
		cause = strings.TrimPrefix(cause, kind.Error()+": ")
	}
	a.fail(offset, "", "%s cannot be computed: %s", a.spec.name, cause)
	return true
}

func (a *arguments) failed() bool { return len(a.errors) > 0 }

func (a *arguments) sortedErrors() []Error {
	slices.SortStableFunc(a.errors, func(x, y Error) int { return x.Offset - y.Offset })
	return a.errors
}

func (a *arguments) has(name string) bool {
	_, ok := a.given[name]
	return ok
}

// get returns an argument or its default. If there is neither, it reports that and returns an invalid node.
func (a *arguments) get(name string) syntax.Node {
	if argument, ok := a.given[name]; ok {
		return argument.Value
	}
	p, _ := a.spec.parameter(name)
	if p.fallback != "" {
		return p.defaultValue()
	}
	if !slices.Contains(a.excused, name) {
		a.fail(0, "add it, as in "+p.usage(), "%s needs %s: %s", a.spec.name, name, p.doc)
	}
	return syntax.Node{}
}

// exclude reports each of the names that is given, since it does not go with something else.
func (a *arguments) exclude(other string, names ...string) {
	for _, name := range names {
		if a.has(name) {
			a.fail(a.given[name].Offset, "remove one of them", "%s does not go with %s", name, other)
		}
	}
}

// unknownName words the error for a word that is none of the known ones.
func unknownName(what, word string, known []string) (message, fix string) {
	latin, cause := syntax.Cyrillic(word)
	mixed := strings.ContainsFunc(word, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' })
	if latin != "" && slices.Contains(known, latin) {
		return cause, fmt.Sprintf("type %q in Latin letters", latin)
	}
	message = fmt.Sprintf("unknown %s %s", what, syntax.Quote(word))
	if latin != "" && (mixed || len(latin) == 1) {
		message += ": " + strings.Replace(cause, syntax.Quote(word), "it", 1)
	}
	if fix = diag.DidYouMean(word, known); fix == "" && len(known) > 0 {
		fix = "use " + listed(known, "or")
	}
	return message, fix
}

// listed joins words as English does: "a, b or c".
func listed(words []string, conjunction string) string {
	const most = 20
	switch n := len(words); {
	case n < 2:
		return strings.Join(words, "")
	case n > most:
		return strings.Join(words[:most], ", ") + "…"
	default:
		return strings.Join(words[:n-1], ", ") + " " + conjunction + " " + words[n-1]
	}
}

// shown is a value as a message quotes it.
func shown(n syntax.Node) string {
	switch n.Kind {
	case syntax.Number:
		return syntax.Shorten(n.Text)
	case syntax.Word:
		return syntax.Quote(n.Text)
	default:
		return syntax.Shorten(n.String())
	}
}
