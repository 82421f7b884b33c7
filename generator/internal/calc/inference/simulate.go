package inference

import (
	"context"
	"math/rand/v2"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/model"
)

// Column is one quantity of a simulation.
type Column struct {
	Name string
	// The value has a number for each row, unless it is a single number, or a list with one for each group.
	// That of a sequence is a matrix, with a row for each run.
	expression.Value
}

// Simulate draws rows from the model. Each random statement has a number for each row, and sum and its like run over the rows.
// But with size= or with steps, each row is a run of its own, in which that is a list; only single numbers become columns then.
// The error is a [*diag.Fault], or that of ctx.
func Simulate(ctx context.Context, m *model.Model, data model.Data, rows int, seed uint64) ([]Column, error) {
	if m.Observes() {
		return nil, m.Observations()[0].NotDrawable()
	}
	runs, options := 1, model.GraphOptions{Rows: rows}
	if m.HasSteps() || slices.ContainsFunc(m.Statements, (*model.Statement).HasSize) {
		runs, options = rows, model.GraphOptions{}
	}
	g, fault := m.Build(data, options)
	if fault != nil {
		return nil, fault
	}
	var outputs, parameters []*autodiff.Node
	var shown []*model.Statement
	for _, s := range m.Statements {
		isKept := s.IsSequence && g.Values[s].Groups == nil && g.Values[s].Size <= expression.MaxSize/runs
		if !s.IsPart && (options.Rows > 0 || !g.Values[s].IsList() || isKept) {
			shown, outputs = append(shown, s), append(outputs, g.Values[s].Node)
		}
		if l := g.Laws[s]; l != nil {
			if fault := g.CheckDrawable(s); fault != nil {
				return nil, fault
			}
			parameters = append(parameters, l.ParameterNodes()...)
		}
	}
	ranges := g.RangeCheck()
	program := autodiff.Compile(slices.Concat(outputs, parameters, ranges.Nodes)...)
	switch {
	case len(shown) == 0:
		return nil, diag.Faultf(m.Statements[0].Offset, "each row needs a single number, and the model has none").
			WithFix("add one, such as m = mean(" + m.Defined()[0].Name + ")")
	case program.Cost() > model.MaxWork/10/runs:
		return nil, diag.Faultf(m.Statements[0].Offset, "this simulation needs more steps than urok allows").
			WithFix("use fewer rows, or a smaller size")
	}
	return runForwards(ctx, g, program.NewMachine(), ranges, shown, runs, seed)
}

func runForwards(
	ctx context.Context, g *model.Graph, machine *autodiff.Machine, ranges *model.RangeCheck,
	shown []*model.Statement, runs int, seed uint64,
) ([]Column, error) {
	columns := make([]Column, len(shown))
	for i, s := range shown {
		columns[i] = Column{Name: s.Name, Value: expression.Value{Layout: g.Values[s].Layout}}
		if g.Rows == 0 {
			columns[i].Shape = append([]int{runs}, columns[i].Shape...)
		}
	}
	// Each statement has its own stream, so that more rows, or one more statement at the end, leave the earlier numbers as they were.
	streams := map[*model.Statement]*rand.Rand{}
	for i, s := range g.Statements {
		streams[s] = rand.New(rand.NewPCG(seed, uint64(i)))
	}
	input := make([]float64, 0, g.Inputs)
	for range runs {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		input = input[:0]
		for _, s := range g.Ordered {
			for i := 0; s.Law != nil && i < g.Laws[s].Size; i++ {
				input = append(input, estimator.OpenUniform(streams[s]))
			}
		}
		machine.Run(input)
		if fault := ranges.Fault(machine); fault != nil {
			return nil, fault
		}
		for i, s := range shown {
			if slices.ContainsFunc(machine.Outputs[i], func(x float64) bool { return !isFinite(x) }) {
				return nil, g.Undefined(s, [][]float64{input})
			}
			columns[i].Numbers = append(columns[i].Numbers, machine.Outputs[i]...)
		}
	}
	return columns, nil
}
