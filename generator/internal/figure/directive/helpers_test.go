package directive

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"html/template"
	"io"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/tex"
	"urok/templates"
)

var (
	themeStrings = must(locale.LoadStrings(templates.FS))
	russian      = themeStrings.Locale(locale.Russian)
	chinese      = themeStrings.Locale(locale.Chinese)
	bodyTemplate = template.Must(template.ParseFS(templates.FS, "figure.html"))
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// smallFiles are data files beside those in testdata.
var smallFiles = map[string]string{
	"sales.csv":    "Год;Продажи;Note\n2020;1,5;a\n2021;2,5;b\n2022;0;c\n",
	"broken.csv":   "x,y\n1,2\n2,oops\n",
	"unnamed.csv":  ",x,y\n0,1,2\n1,2,3\n",
	"many.csv":     "y,x1,a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u\n1" + strings.Repeat(",2", 22) + "\n",
	"flats.csv":    "area;rooms;price\n32,5;1;4,1\n48;2;5,9\n",
	"alone.csv":    "y\n1\n2\n",
	"classes.csv":  "x,y,kind\n1,2,кошка\n2,1,собака\n3,5,кошка\n4,4,собака\n",
	"loop.csv":     "x,y\n1,0\n0.7,0.7\n0,1\n-0.7,0.7\n-1,0\n-0.7,-0.7\n0,-1\n0.7,-0.7\n",
	"days.csv":     "day,y\n12.10.2024,5\n29.09.2024,2\n28.09.2024,1\n",
	"zeros.csv":    "x,y\n-0.30,\"1,250.50\"\n2.0,\"1,250\"\n10,1.0e10\n",
	"shuffled.csv": "x,y\n3,9\n1,1\n4,16\n2,4\n",
	"hostile.csv":  "=cmd(),</text><script>,y\n1,2,3\n2,1,5\n4,4,4\n",
}

func readTestData(name string) (*dataset.File, error) {
	if text, ok := smallFiles[name]; ok {
		return dataset.NewFile(name, []byte(text)), nil
	}
	raw, err := os.ReadFile("testdata/" + name)
	if err != nil {
		return nil, fmt.Errorf("there is no file %s", name)
	}
	return dataset.NewFile(name, raw), nil
}

var typeset = PlainTeX(context.Background(), tex.NewEngine(""))

func testEnv(loc *locale.Locale) Env {
	return Env{Locale: loc, ReadData: readTestData, Typeset: typeset}
}

// try runs a directive that is written without its << >>.
func try(text string, loc *locale.Locale) (*Figure, []*diag.Fault) {
	return Run(context.Background(), "<<"+text+">>", testEnv(loc))
}

func run(t testing.TB, text string) *Figure {
	t.Helper()
	f, errs := try(text, russian)
	if errs != nil {
		t.Fatalf("%s: %+v", text, errs)
	}
	return f
}

func body(f *Figure) string {
	var b strings.Builder
	if err := bodyTemplate.ExecuteTemplate(&b, "figure-body", f.View("p-")); err != nil {
		panic(err)
	}
	return b.String()
}

// numbers is a JSON number, null or list of them.
type numbers struct {
	list  bool
	items []*float64
}

func (n *numbers) UnmarshalJSON(raw []byte) error {
	if n.list = raw[0] == '['; !n.list {
		raw = fmt.Appendf(nil, "[%s]", raw)
	}
	return json.Unmarshal(raw, &n.items)
}

func (n numbers) String() string { return string(must(json.Marshal(n.items))) }

func valuesOf(f *Figure) map[string]numbers {
	var out struct{ Values map[string]numbers }
	if err := json.Unmarshal(f.JSON(), &out); err != nil {
		panic(err)
	}
	return out.Values
}

// near has a relative tolerance, or an absolute one where want is 0.
func near(got, want, tolerance float64) bool {
	if want == 0 {
		return math.Abs(got) <= tolerance
	}
	return math.Abs(got-want) <= tolerance*math.Abs(want)
}

// blemish finds a number that is none, a string that is missing, and a coordinate far outside a drawing.
var blemish = regexp.MustCompile(`NaN|Inf|⟦|%!|ZgotmplZ|\{\d\}| (d|x|y|data-area)="[^"]*\d{5}`)

// checkOutputs fails if anything that the figure writes is blemished or ill-formed.
func checkOutputs(t interface{ Fatalf(string, ...any) }, text string, f *Figure) {
	svg := string(f.SVG())
	for _, output := range []string{body(f), svg, string(f.CSV()), string(f.JSON()), f.Table()} {
		if at := blemish.FindStringIndex(output); at != nil {
			t.Fatalf("%s writes %s", text, output[max(at[0]-80, 0):at[1]])
		}
	}
	if !json.Valid(f.JSON()) {
		t.Fatalf("%s: its JSON is invalid", text)
	}
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%s: its SVG is not XML: %v", text, err)
		}
	}
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %s in\n%s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s is in\n%s", part, text)
		}
	}
}
