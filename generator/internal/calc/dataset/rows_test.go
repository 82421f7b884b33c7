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
		"№;k;x;y|1;а;1;2|2;б;2;5|3;в;6;5|4;Среднее;3;4":                       5,
		"k;x;y|а;1;2|б;3;4|Среднее;2;3|в;5;6|г;7;10|Среднее;6;8":              4,
		"k;x;y|Высшее;1;2|Среднее;7;3|Высшее;3;4|Сумма;11;9":                  5,
		"k;x;y|" + rows + "В целом;17;101":                                    6,
		"k;x;y|Россия;17;101|" + rows:                                         2,
		"k;x;y|" + rows + ";17;101|д;1;1|е;2;2":                               6,
		"k;x;y|" + rows + "x̄;4,25;25,25":                                     6,
		"x;y|1,5;10|2,5;40|4;20|9;31|17;101":                                  6,
		"x;y|1,5;10|2,5;40|4;20|9;31|;|17;101|4,25;25,25":                     7,
		"x;y|1,5;10|2,5;40|4;20|9;31|4,25;25,25":                              6,
		"x;y;k|1;2;а|2;5;б|3;4;в|4;9;г|10;20;Итого":                           6,
		"№;x;y;цена|1;11;2;7|2;25;5;8|3;13;4;6|4;49;11;7":                     5,
	} {
		want := fmt.Sprintf("row %d looks like a row of totals", line)
		if got, problem := readColumns(lines(text), "", "x", "y"); problem == nil || !strings.HasPrefix(problem.Message, want) {
			t.Errorf("%s: got %v, %v, want %s", text, got, problem, want)
		}
	}
}

func TestRowsThatOnlySoundLikeTotalsAreData(t *testing.T) {
	for _, text := range []string{
		"k;x;y|Высшее;16;90|Начальное;4;30|Среднее;11;52",
		"k;x;y|Высшее;16;90|Начальное;4;30|Среднее;10;60", // the mean of the others, by chance
		"k;x;y|Вуз;16;90|Школа;4;30|Среднее;10;41",
		"k;x;y|Вуз;4;4|Среднее;4;4|Вуз;4;4|Среднее;5;3|Вуз;2;2",
		"k;x;y|Shell;380;90|Total;200;100|BP;240;70",
		"k;x;y|Alien;1979;8,5|Heat;1995;8,3|Total Recall;2012;6,2",
		"k;x;y|Тест 1;60;3|Тест 2;70;4|Итог;82;5",
		"k;x;y|Ann;1;2|Max;3;7|Bob;5;6",
		"x;y;заметка|1;2;|3;4;всего|5;9;",
		"k;x;y|;1;7|;2;5|;4;1|;7;9",
		"k;x;y|а;4;3|б;5;4|в;4;4|;4;4",
		"x;y|0;0|1;2|2;4|3;6",
		"x;y|10;0,1|20;0,2|30;0,3|40;0,4|100;1",
		"x;y|101;7|202;5|304;4|607;2",
		"x;y|1;1|1;1|2;2|4;4|8;8|16;16|32;32|64;64|128;128",
		"k;x;y|а;50;0,5|б;27;0,27|в;13;0,13|г;10;0,1",
		"x;y|10,5;3,17|20,5;8,02|10,5;4,4|20,5;9,33|15,5;6,01", // the centre of a design
		"x;y|0;0|0;0|0;0|0;0",
	} {
		if got, problem := readColumns(lines(text), "", "x", "y"); problem != nil || len(got[0]) != strings.Count(text, "|") {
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
		if _, problem := readColumns(text, "", "y"); problem != nil {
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
		"x,y|29.09,1|30.09,2|1.10,3":          true,
		"x,y|2.1,1|31.12,2|30.12,3":           true,
		"x,y|9.29,1|9.30,2|10.01,3":           true,
		"x,y|01.2024,1|02.2024,2":             true,
		"x,y|10.2024,1|11.2024,2|12.2024,3":   true,
		"x,y|2024.11,1|2024.12,2|2025.01,3":   true,
		"x,y|08.45,1|09.50,2":                 true,
		"x;y|15.09;1,5|22.09;2,5":             true,
		"Дата,y|15.09,1|22.09,2":              true,
		"x,y|25.09,1|13.10,2|10.11,3|20.12,4": true,
		"x,y|1.01,1|1.02,2|1.03,3|1.04,4":     false,
		"x,y|1.5,1|1.9,2|1.12,3":              false,
		"x,y|1.1,1|2.1,2|3.1,3":               false,
		"x,y|10.05,1|12.10,2|9.11,3":          false,
		"x,y|1.01,1|1.02,2|1.03,3":            false,
		"x,y|0.05,1|0.10,2|0.12,3":            false,
		"x,y|29.09,1|30.09,2|31.09,3":         false,
		"date,y|2020.25,1|2020.5,2|2020.75,3": false,
		"date,y|2020.5,1|2021.5,2|2022.5,3":   false,
	} {
		table, _ := Read("data.csv", []byte(lines(text)), "")
		_, problem := table.Column(0)
		if refused := problem != nil && strings.Contains(problem.Message, "is a date"); refused != isDates || table.IsText(0) != isDates {
			t.Errorf("%s: got %v, want dates %v", text, problem, isDates)
		}
	}
}

func TestOnlyNumbersShowTheDecimalMark(t *testing.T) {
	for _, other := range []string{"месяц|01.2024|02.2024", "k|10.2024|11.2024", "k|29.09|01.10", "№|1.1|1.2", "version|3.9|3.10", "k|08.45|09.50"} {
		cells := strings.Split(other, "|")
		text := fmt.Sprintf("%s,x\n%s,\"1,250\"\n%s,\"2,500\"\n", cells[0], cells[1], cells[2])
		if got, problem := readColumns(text, "", "x"); problem == nil || !strings.Contains(problem.Message, "could be 1.250 or 1250") {
			t.Errorf("beside %s: got %v, %v", other, got, problem)
		}
	}
}

func TestUnitsAreNotNames(t *testing.T) {
	table, _ := Read("data.csv", []byte(lines("Рост;Вес|см;кг|170;60")), "")
	if i, ok := table.Find("кг"); !slices.Equal(table.Names, []string{"Рост", "Вес"}) || !ok || i != 1 || table.Heading(0) != "Рост (см)" {
		t.Errorf("the names are %q, and the unit finds %d, %v", table.Names, i, ok)
	}
	if got, problem := readColumns(lines("пол;x;y|м;;|ж;1;2|м;3;4"), "", "x"); problem == nil {
		t.Errorf("a first row without its numbers was skipped: %v", got)
	}
}

func TestTextAndCells(t *testing.T) {
	table, _ := Read("data.csv", []byte(lines("имя;код;x|а  б;007;1,50|в;12;н/д|;13;3")), "")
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
