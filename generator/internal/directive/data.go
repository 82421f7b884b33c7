package directive

import (
	"slices"

	"urok/generator/internal/dataset"
	"urok/generator/internal/diag"
	"urok/generator/internal/directive/syntax"
)

var encodingParameter = parameter{name: "encoding", example: "windows-1251", optional: true, doc: "windows-1251 or gbk, for a file that is not UTF-8"}

// dataFile is the file that data= names, read once for all the frames of a sweep.
type dataFile struct {
	*dataset.Table // nil if the file could not be read
	name           string
	columns        map[int][]float64
	curves         map[[2]string]*curve // of a plot, by the names of their columns
}

func (a *arguments) dataFile() *dataFile {
	if a.file != nil {
		return a.file
	}
	node := a.get("data")
	a.file = &dataFile{name: a.text("data"), columns: map[int][]float64{}, curves: map[[2]string]*curve{}}
	var encoding string
	if a.has("encoding") {
		if encoding = syntax.Fold(a.text("encoding")); !dataset.KnownEncoding(encoding) {
			if n := a.get("encoding"); n.Kind != syntax.Invalid {
				a.fail(n.Offset, "use windows-1251 or gbk, or leave it out for UTF-8", "unknown encoding %s", shown(n))
			}
			return a.file
		}
	}
	if a.file.name == "" {
		if node.Kind != syntax.Invalid {
			a.fail(node.Offset, "", "data must name a CSV file")
		}
		return a.file
	}
	path, raw, err := a.env.ReadData(a.file.name)
	if err != nil {
		a.fail(node.Offset, "", "%s", err)
		return a.file
	}
	table, problem := dataset.Read(path, raw, encoding)
	a.file.Table = table
	a.failInFile(problem)
	return a.file
}

func (a *arguments) failInFile(problem *diag.Problem) {
	if problem == nil || slices.ContainsFunc(a.errors, func(e Error) bool { return e.In != nil && *e.In == *problem }) {
		return
	}
	a.errors = append(a.errors, Error{Offset: a.get("data").Offset, Message: problem.Message, Fix: problem.Fix, In: problem})
}

// findColumn returns the index of the column that n names, or -1.
func (a *arguments) findColumn(n syntax.Node, what string) int {
	if n.Kind == syntax.List {
		a.fail(n.Offset, "", "with data=, %s must name a column, not %s", what, shown(n))
		return -1
	}
	file, name := a.dataFile(), a.textAt(n, what)
	if file.Table == nil || n.Kind == syntax.Invalid {
		return -1
	}
	if i, ok := file.Find(name); ok {
		return i
	}
	var names []string
	for _, known := range file.Names {
		names = append(names, syntax.Quote(known))
	}
	message, fix := file.name+" has no column "+syntax.Quote(name), diag.DidYouMean(name, file.Names)
	if latin, cause := syntax.Cyrillic(name); latin != "" {
		if _, ok := file.Find(latin); ok {
			message += ": " + cause
		}
	}
	if fix == "" {
		fix = "its columns are " + listed(names, "and")
	}
	a.fail(n.Offset, fix, "%s", message)
	return -1
}

// column returns the name and the numbers of a column, or nothing after an error.
func (a *arguments) column(i int) (name string, numbers []float64) {
	if i < 0 {
		return "", nil
	}
	file := a.dataFile()
	if _, read := file.columns[i]; !read {
		numbers, problem := file.Column(i)
		a.failInFile(problem)
		file.columns[i] = numbers
	}
	return file.Names[i], file.columns[i]
}
