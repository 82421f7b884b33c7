package bind

import (
	"urok/generator/internal/dataset"
	"urok/generator/internal/diag"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/typed"
)

// ReadData finds and reads the file that data= names. The text of its error is shown as it is.
type ReadData func(name string) (path string, raw []byte, err error)

// Encoding is the parameter that goes with data=.
var Encoding = Parameter{Name: "encoding", Example: "windows-1251", Optional: true, Doc: "windows-1251 or gbk, for a file that is not UTF-8"}

// Data is the table that data= names.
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
	path, raw, err := a.readData(name)
	if err != nil {
		a.Fail(node.Offset, "", "%s", err)
		return nil
	}
	table, problem := dataset.Read(path, raw, encoding)
	a.failInFile(problem)
	return table
}

func (a *Arguments) failInFile(problem *diag.Problem) {
	if problem != nil {
		a.Add(&diag.Fault{Severity: problem.Severity, Offset: a.Node("data").Offset, Message: problem.Message, Fix: problem.Fix, Elsewhere: problem})
	}
}

// NumberColumn reads the name of a column of numbers.
func NumberColumn(a *Arguments, n syntax.Node, what string) Column {
	if i := a.findColumn(n, what); i >= 0 {
		return a.ColumnAt(i)
	}
	return Column{Index: -1}
}

// ColumnAt reads the numbers of a column by its index.
func (a *Arguments) ColumnAt(i int) Column {
	return Shared(a, i, nil, func() Column {
		numbers, problem := a.Data().Column(i)
		a.failInFile(problem)
		return Column{a.Data().Names[i], i, numbers}
	})
}

// findColumn returns the index of the column that n names, or -1.
func (a *Arguments) findColumn(n syntax.Node, what string) int {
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
