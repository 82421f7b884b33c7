package dataset

import (
	"math"
	"slices"
	"testing"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"x,y\n1.5,2\n", "sep=;\nОпыт;;\n;x;y\n;1 234,5;−2E-03\nИтого;1;2", "x，y\n\"1,234\" ,１\n", "x\t\ty\n\"a\nb\"\t1.234\t5%\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		table, problem := NewFile("data.csv", raw).Table(Options{})
		if problem != nil {
			return
		}
		rows := 0
		for i, name := range table.Names {
			values, problem := table.Column(i)
			if problem != nil {
				if problem.Line == 0 || problem.Fix == "" {
					t.Errorf("no place or no fix: %v", problem)
				}
				continue
			}
			if found, ok := table.Find(name); !ok || found != i {
				t.Errorf("Find(%q) = %d, %v, want %d", name, found, ok, i)
			}
			if len(values) == 0 || rows != 0 && len(values) != rows ||
				slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v - v) }) {
				t.Errorf("column %q is %v, after columns of %d rows", name, values, rows)
			}
			rows = len(values)
		}
	})
}
