package syntax

import (
	"fmt"
	"strings"
	"testing"
)

func write(d Directive) string {
	return Open + d.Name + " " + join(d.Arguments) + Close
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		`<<map>>`:                    `<<map >>`,
		`<<Map S = 7, f=3e0,g=−.5>>`: `<<map s=7,f=3,g=-0.5>>`,
		"<<a\u3000b＝Beta（２，2）\u00a0c=-0>>":     `<<a b=beta(2,2),c=0>>`,
		"<<a x=【1、2】 y=[[1, 0],\n[0,1],]>>":    `<<a x=[1,2],y=[[1,0],[0,1]]>>`,
		"<<a x=[1,2,\n3,4,\n5,6]>>":            `<<a x=[1,2,3,4,5,6]>>`,
		`<<a n=[10,100, 1000] p=f(0,v=4)>>`:    `<<a n=[10,100,1000],p=f(0,v=4)>>`,
		`<<a c=“他说“好”” d="\alpha \"x\" >>">>`:  `<<a c="他说“好”",d="\alpha \"x\" >>">>`,
		`<<a data=данные/файл-1.csv inf=nan>>`: `<<a data=данные/файл-1.csv,inf=nan>>`,
		`<<value fit.w_map[ 1 ] digits=2>>`:    `<<value fit.w_map[ 1 ],digits=2>>`,
	} {
		if d, errs := Parse(text); errs != nil || write(d) != want {
			t.Errorf("%s is %s with %v, want %s", text, write(d), errs, want)
		}
	}
}

func TestParseResumesAfterAnError(t *testing.T) {
	for text, want := range map[string]string{
		`<<a x=0,5 y=2>>`:          "6 0,5 has a decimal comma, but directives take a decimal point",
		`<<a x=[1,05] y=2>>`:       "7 1,05 has a decimal comma, but directives take a decimal point",
		`<<a x=[1,5, 2] y=2>>`:     "7 1,5 has a decimal comma, but directives take a decimal point",
		`<<a x=[1, 2,5] y=2>>`:     "10 2,5 has a decimal comma, but directives take a decimal point",
		`<<a x=f(0,5, 1, 2) y=2>>`: "8 0,5 has a decimal comma, but directives take a decimal point",
		`<<a x=[1,2 y=2>>`:         "6 [ is not closed",
		`<<a x=[1,2) y=2>>`:        "6 [ is not closed",
		`<<a x=[1,,2] y=2>>`:       `9 unexpected ","`,
		`<<a x=='b "c=d"' y=2>>`:   `6 unexpected "="`,
		`<<a x=[[[[[[[[[[1 y=2>>`:  "15 brackets are nested more than 8 deep",
		`<<a x=1 y=2`:              "0 the directive is not closed",
	} {
		d, errs := Parse(text)
		if len(errs) != 1 || fmt.Sprint(errs[0].Offset, " ", errs[0].Message) != want ||
			!strings.HasSuffix(write(d), ",y=2>>") {
			t.Errorf("%s is %s with %v, want %s", text, write(d), errs, want)
		}
	}
}

func TestExtent(t *testing.T) {
	for text, want := range map[string]string{
		`<<map s=7>> and >>`:                     `<<map s=7>>`,
		`<<map c="a >> <<value "x.n + 1">>">> b`: `<<map c="a >> <<value "x.n + 1">>">>`,
		`<<map s=7 <<map s=8>>`:                  "",
		`<<map c="open>>`:                        "",
	} {
		if got := text[:max(End(text), 0)]; got != want {
			t.Errorf("%s ends as %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]bool{"<<map>>": true, "<<mаp s=1>>": true, "<<слово>>": false, "<< k": false, "<<k;": false} {
		if _, ok := Name(text); ok != want {
			t.Errorf("%s is a directive: %v", text, ok)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`<<map s=7 f=3 prior=beta(2,2) caption="n = <<value "a.n">>">>`)
	f.Add(`<<blr x=[0,5, 1,5] cov0=[[1,0],[0,sweep(1,2)]] c=“a” s＝１ 000 w[1]>>`)
	f.Fuzz(func(t *testing.T, text string) {
		d, errs := Parse(text)
		for _, e := range errs {
			if e.Offset < 0 || e.Offset > len(text) || e.Message == "" {
				t.Fatalf("the error %+v has no place or no message", e)
			}
		}
		var check func(arguments []Argument)
		check = func(arguments []Argument) {
			for _, a := range arguments {
				switch n := a.Value; {
				case n.Kind == Invalid && errs == nil:
					t.Fatalf("%+v is invalid, but there is no error", a)
				case (n.Kind == Number || n.Kind == Word) && !strings.HasPrefix(text[n.Offset:], n.Text):
					t.Fatalf("%+v is not at its offset", a)
				}
				check(a.Value.Items)
			}
		}
		check(d.Arguments)
	})
}

// Time is linear if doubling the repeats doubles it.
func BenchmarkParseHostile(b *testing.B) {
	for _, piece := range []string{"a ", "a=1 ", "1,", `"<<value `, "a[", "“"} {
		for _, repeats := range []int{20_000, 40_000} {
			text := "<<a x=[) " + strings.Repeat(piece, repeats) + Close
			b.Run(fmt.Sprint(piece, repeats), func(b *testing.B) {
				for b.Loop() {
					Parse(text)
				}
			})
		}
	}
}
