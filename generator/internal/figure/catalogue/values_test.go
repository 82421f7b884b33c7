package catalogue_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/figuretest"
)

// The values in testdata/values.json were computed with mpmath at 50 digits.
func TestReferenceValues(t *testing.T) {
	var cases []struct {
		Directive string
		Values    map[string]figuretest.Numbers
		Tol       float64
	}
	if err := json.Unmarshal(figuretest.Must(os.ReadFile("testdata/values.json")), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		f := run(t, c.Directive)
		checkValues(t, c.Directive, valuesOf(f), c.Values, c.Tol)
		checkOutputs(t, c.Directive, f)
		inChinese, _ := try(c.Directive, chinese)
		checkOutputs(t, c.Directive, inChinese)
	}
}

func checkValues(t *testing.T, text string, got, want map[string]figuretest.Numbers, tolerance float64) {
	t.Helper()
	for name, w := range want {
		same := slices.EqualFunc(got[name].Items, w.Items, func(x, y *float64) bool {
			return x == y || x != nil && y != nil && near(*x, *y, tolerance)
		})
		if !same || got[name].IsList != w.IsList {
			t.Errorf("%s: %s is %v, want %v", text, name, got[name], w)
		}
	}
}

// These have closed forms.
func TestMoreValues(t *testing.T) {
	for text, values := range map[string]string{
		`converge rate=0.7 prior=uniform(0.2,0.5) n=[1,100]`:               `{"map":[0.5,0.5],"prior_weight":null}`,
		`converge rate=0.7 prior=beta(3,2) n=[0]`:                          `{"map":[0.6666666666666666],"prior_weight":[1]}`,
		`evidence s=1 f=0 priors=[point(0),uniform]`:                       `{"log_evidence":[null,-0.6931471805599453],"probability":[0,1]}`,
		`blr x=[1] y=[2] degree=0 prior=normal(0,var=4) at=5`:              `{"mean":[1.6],"cov":[0.8],"pred_sd":[1.3416407864998738]}`,
		`blr data=orthogonal.csv target=y at=[[1,0,1]]`:                    `{"mean":[1,1.4,-0.2],"pred_mean":[0.8]}`,
		`ridge data=sales.csv x=год target=ПРОДАЖИ degree=0 sigma=1 tau=1`: `{"w_map":[1]}`,
		`plot y=["exp(-x^2/(2*s^2))"] x=[-4,4] s=1 shade=[-1,1]`: fmt.Sprintf(`{"area":%v}`,
			math.Sqrt(2*math.Pi)*math.Erf(1/math.Sqrt2)),
		`plot y=["normal(x,0,1)","x"] x=[-4,4] shade=[0,1e6]`:                 `{"area":0.5}`,
		`plot y="beta(x,0.5,0.5)" x=[0,1] shade=[0,1]`:                        `{"area":1}`,
		`plot y="sin(x)" x=[-3,3] shade=[-2,2]`:                               `{"area":0}`,
		`plot y="1/x" x=[-1,1] shade=[-1,1]`:                                  `{"area":null}`,
		`plot y="sqrt(x)" x=[-1,1] shade=[-1,1]`:                              `{"area":null}`,
		`plot y="binomial(x,4,0.5)" x=[0,4] style=bars shade=[1,2]`:           `{"area":0.625}`,
		`plot data=sales.csv x=Год y=Продажи shade=[2020.5,2030]`:             `{"area":2.375}`,
		`ridge x=[1] y=[2] degree=0 sigma=1 tau=sweep(1,10)`:                  `{"lambda":1,"w_map":[1]}`,
		`evidence s=1 f=0 priors=[beta(sweep(3,1),1),point(0.25)] show=table`: `{"probability":[0.75,0.25]}`,
	} {
		var want map[string]figuretest.Numbers
		if err := json.Unmarshal([]byte(values), &want); err != nil {
			t.Fatal(err)
		}
		f := run(t, text)
		checkValues(t, text, valuesOf(f), want, 1e-8)
		checkOutputs(t, text, f)
	}
}

func TestSpellingsAgree(t *testing.T) {
	const clean = `map s=1000 f=3 prior=beta(2,2)`
	for _, text := range []string{
		`MAP S=1e3 F = 3 Prior=Beta(2, 2)`,
		"map\u00a0s=1000\u3000f=3\n  prior=beta (2,2)",
		`map s＝１０００，f＝3 prior＝beta（2，2） caption=“монета”`,
		`map prior=beta(b=2.0, a=+2), f=3., s=1000 level=.95`,
	} {
		if got, want := string(run(t, text).JSON()), string(run(t, clean).JSON()); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestValuesAreThoseOfTheCatalogue(t *testing.T) {
	for _, s := range catalogue.Specs {
		var names []string
		for _, v := range firstFrame(run(t, strings.Trim(s.Example, "<>"))).Values {
			names = append(names, v.Name)
		}
		if s.Values != nil && !slices.Equal(names, s.Values) {
			t.Errorf("%s computes %v, but lists %v", s.Name, names, s.Values)
		}
	}
}

func TestBLRMeanIsRidge(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		data := fmt.Sprintf("x=[0,1,2,%v] y=[%v,%v,1,0] degree=%d sigma=%v", 3+random.Float64(), random.NormFloat64(),
			random.NormFloat64(), random.IntN(6), 0.1+random.Float64())
		tau := 0.1 + 5*random.Float64()
		ridge := valuesOf(run(t, fmt.Sprintf("ridge %s tau=%v", data, tau)))
		blr := valuesOf(run(t, fmt.Sprintf("blr %s prior=normal(0,%v)", data, tau)))
		checkValues(t, data, blr, map[string]figuretest.Numbers{"mean": ridge["w_map"]}, 1e-8)
	}
}

func TestSweptDegreeIsEachDegree(t *testing.T) {
	const data = "x=[-2,-1,0,1,2,2] y=[4,1,0,1,4,4] sigma=0.5 tau=2"
	for _, degree := range []int{0, 1, 2, 4, 5, 20} {
		swept := run(t, fmt.Sprintf("ridge %s degree=sweep(%d,20)", data, degree))
		alone := run(t, fmt.Sprintf("ridge %s degree=%d", data, degree))
		checkValues(t, fmt.Sprint("degree ", degree), valuesOf(swept), valuesOf(alone), 1e-12)
	}
}

// Whatever numbers a directive accepts, it writes clean output; whatever it refuses has a message and a place.
func TestExtremeArguments(t *testing.T) {
	pools := map[string][]string{
		"$n": {"0", "1", "2", "7", "1000", "999999999", "1e9"},
		"$m": {"1", "2", "100", "1000"},
		"$d": {"0", "1", "2", "5", "20"},
		"$p": {"0", "1e-300", "1e-17", "0.001", "0.5", "0.9999999999999999", "1"},
		"$+": {"5e-324", "1e-300", "1e-100", "1e-9", "0.01", "0.5", "1", "1", "3", "1e9", "1e17", "1e150", "1.7e308"},
		"$a": {"1e-100", "1e-9", "0.01", "0.5", "1", "2", "1e9"},
		"$x": {
			"-1.7e308",
			"-1e17",
			"-2",
			"-1e-300",
			"0",
			"0",
			"5e-324",
			"1",
			"1",
			"1.0000000000000002",
			"3",
			"1e17",
			"1e150",
			"1.7e308",
		},
		"$f": {
			"x",
			"1/x",
			"1e17",
			"0",
			"0/0",
			"tan(x)",
			"exp(x)",
			"log(x)",
			"sin(1/x)",
			"-x^x",
			"1e308*x",
			"gamma(x)",
			"floor(x)",
		},
		"$A": {"", "", "axes=equal", "axes=equal ylim=[$x,2]", "log=xy", "log=xy axes=equal"},
		"$s": {"style=line", "style=bars", "style=points", "log=x", "log=y", "log=xy style=bars"},
	}
	shapes := []string{
		`map s=$n f=$n prior=beta($a,$a) level=$p`,
		`map s=sweep($n,$n) f=$n prior=beta($a,$a)`,
		`converge rate=$p prior=beta(sweep($a,$a),$a) n=[$n,$n]`,
		`converge rate=$p prior=uniform($p,$p) n=$n`,
		`predict s=$n f=$n prior=beta($a,$a) m=$m`,
		`evidence s=$n f=$n priors=[beta($a,$a),point(sweep($p,$p))]`,
		`reparam s=$n f=$n prior=beta($a,$a) to=log`,
		`reparam s=$n f=$n prior=beta($a,$a) to=logit`,
		`ridge x=[$x,$x,1] y=[$x,2,$x] degree=$d sigma=$+ tau=1`,
		`ridge data=collinear.csv target=y sigma=$+ tau=sweep($+,1)`,
		`lasso x=[$x,2,1] y=[$x,2,$x] degree=sweep($d,1) sigma=1 b=$+`,
		`lasso data=duplicate.csv target=y sigma=$+ b=$+`,
		`blr x=[$x,1] y=[$x,2] degree=sweep(1,$d) sigma=$+ at=[$x]`,
		`blr x=[0,1] y=[1,2] mu0=[$x,0] cov0=[[$+,0],[0,$+]]`,
		`blr data=wide.csv target=y prior=normal($x,$+)`,
		`plot y=["$f","$f"] x=[$x,$x] $s`,
		`plot y="$f" x=[0.5,$+] ylim=[$x,$x] $s`,
		`plot y="k*$f" k=sweep($x,$x) x=[$x,3] shade=[$x,1] $s`,
		`plot $A layers=[points([$x,$x], [$x,1], error=$+), band("$f", $x), arrow($x, 0, 1, $x, label=a), hline($x, label=b)]`,
		`plot $A layers=[histogram([$x,$x,1], density=true), bars([1,$x], [$x,1], error=$+), text($x, $x, a), curve("poisson(x,$+)")]`,
		`plot $A layers=[histogram([$x,$x], bins=$m), path("t*$x", "1/t", t=[$x,2])]`,
		`plot $A x=[$x,2] layers=[contour("y*$f"), region("y < $f"), point(1, $x, label=a)]`,
	}
	random := rand.New(rand.NewPCG(3, 4))
	for _, shape := range shapes {
		accepted := 0
		for range extremeRounds {
			text := shape
			for at := strings.IndexByte(text, '$'); at >= 0; at = strings.IndexByte(text, '$') {
				pool := pools[text[at:at+2]]
				text = text[:at] + pool[random.IntN(len(pool))] + text[at+2:]
			}
			f, errs := try(text, russian)
			if errs == nil {
				accepted++
				checkOutputs(t, text, f)
			}
			checkErrors(t, "<<"+text+">>", errs)
		}
		if accepted == 0 {
			t.Errorf("%s was never accepted, so it tests nothing", shape)
		}
	}
}

const extremeRounds = 20

func checkErrors(t *testing.T, text string, errs []*diag.Fault) {
	t.Helper()
	for _, e := range errs {
		if e.Message == "" || e.Offset < 0 || e.Offset > len(text) {
			t.Errorf("%s: the error %+v has no message or no place", text, e)
		}
	}
}

func FuzzRun(f *testing.F) {
	for _, s := range catalogue.Specs {
		f.Add(s.Example)
	}
	f.Add(`<<blr data=sales.csv x=Год target=Продажи mu0=[0,sweep(1,2)] cov0=[[1,0],[0,1]] values=[mean] show=table>>`)
	f.Add("0")
	f.Add(`<<value "curve.area + fit.w_map[1]">>`)
	figures := map[string]*directive.Figure{
		"coin": run(f, "map s=7 f=3"), "curve": run(f, "plot y=x x=[0,1]"),
		"fit": run(f, "ridge x=[1] y=[2] degree=sweep(1,0) sigma=1 tau=1"),
	}
	f.Fuzz(func(t *testing.T, text string) {
		directive.Canonical(text)
		q, errs := directive.Inline(text, figures, chinese)
		if checkErrors(t, text, errs); q != nil {
			q.HTML(figures["fit"])
		}
		figure, errs := directive.Run(
			context.Background(),
			text,
			directive.Surroundings{Locale: russian, ReadData: readTestData},
		)
		checkErrors(t, text, errs)
		// An author's own text may look like a figuretest.Blemish.
		if errs == nil && !figuretest.Blemish.MatchString(text) {
			checkOutputs(t, text, figure)
		}
	})
}

func BenchmarkTypical(b *testing.B) {
	for _, s := range catalogue.Specs {
		b.Run(s.Name, func(b *testing.B) {
			for b.Loop() {
				f := run(b, strings.Trim(s.Example, "<>"))
				body(f)
				f.SVG()
			}
		})
	}
}

func BenchmarkLargeFile(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 6))
	file := []byte("y")
	for column := range 20 {
		file = fmt.Appendf(file, ",x%d", column)
	}
	for range 10_000 {
		file = fmt.Appendf(file, "\n%.6f", random.NormFloat64())
		for range 20 {
			file = fmt.Appendf(file, ",%.6f", random.NormFloat64())
		}
	}
	env := directive.Surroundings{
		Locale:   russian,
		ReadData: func(name string) (*dataset.File, error) { return dataset.NewFile(name, file), nil },
	}
	for _, text := range []string{"ridge tau=1", "lasso b=0.01", "blr"} {
		b.Run(strings.Fields(text)[0]+"/10000x20", func(b *testing.B) {
			for b.Loop() {
				f, errs := directive.Run(context.Background(), "<<"+text+" data=big.csv target=y sigma=1>>", env)
				if errs != nil {
					b.Fatal(errs)
				}
				body(f)
			}
		})
	}
}
