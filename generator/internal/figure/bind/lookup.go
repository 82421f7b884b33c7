package bind

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/result"
)

// Figures are the figures of a lesson, by id.
type Figures interface {
	IDs() []string
	Has(id string) bool
	// HasTable reports whether there is a figure of that id whose result has a table.
	HasTable(id string) bool
	// Result computes a figure, unless that has been done. It is nil if the figure has failed, and an error if it is
	// still waiting for the directive that asks.
	Result(id string) (*result.Result, error)
	// Missing is the error for a value that a figure does not have.
	Missing(id, name string, offset int) *diag.Fault
}

// A lesson in variants is itself among its Figures, under an id that no author can write. Its one value needs no id.
const (
	LessonID    = "the lesson"
	VariantName = "variant"
)

// Scope is the names that a directive's expressions may use: the author's own, the columns of data=,
// and the values of the lesson's figures.
type Scope struct {
	Own []string // the arguments whose names the author chose, in the order typed

	args     *Arguments
	computed map[string]*ownName // those of them that have been read
}

func newScope(a *Arguments, own []string) *Scope {
	return &Scope{Own: own, args: a, computed: map[string]*ownName{}}
}

// Reference is a figure's value as an expression names it: fit.w_map, or with an element fit.w_map[1].
type Reference struct {
	ID, Name string
	Element  string // "" for the whole value
}

var withElement = regexp.MustCompile(`^(.*)\[(-?\d+)\]$`)

// Reference reads a dotted name. Since an id may hold points too, the longest id wins.
func (s *Scope) Reference(name string) (r Reference, ok bool) {
	if name == VariantName && s.args.Surroundings.Figures.Has(LessonID) {
		return Reference{ID: LessonID, Name: name}, true
	}
	if found := withElement.FindStringSubmatch(name); found != nil {
		name, r.Element = found[1], found[2]
	}
	for dot := strings.LastIndexByte(name, '.'); dot > 0; dot = strings.LastIndexByte(name[:dot], '.') {
		if r.ID, r.Name = norm.NFC.String(name[:dot]), name[dot+1:]; s.args.Surroundings.Figures.Has(r.ID) {
			return r, !strings.Contains(r.Name, "[")
		}
	}
	return Reference{}, false
}

// Knows reports whether a name in an expression is the author's own, is a column of data=, or has the id of a figure.
func (s *Scope) Knows(name string) bool {
	_, isOwn := s.findOwn(name)
	_, isColumn := s.findColumn(name)
	_, isReference := s.Reference(name)
	return isOwn || isColumn || isReference
}

func (s *Scope) findColumn(name string) (int, bool) {
	if names := s.args.ColumnNames(); names == nil || isConstant(name) && !slices.Contains(names, name) {
		return 0, false
	}
	return s.args.Data().Find(name)
}

// Lookup reads a name that stands at an offset of the directive. It is not ok after an error.
func (s *Scope) Lookup(name string, offset int) (expression.Value, bool) {
	i, isColumn := s.findColumn(name)
	// In y="mean(y)", the second y is the column.
	if key, ok := s.findOwn(name); ok && (!isColumn || s.computed[key] == nil || s.computed[key].done) {
		return s.readOwn(key, offset)
	}
	if isColumn {
		return s.columnInput(s.args.Data().Table, i, s.args.Node("data").Offset)
	}
	if r, ok := s.Reference(name); ok {
		return s.readReference(r, offset)
	}
	s.args.Add(s.unknownName(name, offset))
	return expression.Value{}, false
}

func (s *Scope) columnInput(table *dataset.Table, i, offset int) (expression.Value, bool) {
	var in expression.Value
	var problem *diag.Problem
	if table.IsText(i) {
		in.Words, problem = table.Text(i)
	} else {
		in.Numbers, problem = table.Column(i)
	}
	in.Shape = []int{max(len(in.Words), len(in.Numbers))}
	failElsewhere(s.args, offset, problem)
	return in, problem == nil
}

// figure returns nil if the figure has failed. That is no new error, but this directive cannot be computed either.
func (s *Scope) figure(read Reference, offset int) *result.Result {
	if !slices.Contains(s.args.References, read) {
		s.args.References = append(s.args.References, read)
	}
	r, err := s.args.Surroundings.Figures.Result(read.ID)
	if err != nil {
		s.args.Fail(offset, "type one of the numbers, or move what they share into a calc", "%s", err)
	}
	s.args.failed = s.args.failed || r == nil
	return r
}

func (s *Scope) readReference(r Reference, offset int) (expression.Value, bool) {
	figure := s.figure(r, offset)
	if figure == nil {
		return expression.Value{}, false
	}
	in, ok := s.valueOf(figure, r, offset)
	if !ok || r.Element == "" {
		return in, ok
	}
	full := r.ID + "." + r.Name
	row, found := in.Row(r.Element)
	switch {
	case !in.IsList():
		s.args.Fail(offset, "write "+full, "%s is one number, not a list", full)
	case !found:
		s.args.Fail(offset, "", "%s has no element %s: %s", full, syntax.Shorten(r.Element), in.DescribeRows())
	default:
		in.Layout = expression.Layout{Shape: in.Shape[1:], Meaning: in.Meaning}
		in.Numbers, in.Words = part(in.Numbers, row, in.Len()), part(in.Words, row, 1)
		in.Precise = part(in.Precise, row, in.Len())
		return in, true
	}
	return expression.Value{}, false
}

// part is one of the equal parts of a list, which may be nil.
func part[T any](all []T, i, length int) []T {
	if all == nil {
		return nil
	}
	return all[i*length:][:length]
}

func (s *Scope) valueOf(figure *result.Result, r Reference, offset int) (expression.Value, bool) {
	if v := figure.Find(r.Name); v != nil {
		return expression.Value{Layout: v.Layout(), Numbers: v.Numbers, Why: v.Why, Precise: v.Precise}, true
	}
	if figure.Table != nil {
		if i, ok := figure.Table.Find(r.Name); ok {
			return s.columnInput(figure.Table, i, offset)
		}
	}
	s.args.Add(s.args.Surroundings.Figures.Missing(r.ID, r.Name, offset+len(r.ID)+1))
	return expression.Value{}, false
}

// unknownName is the error for a name that [Scope.Knows] does not.
func (s *Scope) unknownName(name string, offset int) *diag.Fault {
	fault := diag.Faultf(offset, "unknown name %s", syntax.Quote(name))
	id, _, dotted := strings.Cut(name, ".")
	ids, local := s.args.Surroundings.Figures.IDs(), slices.Concat(s.Own, s.args.ColumnNames())
	_, reserved := s.args.Parameters.Find(typed.Keyword(name))
	spaced := slices.IndexFunc(local, func(other string) bool { return strings.HasPrefix(other, name+" ") })
	switch {
	case spaced >= 0:
		fault.Fix = "put a name with spaces in backquotes: `" + local[spaced] + "`"
	case name == VariantName:
		fault.Fix = `it is the number of a variant, in a lesson whose front matter says "variants: 30"`
	case dotted:
		fault.Message = "this lesson has no figure with the id " + syntax.Quote(id)
		fault.Fix = cmp.Or(diag.DidYouMean(id, ids), "its figures are "+Listed(ids, "and"))
		if len(ids) == 0 {
			fault.Fix = "add id=" + syntax.Shorten(id) + " to a figure directive"
		}
	case s.args.Surroundings.Figures.Has(name):
		return s.args.Surroundings.Figures.Missing(name, "", offset)
	case !s.args.OpenEnded:
		fault.Fix = cmp.Or(diag.DidYouMean(name, local), "write a figure's id, a point and a value, as in coin.map")
	case reserved:
		fault.Fix = "that is an argument of " + s.args.Directive + ": give the parameter another name"
	case s.args.ColumnNames() != nil:
		fault.Fix = cmp.Or(diag.DidYouMean(name, local), "the columns of the data are "+Listed(s.args.ColumnNames(), "and"))
	default:
		fault.Fix = cmp.Or(diag.DidYouMean(name, local), "give it a value as an argument: "+syntax.Shorten(name)+"=1")
	}
	return fault
}
