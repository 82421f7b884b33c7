package bind_test

import (
	"slices"
	"testing"

	"urok/generator/internal/figure/directive"
)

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
	if q, _ := directive.Inline(`<<answer "coin.map - u.mean">>`, figures, russian); attribute(string(q.HTML(nil)),
		"data-answer") != "0" {
		t.Errorf("the answer is %s, want 0", q.HTML(nil))
	}
	if name := figures["fig:2.1"].FileName(); name != "fig-2-1" {
		t.Errorf("the file is named %s", name)
	}
}

func TestNamesThatDifferInCase(t *testing.T) {
	_, figures := lessonOf(t, `calc id=a E=3 p="e^(-E)" K=2 k2=k*2`, `calc id=b data=alone.csv Y=10 s="sum(y) + Y"`,
		`calc id=c data=alone.csv y="mean(y)"`)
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
