package chart

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"urok/generator/internal/base/locale"
	"urok/templates"
)

var russian = locale.Strings{}.Locale(locale.Russian)

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		axis Axis
		want string
	}{
		{Axis{Range: Range{0, 1}}, "0 0,2 0,4 0,6 0,8 1"},
		{Axis{Range: Range{-0.3, 0.3}}, "−0,3 −0,2 −0,1 0 0,1 0,2 0,3"},
		{Axis{Range: Range{-0.6, 2.6}, Integer: true}, "0 1 2"},
		{Axis{Range: Range{0.3, 6.7}, Integer: true}, "1 2 3 4 5 6"},
		{Axis{Range: Range{0, 1e9}}, "0 2×10⁸ 4×10⁸ 6×10⁸ 8×10⁸ 1×10⁹"},
		{Axis{Range: Range{1e17, 1e17}}, "5×10¹⁶ 1×10¹⁷ 1,5×10¹⁷"},
		{Axis{Range: Span()}, "0 0,2 0,4 0,6 0,8 1"},
		{Axis{Range: Range{0.01, 1e4}, Log: true}, "0,01 0,1 1 10 100 1000 10⁴"},
		{Axis{Range: Range{1, 30}, Log: true}, "1 2 5 10 20"},
		{Axis{Range: Range{0, 10}, Log: true}, "1 10 100"},
	} {
		var labels []string
		for _, lines := range c.axis.scale().numberTicks(russian, 290, RichText.width).labels {
			labels = append(labels, lines[0].String())
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%+v has the ticks %s, want %s", c.axis, got, c.want)
		}
	}
}

// pieces counts the separate strokes of a curve.
func pieces(f func(float64) float64) int {
	x := Axis{Range: Range{-4, 4}}
	p := Panel{X: x, Y: Axis{Range: Range{-10, 10}}, Layers: []Layer{Curve{Style: Style{Role: Data, Part: "f"}, F: f}}}
	return strings.Count(regexp.MustCompile(`data-part="f".*?</g>`).FindString(p.SVG(russian)), "M")
}

func TestCurveBreaks(t *testing.T) {
	for name, c := range map[string]struct {
		f    func(float64) float64
		want int
	}{
		"smooth":    {math.Sin, 1},
		"steep":     {func(x float64) float64 { return 9 * math.Tanh(1000*x) }, 1},
		"pole":      {func(x float64) float64 { return 1 / (x - 0.123) }, 2},
		"weak pole": {func(x float64) float64 { return 0.001 / (x - 0.123) }, 2},
		"tangent":   {math.Tan, 3},
		"jump":      {func(x float64) float64 { return math.Copysign(1, x-0.3) }, 2},
		"gap":       {func(x float64) float64 { return math.Sqrt(x*x - 1) }, 2},
		"nowhere":   {func(float64) float64 { return math.NaN() }, 0},
	} {
		if got := pieces(c.f); got != c.want {
			t.Errorf("%s has %d pieces, want %d", name, got, c.want)
		}
	}
}

func TestCoincidingLayersBothShow(t *testing.T) {
	var layers []Layer
	for _, role := range []Role{Prior, Likelihood, Posterior} {
		layers = append(layers, Mark{Style{Role: role, Part: "mark"}, Point{0.5, 0.5}},
			Curve{Style: Style{Role: role, Part: "curve"}, F: math.Sin})
	}
	var order []string
	for _, group := range regexp.MustCompile(`ink-(\w+)" data-part="(curve|mark)"`).FindAllStringSubmatch(Panel{Layers: layers}.SVG(russian), -1) {
		order = append(order, group[1]+" "+group[2])
	}
	got := strings.Join(order, ", ")
	want := "post curve, lik curve, prior curve, post mark, lik mark, prior mark"
	if got != want {
		t.Errorf("from the back, the layers are %s, want %s", got, want)
	}
}

func TestCurveHeights(t *testing.T) {
	heights := func(f func(float64) float64) Range { return Curve{F: f}.extent(Axis{Range: Range{-5, 5}}, Axis{}).Y }
	needle := heights(func(x float64) float64 { return 7 * math.Exp(-1e6*(x-0.1234)*(x-0.1234)) })
	if math.Abs(needle.Max-7) > 1e-6 {
		t.Errorf("a narrow peak of 7 is found at %v", needle.Max)
	}
	for _, f := range []func(float64) float64{math.Tan, func(x float64) float64 { return 1 / x }, func(x float64) float64 { return 1 / x / x }} {
		if r := heights(f); r.Max > 20 || r.Min < -20 || r.Max < 1 {
			t.Errorf("a pole gives the heights %v", r)
		}
	}
}

func TestSimplifyKeepsTheShape(t *testing.T) {
	var line []vg.Point
	for i := range 100_001 {
		line = append(line, vg.Point{X: vg.Length(i) / 1000})
	}
	line[50_000].Y = 30
	kept := simplify(envelope(line))
	if len(kept) > 5 || !slices.Contains(kept, line[50_000]) || kept[len(kept)-1] != line[100_000] {
		t.Errorf("a spike on a flat line becomes %v", kept)
	}
}

func TestThinKeepsOutliers(t *testing.T) {
	points := make([]Point, 100_000)
	for i := range points {
		points[i].X = float64(i)
	}
	points[54_321].Y = 1
	if kept := Thin(points, Axis{Range: Range{0, 1e5}}, Axis{Range: Range{0, 1}}); len(kept) > 11_000 ||
		!slices.Contains(kept, points[54_321]) {
		t.Errorf("%d points are kept, which must be few and hold the outlier", len(kept))
	}
}

func luminance(hex string) (y float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		channel, _ := strconv.ParseUint(hex[1+2*i:3+2*i], 16, 8)
		if c := float64(channel) / 255; c <= 0.04045 {
			y += weight * c / 12.92
		} else {
			y += weight * math.Pow((c+0.055)/1.055, 2.4)
		}
	}
	return y
}

// Files have the theme's light colours; every colour is fit for text by WCAG; no two series look alike.
func TestColours(t *testing.T) {
	css, err := templates.FS.ReadFile("css/figure.css")
	if err != nil {
		t.Fatal(err)
	}
	roles, seen := []Role{Posterior, Likelihood, Prior, Evidence}, map[string]bool{}
	for i := range DistinctSeries {
		roles = append(roles, SeriesRole(i))
	}
	for _, role := range roles {
		found := regexp.MustCompile(`(?:--k|\.ink)-` +
			string(role) + `\b[^;]*?--if-light, (#\w+)\) var\(--if-dark, (#\w+)\)`).FindStringSubmatch(string(css))
		if found == nil || found[1] != looks[role].colour {
			t.Fatalf("%s is %s here, and %q in the theme", role, looks[role].colour, found)
		}
		light, dark := (luminance("#fdfcf9")+0.05)/(luminance(found[1])+0.05), (luminance(found[2])+0.05)/(luminance("#16181d")+0.05)
		if min(light, dark) < 4.5 {
			t.Errorf("%s has the contrasts %.2f and %.2f", role, light, dark)
		}
		seen[fmt.Sprint(looks[role].colour, looks[role].dashes)] = true
	}
	if len(seen) != len(roles) {
		t.Errorf("%d roles have %d looks", len(roles), len(seen))
	}
}
