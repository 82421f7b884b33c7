package dataset

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"urok/generator/internal/base/diag"
)

func read(text string, options Options) (*Table, *diag.Problem) {
	return NewFile("data.csv", []byte(text)).Table(options)
}

func readColumns(text string, options Options, names ...string) ([][]float64, *diag.Problem) {
	table, problem := read(text, options)
	if problem != nil {
		return nil, problem
	}
	var columns [][]float64
	for _, name := range names {
		i, ok := table.Find(name)
		if !ok {
			return nil, new(diag.FileError("data.csv", "no %q in %q", name, table.Names))
		}
		values, problem := table.Column(i)
		if problem != nil {
			return nil, problem
		}
		columns = append(columns, values)
	}
	return columns, nil
}

func TestSameAsClean(t *testing.T) {
	const want = "[[1.5 -0.002] [1200 3]]"
	for name, text := range map[string]string{
		"clean":                 "x,y\n1.5,1200\n-0.002,3",
		"Russian Excel":         "\ufeffX;Y\r\n1,5;1\u00a0200\r\n−2,0E-03;3\r\n;\r\n",
		"tabs":                  "x\tnote\ty\n1,5\t\t1 200\n-0,002\tok\t3\n",
		"quoted commas":         "x,y\n\"1,5\",1200\n\"-0,002\",3\n",
		"grouped by commas":     "x,y\n1.5,\"1,200\"\n-0.002,3.0\n",
		"grouped by points":     "x;y;z\n1,5;1.200,0;1.000,5\n-0,002;3;1\n",
		"separator line":        "sep=;\nx;y\n1,5;1200\n-0,002;3\n",
		"full width":            "ｘ，ｙ\n１．５，１２００\n－０．００２，３\n",
		"full-width header":     "x，y\n1.5,1200\n-0.002,3\n",
		"titles":                "ООО \"Опыт\", весна, 2024;\nГод;2024\n\nx;y\n1,5;1200\n-0,002;3\n",
		"title with commas":     "Growth, by dose, in spring\nx,y\n1.5,1200\n-0.002,3\n",
		"table at B2":           ";;;;\n;Опыт;;;\n;x;y;;\n;1,5;1200;;\n;;;;\n;-0,002;3;;\n",
		"padding":               " \"x\" , y\u3000\n \"1.5\" ,\t1200 \n-0.002 , \"3\" ",
		"text columns":          "name,x,y,when\n\"a;b\nc\",1.5,1200,2024-01-02\n5\" disk,-0.002,3,\n",
		"index column":          ",x,y\n0,1.5,1200\n1,-0.002,3\n",
		"note at the side":      "x;y;;\n1,5;1200;;\n-0,002;3;;проверить\n",
		"trailing separators":   "x;y\n1,5;1200;\n-0,002;3;\n",
		"unused twins":          "x,y,z,z\n1.5,1200,1,2\n-0.002,3,1,2\n",
		"units":                 "x;y\nсм;тыс. руб.\n1,5;1200\n-0,002;3\n",
		"units in brackets":     "x,y\n(m),[kg]\n1.5,1200\n-0.002,3\n",
		"some units":            "Опыт;;\nимя;x;y\n;;%\nа;1,5;1200\nб;-0,002;3\n",
		"one unit twice":        "x,y\n厘米,厘米\n1.5,1200\n-0.002,3\n",
		"money and percentages": "x;y\n150%;1 200 ₽\n-0,2 %;$3\n",
		"powers of units":       "x;y\nм/с2;1/мин\n1,5;1200\n-0,002;3\n",
		"title apart":           "Опыт;весна\n\nx;y\n1,5;1200\n-0,002;3\n",
		"numbers in the header": "x,y,2024\n1.5,1200,1\n-0.002,3,2\n",
	} {
		if got, problem := readColumns(text, Options{}, "x", "y"); fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, %v", name, got, problem)
		}
	}
}

func TestThreeDecimals(t *testing.T) {
	for text, want := range map[string]float64{
		"x,y\n1.234,1\n":             1.234,
		"x;y\n1,234;1\n":             1.234,
		"x;y\n1,234;1\n1,234,567;1":  1234,
		"x;y\n1,234;0.5\n0,5;0.5\n":  1.234, // the column's own habit comes first
		"x\n1,5\n2\n":                1.5,
		"x\n1.234\n2\n":              1.234,
		"city,x,2024\nOslo,1.234,\n": 1.234,
	} {
		if got, problem := readColumns(text, Options{}, "x"); problem != nil || got[0][0] != want {
			t.Errorf("%q: got %v, %v, want %v", text, got, problem, want)
		}
	}
}

func TestOneColumnWithItsUnit(t *testing.T) {
	const text = "Рост, см\n172,5\n168,4\n"
	if _, problem := read(text, Options{}); problem == nil || !strings.Contains(problem.Fix, "decimal=comma") {
		t.Errorf("got %v, want a choice", problem)
	}
	if got, problem := readColumns(text, Options{Decimal: Comma}, "Рост, см"); fmt.Sprint(got) != "[[172.5 168.4]]" {
		t.Errorf("as one column: %v, %v", got, problem)
	}
	if got, problem := readColumns(text, Options{Decimal: Point}, "Рост"); fmt.Sprint(got) != "[[172 168]]" {
		t.Errorf("as two: %v, %v", got, problem)
	}
}

func TestWordsUnderAHeaderWithAnEmptyCorner(t *testing.T) {
	table, problem := read("Список;;\n;группа;пол\nАня;А;ж\nБоря;Б;м\nВера;Б;ж\n", Options{})
	if problem != nil || table.Rows != 3 || table.Names[1] != "группа" {
		t.Errorf("got %+v, %v", table, problem)
	}
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "data.csv: error: the data file is empty",
		"x,y\n":                             "1:1: error: the data file has a header but no rows",
		"1,2\n3,4\n":                        "1:1: error: row 1 has numbers, but no header",
		"Опыт;\n1;2\n3;4\n":                 "2:1: error: row 2 has numbers, but no header",
		"x,y\n1,\n3,4\n":                    `2:3: error: row 2, column "y": the cell is empty`,
		"имя;x;y\nёж;1;2\nуж;3;ой\n":        `3:6: error: row 3, column "y": "ой" is not a number`,
		"x,y\nNaN,NaN\n3,4\n":               `2:1: error: row 2, column "x": "NaN" marks a missing value`,
		"x,y\n3,4\n(m),(kg)\n":              `row 3, column "x": "(m)" is not a number`,
		"x,y\n1,-Inf\n":                     "is not a finite number",
		"x,y\n1,1e999\n":                    "is not a finite number",
		"x,y\n1,0x10\n":                     "is not a number",
		"x\ty\n1,234\t0,5\n":                "add decimal=comma for 1.234, or decimal=point for 1234",
		"x;y\n1.234;0.5\n":                  "add decimal=point for 1.234, or decimal=comma for 1234",
		"x,y\n1,2\n3,NA\n":                  "add missing=drop",
		"x;y\n1;12 34\n":                    "is not a number",
		"x;y\n1;01.фев\n":                   "is a date",
		"x;y\n1;01.02.2024\n":               "is a date",
		"x;y\n1;#ДЕЛ/0!\n":                  "is a spreadsheet's error",
		"x,y\n\"1,234\",1\n":                `2:1: error: row 2, column "x": "1,234" could be 1.234 or 1234`,
		"x\ty\n1.234\t1\n":                  "could be 1.234 or 1234",
		"x;y\n1.234;1\n":                    "could be 1.234 or 1234",
		"x;y\n1,5;1\n1.234;1\n":             "could be 1.234 or 1234",
		"x;y\n1.5;1\n1,234;1\n":             "could be 1.234 or 1234",
		"x,y\n1,5,2,5\n":                    "a comma inside a number splits it",
		"x,y,z\n1,2,3\n4,6\n":               "3:3: error: the header has 3 columns, but row 3 has 2",
		"x,y\n1,2\n3，4\n5,6\n":              "replace the full-width",
		"x,y\n1,2\nSource: a book\n":        "3:1: error: row 3 is a note",
		"x;y\n1;2\nИсточник: книга;\n":      "holds a note",
		"name;x;y\na;1;2\nИтого:;1;2\n":     "3:1: error: row 3 looks like a row of totals",
		"name,x,y\na,1,2\n合计,1,2\n":         "row of totals",
		"n,x,y\na,1,1\nb,2,1\nc,4,1\n,7,3":  "row 5 looks like a row of totals",
		"x,y,x\n1,2,3\n":                    `two columns are named "x"`,
		"x,y,note\n1,2,\"open\n3,4,shut\n":  "2:5: error: the quote that opens this cell is not closed",
		"x;y\n1;2\n\xe4\xe0;3\n":            "encoding=windows-1251",
		strings.Repeat("a,", 201) + "\n1,2": "more than 200 columns",
		strings.Repeat(",", 2*maxRowBytes):  "longer than 1 MB",
		strings.Repeat("\n", MaxBytes+1):    "larger than 20 MB",
	} {
		if got, problem := readColumns(text, Options{}, "x", "y"); problem == nil ||
			!strings.Contains(problem.String(), want) {
			t.Errorf("%.50q: got %v, %v, want %q", text, got, problem, want)
		}
	}
}

func TestNames(t *testing.T) {
	table, problem := read(";\"Рост\nрастения\";a b;A b;;\n0;1;2;3;;\n", Options{})
	if problem != nil {
		t.Fatal(problem)
	}
	if want := []string{"", "Рост растения", "a b", "A b"}; !slices.Equal(table.Names, want) {
		t.Fatalf("got %q, want %q", table.Names, want)
	}
	for name, want := range map[string]int{"рострастения": 1, "A  b": 3, "ab": -1, "": -1, "z": -1} {
		if i, ok := table.Find(name); ok != (want >= 0) || ok && i != want {
			t.Errorf("Find(%q) = %d, %v", name, i, ok)
		}
	}
	if _, problem := table.Column(0); problem == nil || problem.Message != "column 1 has values but no name" {
		t.Errorf("got %v", problem)
	}
}

func TestEncodings(t *testing.T) {
	russian, _ := charmap.Windows1251.NewEncoder().String("рост;y\r\n1,5;2\r\n")
	chinese, _ := simplifiedchinese.GBK.NewEncoder().String("身高,y\r\n1.5,2\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("рост\ty\r\n1,5\t2\r\n")
	for _, c := range [][3]string{{russian, "Windows-1251", "рост"}, {russian, "cp1251", "рост"}, {chinese, "GB2312", "身高"}, {utf16, "", "рост"}} {
		if got, problem := readColumns(c[0], Options{Encoding: c[1]}, c[2]); fmt.Sprint(got) != "[[1.5]]" {
			t.Errorf("%q: got %v, %v", c[1], got, problem)
		}
	}
	_, problem := read("", Options{Encoding: "latin"})
	if problem == nil || problem.Message != `unknown encoding "latin"` {
		t.Errorf("got %v", problem)
	}
}

func BenchmarkRead(b *testing.B) {
	raw := []byte("a;b;c;d\n" + strings.Repeat("1,25;-3 400,5;17;0,001\n", 50000))
	b.SetBytes(int64(len(raw)))
	for b.Loop() {
		if _, problem := NewFile("data.csv", raw).Table(Options{}); problem != nil {
			b.Fatal(problem)
		}
	}
}
