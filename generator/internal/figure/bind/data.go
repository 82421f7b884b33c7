package bind

import (
	"fmt"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/syntax"
)

// Encoding is the parameter that goes with data=.
var Encoding = Parameter{Name: "encoding", Example: "windows-1251", Optional: true, Doc: "windows-1251 or gbk, for a file that is not UTF-8"}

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
	Words   []string // from [TextColumn]
}

// Data reads data= and encoding=.
func (a *Arguments) Data() Data {
	return Shared(a, nil, nil, func() Data {
		name := Read(a, "data", Text)
		return Data{a.readTable(name), name}
	})
}

func (a *Arguments) readTable(name string) *dataset.Table {
	node, encoding := a.Node("data"), ""
	if a.Has("encoding") {
		if encoding = typed.Keyword(Read(a, "encoding", Text)); !dataset.KnownEncoding(encoding) {
			n := a.Node("encoding")
			a.Fail(n.Offset, "use windows-1251 or gbk, or leave it out for UTF-8", "unknown encoding %s", n.Brief())
			return nil
		}
	}
	if name == "" {
		if node.Kind != syntax.Invalid {
			a.Fail(node.Offset, "", "data must name a CSV file")
		}
		return nil
	}
	if id := norm.NFC.String(name); a.env.Figures.Yields(id) {
		if r := a.figure(id, node.Offset); r != nil {
			return r.Table
		}
		return nil
	}
	file, err := a.env.ReadData(name)
	if err != nil {
		if a.env.Figures.Has(name) {
			err = fmt.Errorf("the figure %s has no table of data, and %w", syntax.Quote(name), err)
		}
		a.Fail(node.Offset, "", "%s", err)
		return nil
	}
	table, problem := file.Table(encoding)
	a.FailInFile(problem)
	return table
}

// FailInFile reports a problem of the file that data= names, unless it is nil.
func (a *Arguments) FailInFile(problem *diag.Problem) {
	a.failElsewhere(a.given["data"].Value.Offset, problem)
}

func (a *Arguments) failElsewhere(offset int, problem *diag.Problem) {
	if problem != nil {
		a.Add(&diag.Fault{Severity: problem.Severity, Offset: offset, Message: problem.Message, Fix: problem.Fix, Elsewhere: problem})
	}
}

// TextColumn reads the name of a column, and gives its cells as labels, be they words or numbers.
func TextColumn(a *Arguments, n syntax.Node, what string) Column {
	i := ColumnIndex(a, n, what)
	if i < 0 {
		return Column{Index: -1}
	}
	words, problem := a.Data().Text(i)
	a.FailInFile(problem)
	return Column{Name: a.Data().Names[i], Index: i, Words: words}
}

// NumberColumn reads the name of a column of numbers.
func NumberColumn(a *Arguments, n syntax.Node, what string) Column {
	if i := ColumnIndex(a, n, what); i >= 0 {
		return a.ColumnAt(i)
	}
	return Column{Index: -1}
}

// ColumnAt reads the numbers of a column by its index.
func (a *Arguments) ColumnAt(i int) Column {
	numbers, problem := a.Data().Column(i)
	a.FailInFile(problem)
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
