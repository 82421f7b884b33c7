package plot_test

import (
	"strings"
	"testing"

	"urok/generator/internal/testkit/figuretest"
)

func TestALayerForEachRow(t *testing.T) {
	for arguments, rows := range map[string][]string{
		// The columns hold 3, 1, 4, 2 and their squares.
		`data=shuffled.csv x=[0,1] a=x layers=[curve("y*x + mean(a)", each=3, label=k)]`: {"k,1,11.5\n", "k.2,1,3.5\n", "k.3,1,18.5\n"},
		`data=shuffled.csv x=[0,20] layers=[vline(y, each=99), hline(1)]`:                {"y1,9,\n", "y1.4,4,\n", "y2,,1\n"},
		`x=xs xs=[0,1,2] A=[[1,2,3],[4,5,6]] layers=[curve(A), curve("2*A")]`:            {"y1,2,3\n", "y1.2,0,4\n", "y2.2,2,12\n"},
		`A=[[1,2],[3,4]] B=[[5,6],[7,8]] layers=[path(A, B)]`:                            {"y1,1,5\ny1,2,6\ny1.2,3,7\ny1.2,4,8\n"},
		`A=[[1,2],[3,4],[5,7]] layers=[points(A, by=[0,0,1], label=k), path(A)]`:         {"k = 0,3,4\nk = 1,5,7\n", "y3,1,2\n"},
	} {
		f := run(t, "plot "+arguments)
		wantAll(t, string(f.CSV()), rows...)
		wantNone(t, string(f.CSV()), "k.4", "y1.5")
	}
	page := body(run(t, `plot data=shuffled.csv x=[0,1] layers=[curve("y*x", each=4, label=k), curve(x)]`))
	thin := strings.Count(page, `stroke-width="0.8"`)
	named := strings.Count(page, "<li")
	if thin != 4+named || named != 1 {
		t.Errorf("%d lines are thin and %d named", thin, named)
	}
	wantNone(t, page, "ink-s3")
}

func TestRowsThatCannotBeDrawn(t *testing.T) {
	for arguments, want := range map[string]string{
		`x=[0,1] layers=[curve(x, each=3)]`:                        "rows of the data",
		`data=shuffled.csv x=[0,1] layers=[curve(x, each=3)]`:      "reads no column",
		`A=[[1,2],[3,4]] B=[[1,2],[3,4],[5,6]] layers=[path(A,B)]`: "has 3 rows",
		`A=[[1,2,3],[3,4,5]] layers=[points(A)]`:                   "two columns",
		`layers=[histogram("eye(201)")]`:                           "the limit is 200",
		`x=xs xs=[0,1,2] A=[[1,2],[3,4]] layers=[curve(A)]`:        "unequal length",
	} {
		_, faults := try("plot "+arguments, russian)
		if len(faults) != 1 || !strings.Contains(faults[0].Message, want) {
			t.Errorf("%s gives %+v, want %q", arguments, faults, want)
		}
	}
}

func TestAListWithoutXStandsOverItsIndex(t *testing.T) {
	_, figures := figuretest.LessonOf(t,
		`iterate id=run g=[A,B] model="t in 1..2; x[0] = 5; x[t] = 2*x[t-1]; loss[t] = -x[t]; m[g] = 1 + (g == 'B')"`,
		`plot id=steps y=[run.x, run.loss]`, `plot id=groups y=run.m`)
	figuretest.WantAll(t, string(figures["steps"].CSV()), "run.x,0,5\n", "run.loss,1,-10\nrun.loss,2,-20\n")
	figuretest.WantAll(t, string(figures["groups"].CSV()), ",A,1\n", ",B,2\n")
}
