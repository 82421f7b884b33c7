package model

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// Computed is what one run of a model gives a name.
type Computed struct {
	Name string
	expression.Value
	// Positions are those of the elements of a sequence, and nil for any other name.
	Positions []int
}

// StepName is the name of the model's index, or "".
func (m *Model) StepName() string {
	if m.steps == nil {
		return ""
	}
	return m.steps.Name
}

// Iterate runs the model once, and gives each name in the order of the statements. Nothing in it is a formula of
// unknowns, so it needs no graph, and a random number may decide a condition or a length.
// The error is a [*diag.Fault], or that of ctx.
func (m *Model) Iterate(ctx context.Context, data Data, seed uint64) (all []Computed, err error) {
	if m.Observes() {
		return nil, m.Observations()[0].NotDrawable()
	}
	r := m.newRun(data)
	for i, s := range m.Statements {
		if s.Law != nil {
			from := source{stream: rand.New(rand.NewPCG(seed, uint64(i)))}
			if s.index == nil && !s.HasSize() {
				from.family, from.parameters, _ = s.Law.Family() // a fault is reported as the law is built
			}
			r.sources[s] = from
		}
	}
	fault := guarded(func() {
		if err = r.takeSteps(ctx); err != nil {
			return
		}
		for _, v := range m.Defined() {
			computed := Computed{Name: v.Name, Value: r.variable(&expression.Expr{Name: v.Name, Offset: v.Offset})}
			if all := r.sequences[v.Name]; all != nil {
				computed.Positions = all.positions()
			}
			all = append(all, computed)
		}
	})
	if fault != nil {
		return nil, fault
	}
	return all, err
}

// run computes a model's names and elements as they are needed, each once.
type run struct {
	*Graph    // for its laws, all of whose parameters are fixed
	names     map[string]*lazy
	sequences map[string]*sequence // nil until they are scheduled
	sources   map[*Statement]source

	t, first, last int
	waiting        []*lazy // each needs the next
	kept           int     // numbers, in all the elements
}

// source is where a statement's draws come from. It has parameters if its law is a family's, and may be of one number.
type source struct {
	stream     *rand.Rand
	family     *family.Family
	parameters []*expression.Expr
}

// lazy is a value that is computed when it is first read.
type lazy struct {
	value *expression.Value
	label func() string // while it is being computed
}

func (m *Model) newRun(data Data) *run {
	r := &run{Graph: m.newGraph(data, GraphOptions{}), names: map[string]*lazy{}, sources: map[*Statement]source{}}
	r.isRun, r.calculator.Variable, r.calculator.Element = true, r.variable, r.element
	return r
}

// takeSteps judges the whole work by that of the first steps, so that too much of it is a quick error.
func (r *run) takeSteps(ctx context.Context) error {
	const sampledWork = expression.MaxWork / 50
	elements := r.schedule(maxElements)
	before := 0
	for i, e := range elements {
		if i%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		// The first step also pays for what all the steps share.
		if r.valueOf(e); e.t <= r.first {
			before = r.calculator.Work
		} else if work := r.calculator.Work - before; work > sampledWork &&
			work/(e.t-r.first) > expression.MaxWork/(r.last-r.first) {
			return diag.Faultf(r.steps.last.Start(), "these steps need more work than urok allows, which is about %d of them",
				expression.MaxWork/(work/(e.t-r.first))).WithFix("take fewer steps, or use shorter lists")
		}
	}
	return nil
}

// once gives a lazy value, and computes it if that has not been done.
func (r *run) once(l *lazy, offset int, label func() string, compute func() expression.Value) expression.Value {
	if l.value != nil {
		return *l.value
	}
	if l.label != nil {
		names := mapped(r.waiting[slices.Index(r.waiting, l):], func(waiting *lazy) string { return waiting.label() })
		fail(circle(offset, names))
	}
	if len(r.waiting) == maxWaiting {
		fail(diag.Faultf(offset, "%s is read %d steps before its turn", label(), maxWaiting).
			WithFix("to go backwards, count from the end: x[n - t - 1] = … x[n - t] …"))
	}
	l.label, r.waiting = label, append(r.waiting, l)
	l.value = new(compute())
	l.label, r.waiting = nil, r.waiting[:len(r.waiting)-1]
	if r.kept += l.value.Len(); r.kept > maxNumbers {
		fail(diag.Faultf(offset, "the model keeps more than %d numbers", maxNumbers).
			WithFix("take fewer steps, or use shorter lists"))
	}
	return *l.value
}

func (r *run) variable(node *expression.Expr) expression.Value {
	name := node.Name
	switch {
	case r.isStep(name):
		return expression.Scalar(float64(r.t))
	case !r.defines(name):
		return r.Data[name]
	case r.names[name] == nil:
		r.names[name] = &lazy{}
	}
	return r.once(r.names[name], node.Offset, func() string { return name }, func() expression.Value {
		if s := r.Named[name]; s != nil {
			return r.perform(s)
		}
		return r.stacked(node)
	})
}

// stacked is a whole sequence.
func (r *run) stacked(name *expression.Expr) (whole expression.Value) {
	all := r.sequences[name.Name]
	if all == nil {
		fail(diag.Faultf(name.Offset, "the steps cannot depend on %s, which they define", name.Name))
	}
	positions := all.positions()
	first := r.valueOf(all.at(positions[0]))
	whole.Layout = expression.Layout{
		Shape:   append([]int{len(positions)}, first.Shape...),
		Groups:  labelsAt(positions),
		Meaning: first.Meaning,
	}
	for _, position := range positions {
		v := r.valueOf(all.at(position))
		if !slices.Equal(v.Shape, first.Shape) {
			fail(diag.Faultf(all.at(position).rule.Offset, "%s is %s, but %s is %s", all.at(position).name(), v.Describe(),
				all.at(positions[0]).name(), first.Describe()).
				WithFix("give all the elements one shape, as with rep(0, 3) for a start"))
		}
		whole.Append(v)
		if v.Meaning != whole.Meaning {
			whole.Meaning = expression.Plain
		}
	}
	return whole
}

func (r *run) element(index *expression.Expr) (expression.Value, bool) {
	e := r.elementAt(index)
	switch {
	case e == nil:
		return r.datumAt(index)
	case len(index.Args) > 2: // x[t, j] is x[t][j]
		first := &expression.Expr{Kind: expression.Index, Offset: index.Offset, Args: index.Args[:2]}
		within := *index
		within.Args = append([]*expression.Expr{first}, index.Args[2:]...)
		return r.compute(&within), true
	}
	return r.valueOf(e), true
}

// datumAt is the short way to the y[t] of a plain list of data.
func (r *run) datumAt(index *expression.Expr) (expression.Value, bool) {
	list, at := index.Args[0], index.Args[1]
	if list.Kind != expression.Name || r.defines(list.Name) || len(index.Args) > 2 || at.Kind != expression.Name ||
		!r.isStep(at.Name) {
		return expression.Value{}, false
	}
	v := r.Data[list.Name]
	if len(v.Shape) != 1 || v.Groups != nil || r.t < 0 || r.t >= len(v.Numbers) {
		return expression.Value{}, false
	}
	return expression.Value{Layout: expression.Layout{Meaning: v.Meaning}, Numbers: v.Numbers[r.t:][:1]}, true
}

func (r *run) valueOf(e *element) expression.Value {
	if e.value != nil {
		return *e.value
	}
	return r.once(&e.lazy, e.rule.Offset, e.name, func() expression.Value {
		outer := r.t
		r.t = e.t
		v := r.perform(e.rule)
		r.t = outer
		return v
	})
}

// perform computes or draws the right side of a statement.
func (r *run) perform(s *Statement) expression.Value {
	r.numbers = 0 // the graph keeps nothing of earlier statements
	if s.Law == nil && s.index == nil {
		return numeric(s.formula, r.compute(s.formula))
	}
	if s.Law == nil {
		return r.perGroup(s, r.evaluate(s.formula)).known()
	}
	if drawn, ok := r.drawNumber(r.sources[s]); ok {
		return drawn
	}
	l := r.lawOf(s)
	if fault := r.CheckDrawable(s); fault != nil {
		if s.isRepeated {
			fault.Message += ", at " + r.steps.Name + " = " + Show(float64(r.t))
		}
		fail(fault)
	}
	uniforms := make([]float64, l.Size)
	for i := range uniforms {
		uniforms[i] = estimator.OpenUniform(r.sources[s].stream)
	}
	check(r.calculator.Spend(s.Offset, drawCost(l)))
	drawn := l.drawn(constant(uniforms...)).known()
	if slices.ContainsFunc(drawn.Numbers, math.IsNaN) {
		fail(diag.Faultf(s.Law.Offset, "nothing can be drawn from this %s", s.Law.Name).WithFix("check its parameters"))
	}
	return drawn
}

// drawNumber draws the same as the statement's law would, without building that, if the parameters are single numbers
// in their ranges.
func (r *run) drawNumber(from source) (drawn expression.Value, ok bool) {
	var parameters family.Parameters
	for i, parameter := range from.parameters {
		if parameters[i], ok = r.calculator.Number(parameter); !ok {
			break
		}
	}
	if !ok {
		return drawn, false
	}
	distribution, err := from.family.New(parameters)
	if err != nil {
		return drawn, false
	}
	l := Law{Family: from.family, Size: 1}
	check(r.calculator.Spend(from.parameters[0].Offset, drawCost(&l)))
	if drawn = expression.Scalar(distribution.Sample(from.stream)); from.family.Support.Whole && !l.isFlag() {
		drawn.Meaning = expression.Drawn
	}
	return drawn, true
}

// drawCost is about the nanoseconds of a draw. Most quantiles are found by iteration.
func drawCost(l *Law) int {
	const setUp, quick, slow = 500, 100, 2000
	switch {
	case l.atoms != nil:
		return setUp + quick*(l.Size+l.atoms.Size)
	case l.Family != nil && (l.Family.Name == "normal" || l.Family.Name == "uniform"):
		return setUp + quick*l.Size
	case l.Family != nil:
		return setUp + slow*l.Size
	}
	return slow * (normalisationCost + l.Size)
}

// circle is the fault of names that each need the next, and the last the first.
func circle(offset int, names []string) *diag.Fault {
	const mostShown = 8
	if len(names) == 1 {
		return diag.Faultf(offset, "%s depends on itself", names[0]).
			WithFix("give the new quantity a name of its own, or write a recurrence: x[t+1] = 2*x[t]")
	}
	if len(names) > mostShown {
		names = append(names[:mostShown:mostShown], "…")
	}
	return diag.Faultf(offset, "these depend on each other in a circle: %s → %s", strings.Join(names, " → "),
		names[0]).
		WithFix("give one of them a distribution or a formula that does not use the others")
}
