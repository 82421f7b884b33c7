package directive

import (
	"context"
	"slices"
	"strconv"
	"testing"

	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/result"
)

// lessonOf runs directives that are written without their << >>.
func lessonOf(t *testing.T, texts ...string) ([]*Figure, Figures) {
	t.Helper()
	whole := make([]string, len(texts))
	for i, text := range texts {
		whole[i] = "<<" + text + ">>"
	}
	return RunAll(t.Context(), whole, Env{Locale: russian, ReadData: readTestData})
}

func wantValues(t *testing.T, figures Figures, values map[string]string) {
	t.Helper()
	for source, want := range values {
		if q, errs := Inline("<<value "+source+">>", figures, russian); q == nil || q.Text() != want {
			t.Errorf("%s gives %v and %v, want %s", source, q, errs, want)
		}
	}
}

func TestArithmeticInArguments(t *testing.T) {
	for typed, plain := range map[string]string{
		`map s=2*3+1 f=(1+2) prior=beta(1/2, sqrt(4)/2^2) level="1 - 0.1"`: `map s=7 f=3 prior=beta(0.5,0.5) level=0.9`,
		`map s=0.29*100 f=10 - 7 prior=beta(-(1-3), 2 * 2)`:                `map s=29 f=3 prior=beta(2,4)`,
		`map s=２×（3＋1） f=choose(3,2) digits=1+1`:                           `map s=8 f=3`,
		`map s=sweep(2^3, 3*3) f=3`:                                        `map s=sweep(8,9) f=3`,
		`ridge x="[1,2,3]*2" y=[1/4, 1 + 1, 2²] sigma=1/2 tau=1`:           `ridge x=[2,4,6] y=[0.25,2,4] sigma=0.5 tau=1`,
		`plot y=a*x x=[-a, 2*a] a=1/4 shade=[0,a]`:                         `plot y="0.25*x" x=[-0.25,0.5] shade=[0,0.25]`,
	} {
		if got, want := string(run(t, typed).JSON()), string(run(t, plain).JSON()); got != want {
			t.Errorf("%s gives %s, want %s", typed, got, want)
		}
	}
}

func TestFiguresReadEachOtherInAnyOrder(t *testing.T) {
	all, figures := lessonOf(t,
		`plot id=bell y="fit.w_map[0] + coin.map*x" x=[0,n.top] shade=[0,3]`,
		`map id=coin s=n.top f=map-1.f prior=beta(2,2)`,
		`ridge id=fit x=t.Год y=t.Продажи degree=0 sigma=1 tau=1`,
		`calc id=n top=half*2 half=3.5 N=100 n=N/4 λ=[1,2,n] 总和=sum(λ) big=max(Продажи) data=t`,
		`map s=1 f=3`,
		`table id=t data=sales.csv`,
		`map id=fig:2.1 s=1 f=1`,
		`map id=u s=1 f=0`,
	)
	for _, f := range all {
		if f.Failed() {
			t.Fatalf("%s: %v", f.ID, f.Faults)
		}
		checkOutputs(t, f.ID, f)
	}
	wantValues(t, figures, map[string]string{
		"bell.area": "6", "coin.map": "0,667", "n.N": "100", "n.n": "25", "n.总和": "28", "n.λ[2]": "25", "n.big": "2,5",
		`"mean(t.продажи)"`: "1,33", "t.Год[1]": "2021", `"1 - fig:2.1.mean"`: "0,5",
		"coin.s": "7", "coin.level": "0,95", "coin.prior.b": "2", "fit.x[2]": "2022", "fit.degree": "0", "bell.shade[1]": "3",
		`"coin.map - u.mean"`: "0", "coin.map - u.mean": "0",
	})
	if q, _ := Inline(`<<answer "coin.map - u.mean">>`, figures, russian); attribute(string(q.HTML(nil)), "data-answer") != "0" {
		t.Errorf("the answer is %s, want 0", q.HTML(nil))
	}
	if name := figures["fig:2.1"].FileName(); name != "fig-2-1" {
		t.Errorf("the file is named %s", name)
	}
}

func TestNamesThatDifferInCase(t *testing.T) {
	_, figures := lessonOf(t, `calc id=a E=3 p="e^(-E)" K=2 k2=k*2`, `calc id=b data=alone.csv Y=10 s="sum(y) + Y"`, `calc id=c data=alone.csv y="mean(y)"`)
	wantValues(t, figures, map[string]string{"a.p": "0,0498", "a.k2": "4", "b.s": "13", "c.y": "1,5"})
}

func TestComputedArgumentsAreShortInLabels(t *testing.T) {
	wantAll(t, body(run(t, "map s=1 f=1 prior=beta(1/3,0.1+0.2)")), "Beta(0,3333; 0,3)")
	wantAll(t, body(run(t, "calc show=table a=sweep(pi,1.23456789)")), "a = 3,142<", "a = 1,23456789<")
}

func TestOneErrorForAChainOfFigures(t *testing.T) {
	for _, c := range []struct {
		texts []string
		want  string
	}{
		{[]string{"map id=a s=b.n f=1", "map id=b s=c.n f=1", "calc id=c n=a.n"}, "these figures read each other in a circle: a → b → c → a"},
		{[]string{"map id=a s=a.f f=1"}, "a reads its own value"},
		{[]string{"table id=a data=b", "table id=b data=a"}, "these figures read each other in a circle: a → b → a"},
		{[]string{"map s=2*sweep(1,2) f=1"}, "a sweep cannot stand inside an expression"},
		{[]string{"calc a=b+1 b=a"}, "a is defined by way of itself"},
		{[]string{"map s=b.n f=1", "calc id=b n=c.n", "map id=c s=-1 f=1"}, "s must be a whole number from 0 to 1000000000, not -1"},
		{[]string{"table data=a", "table id=a data=nope.csv"}, "there is no file nope.csv"},
		{[]string{`calc data=nope.csv m="mean(y)"`}, "there is no file nope.csv"},
	} {
		all, _ := lessonOf(t, c.texts...)
		var messages []string
		for _, f := range all {
			for _, fault := range f.Faults {
				messages = append(messages, fault.Message)
			}
			if !f.Failed() {
				t.Errorf("%v: %s was computed", c.texts, f.ID)
			}
		}
		if !slices.Equal(messages, []string{c.want}) {
			t.Errorf("%v gives %q, want %s", c.texts, messages, c.want)
		}
	}
}

func TestIDsThatWouldShareAFile(t *testing.T) {
	all, _ := lessonOf(t, "map s=1 f=1", "map id=a:b s=1 f=1", "map id=a/b s=1 f=1", "map id=MAP:1 s=1 f=1")
	if all[0].ID != "map-2" || all[1].Failed() || !all[2].Failed() {
		t.Errorf("got the id %s, and the faults %v and %v", all[0].ID, all[1].Faults, all[2].Faults)
	}
}

func TestCalcAndTable(t *testing.T) {
	wantNone(t, body(run(t, "calc a=1")), "<")
	wantAll(t, body(run(t, `calc a=1/3 b=1/0 labels=["Треть",""] show=table`)), `Треть</th><td><span data-value="a">0,333<`, `>b</th><td><span data-value="b">—`)
	wantAll(t, body(run(t, "map s=7 f=3 values=[s,mle]")), `data-value="s">7<`)
	wantNone(t, body(run(t, "map s=7 f=3")), `data-value="s"`)

	f := run(t, `table data=sales.csv columns=[note,год,Продажи] rows=2 labels=["<b>",年,x]`)
	wantAll(t, body(f), `class="text">&lt;b&gt;</th>`, `<td class="text">a</td><td>2020</td><td>1,5</td>`, "⋮")
	wantNone(t, body(f), "2022", "<svg")
	if got, want := string(f.CSV()), "<b>,年,x\na,2020,1.5\nb,2021,2.5\n"; got != want || len(f.Files()) != 1 || !f.IsTable() {
		t.Errorf("the file is %q, want %q, and no other", got, want)
	}
	inChinese, _ := try("table data=sales.csv", chinese)
	wantAll(t, body(inChinese), "<td>1.5</td>", "<td>0\u2008\u2007</td>")
	wantAll(t, string(run(t, "table data=hostile.csv").CSV()), "'=cmd()")
}

func TestWideMatrixIsCutIntoTables(t *testing.T) {
	grids := run(t, "blr x=[0,1,2] y=[1,2,3] degree=12").View("").Tables.Grids
	if len(grids) != 2 || len(grids[0].Header) != 7 || len(grids[1].Rows[12].Cells) != 7 || grids[1].Rows[12].Label != "w₁₂" {
		t.Errorf("got %+v", grids)
	}
}

// sampled is a figure as a sampler would make it.
func sampled() Figures {
	estimate := func(name, statistic string, x, stdErr float64) result.Value {
		v := result.Scalar(name+"."+statistic, x)
		v.Quantity, v.Statistic, v.StdErrs = name, statistic, []float64{stdErr}
		return v
	}
	theta := result.List("θ.mean", &result.Index{Names: []string{"А", "Б"}}, []float64{1.2345, 6.789})
	theta.Quantity, theta.Statistic, theta.StdErrs = "θ", "mean", []float64{0.05, 0}
	values := []result.Value{estimate("p", "mean", 0.64321, 0.004), estimate("p", "sd", 0.12345, 1e-9), estimate("总量", "mean", 12345.6, 400), theta}
	f := &Figure{ID: "m", spec: &catalogue.Spec{}, loc: russian, digits: 3, Show: ShowTable, frames: []frame{{Result: result.Result{Values: values}}}}
	f.body = f.newView
	return Figures{"m": f}
}

func TestSampledNumbersShowHonestDigits(t *testing.T) {
	figures := sampled()
	wantValues(t, figures, map[string]string{
		"m.p.mean": "0,64", "m.p.mean digits=9": "0,64", "m.p.mean digits=1": "0,6", "m.p.sd": "0,123", "m.总量.mean": "12000",
		"m.θ.mean[0]": "1,2", "m.θ.mean[1]": "6,79", `"100*m.p.mean"`: "64", `"exp(10*m.p.mean)"`: "600", `"sum(m.θ.mean)"`: "8",
		`"m.p.mean/1000 + 1" digits=9`: "1,00064",
	})
	wantAll(t, body(figures["m"]), `<th scope="col">mean</th><th scope="col">sd</th>`,
		`p</th><td><span data-value="p.mean">0,64</span></td><td><span data-value="p.sd">0,123<`, `θ[А]</th><td>1,2</td><td></td>`)

	q, _ := Inline("<<answer m.p.mean>>", figures, russian)
	field := string(q.HTML(nil))
	if tolerance := must(strconv.ParseFloat(attribute(field, "data-tolerance"), 64)); attribute(field, "data-answer") != "0.64" || !near(tolerance, 0.005+3*0.004, 1e-12) {
		t.Errorf("the field is %s", field)
	}
	if _, errs := Inline("<<value m.p>>", figures, russian); len(errs) != 1 || errs[0].Fix != "use p.mean or p.sd" {
		t.Errorf("a bare quantity gives %v", errs)
	}
}

func TestInputsFollowTheWidget(t *testing.T) {
	_, figures := lessonOf(t, "map id=coin s=7 f=3")
	for source, want := range map[string]string{`"coin.s/coin.n + coin.level"`: "$s $n / 0.95 +", "coin.level": ""} {
		q, _ := Inline("<<value "+source+">>", figures, russian)
		if got := attribute(string(q.HTML(figures["coin"])), "data-live"); got != want {
			t.Errorf("%s is live as %q, want %q", source, got, want)
		}
	}
}

func TestCancelledRunComputesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if f, _ := Run(ctx, "<<map s=1 f=1>>", Env{Locale: russian}); !f.Failed() {
		t.Error("the figure was computed")
	}
}

func TestTableKeepsTheZerosOfItsFile(t *testing.T) {
	wantAll(t, body(run(t, "table data=zeros.csv")), ">−0,30<", ">2,0\u2007<", ">10\u2008", ">1250,50<", ">1250\u2008", ">10000000000\u2008")
}
