package catalogue

import (
	"context"

	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/result"
)

var simulateSpec = &Spec{
	Name:      "simulate",
	Summary:   "rows drawn from a model, to use as data",
	Example:   `<<simulate id=sample n=50 model="x ~ uniform(0, 1); y ~ normal(sin(2*pi*x), 0.2)">>`,
	OpenEnded: true,
	Random:    true,
	Hidden:    true,
	HasTable:  true,
	New:       func() Directive { return new(simulateParameters) },
}

type simulateParameters struct {
	authorsModel
	rows int
}

func (p *simulateParameters) Parameters() []bind.Parameter {
	return p.with(
		`"x ~ normal(0, 1)"`,
		bind.Optional("n", "50", "the number of rows, up to 100,000; by default that of the model's lists",
			bind.Into(&p.rows, bind.Int(1, model.MaxRows))),
	)
}

func (p *simulateParameters) Check(a *bind.Arguments) {
	given := model.Data{}
	if p.rows > 0 {
		given["n"] = expression.Scalar(float64(p.rows))
	}
	p.read(a, given)
	p.unroll(a)
	if p.model != nil && a.Has("n") {
		if s := p.model.Observation("n"); s != nil && s.Name == "n" {
			a.Fail(p.source.Start+s.Offset, "call the drawn quantity otherwise, as m or size",
				"n is the number of rows that simulate makes, so it cannot be drawn")
		}
	}
	if p.model == nil || a.Has("n") {
		return
	}
	if p.model.HasSteps() {
		a.Fail(0, "add n=100, or use iterate for a single run",
			"simulate runs all the steps for each row, and needs the number of rows")
		return
	}
	for _, datum := range p.data {
		if datum.IsList() {
			p.rows = max(p.rows, datum.Shape[0])
		}
	}
	if p.rows == 0 {
		a.Fail(0, "add n=100", "simulate needs the number of rows")
	}
}

func (p *simulateParameters) Compute(ctx context.Context, options Options) (result.Result, error) {
	drawn, err := inference.Simulate(ctx, p.model, p.data, p.rows, p.seedIn(options.Stream))
	if err != nil {
		return result.Result{}, p.locate(err)
	}
	var r result.Result
	var names []string
	var columns [][]float64
	// A list that the rows were drawn for, such as fixed values of x, belongs with them.
	for _, read := range p.model.Reads() {
		if datum := p.data[read.Name]; len(datum.Shape) == 1 && len(datum.Numbers) == p.rows {
			names, columns = append(names, read.Name), append(columns, datum.Numbers)
		}
	}
	for _, column := range drawn {
		if len(column.Shape) == 1 && len(column.Numbers) == p.rows && column.Groups == nil {
			names, columns = append(names, column.Name), append(columns, column.Numbers)
			continue
		}
		r.Values = append(r.Values, result.Of(column.Name, column.Value))
	}
	r.Table = dataset.New(names, columns)
	if len(names) > 0 {
		r.Listing, _ = list(r.Table, nil, 10) // only a file has bad cells
	}
	return r, nil
}
