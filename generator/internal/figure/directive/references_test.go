package directive_test

import (
	"context"
	"strconv"
	"testing"

	"urok/generator/internal/figure/directive"
	"urok/generator/internal/figure/result"
	"urok/generator/internal/testkit/figuretest"
)

func TestIDsThatWouldShareAFile(t *testing.T) {
	all, _ := lessonOf(t, "map s=1 f=1", "map id=a:b s=1 f=1", "map id=a/b s=1 f=1", "map id=MAP:1 s=1 f=1")
	if all[0].ID != "map-2" || all[1].Failed() || !all[2].Failed() {
		t.Errorf("got the id %s, and the faults %v and %v", all[0].ID, all[1].Faults, all[2].Faults)
	}
}

func TestCalcAndTable(t *testing.T) {
	wantNone(t, body(run(t, "calc a=1")), "<")
	wantAll(t, body(run(t, `calc a=1/3 b=1/0 labels=["Треть",""] show=table`)),
		`Треть</th><td><span data-value="a">0,333<`, `>b</th><td><span data-value="b">—`)
	wantAll(t, body(run(t, "map s=7 f=3 values=[s,mle]")), `data-value="s">7<`)
	wantNone(t, body(run(t, "map s=7 f=3")), `data-value="s"`)

	f := run(t, `table data=sales.csv columns=[note,год,Продажи] rows=2 labels=["<b>",年,x]`)
	wantAll(t, body(f), `class="text">&lt;b&gt;</th>`, `<td class="text">a</td><td>2020</td><td>1,5</td>`, "⋮")
	wantNone(t, body(f), "2022", "<svg")
	if got, want := string(f.CSV()), "<b>,年,x\na,2020,1.5\nb,2021,2.5\n"; got != want || len(f.Files()) != 1 ||
		!f.IsTable() {
		t.Errorf("the file is %q, want %q, and no other", got, want)
	}
	inChinese, _ := try("table data=sales.csv", chinese)
	wantAll(t, body(inChinese), "<td>1.5</td>", "<td>0\u2008\u2007</td>")
	wantAll(t, string(run(t, "table data=hostile.csv").CSV()), "'=cmd()")
}

func TestWideMatrixIsCutIntoTables(t *testing.T) {
	grids := run(t, "blr x=[0,1,2] y=[1,2,3] degree=12").View("").Tables.Grids
	if len(grids) != 2 || len(grids[0].Header) != 7 || len(grids[1].Rows[12].Cells) != 7 ||
		grids[1].Rows[12].Label != "w₁₂" {
		t.Errorf("got %+v", grids)
	}
}

func TestSampledNumbersShowHonestDigits(t *testing.T) {
	figures := sampled()
	wantValues(t, figures, map[string]string{
		"m.p.mean":                     "0,64",
		"m.p.mean digits=9":            "0,64",
		"m.p.mean digits=1":            "0,6",
		"m.p.sd":                       "0,123",
		"m.总量.mean":                    "12000",
		"m.θ.mean[0]":                  "1,2",
		"m.θ.mean[1]":                  "6,79",
		`"100*m.p.mean"`:               "64",
		`"exp(10*m.p.mean)"`:           "600",
		`"sum(m.θ.mean)"`:              "8",
		`"m.p.mean/1000 + 1" digits=9`: "1,00064",
	})
	wantAll(
		t,
		body(figures["m"]),
		`<th scope="col">mean</th><th scope="col">sd</th>`,
		`p</th><td><span data-value="p.mean">0,64</span></td><td><span data-value="p.sd">0,123<`,
		`<span title="θ[А]">θ<sub>А</sub></span></th><td>1,2</td><td></td>`,
	)

	q, _ := directive.Inline("<<answer m.p.mean>>", figures, russian)
	field := string(q.HTML(nil))
	if tolerance := figuretest.Must(strconv.ParseFloat(attribute(field, "data-tolerance"), 64)); attribute(field,
		"data-answer") != "0.64" || !near(tolerance, 0.005+3*0.004, 1e-12) {
		t.Errorf("the field is %s", field)
	}
	if _, errs := directive.Inline("<<value m.p>>", figures, russian); len(errs) != 1 ||
		errs[0].Fix != "use p.mean or p.sd" {
		t.Errorf("a bare quantity gives %v", errs)
	}
}

func TestInputsFollowTheWidget(t *testing.T) {
	_, figures := lessonOf(t, "map id=coin s=7 f=3")
	for source, want := range map[string]string{`"coin.s/coin.n + coin.level"`: "$s $n / 0.95 +", "coin.level": ""} {
		q, _ := directive.Inline("<<value "+source+">>", figures, russian)
		if got := attribute(string(q.HTML(figures["coin"])), "data-live"); got != want {
			t.Errorf("%s is live as %q, want %q", source, got, want)
		}
	}
}

func TestCancelledRunComputesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if f, _ := directive.Run(ctx, "<<map s=1 f=1>>", directive.Surroundings{Locale: russian}); !f.Failed() {
		t.Error("the figure was computed")
	}
}

func TestTableKeepsTheZerosOfItsFile(t *testing.T) {
	wantAll(t, body(run(t, "table data=zeros.csv")), ">−0,30<", ">2,0\u2007<", ">10\u2008", ">1250,50<", ">1250\u2008",
		">10000000000\u2008")
}

// sampled is a figure as a sampler would make it.
func sampled() directive.Figures {
	estimate := func(name, statistic string, x, stdErr float64) result.Value {
		v := result.Scalar(name+"."+statistic, x)
		v.Quantity, v.Statistic, v.StdErrs = name, statistic, []float64{stdErr}
		return v
	}
	theta := result.List("θ.mean", &result.Index{Names: []string{"А", "Б"}}, []float64{1.2345, 6.789})
	theta.Quantity, theta.Statistic, theta.StdErrs = "θ", "mean", []float64{0.05, 0}
	values := []result.Value{
		estimate("p", "mean", 0.64321, 0.004),
		estimate("p", "sd", 0.12345, 1e-9),
		estimate("总量", "mean", 12345.6, 400),
		theta,
	}
	return directive.Figures{"m": directive.TableOf("m", values, russian)}
}

// The expected values are by mpmath.
func TestValuesKeepWhatFloat64CannotHold(t *testing.T) {
	_, figures := lessonOf(t,
		`calc id=c b="cdf(normal(0,1), 9)" both=[b, "cdf(normal(0,1), 10)"] huge="factorial(200)"`,
		`iterate id=f model="t in 0..1999; a[0] = [0.5, 0.5]; a[t+1] = (a[t] @ [[0.9, 0.1], [0.2, 0.8]])*[0.3, 0.6]"`,
	)
	figuretest.WantValues(t, figures, map[string]string{
		`"1 - c.b"`:                     "1,13×10⁻¹⁹",
		`"c.both[1] - c.both[0]"`:       "1,13×10⁻¹⁹",
		`"log(c.huge)"`:                 "863",
		`"log(sum(last(f.a))) + 1400"`:  "−2,92",
		`"f.a[2000][1]/sum(f.a[2000])"`: "0,79",
	})
}
