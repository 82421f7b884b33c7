package plot_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/charttest"
)

func plotted(t *testing.T, arguments string) charttest.Panel {
	t.Helper()
	return panels(t, "plot "+arguments)[0]
}

func texts(p charttest.Panel) (all []string) {
	for _, text := range p.Texts() {
		all = append(all, text.Content)
	}
	slices.Sort(all)
	return all
}

func TestBallUnderContours(t *testing.T) {
	p := plotted(t, `x=[-1.5,3] ylim=[-1.5,2.5] axes=equal xlabel="$w_1$" ylabel="$w_2$" layers=[
		contour("(x - 2)^2 + 3*(y - 0.3)^2", key=lik, levels=[1.27]), region("abs(x) + abs(y) <= 1", key=prior), point(1, 0, label="MAP")]`)
	p.Passes("the contour", p.Lines("lik"), 1, 0, 1, 0.6, 2, 0.3+math.Sqrt(1.27/3))
	p.Passes("the ball", p.Lines("prior"), 0.5, 0.5, -0.25, -0.75)
	p.Passes("the point", p.Fills("data"), 1, 0)
	if got := p.Area(p.Fills("prior")); math.Abs(got-2) > 0.02 || math.Abs(p.X.Unit()/p.Y.Unit()-1) > 0.002 {
		t.Errorf("the ball has the area %v, and a unit is %v by %v", got, p.X.Unit(), p.Y.Unit())
	}
	if got := texts(p); !slices.Equal(got, []string{"MAP", "w1", "w2"}) {
		t.Errorf("the texts are %q", got)
	}
}

func TestLayersOfData(t *testing.T) {
	const data = "data=classes.csv "
	p := plotted(t, data+`layers=[points(x, y, by=kind), curve("mean(y) + x")]`)
	p.Passes("the first class", p.Fills("s1"), 1, 2, 3, 5)
	p.Passes("the second class", p.Fills("s2").Centres(), 2, 1, 4, 4)
	p.Passes("the curve", p.Lines("data"), 1, 4, 4, 7)

	p = plotted(t, data+`layers=[path(y, "2*x"), vline("mean(y)"), hline(3)]`)
	p.Passes("the path", p.Lines("s1"), 2, 2, 1.5, 3, 3, 5, 4.5, 7)
	p.Passes("the rules", p.Lines("data"), 3, 7, 1, 3)

	p = plotted(t, data+`x=x layers=[band("y - 1", "y + 2"), curve(y)]`)
	p.Passes("the band", p.Fills("s1"), 2, 0, 2, 3, 3, 7)
	p.Passes("its curve", p.Lines("s1"), 2, 1, 2.5, 3)

	p = plotted(t, data+`layers=[histogram(y, bins=[0,2,6], density=true)]`)
	p.Passes("the histogram", p.Fills("s1"), 1, 0.125, 4, 0.1875)

	p = plotted(t, data+`layers=[points(kind, y, error="x/10")]`)
	p.Passes("an error bar", p.Lines("s1"), 1, 3.6, 1, 4.4, 0, 2.1)
	if !slices.Equal(p.X.Labels, []string{"кошка", "собака"}) {
		t.Errorf("the categories are %q", p.X.Labels)
	}
}

func TestCategoriesStayText(t *testing.T) {
	for arguments, want := range map[string]string{
		`layers=[bars(["10-19","20-29"], [3,5])]`:                  "10-19 20-29",
		`layers=[bars([0,1,"2+"], [3,5,1])]`:                       "0 1 2+",
		`layers=[bars(["a","b"], [a,b])] a=3 b=5`:                  "a b",
		`layers=[bars(m, [3,5])] m=[янв,фев]`:                      "янв фев",
		`x=["$\alpha$","e","pi"] y=[3,5,1]`:                        "α e pi",
		`layers=[bars([a,b], [3,5]), text(b, 1, "!"), hline(1.5)]`: "a b",
	} {
		p := plotted(t, arguments)
		if p.Passes(arguments, p.Fills("s1"), 0, 3, 1, 5); strings.Join(p.X.Labels, " ") != want {
			t.Errorf("%s has the categories %q", arguments, p.X.Labels)
		}
	}
}

func TestDatesStandByTheCalendar(t *testing.T) {
	f := run(t, `plot data=days.csv x=day y=y layers=[vline(05.10.2024), hline(3)]`)
	wantAll(t, body(f), ">30.09<", ">2024<")
	wantAll(t, string(f.CSV()), "2024-09-28,1\n", "2024-10-12,5\n", "2024-10-05,\n")
	line := charttest.Read(t, body(f))[0].Lines("s1")[0]
	if share := (line[1].X - line[0].X) / (line[2].X - line[0].X); math.Abs(share-1.0/14) > 0.002 {
		t.Errorf("one day of 14 takes %v of the line", share)
	}
	wantAll(t, string(run(t, `plot data=days.csv x=day layers=[vline(05.10.2024), curve(y)]`).CSV()), "2024-10-05,\n")
	for layers, want := range map[string]string{
		`points(day, y), curve("x")`:          "another has dates",
		`points(day, y), vline("2024-10-05")`: "not one of their form",
		`vline(5.10), points(day, y)`:         "a mark before it",
	} {
		if _, faults := try("plot data=days.csv layers=["+layers+"]", russian); faults == nil ||
			!strings.Contains(faults[0].Message, want) {
			t.Errorf("%s gives %v", layers, faults)
		}
	}
}

func TestPathBreaksAtPolesAndJumps(t *testing.T) {
	for path, pieces := range map[string]int{
		`"1/cos(t)", "tan(t)", t=[0,2*pi]`: 3, `"t", "1/(t - 0.123)", t=[-4,4]`: 2, `"t", "floor(t)", t=[0.5,3.5]`: 4,
		`"t", "cbrt(t)", t=[-1,1.1]`: 1, `"t", "tanh(1000*t)", t=[-1,1.1]`: 1,
	} {
		p := plotted(t, "layers=[path("+path+")]")
		if got := len(p.Lines("s1")); got != pieces || math.Abs(p.Y.Unit()) < 5 {
			t.Errorf("%s has %d pieces, want %d; a unit of y is %v long", path, got, pieces, p.Y.Unit())
		}
	}
}

func TestFileNamesTheCategories(t *testing.T) {
	wantAll(t, string(run(t, `plot layers=[points(["=a","b","b"], [3,5,7], by=[0,0,1])]`).CSV()), ",'=a,3\n", ",b,5\n",
		",b,7\n")
}

func TestMassFunctionIsDrawnAsBars(t *testing.T) {
	p := plotted(t, `y=["binomial(x,2,0.5)", "normal(x,1,1)"] x=[0,2]`)
	p.Passes("a bar", p.Fills("s1"), 0, 0.25, 1, 0.5, 2, 0.25)
	p.Passes("the density", p.Lines("s2"), 1, 1/math.Sqrt(2*math.Pi))
	if bars := len(p.Fills("s1")); bars != 3 {
		t.Errorf("there are %d bars", bars)
	}
	p = plotted(t, `y="poisson(x,1e6)" x=[0,3e6]`)
	top := slices.MinFunc(p.Lines("s1")[0], func(a, b charttest.Point) int { return int(a.Y - b.Y) })
	if math.Abs(p.Y.Value(top.Y)*1000*math.Sqrt(2*math.Pi)-1) > 0.01 {
		t.Errorf("the peak of a narrow mass function is at %v", p.Y.Value(top.Y))
	}
	p = plotted(t, `y="uniform(x,0.3,0.3001)" x=[0,1]`)
	p.Passes("a narrow density", p.Lines("s1"), 0.3, 10000)
}

func TestBarsOfAlternatingClassesDoNotOverlap(t *testing.T) {
	p := plotted(t, "data=classes.csv layers=[bars(x, y, by=kind)]")
	for bar := range 2 {
		for class, role := range []string{"s1", "s2"} {
			x := float64(1 + 2*bar + class)
			for _, corner := range p.Fills(role)[bar] {
				if at := p.X.Value(corner.X); math.Abs(at-x) > 0.5 {
					t.Errorf("the bar at %v reaches %.2f", x, at)
				}
			}
		}
	}
}

func TestALayersArgumentsAreFreeNames(t *testing.T) {
	p := plotted(t, `y="2*x + 1 + t + bins + label" x=[0,1] t=3 bins=4 label=-8`)
	p.Passes("the line", p.Lines("s1"), 0, 0, 1, 2)
}

func TestLayersReadOtherFigures(t *testing.T) {
	all, _ := directive.RunAll(
		t.Context(),
		[]string{
			`<<plot x=[0,1] layers=[curve("coin.map*x"), point(coin.mle, 0.1)]>>`,
			"<<map id=coin s=7 f=3 prior=beta(2,2)>>",
		},
		testEnv(russian),
	)
	p := charttest.Read(t, body(all[0]))[0]
	p.Passes("the curve", p.Lines("s1"), 0.9, 0.6)
	p.Passes("the point", p.Fills("data"), 0.7, 0.1)
}

func TestLabelsHoldTeX(t *testing.T) {
	f := run(
		t,
		`plot x=[0,1] xlabel="от $5 до $10, \$" ylabel="плотность $p(\theta)$" layers=[curve(x, label="$\sigma^2 < 1$")]`,
	)
	wantAll(t, body(f), ">от $5 до $10, $<",
		`font-family="KaTeX_Math, KaTeX_Main, serif" font-style="italic" font-size="112%">θ<`, "&lt; 1</span>")
	wantAll(t, string(f.SVG()), `font-style="italic" font-size="112%">σ<`)
	wantAll(t, string(f.CSV()), "σ^2 < 1,0.5,0.5\n")
	if all := body(f) + string(f.SVG()); strings.Contains(all, `\`) {
		t.Errorf("TeX is left in %s", all)
	}
}

func TestPlotNotes(t *testing.T) {
	for arguments, want := range map[string]string{
		"data=loop.csv x=x y=y style=line":                   "path(x, y)",
		"data=loop.csv x=x layers=[curve(y)]":                "path(x, y)",
		"data=loop.csv x=x y=y":                              "",
		"data=loop.csv layers=[path(x, y)]":                  "",
		"data=shuffled.csv x=x y=y style=line":               "",
		"data=classes.csv layers=[bars(kind, y)]":            "hide one another",
		`x=[0,1] layers=[region("x + y == 1")]`:              "only on a line",
		`x=[0,3] layers=[region("floor(x) == floor(y)")]`:    "",
		"y=x x=[0,1] layers=[point(2, 0)]":                   "beyond the axis",
		`layers=[bars(["2020","2021"], [1,2]), vline(2021)]`: "name a category in quotes",
		`layers=[vline(1.5), bars(["a","b"], [1,2])]`:        "",
		"layers=[histogram([1,2,9], bins=[0,1,2,3])]":        "leave out 1 value of 3",
		"y=x x=[0,1] layers=[vline(sweep(0.5,1,1.5))]":       "",
	} {
		f, faults := try("plot "+arguments, russian)
		got := ""
		if faults != nil {
			got = faults[0].Message + faults[0].Fix
		}
		if f.Failed() || !strings.Contains(got, want) || (want == "") != (faults == nil) {
			t.Errorf("%s gives %q, want %q", arguments, got, want)
		}
		if isAdvice := want == "path(x, y)"; faults != nil && (faults[0].Severity == diag.Note) != isAdvice {
			t.Errorf("%s has the severity %v", arguments, faults[0].Severity)
		}
	}
}

// BenchmarkPlot reads, computes and draws each layer. Those of data have 100,000 rows, of a file that is already parsed.
func BenchmarkPlot(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	csv := []byte("a,b,c\n")
	for i := range 100_000 {
		csv = fmt.Appendf(csv, "%.4f,%.4f,%d\n", random.NormFloat64(), random.NormFloat64(), i%3)
	}
	file := dataset.NewFile("big.csv", csv)
	env := directive.Surroundings{Locale: russian, ReadData: func(string) (*dataset.File, error) { return file, nil }}
	for name, layer := range map[string]string{
		"curve":     `curve("normal(x,0,1)")] shade=[-1,1`,
		"band":      `band("sin(x)", "cos(x)")`,
		"path":      `path("cos(3*t)", "sin(5*t)", t=[0,2*pi])`,
		"contour":   `contour("normal(x,0,1)*normal(y,x/2,1)")`,
		"region":    `region("abs(x)^0.5 + abs(y)^0.5 <= 1")`,
		"points":    "points(a, b)",
		"classes":   "points(a, b, by=c)",
		"histogram": "histogram(a)",
		"marks":     `point(0, 0, label=a), vline(0, label=b), hline(0, label=c), arrow(0, 0, 1, 1, label=d), text(0, 0, e)`,
	} {
		draw := func() int {
			f, faults := directive.Run(b.Context(), "<<plot data=big.csv x=[-4,4] layers=["+layer+"]>>", env)
			if faults != nil {
				b.Fatal(faults[0])
			}
			return len(f.View("").Frames[0].Panels[0])
		}
		size := draw()
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				draw()
			}
			b.ReportMetric(float64(size)/1000, "KB")
		})
	}
}

func TestAxesNone(t *testing.T) {
	wantNone(t, body(run(t, `plot y=x x=[0,1] axes=none`)), "<text", "ink-grid", "ink-label")
	wantAll(t, body(run(t, `plot y=x x=[0,1] axes=[none,equal] xlabel=время`)), ">время<")
}
