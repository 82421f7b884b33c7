package directive_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/figure/directive"
)

func TestSweep(t *testing.T) {
	f := run(t, `plot y="normal(x,0,s)" x=[-4,4] s=sweep(0.25,0.5,1,2,3,4,5) shade=[-1,1]`)
	view := f.View("")
	verticalAxis := regexp.MustCompile(`data-part="y".*?</g>`)
	var samples []string
	for _, frame := range view.Frames {
		if frame.Sample {
			samples = append(samples, frame.Headings...)
		}
		got := verticalAxis.FindString(string(frame.Panels[0]))
		want := verticalAxis.FindString(string(view.Frames[0].Panels[0]))
		if got != want || got == "" {
			t.Errorf("%s has the axis %s, want %s", frame.Headings, got, want)
		}
	}
	if want := []string{"s = 0,25", "s = 1", "s = 3", "s = 5"}; !slices.Equal(samples, want) {
		t.Errorf("the samples are %q, want %q", samples, want)
	}
	_, overview, _ := strings.Cut(body(f), "all-frames")
	wantAll(t, overview, `data-value="area">1<`, "<td>0,954<", "<td>0,683<", "<td>0,159<")
	wantAll(t, string(f.JSON()), `"sweep":{"argument":"s","frames":[{"at":0.25,`)
}

func TestSeveralSweeps(t *testing.T) {
	f := run(t, `plot y="a*x + b + c" x=[0,1] shade=[0,1] a=sweep(2,4,6) b=sweep(ends) ends=[10,20] c=sweep(100,200)`)
	var samples []string
	for _, frame := range f.View("").Frames {
		samples = append(samples, strings.Join(frame.Headings, " "))
	}
	want := []string{"a = 2 b = 10 c = 100", "a = 2 b = 20 c = 200", "a = 6 b = 10 c = 200", "a = 6 b = 20 c = 100"}
	if !slices.Equal(samples, want) {
		t.Errorf("the samples are %q, want %q", samples, want)
	}
	wantAll(t, body(f), `name="a" min="0" max="2"`, `name="b" min="0" max="1"`, `name="c"`)
	wantAll(t, string(f.CSV()), "a,b,c,name,at,value\n2,10,100,area,,111\n2,10,200,area,,211\n", "4,20,100,y1,1,124\n")
	wantAll(t, string(f.JSON()), `"sweeps":{"arguments":["a","b","c"],"frames":[{"at":[2,10,100],"values":{"area":`)

	f = run(t, "map s=1 f=1 prior=beta(sweep(1,2),sweep(3,4))")
	wantAll(t, body(f), "<span>a = 2</span>", "<span>b = 4</span>")
	wantAll(t, string(f.CSV()), "prior.1,prior.2,name", "2,4,mean,,0.375\n")
}

func TestAPageCarriesFourFrames(t *testing.T) {
	numbers := "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20"
	few := run(t, `plot y="a*x + b" x=[0,1] shade=[0,1] a=sweep(1,20) b=sweep(1,20)`)
	many := run(t, `plot y="a*x + b" x=[0,1] shade=[0,1] a=sweep(`+numbers+`) b=sweep(`+numbers+`)`)
	if extra := len(body(many)) - len(body(few)); extra > 20 { // the digits of the frames' indexes
		t.Errorf("400 frames weigh %d bytes more than four", extra)
	}
	frames := many.View("").Frames
	for file := range many.FrameFiles() {
		frames = append(frames, many.FramesInFile(file)...)
	}
	slices.SortFunc(frames, func(a, b directive.FrameView) int { return a.Index - b.Index })
	for i := range 400 {
		if want := fmt.Sprintf("[a = %d b = %d]", i/20+1, i%20+1); fmt.Sprint(frames[i].Headings) != want {
			t.Fatalf("frame %d is %v, want %s", i, frames[i].Headings, want)
		}
	}
	if few.FrameFiles() != 0 {
		t.Error("four frames have a file")
	}
}

func TestASweepChoosesTheTarget(t *testing.T) {
	f := run(t, "ridge data=years.csv x=x target=sweep(2020,2021) degree=0 sigma=1 tau=1")
	wantAll(t, string(f.CSV()), "2020,w_mle,0,2\n", "2021,w_mle,0,20\n")
}

func TestARowIsNotNamedAfterOneFrame(t *testing.T) {
	f := run(t, `posterior level=sweep(0.5,0.9) values=[p.ci_low] model="p ~ uniform(0, 1)"`)
	wantAll(t, body(f), `>p: ci_low</th><td><span data-value="p.ci_low">0,25</span></td><td>0,05<`)
}

func TestASweptNameKeepsItsCase(t *testing.T) {
	wantAll(t, run(t, "calc N=sweep(1,2) Sigma=sweep(3,4)").Table(), "N = 2; Sigma = 4")
}

func TestSweptRowsAreNotLostInSilence(t *testing.T) {
	const text = `simulate n=3 s=sweep(1,2) model="x ~ normal(0, s)"`
	if f, faults := try(text+" show=table", russian); f.Failed() || len(faults) != 1 {
		t.Errorf("a swept table of rows gives %+v, want a warning", faults)
	}
	run(t, text)
}
