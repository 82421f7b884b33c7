package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// lines writes a file with | for its line ends.
func lines(text string) string { return strings.ReplaceAll(text, "|", "\n") }

func TestRowsOfTotalsAreRefused(t *testing.T) {
	const rows = "а;1,5;10|б;2,5;40|в;4;20|г;9;31|"
	for text, line := range map[string]int{
		"k;x;y|Всего;17;101|" + rows:                                          2,
		"k;x;y|Всего по стране;99;999|" + rows:                                2,
		"k;x;y|а;1;2|б;3;4|合计;4;6|в;5;6":                                      4,
		"k;x;y|а;1;2|б;3;4|一月小计;4;6|в;5;6|г;1;1|二月小计;6;7":                     4,
		"k;x;y|а;1;2|б;3;4|Москва Итог;4;6|в;5;6":                             4,
		"k;j;x;y|а;м;1;2|а;ж;3;4|а;Итого;4;6|б;м;5;6":                         4,
		"k;x;y|Total;17;101|" + rows:                                          2,
		"k;x;y|" + rows + "Сумма;17;101|Среднее;4,25;25,25|Ст. откл.;3,33;13": 6,
		"k;x;y|" + rows + "Сумма;15;90":                                       6,
		"k;x;y|" + rows + "Среднее;4,3;25":                                    6,
		"k;x;y|" + rows + "Среднее значение;4,25;":                            6,
		"k;x;y|" + rows + "Ст. откл.;3,33;13,05":                              6,
		"k;x;y|" + rows + "标准差;2,88;11,3":                                     6,
		"k;x;y|" + rows + "Медиана;3,25;25,5":                                 6,
		"k;x;y|" + rows + "MAX;9;40":                                          6,
		"k;x;y|" + rows + ";4,25;25,25":                                       6,
		"k;x;y|平均;4,25;25,25|" + rows:                                         2,
		"k;x;y|а;1;2|б;3;4|Среднее;2;3|в;5;6|г;7;10|Среднее;6;8":              4,
		"k;x;y|Высшее;1;2|Среднее;7;3|Высшее;3;4|Сумма;11;9":                  5,
		"k;x;y|" + rows + "В целом;17;101":                                    6,
		"k;x;y|" + rows + "Средний балл;4,25;25,25":                           6,
		"k;x;y|" + rows + "平均成绩;4,25;25,25":                                   6,
		"k;x;y|а;1;2|б;3;4|Total (all);4;6":                                   4,
		"k;x;y|" + rows + "Россия;17;101|Источник: Росстат;;":                 6,
		"k;x;y|Россия;17;101|" + rows:                                         2,
		"x;y|1,5;10|2,5;40|4;20|9;31|17;101":                                  6,
		"x;y;k|1;2;а|2;5;б|3;4;в|4;9;г|10;20;Итого":                           6,
	} {
		want := fmt.Sprintf("row %d looks like a row of totals", line)
		if got, problem := readColumns(lines(text), Options{}, "x", "y"); problem == nil ||
			!strings.HasPrefix(problem.Message, want) {
			t.Errorf("%s: got %v, %v, want %s", text, got, problem, want)
		}
	}
}

func TestRowsThatOnlySoundLikeTotalsAreData(t *testing.T) {
	for _, text := range []string{
		"k;x;y|Высшее;16;90|Начальное;4;30|Среднее;11;52",
		"k;x;y|Вуз;16;90|Школа;4;30|Среднее;10;41",
		"k;x;y|Вуз;4;4|Среднее;4;4|Вуз;4;4|Среднее;5;3|Вуз;2;2",
		"k;x;y|Alien;1979;8,5|Heat;1995;8,3|Total Recall;2012;6,2",
		"k;x;y|Ann;1;2|Max;3;7|Bob;5;6",
		"x;y;заметка|1;2;|3;4;всего|5;9;",
		"k;x;y|;1;7|;2;5|;4;1|;7;9",
		"x;y|0;0|1;2|2;4|3;6",
		"x;y|101;7|202;5|304;4|607;2",
		"x;y|10,5;3,17|20,5;8,02|10,5;4,4|20,5;9,33|15,5;6,01", // the centre of a design
		"x;y|0;0|0;0|0;0|0;0",
	} {
		if got, problem := readColumns(lines(text), Options{}, "x", "y"); problem != nil ||
			len(got[0]) != strings.Count(text, "|") {
			t.Errorf("%s: got %v, %v", text, got, problem)
		}
	}
}

func TestRandomRowsAreSeldomTakenForTotals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const files = 2000
	refused := 0
	for range files {
		text, scale, places, signed := "x,y", math.Pow10(random.IntN(3)), random.IntN(3), random.IntN(2) == 0
		for range 4 + random.IntN(20) {
			x, y := random.ExpFloat64(), random.ExpFloat64()
			if signed {
				x, y = random.NormFloat64(), random.NormFloat64()
			}
			text += fmt.Sprintf("\n%.*f,%.*f", places, x*scale, places, y*scale)
		}
		if _, problem := readColumns(text, Options{}, "y"); problem != nil {
			refused++
			t.Log(text, problem)
		}
	}
	if refused > 0 {
		t.Errorf("%d of %d files are refused", refused, files)
	}
}

func TestDatesAreNotDecimals(t *testing.T) {
	for text, isDates := range map[string]bool{
		"x,y|29.09,1|30.09,2|01.10,3":         true,
		"x,y|01.2024,1|02.2024,2":             true,
		"x,y|08.45,1|09.50,2":                 true,
		"Дата,y|15.09,1|22.09,2":              true,
		"月份,y|2024.11,1|2024.12,2":            true,
		"x|1.28|1.29|1.30|1.31|2.01":          false,
		"x,y|1.2019,1|1.2024,2|1.1987,4":      false,
		"x,y|0.05,1|0.10,2|0.12,3":            false,
		"date,y|2020.25,1|2020.5,2|2020.75,3": false,
	} {
		table, _ := read(lines(text), Options{})
		_, problem := table.Column(0)
		refused := problem != nil && strings.Contains(problem.Message, "is a date")
		if refused != isDates || table.IsText(0) != isDates {
			t.Errorf("%s: got %v, want dates %v", text, problem, isDates)
		}
	}
}

func TestNoFirstRowIsDroppedInSilence(t *testing.T) {
	for _, text := range []string{
		"姓名,x|张三,缺考|李四,70|王五,75", ",x|张三,缺考|李四,70|王五,75", "x|1O|4|5", "x|н|4|5", "x|12 кг|4|5", "x|(нет)|4|5",
		"x|N/A|4|5", "пол;x;y|м;;|ж;1;2|м;3;4", "имя;x|Иванов;г|Петров;4|Сидоров;5", "x;y|парсек;вершок|1;2|3;4",
		"x;y|Рост;Вес|1;2|3;4", "Регион;y;x|1;2;3|А;100;200|Б;150;310",
	} {
		got, problem := readColumns(lines(text), Options{}, "x")
		if problem == nil || problem.Line != 2 {
			t.Errorf("%s: got %v, %v", text, got, problem)
		}
		if got, problem = readColumns(lines(text), Options{Skip: []int{2}}, "x"); problem != nil || len(got[0]) != 2 {
			t.Errorf("%s, skipped: got %v, %v", text, got, problem)
		}
	}
}

func TestOptions(t *testing.T) {
	const total = "Опыт||n;x|\"а|б\";10|б;25|в;7|д;42"
	for _, c := range []struct {
		text    string
		options Options
		want    string
	}{
		{total, Options{}, "add skip=[7] to leave it out, or keep=[7] if it is data"},
		{total, Options{Skip: []int{7}}, "[[10 25 7]]"},
		{total, Options{Keep: []int{7}}, "[[10 25 7 42]]"},
		{total, Options{Skip: []int{8}}, "row 8, which is empty or past the end"},
		{total, Options{Skip: []int{7}, Keep: []int{7}}, "both skip= and keep="},
		{"sep=;|n;x|а;1|Итого;1|б;2|Итого;2", Options{Skip: []int{2}}, "skip=[2,3,5]"},
		{"n;x|а;1|n;x|б;2", Options{}, "row 3 repeats the header"},
		{"n;x|а;10,1|б;25,3|в;7,2|г;14,4|Россия;57,1", Options{}, "it holds the sums"},
		{"day,x|1,13|2,34|3,58|4,105", Options{}, "[[13 34 58 105]]"},
		{"x\ty|1,234\t1|2\t5", Options{Decimal: Comma}, "[[1.234 2]]"},
		{"x;y|1,234;1|2;5", Options{Decimal: Point}, "[[1234 2]]"},
		{"x;y|1,5;1|2;5", Options{Decimal: Point}, "does not have the decimal mark"},
		{"x|01.10|02.10", Options{Decimal: Point}, "[[1.1 2.1]]"},
		{"x|1", Options{Sheet: "a"}, "only an .xlsx workbook has sheets"},
	} {
		got, problem := readColumns(lines(c.text), c.options, "x")
		if result := fmt.Sprint(got, problem); !strings.Contains(result, c.want) {
			t.Errorf("%s with %+v: got %s, want %s", c.text, c.options, result, c.want)
		}
	}
}

func TestDropMissingLooksOnlyAtUsedColumns(t *testing.T) {
	table, _ := read(lines("g,x,y,z|a,1,2,|-,2,5,|NA,3,1,1|b,—,4,1|c,5,,1"), Options{})
	table, problem := table.DropMissing(func(trial *Table) {
		if _, problem := trial.Column(1); problem == nil {
			if _, problem = trial.Column(2); problem == nil {
				_, _ = trial.Text(0)
			}
		}
	})
	if problem != nil {
		t.Fatal(problem)
	}
	if x, problem := table.Column(1); fmt.Sprint(x) != "[1 2]" {
		t.Errorf("got %v, %v", x, problem)
	}
	if _, problem = table.DropMissing(func(trial *Table) { _, _ = trial.Column(3) }); problem == nil {
		t.Error("a table with no rows passed")
	}
}

func TestUnitsJoinHeadings(t *testing.T) {
	table, _ := read(lines("Рост;Вес|см;(кг)|170;60"), Options{})
	if !slices.Equal(table.Names, []string{"Рост", "Вес"}) || table.Heading(1) != "Вес (кг)" {
		t.Errorf("the names are %q, and the heading is %q", table.Names, table.Heading(1))
	}
}

func TestTextAndCells(t *testing.T) {
	table, _ := read(lines("имя;код;x|а  б;007;1,50|в;12;н/д|;13;3"), Options{})
	if _, problem := table.Text(0); problem == nil || problem.Line != 4 {
		t.Errorf("an empty label gives %v", problem)
	}
	var got []any
	for i := range table.Names {
		texts, numbers, _ := table.Cells(i, 2)
		got = append(got, texts, numbers)
	}
	if want := "[[а б в] [NaN NaN] [007 12] [NaN NaN] [1,50 н/д] [1.5 NaN]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
