package bind

import (
	"cmp"
	"fmt"
	"maps"
	"math"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/syntax"
)

// DataParameters go with data=, in every directive that has it. Without data=, their names are free for the author.
var DataParameters = Parameters{
	Optional("encoding", "gbk", "windows-1251 or gbk, for a CSV file that is not UTF-8", nil),
	Optional("sheet", "NAME", "the sheet of an .xlsx workbook; the first by default", nil),
	Optional("skip", "[6]", "rows to leave out, numbered as in a spreadsheet", nil),
	Optional("keep", "[6]", "rows that are data, though they look like totals or a header", nil),
	Optional("decimal", "comma", "the file's decimal mark: comma or point", nil),
	Optional("missing", "drop", "leave out the rows with an empty or NA cell in a used column", nil),
}

// Data is the table that data= names: a file, or what another directive yields.
type Data struct {
	*dataset.Table // nil if it could not be read
	Name           string
}

// Column is a column of the [Data]. It has no numbers after an error.
type Column struct {
	Name    string
	Index   int // −1 if there is no such column
	Numbers []float64
}

// Data reads data= and the [DataParameters].
func (a *Arguments) Data() Data {
	return Shared(a, nil, nil, func() Data {
		name := Read(a, "data", Text)
		return Data{readTable(a, name), name}
	})
}

// ColumnNames is nil without data=, or if the file could not be read.
func (a *Arguments) ColumnNames() []string {
	if !a.Has("data") || a.Data().Table == nil {
		return nil
	}
	return a.Data().Names
}

// DropMissing obeys missing=drop. It learns which columns are used from trial runs of bind, whose faults it discards.
func DropMissing(a *Arguments, bind func(trial *Arguments)) {
	if _, ok := a.Parameters.Find("missing"); !ok || !a.Has("missing") || !a.Has("data") {
		return
	}
	data := a.Data()
	if Read(a, "missing", Choice("drop", "error")) != "drop" || data.Table == nil {
		return
	}
	using := func(table *dataset.Table) map[any]any {
		return map[any]any{sharedKey[Data](a.Frame, nil): Data{table, data.Name}}
	}
	table, problem := data.DropMissing(func(table *dataset.Table) {
		trial := freshCopy(a)
		trial.Findings, trial.shared = &Findings{}, using(table)
		bind(trial)
	})
	FailInFile(a, problem)
	maps.Copy(a.shared, using(table))
}

// dataOptions is not ok after an error.
func dataOptions(a *Arguments) (options dataset.Options, ok bool) {
	before := len(a.faults)
	if a.Has("encoding") {
		if options.Encoding = typed.Keyword(Read(a, "encoding", Text)); !dataset.KnownEncoding(options.Encoding) {
			n := a.Node("encoding")
			a.Fail(n.Offset, "use windows-1251 or gbk, or leave it out for UTF-8", "unknown encoding %s", n.Brief())
		}
	}
	if a.Has("sheet") {
		options.Sheet = Read(a, "sheet", Text)
	}
	if a.Has("skip") {
		options.Skip = Read(a, "skip", rowNumbers)
	}
	if a.Has("keep") {
		options.Keep = Read(a, "keep", rowNumbers)
	}
	if a.Has("decimal") {
		options.Decimal = Read(a, "decimal", decimalMark)
	}
	return options, len(a.faults) == before
}

// rowNumbers takes no arithmetic, in which 6-8 would be no range.
var rowNumbers = List(func(a *Arguments, n syntax.Node, what string) int {
	if n.Kind != syntax.Number || n.Number < 1 || n.Number > maxCount || n.Number != math.Trunc(n.Number) {
		a.Fail(n.Offset, "list each, as in [6,7]", "%s takes the numbers of rows, from 1, not %s", what, n.Brief())
	}
	return int(n.Number)
})

func decimalMark(a *Arguments, n syntax.Node, what string) dataset.Mark {
	if mark := dataset.Mark(n.Text); mark == dataset.Comma || mark == dataset.Point {
		return mark
	}
	if Choice("comma", "point")(a, n, what) == "comma" {
		return dataset.Comma
	}
	return dataset.Point
}

func readTable(a *Arguments, name string) *dataset.Table {
	node := a.Node("data")
	options, ok := dataOptions(a)
	if !ok {
		return nil
	}
	if name == "" {
		if node.Kind != syntax.Invalid {
			a.Fail(node.Offset, "", "data must name a CSV file or an .xlsx workbook")
		}
		return nil
	}
	if id := norm.NFC.String(name); a.Surroundings.Figures.HasTable(id) {
		a.Exclude("the data of another figure", "encoding", "sheet", "skip", "keep", "decimal")
		if r := a.Scope.figure(Reference{ID: id}, node.Offset); r != nil {
			return cmp.Or(r.Draws, r.Table)
		}
		return nil
	}
	file, err := a.Surroundings.ReadData(name)
	if err != nil {
		if a.Surroundings.Figures.Has(name) {
			err = fmt.Errorf("the figure %s has no table of data, and %w", syntax.Quote(name), err)
		}
		a.Fail(node.Offset, "", "%s", err)
		return nil
	}
	table, problem := file.Table(options)
	FailInFile(a, problem)
	return table
}

// FailInFile reports a problem of the file that data= names, unless it is nil.
func FailInFile(a *Arguments, problem *diag.Problem) {
	failElsewhere(a, a.given["data"].Value.Offset, problem)
}

func failElsewhere(a *Arguments, offset int, problem *diag.Problem) {
	if problem != nil {
		fault := diag.Faultf(offset, "%s", problem.Message).WithFix(problem.Fix).As(problem.Severity)
		fault.Elsewhere = problem
		a.Add(fault)
	}
}

// NumberColumn reads the name of a column of numbers.
func NumberColumn(a *Arguments, n syntax.Node, what string) Column {
	if i := ColumnIndex(a, n, what); i >= 0 {
		return ColumnAt(a, i)
	}
	return Column{Index: -1}
}

// ColumnAt reads the numbers of a column by its index.
func ColumnAt(a *Arguments, i int) Column {
	numbers, problem := a.Data().Column(i)
	FailInFile(a, problem)
	return Column{Name: a.Data().Names[i], Index: i, Numbers: numbers}
}

// ColumnIndex reads the name of a column. It returns −1 after an error.
func ColumnIndex(a *Arguments, n syntax.Node, what string) int {
	if n.Kind == syntax.List {
		a.Fail(n.Offset, "", "with data=, %s must name a column, not %s", what, n.Brief())
		return -1
	}
	data, name := a.Data(), Text(a, n, what)
	if data.Table == nil || n.Kind == syntax.Invalid {
		return -1
	}
	if i, ok := data.Find(name); ok {
		return i
	}
	var names []string
	for _, known := range data.Names {
		names = append(names, syntax.Quote(known))
	}
	message, fix := data.Name+" has no column "+syntax.Quote(name), diag.DidYouMean(name, data.Names)
	if latin, cause := syntax.Cyrillic(name); latin != "" {
		if _, ok := data.Find(latin); ok {
			message += ": " + syntax.Quote(name) + " " + cause
		}
	}
	if fix == "" {
		fix = "its columns are " + Listed(names, "and")
	}
	a.Fail(n.Offset, fix, "%s", message)
	return -1
}
