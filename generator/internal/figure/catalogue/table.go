package catalogue

import (
	"cmp"
	"context"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/result"
)

// maxListed is the most rows that a page prints.
const maxListed = 1000

var tableSpec = &Spec{
	Name:     "table",
	Summary:  "the rows of a data file, as a numbered table",
	Example:  "<<table data=flats.csv columns=[area,price] rows=5>>",
	HasTable: true,
	New:      func() Directive { return new(tableParameters) },
}

type tableParameters struct {
	table   *dataset.Table
	columns []int
	rows    int
	listing *result.Listing
}

func (p *tableParameters) Parameters() []bind.Parameter {
	return []bind.Parameter{
		bind.Required("data", "FILE.csv", "a data file, or the id of a figure", nil),
		bind.Optional("columns", "[x,y]", "which columns to print; all by default",
			bind.Into(&p.columns, bind.List(bind.ColumnIndex))),
		bind.Optional("rows", "5", "how many of the first rows to print, up to 1000; all by default",
			bind.Into(&p.rows, bind.Int(1, maxListed))),
		bind.Words("labels", `["…"]`, "a heading for each column, in place of its name"),
	}
}

// Check reads the cells, whose problems lie in the file.
func (p *tableParameters) Check(a *bind.Arguments) {
	p.table = a.Data().Table
	if a.Failed() {
		return
	}
	if p.rows == 0 && p.table.Rows > maxListed {
		a.Fail(a.Node("data").Offset, "print the first few, as with rows=10", "%s has %d rows, and a table prints at most %d",
			a.Data().Name, p.table.Rows, maxListed)
		return
	}
	var problem *diag.Problem
	if p.listing, problem = list(p.table, p.columns, cmp.Or(p.rows, maxListed)); problem != nil {
		bind.FailInFile(a, problem)
		return
	}
	if len(p.listing.Columns) == 0 {
		a.Fail(a.Node("data").Offset, "name those to print with columns=", "%s has no column to show", a.Data().Name)
	}
	p.listing.Rounded = p.listing.Rounded || a.Has("digits")
	for i, label := range readLabels(a, len(p.listing.Columns), "column") {
		p.listing.Columns[i].Name = label
	}
}

func (p *tableParameters) Compute(context.Context, Options) (result.Result, error) {
	return result.Result{Table: p.table, Listing: p.listing}, nil
}

// list takes the first rows of some columns of a table, or of all that are not hidden if columns is nil.
func list(table *dataset.Table, columns []int, rows int) (*result.Listing, *diag.Problem) {
	if columns == nil {
		for i := range table.Names {
			if !table.IsHidden(i) {
				columns = append(columns, i)
			}
		}
	}
	if problem := table.CheckShown(rows); problem != nil {
		return nil, problem
	}
	listing := &result.Listing{More: rows < table.Rows, Rounded: table.Computed()}
	for _, i := range columns {
		texts, numbers, problem := table.Cells(i, rows)
		if problem != nil {
			return nil, problem
		}
		column := result.Value{Name: table.Heading(i), Numbers: numbers}
		listing.Columns = append(listing.Columns, result.ListedColumn{Value: column, Texts: texts})
	}
	return listing, nil
}
