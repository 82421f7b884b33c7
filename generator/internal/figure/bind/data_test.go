package bind_test

import (
	"fmt"
	"strings"
	"testing"

	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/figure/directive"
)

func TestArgumentsOfData(t *testing.T) {
	const file = "g;x;y;z\nа;1;2;\nб;;9;1\nв;2;NA;1\nг;3;6;1\nд;4;8;\n"
	env := directive.Surroundings{Locale: russian, ReadData: func(name string) (*dataset.File, error) {
		return dataset.NewFile(name, []byte(file)), nil
	}}
	for text, want := range map[string]string{
		`calc data=d.csv missing=drop a=x`:                                             "{a [1 2 3 4]}",
		`calc data=d.csv missing=drop a="sum(x)" b=y`:                                  "{a [8]} {b [2 6 8]}",
		`calc data=d.csv missing=drop k=sweep(1,2) a="k*y/x"`:                          "{a [4 4 4]}",
		`calc data=d.csv skip=[3,4] decimal=comma a="y/x"`:                             "{a [2 2 2]}",
		`calc data=d.csv skip=[3,4,sweep(5,6)] a="sum(y)"`:                             "{a [10]} {a [8]}",
		`table data=d.csv columns=[g,z] missing=drop`:                                  "{the column z [1 1 1]}",
		`plot data=d.csv x=x y=[y] missing=drop`:                                       "[1 2 3 6 4 8]",
		`ridge data=d.csv x=x target=y sigma=1 tau=1 missing=drop`:                     "w_map",
		`posterior data=d.csv missing=drop model="m ~ normal(0, 1); x ~ normal(m, 1)"`: "{m.mean [2",
		`calc keep=0.9 skip=2 a="keep*skip"`:                                           "{a [1.8]}",
		`calc data=d.csv a=x`:                                                          "add missing=drop",
		`calc data=d.csv skip=[3-4] a=x`:                                               "skip takes the numbers of rows",
		`calc data=d.csv missing=zero a=x`:                                             `unknown missing "zero"`,
		`ridge x=[1,2] y=[1,2] sigma=1 tau=1 skip=[2]`:                                 "skip goes only with data=",
	} {
		figure, faults := directive.Run(t.Context(), "<<"+text+">>", env)
		parts := []string{fmt.Sprint(figure.Numbers())}
		for _, fault := range faults {
			parts = append(parts, fault.Message, fault.Fix)
		}
		if got := strings.Join(parts, ""); !strings.Contains(got, want) {
			t.Errorf("%s: got %.300s, want %s", text, got, want)
		}
	}
}
