// Package figuretest runs directives for the tests of the packages under internal/figure.
package figuretest

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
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
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/figure/result"
	"urok/generator/internal/testkit/charttest"
	"urok/generator/internal/tex"
	"urok/templates"
)

// The theme's strings, and its two languages.
var (
	Strings      = Must(locale.LoadStrings(templates.FS))
	Russian      = Strings.Locale(locale.Russian)
	Chinese      = Strings.Locale(locale.Chinese)
	bodyTemplate = template.Must(template.ParseFS(templates.FS, "figure.html"))
)

// Must panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// smallFiles are data files beside those in internal/figure/testdata.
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
	"years.csv":    "x,2020,2021\n1,1,10\n2,3,30\n",
	"hostile.csv":  "=cmd(),</text><script>,y\n1,2,3\n2,1,5\n4,4,4\n",
}

// ReadData finds one of the small files, or one in internal/figure/testdata.
func ReadData(name string) (*dataset.File, error) {
	if text, ok := smallFiles[name]; ok {
		return dataset.NewFile(name, []byte(text)), nil
	}
	raw, err := os.ReadFile("../testdata/" + name)
	if err != nil {
		return nil, fmt.Errorf("there is no file %s", name)
	}
	return dataset.NewFile(name, raw), nil
}

// Typeset sets the formulas of labels.
var Typeset = directive.PlainTeX(context.Background(), tex.NewEngine(""))

// Env is that of a lesson with those files.
func Env(loc *locale.Locale) directive.Surroundings {
	return directive.Surroundings{Locale: loc, ReadData: ReadData, Typeset: Typeset}
}

// Try runs a directive that is written without its << >>.
func Try(text string, loc *locale.Locale) (*directive.Figure, []*diag.Fault) {
	return directive.Run(context.Background(), "<<"+text+">>", Env(loc))
}

// Run is [Try] in Russian for a directive that must have no fault.
func Run(t testing.TB, text string) *directive.Figure {
	t.Helper()
	f, errs := Try(text, Russian)
	if errs != nil {
		t.Fatalf("%s: %+v", text, errs)
	}
	return f
}

// Body is the figure's HTML.
func Body(f *directive.Figure) string {
	var b strings.Builder
	if err := bodyTemplate.ExecuteTemplate(&b, "figure-body", f.View("p-")); err != nil {
		panic(err)
	}
	return b.String()
}

// Numbers is a JSON number, null or list of them.
type Numbers struct {
	IsList bool
	Items  []*float64
}

// UnmarshalJSON implements [json.Unmarshaler].
func (n *Numbers) UnmarshalJSON(raw []byte) error {
	if n.IsList = raw[0] == '['; !n.IsList {
		raw = fmt.Appendf(nil, "[%s]", raw)
	}
	return json.Unmarshal(raw, &n.Items)
}

func (n Numbers) String() string { return string(Must(json.Marshal(n.Items))) }

// ValuesOf are those of the JSON.
func ValuesOf(f *directive.Figure) map[string]Numbers {
	var out struct{ Values map[string]Numbers }
	if err := json.Unmarshal(f.JSON(), &out); err != nil {
		panic(err)
	}
	return out.Values
}

// Near has a relative tolerance, or an absolute one where want is 0.
func Near(got, want, tolerance float64) bool {
	if want == 0 {
		return math.Abs(got) <= tolerance
	}
	return math.Abs(got-want) <= tolerance*math.Abs(want)
}

// Blemish finds a number that is none, a string that is missing, and a coordinate far outside a drawing.
var Blemish = regexp.MustCompile(`NaN|Inf|⟦|%!|ZgotmplZ|\{\d\}| (d|x|y|data-area)="[^"]*\d{5}`)

// CheckOutputs fails if anything that the figure writes is blemished or ill-formed.
func CheckOutputs(t interface{ Fatalf(string, ...any) }, text string, f *directive.Figure) {
	svg := string(f.SVG())
	for _, output := range []string{Body(f), svg, string(f.CSV()), string(f.JSON()), f.Table()} {
		if at := Blemish.FindStringIndex(output); at != nil {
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

// WantAll fails unless the text has each part.
func WantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %s in\n%s", part, text)
		}
	}
}

// WantNone fails if the text has any of the parts.
func WantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s is in\n%s", part, text)
		}
	}
}

// LessonOf runs directives that are written without their << >>.
func LessonOf(t *testing.T, texts ...string) ([]*directive.Figure, directive.Figures) {
	t.Helper()
	whole := make([]string, len(texts))
	for i, text := range texts {
		whole[i] = "<<" + text + ">>"
	}
	return directive.RunAll(t.Context(), whole, directive.Surroundings{Locale: Russian, ReadData: ReadData})
}

// WantValues holds each <<value>> to its text.
func WantValues(t *testing.T, figures directive.Figures, values map[string]string) {
	t.Helper()
	for source, want := range values {
		if q, errs := directive.Inline("<<value "+source+">>", figures, Russian); q == nil || q.Text() != want {
			t.Errorf("%s gives %v and %v, want %s", source, q, errs, want)
		}
	}
}

// Panels reads back what a directive draws.
func Panels(t *testing.T, directive string) []charttest.Panel {
	t.Helper()
	return charttest.Read(t, Body(Run(t, directive)))
}

// FirstFrame is the figure's result.
func FirstFrame(f *directive.Figure) *result.Result {
	return Must(directive.Figures{f.ID: f}.Result(f.ID))
}

// Attribute is the value of the first attribute of a name in some HTML.
func Attribute(markup, name string) string {
	found := regexp.MustCompile(name + `="([^"]*)"`).FindStringSubmatch(markup)
	if found == nil {
		return ""
	}
	return html.UnescapeString(found[1])
}
