package model

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
)

// Column is one quantity of a simulation.
type Column struct {
	Name string
	// Numbers has one for each row, unless the quantity is a single number, or a list with one for each group.
	Numbers []float64
	IsList  bool
	Groups  []string
}

// Simulate draws rows from the model. Each random statement has a number for each row, and sum and its like run over the rows.
// But if a statement has size=, each row is a run of its own, in which that is a list; only single numbers become columns then.
// The error is a [*diag.Fault], or that of ctx.
func (m *Model) Simulate(ctx context.Context, data Data, rows int, seed uint64) ([]Column, error) {
	runs, options := 1, graphOptions{rows: rows}
	for _, s := range m.statements {
		if s.role == Observed {
			return nil, diag.Faultf(s.offset, "%s has a value already, so it cannot be drawn", s.name).WithFix("give the drawn quantity a name of its own")
		}
		if s.law != nil && slices.ContainsFunc(s.law.Arguments, isSize) {
			runs, options = rows, graphOptions{}
		}
	}
	g, fault := m.build(data, options)
	if fault != nil {
		return nil, fault
	}
	var outputs, parameters []*autodiff.Node
	var shown []*statement
	for _, s := range m.statements {
		if options.rows > 0 || !g.values[s].isList {
			shown, outputs = append(shown, s), append(outputs, g.values[s].Node)
		}
		if l := g.laws[s]; l != nil {
			if fault := g.checkDrawable(s); fault != nil {
				return nil, fault
			}
			for _, p := range l.parameters {
				parameters = append(parameters, p.Node)
			}
		}
	}
	program := autodiff.Compile(append(outputs, parameters...)...)
	switch {
	case len(shown) == 0:
		return nil, diag.Faultf(m.statements[0].offset, "with size=, each row needs a single number, and the model has none").WithFix("add one, such as m = mean(" + m.statements[0].name + ")")
	case program.Cost() > maxWork/10/runs:
		return nil, diag.Faultf(m.statements[0].offset, "this simulation needs more steps than urok allows").WithFix("use fewer rows, or a smaller size")
	}
	return g.run(ctx, program.NewMachine(), shown, runs, seed)
}

func (g *graph) checkDrawable(s *statement) *diag.Fault {
	if g.laws[s].isImproper() {
		return diag.Faultf(s.law.Offset, "nothing can be drawn from a flat distribution with an open end").WithFix("use uniform(low, high), or normal(mean, sd)")
	}
	for _, p := range g.laws[s].parameters {
		if fault := g.checkFixed(s, p); fault != nil {
			return fault
		}
	}
	return nil
}

func (g *graph) run(ctx context.Context, machine *autodiff.Machine, shown []*statement, runs int, seed uint64) ([]Column, error) {
	columns := make([]Column, len(shown))
	for i, s := range shown {
		columns[i] = Column{Name: s.name, IsList: g.values[s].isList || g.rows == 0, Groups: g.values[s].groups}
	}
	// Each statement has its own stream, so that more rows, or one more statement at the end, leave the earlier numbers as they were.
	streams := map[*statement]*rand.Rand{}
	for i, s := range g.statements {
		streams[s] = rand.New(rand.NewPCG(seed, uint64(i)))
	}
	input := make([]float64, 0, g.inputs)
	for range runs {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		input = input[:0]
		for _, s := range g.ordered {
			for i := 0; s.law != nil && i < g.laws[s].size; i++ {
				input = append(input, estimator.OpenUniform(streams[s]))
			}
		}
		machine.Run(input)
		for i, s := range shown {
			if slices.ContainsFunc(machine.Outputs[i], func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
				return nil, g.undefined(s, [][]float64{input})
			}
			columns[i].Numbers = append(columns[i].Numbers, machine.Outputs[i]...)
		}
	}
	return columns, nil
}
