package bind

import (
	"cmp"
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/result"
)

// Signature says what a directive takes.
type Signature struct {
	Directive  string
	Parameters Parameters
	OpenEnded  bool // any other name is the author's, for a number or a list
}

// Surroundings is what arguments may refer to.
type Surroundings struct {
	// ReadData finds the file that data= names. The text of its error is shown as it is.
	ReadData func(name string) (*dataset.File, error)
	Figures  Figures
	Typeset  Typeset
}

// Typeset gives KaTeX's markup for a formula in a label. The offset of a fault is within the TeX.
type Typeset func(tex string) (markup string, fault *diag.Fault)

// Arguments are the arguments of one directive by name, at one frame of its sweeps.
type Arguments struct {
	Signature
	*Findings    // shared by the frames
	*Record      // likewise
	Surroundings Surroundings
	Scope        *Scope
	Frame        Frame
	Unnamed      []syntax.Node  // the values that have no name
	Inputs       []result.Value // the numeric arguments that have been read, defaults included

	given    map[string]syntax.Argument
	misspelt []string    // missing, but an unknown argument is a slip for them
	shared   map[any]any // see [Shared]
}

// Record is what the arguments have taken from other figures, and what their arithmetic has come to.
type Record struct {
	References []Reference // that of data= has no name
	Computed   []float64   // in the order of reading
}

// New sorts the arguments of a directive by name, and reports those that it does not take.
func New(s Signature, parsed syntax.Directive, syntaxErrors []*diag.Fault, around Surroundings) *Arguments {
	a := &Arguments{Signature: s, Findings: &Findings{}, Record: &Record{}, Surroundings: around}
	a.given, a.shared, a.Scope = map[string]syntax.Argument{}, map[any]any{}, newScope(a, nil)
	for _, fault := range syntaxErrors {
		a.Add(fault)
	}
	hasData := slices.ContainsFunc(parsed.Arguments, func(given syntax.Argument) bool { return given.Name == "data" })
	for _, argument := range parsed.Arguments {
		name := argument.Name
		_, known := s.Parameters.Find(name)
		if _, ofData := DataParameters.Find(name); known && ofData && !hasData {
			if !s.OpenEnded {
				a.Fail(argument.Offset, "remove it, or add data=FILE.csv", "%s goes only with data=", name)
				continue
			}
			known = false
		}
		if !known && s.OpenEnded && a.Has(name) && a.given[name].Typed != argument.Typed {
			name = a.partByCase(argument)
		}
		switch {
		case name == "":
			a.Unnamed = append(a.Unnamed, argument.Value)
		case a.Has(name):
			a.Fail(argument.Offset, "keep one of them", "%s is given twice", syntax.Shorten(name))
		case known:
			a.given[name] = argument
		case s.OpenEnded:
			a.given[name], a.Scope.Own = argument, append(a.Scope.Own, name)
		default:
			a.unknown(argument)
		}
	}
	return a
}

// partByCase lets an author have both N and n. It returns the key for the argument, whose name in lower case is taken.
func (a *Arguments) partByCase(argument syntax.Argument) string {
	if earlier := a.given[argument.Name]; argument.Typed == argument.Name && !a.Has(earlier.Typed) {
		delete(a.given, argument.Name)
		a.given[earlier.Typed], a.Scope.Own[slices.Index(a.Scope.Own, argument.Name)] = earlier, earlier.Typed
	}
	return argument.Typed
}

// unknown reports an argument, and lets it stand in for the one it is a slip for, which is then not missing.
func (a *Arguments) unknown(argument syntax.Argument) {
	names := a.Parameters.Names()
	a.Add(Unknown(argument.Offset, "argument", argument.Name, names))
	latin, _ := syntax.Cyrillic(argument.Name)
	a.misspelt = append(a.misspelt, diag.Closest(cmp.Or(latin, argument.Name), names))
}

// RejectUnnamed reports the first value that has no name; the rest are mostly the same mistake.
func RejectUnnamed(a *Arguments) {
	if len(a.Unnamed) > 0 && a.Unnamed[0].Kind != syntax.Invalid {
		a.Fail(a.Unnamed[0].Offset, "write arguments as name=value, and put text with spaces in quotes", "%s has no name",
			a.Unnamed[0].Brief())
	}
}

// Has reports whether the author gave an argument.
func (a *Arguments) Has(name string) bool {
	_, ok := a.given[name]
	return ok
}

// NameOffset is where the name of an argument stands.
func (a *Arguments) NameOffset(name string) int { return a.given[name].Offset }

// Node returns an argument or its default. If there is neither, it reports that and returns an invalid node.
func (a *Arguments) Node(name string) syntax.Node {
	if argument, ok := a.given[name]; ok {
		return argument.Value
	}
	p, _ := a.Parameters.Find(name)
	if p.Default != "" {
		return p.DefaultNode()
	}
	if !slices.Contains(a.misspelt, name) {
		a.Fail(0, "add it, as in "+p.Usage(), "%s needs %s: %s", a.Directive, name, p.Doc)
	}
	return syntax.Node{}
}

// Exclude reports each of the names that is given, since it does not go with something else.
func (a *Arguments) Exclude(other string, names ...string) {
	for _, name := range names {
		if a.Has(name) {
			a.Fail(a.NameOffset(name), "remove one of them", "%s does not go with %s", name, other)
		}
	}
}

func noteInput(a *Arguments, argument string, n syntax.Node, v expression.Value) {
	if isEntire(a, argument, n) {
		a.Inputs = append(a.Inputs, result.Of(argument, v))
	}
}

// isEntire reports whether n is the entire value of an argument, and not a part of it or of another.
func isEntire(a *Arguments, argument string, n syntax.Node) bool {
	if given, ok := a.given[argument]; ok {
		return given.Value.Offset == n.Offset
	}
	p, _ := a.Parameters.Find(argument)
	return p.Default != "" && p.Default == n.Source
}
