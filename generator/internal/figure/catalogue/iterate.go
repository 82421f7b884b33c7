package catalogue

import (
	"context"
	"math"
	"slices"

	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/result"
)

var iterateSpec = &Spec{
	Name:      "iterate",
	Summary:   "one run of a model, step by step, with each name as a value",
	Example:   `<<iterate id=gd eta=0.1 model="t in 0..19; x[0] = 3; x[t+1] = x[t] - eta*2*x[t]">>`,
	OpenEnded: true,
	Random:    true,
	Hidden:    true,
	HasTable:  true,
	New:       func() Directive { return new(iterateParameters) },
}

// widestListed is the most numbers of one step that the table of steps shows for a name.
const widestListed = 6

type iterateParameters struct {
	authorsModel
	rows       int
	listsSteps bool
}

func (p *iterateParameters) Parameters() []bind.Parameter {
	return p.with(`"t in 0..9; x[0] = 1; x[t+1] = 2*x[t]"`, bind.Defaulted("rows", "30",
		"how many of the first steps the table shows, up to 1000", bind.Into(&p.rows, bind.Int(1, maxListed))))
}

func (p *iterateParameters) Check(a *bind.Arguments) {
	p.read(a, nil)
	p.listsSteps = !a.Has("values") && len(a.Frame) == 0
}

func (p *iterateParameters) Compute(ctx context.Context, options Options) (r result.Result, err error) {
	all, err := p.model.Iterate(ctx, p.data, p.seedIn(options.Stream))
	if err != nil {
		return r, p.locate(err)
	}
	var steps []int
	for _, computed := range all {
		steps = append(steps, computed.Positions...)
	}
	if steps = slices.Compact(slices.Sorted(slices.Values(steps))); len(steps) > 0 {
		all = slices.Insert(all, 0, stepsAsValue(p.model.StepName(), steps))
		r.Listing = &result.Listing{More: p.rows < len(steps), Rounded: true, BesideValues: true}
	}
	for _, computed := range all {
		v := result.Of(computed.Name, computed.Value)
		if v.Unlisted = computed.Positions != nil && p.listsSteps; v.Unlisted {
			r.Listing.Columns = append(r.Listing.Columns,
				columnsOfSteps(computed, p.model.StepName(), steps[:min(p.rows, len(steps))])...)
		}
		r.Values = append(r.Values, v)
	}
	result.ShareIndexes(r.Values)
	if !p.listsSteps {
		r.Listing = nil
	}
	r.Table = tableOfLists(all)
	return r, nil
}

// stepsAsValue is the index, over every position that some sequence has.
func stepsAsValue(name string, steps []int) model.Computed {
	numbers := make([]float64, len(steps))
	for i, step := range steps {
		numbers[i] = float64(step)
	}
	return model.Computed{Name: name, Value: expression.Vector(numbers), Positions: steps}
}

// columnsOfSteps has a column for each number of a step, whose cell is empty at a step that the sequence lacks.
func columnsOfSteps(sequence model.Computed, index string, steps []int) (columns []result.ListedColumn) {
	within := expression.Layout{Shape: sequence.Shape[1:]}
	for j := 0; j < within.Len() && within.Len() <= widestListed; j++ {
		column := result.ListedColumn{Value: result.Value{Name: sequence.Name}, Texts: make([]string, len(steps))}
		if within.IsList() {
			column.Name += "[" + index + ", " + within.Subscript(j) + "]"
		}
		for row, step := range steps {
			x := math.NaN()
			if at, found := slices.BinarySearch(sequence.Positions, step); found {
				if x = sequence.Numbers[at*within.Len()+j]; math.IsNaN(x) || math.IsInf(x, 0) {
					x, column.Texts[row] = math.NaN(), "—"
				}
			}
			column.Numbers = append(column.Numbers, x)
		}
		columns = append(columns, column)
	}
	return columns
}

// tableOfLists is what data=ID reads: the lists as long as the first, which is the index if there is one.
func tableOfLists(all []model.Computed) *dataset.Table {
	var names []string
	var columns [][]float64
	for _, computed := range all {
		if len(computed.Shape) == 1 && (columns == nil || computed.Len() == len(columns[0])) {
			names, columns = append(names, computed.Name), append(columns, computed.Numbers)
		}
	}
	return dataset.New(names, columns)
}
