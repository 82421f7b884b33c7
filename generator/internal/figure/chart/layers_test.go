package chart

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/testkit/charttest"
)

var (
	post   = Style{Role: Posterior}
	window = Axis{Range: Range{-2, 2}}
)

func drawn(t *testing.T, p Panel) charttest.Panel {
	t.Helper()
	return charttest.Read(t, p.SVG(russian))[0]
}

func inWindow(t *testing.T, layers ...Layer) charttest.Panel {
	t.Helper()
	return drawn(t, Panel{X: window, Y: window, Layers: layers})
}

func TestLayersAreDrawnWhereTheirDataAre(t *testing.T) {
	parabola := func(x float64) float64 { return x*x - 1 }
	for name, c := range map[string]struct {
		layer        Layer
		lines, fills []float64
	}{
		"curve":     {layer: Curve{Style: post, F: parabola}, lines: []float64{0, -1, 0.5, -0.75, -1.5, 1.25}},
		"line":      {layer: Line{Style: post, Points: []Point{{1, 1}, {-1, 0}, {1, -1}}}, lines: []float64{1, 1, 0, 0.5, 0, -0.5}},
		"dots":      {layer: Dots{Style: post, Points: []Point{{1, -1.5}, {2, 2}}}, fills: []float64{1, -1.5, 2, 2}},
		"band":      {layer: Band{Style: post, Low: parabola, High: math.Cos, Over: Range{-1, 0.5}}, fills: []float64{0, -1, 0, 1, 0.5, 0, -1, 0.3}},
		"bars":      {layer: Bars{Style: post, Points: []Point{{-1, 1.5}, {1, -0.5}}}, fills: []float64{-1, 1.5, -1, 0, 1, -0.5}},
		"mark":      {layer: Mark{post, Point{1, 0.5}}, lines: []float64{1, -2, 1, 0.5}, fills: []float64{1, 0.5}},
		"whiskers":  {layer: Intervals{Style: post, Points: []Point{{1, 0}}, Ranges: []Range{{-1, 1.5}}}, lines: []float64{1, -1, 1, 1.5}, fills: []float64{1, 0}},
		"sideways":  {layer: Intervals{Style: post, Points: []Point{{0, 1}}, Ranges: []Range{{-1, 1.5}}, Horizontal: true}, lines: []float64{-1, 1, 1.5, 1}},
		"histogram": {layer: Histogram{post, []float64{-1, 0, 1.5}, []float64{2, 0.5}}, fills: []float64{-1, 0, -0.5, 2, 0, 1, 1.5, 0.5}},
		"polygon":   {layer: Polygon{Style: post, Rings: [][]Point{{{0, 0}, {4, 0}, {0, 1}}}}, lines: []float64{0, 0.5, 1, 0.75}, fills: []float64{2, 0.25}},
		"pin":       {layer: Pin{Style: post, At: Point{-1, 1}}, fills: []float64{-1, 1}},
		"rule":      {layer: Rule{Style: post, At: 0.7}, lines: []float64{0.7, -2, 0.7, 2}},
		"level":     {layer: Rule{Style: post, At: 0.7, Horizontal: true}, lines: []float64{-2, 0.7, 2, 0.7}},
		"arrow":     {layer: Arrow{Style: post, From: Point{-1, 0}, To: Point{1, 1}}, lines: []float64{-1, 0, 0, 0.5}, fills: []float64{1, 1}},
	} {
		p := inWindow(t, c.layer)
		p.Passes(name+"'s line", p.Lines("post"), c.lines...)
		p.Passes(name+"'s fill", p.Fills("post"), c.fills...)
	}
}

func TestBandIsEmptyWhereAnEdgeIsUndefined(t *testing.T) {
	level := func(float64) float64 { return 1.5 }
	for _, band := range []Band{{Low: math.Sqrt, High: level}, {Low: level, High: math.Sqrt}} {
		band.Style, band.Over = post, window.Range
		p := inWindow(t, band)
		if got, want := p.Area(p.Fills("post")), 3-4*math.Sqrt2/3; math.Abs(got-want) > 0.03 {
			t.Errorf("the band has the area %.3f, want %.3f", got, want)
		}
	}
}

func TestWhiskerPastZeroIsDrawnOnALogarithmicAxis(t *testing.T) {
	log, at, past := Axis{Range: Range{0.1, 100}, Log: true}, []Point{{1, 1}}, []Range{{-1, 3}}
	p := drawn(t, Panel{X: window, Y: log, Layers: []Layer{Intervals{Style: post, Points: at, Ranges: past}}})
	p.Passes("the whisker", p.Lines("post"), 1, 0.1, 1, 3)
	p = drawn(t, Panel{X: log, Y: window, Layers: []Layer{Intervals{post, at, past, true}}})
	p.Passes("the whisker on its side", p.Lines("post"), 0.1, 1, 3, 1)
}

func TestAxesFitTheirLayers(t *testing.T) {
	p := Panel{Layers: []Layer{
		Dots{Points: []Point{{10, 5}, {20, 6}}},
		Curve{F: func(x float64) float64 { return x }},
		Rule{At: 30},
		Intervals{Points: []Point{{15, 0}}, Ranges: []Range{{-7, 1}}},
	}}.fitted()
	if p.X.Min > 10 || p.X.Min < 9 || p.X.Max < 30 || p.X.Max > 31 || p.Y.Min > -7 || p.Y.Min < -10 || p.Y.Max < p.X.Max ||
		p.Y.Max > 34 {
		t.Errorf("the axes are %v and %v", p.X.Range, p.Y.Range)
	}
}

func TestEllipse(t *testing.T) {
	// The inverse of the covariance is [[1, -1], [-1, 4]] / 3.
	for _, p := range Ellipse(Point{1, 2}, [][]float64{{4, 1}, {1, 1}}, 3) {
		if x, y := p.X-1, p.Y-2; math.Abs((x*x-2*x*y+4*y*y)/3-9) > 1e-12 {
			t.Fatalf("%v is not at a Mahalanobis distance of 3", p)
		}
	}
}

func TestContoursAreTheKnownLevelSets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		x0, y0, a, b := random.Float64()-0.5, random.Float64()-0.5, 0.4+random.Float64(), 0.4+random.Float64()
		f := func(x, y float64) float64 { return math.Hypot((x-x0)/a, (y-y0)/b) }
		p := inWindow(t, &Contours{Style: post, F: f, Levels: []float64{0.5, 1}})
		lines := p.Lines("post")
		for angle := 0.0; angle < 2*math.Pi; angle += 0.3 {
			sin, cos := math.Sincos(angle)
			p.Passes("an ellipse", lines, x0+a*cos, y0+b*sin, x0+a*cos/2, y0+b*sin/2)
		}
		for _, at := range slices.Concat(lines...) {
			if level := f(p.X.Value(at.X), p.Y.Value(at.Y)); min(math.Abs(level-0.5), math.Abs(level-1)) > 0.02 {
				t.Fatalf("a line runs at the level %v", level)
			}
		}
	}
}

func TestContoursHaveOnlyTheirTruePieces(t *testing.T) {
	for name, c := range map[string]struct {
		f    func(x, y float64) float64
		want int
	}{
		"hyperbola": {func(x, y float64) float64 { return x * y }, 2},
		"pole":      {func(x, _ float64) float64 { return 0.5 / (x - 0.1) }, 1},
		"half":      {func(x, _ float64) float64 { return 2 - math.Sqrt(x) }, 1},
		"constant":  {func(_, _ float64) float64 { return 3 }, 0},
		"nowhere":   {func(_, _ float64) float64 { return math.NaN() }, 0},
	} {
		if got := inWindow(t, &Contours{Style: post, F: c.f, Levels: []float64{1}}).Lines("post"); len(got) != c.want {
			t.Errorf("%s has %d pieces, want %d", name, len(got), c.want)
		}
	}
}

func TestComputedLevelsHaveShortLabels(t *testing.T) {
	for want, level := range map[string]float64{"3,142": math.Pi, "2,34567": 2.34567, "3,142×10⁶": math.Pi * 1e6} {
		bowl := func(x, y float64) float64 { return level * (x*x + y*y) / 2 }
		texts := inWindow(t, &Contours{Style: post, F: bowl, Levels: []float64{-1, level}}).Texts()
		if !slices.ContainsFunc(texts, func(text charttest.Text) bool { return text.Content == want }) {
			t.Errorf("the level %v is not labelled %s in %v", level, want, texts)
		}
	}
}

func TestChosenLevels(t *testing.T) {
	for name, c := range map[string]struct {
		f    func(x, y float64) float64
		want []float64
	}{
		"plane": {func(x, y float64) float64 { return x + y }, []float64{-3, -2, -1, 0, 1, 2, 3}},
		"bump":  {func(x, y float64) float64 { return math.Exp(-x*x - y*y) }, []float64{0.2, 0.4, 0.6, 0.8}},
		// The disc of the level L covers πL/16 of the window, which makes 0.12, 0.48, 1.08, 1.93, 3.01 and 4.4, roughly rounded.
		"bowl": {func(x, y float64) float64 { return x*x + y*y }, []float64{0.15, 0.5, 1.2, 2, 3, 4.5}},
	} {
		got := newMesh(c.f, 0, window.scale(), window.scale(), 120).roundLevels(6)
		if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("the levels of a %s are %v, want %v", name, got, c.want)
		}
	}
}

func TestRegionsHaveTheirAreas(t *testing.T) {
	for name, c := range map[string]struct {
		holds func(x, y float64) bool
		want  float64
	}{
		"L1 ball":    {func(x, y float64) bool { return math.Abs(x)+math.Abs(y) <= 1 }, 2},
		"ring":       {func(x, y float64) bool { return 1 < math.Hypot(x, y) && math.Hypot(x, y) < 1.5 }, 1.25 * math.Pi},
		"half plane": {func(x, y float64) bool { return y > x+1 }, 4.5},
		"quadrants":  {func(x, y float64) bool { return x*y > 0 }, 8},
		"all":        {func(_, _ float64) bool { return true }, 16},
		"nothing":    {func(_, _ float64) bool { return false }, 0},
	} {
		p := inWindow(t, &Region{Style: post, Holds: c.holds})
		if got := p.Area(p.Fills("post")); math.Abs(got-c.want) > 0.01*c.want {
			t.Errorf("the %s has the area %.4f, want %.4f", name, got, c.want)
		}
	}
}

func TestShearedMesh(t *testing.T) {
	var m Mesh
	for v := -1.5; v < 1.51; v += 0.05 {
		var points []Point
		var values []float64
		for u := -1.5; u < 1.51; u += 0.05 {
			points, values = append(points, Point{u, u + v/2}), append(values, -u*u-v*v)
		}
		m.Points, m.Values = append(m.Points, points), append(m.Values, values)
	}
	p := inWindow(t, Polygon{Style: post, Rings: m.Above(-1)}, Line{Style: Style{Role: Prior}, Points: m.Level(-1)})
	p.Passes("the level line", p.Lines("prior"), 1, 1, 0, 0.5, -0.6, -0.2)
	if got := p.Area(p.Fills("post")); math.Abs(got-math.Pi/2) > 0.02 {
		t.Errorf("a unit disc, sheared and halved, has the area %v", got)
	}
}

func TestHistogram(t *testing.T) {
	for _, c := range []struct {
		values        []float64
		bins          int
		edges, counts []float64
	}{
		{[]float64{0, 0.1, 0.3, 0.3, 0.4}, 4, []float64{0, 0.1, 0.2, 0.3, 0.4}, []float64{1, 1, 0, 3}},
		{[]float64{1, 2, 2, 4}, 0, []float64{0.5, 1.5, 2.5, 3.5, 4.5}, []float64{1, 2, 0, 1}},
		{[]float64{151.5, 163, 168, 171, 174, 177, 182, 189}, 0, []float64{150, 160, 170, 180, 190}, []float64{1, 2, 3, 2}},
		{[]float64{7, 7}, 0, []float64{6.5, 7.5}, []float64{2}},
		{nil, 0, nil, nil},
	} {
		h := NewHistogram(c.values, BinEdges(c.values, c.bins), false)
		if !slices.Equal(h.Edges, c.edges) || !slices.Equal(h.Heights, c.counts) {
			t.Errorf("%v has the edges %v and the counts %v", c.values, h.Edges, h.Heights)
		}
	}
	if h := NewHistogram([]float64{0.5, 1, 2, 9}, []float64{0, 1, 3}, true); !slices.Equal(h.Heights,
		[]float64{0.25, 0.25}) {
		t.Errorf("with a quarter of the values beyond the edges, the densities are %v", h.Heights)
	}
}

func TestSameScale(t *testing.T) {
	for _, aspect := range []Aspect{SameScale, SameScaleAndRanges} {
		for _, ys := range []Range{{-2, 2}, {0, 1}, {-1000, 20}, {0, 0.1}} {
			l := Panel{X: window, Y: Axis{Range: ys}, Aspect: aspect}.layout(russian)
			across, up := float64(l.box.Size().X)/l.x.length(), float64(l.box.Size().Y)/l.y.length()
			if math.Abs(across/up-1) > 1e-9 || l.x.Union(window.Range) != l.x.Range || l.y.Union(ys) != l.y.Range {
				t.Errorf("for %v, a unit is %v by %v, over %v and %v", ys, across, up, l.x.Range, l.y.Range)
			}
		}
	}
}

func TestForestPlotNamesEveryRowFromTheTop(t *testing.T) {
	forest := Intervals{Style: post, Horizontal: true}
	var names []string
	for i := range 20 {
		x := float64(i)
		names = append(names, "школа "+string(rune('A'+i)))
		forest.Points = append(forest.Points, Point{x, x})
		forest.Ranges = append(forest.Ranges, Range{x - 4, x + 4})
	}
	p := drawn(t, Panel{Y: Axis{Names: names}, Layers: []Layer{forest}})
	if !slices.Equal(p.Y.Labels, names) || p.Y.Place(1)-p.Y.Place(0) < 15 {
		t.Errorf("the rows are %q, %v apart", p.Y.Labels, p.Y.Place(1)-p.Y.Place(0))
	}
	p.Passes("a whisker", p.Lines("post"), -4, 0, 23, 19)
}

func TestAnnotationsKeepClear(t *testing.T) {
	layers := []Layer{
		Pin{post, Point{0, 0}, "центр", true},
		Pin{post, Point{0, 0}, "中心", true},
		Pin{post, Point{2, 2}, "в углу", false},
	}
	for i, name := range strings.Fields("MAP MLE среднее медиана 后验均值 мода") {
		layers = append(layers, Pin{post, Point{0.01 * float64(i), 0}, name, false},
			Rule{Style: post, At: 1 + 0.02*float64(i), Text: name + "!"})
	}
	type box struct{ left, right, baseline float64 }
	var boxes []box
	texts := inWindow(t, layers...).Texts()
	for _, text := range texts {
		width := float64(textWidth(text.Content))
		left := text.X - width*map[string]float64{"middle": 0.5, "end": 1}[text.Anchor]
		b := box{left, left + width, text.Y}
		if i := slices.IndexFunc(boxes, func(o box) bool {
			return o.left < b.right && b.left < o.right && math.Abs(o.baseline-b.baseline) < float64(fontSize)
		}); i >= 0 {
			t.Errorf("%s covers %s", text.Content, texts[i].Content)
		}
		if boxes = append(boxes, b); b.left < 0 || b.right > panelWidth || b.baseline < 10 {
			t.Errorf("%s is cut off", text.Content)
		}
	}
	if len(texts) != len(layers) {
		t.Errorf("%d of %d texts are drawn", len(texts), len(layers))
	}
}

// heavyPanels are the layers at their costliest.
func heavyPanels() map[string][]Layer {
	const n = 100_000
	random := rand.New(rand.NewPCG(3, 4))
	noise, walk, sorted, values := make([]Point, n), make([]Point, n), make([]Point, n), make([]float64, n)
	for i := range noise {
		noise[i], values[i] = Point{4*random.Float64() - 2, 4*random.Float64() - 2}, random.NormFloat64()/2
		walk[i] = Point{
			0.999*walk[max(i-1, 0)].X + random.NormFloat64()/30, 0.999*walk[max(i-1, 0)].Y + random.NormFloat64()/30,
		}
		sorted[i] = Point{4*float64(i)/n - 2, values[i]}
	}
	var classes []Layer
	for class := range slices.Chunk(noise, n/DistinctSeries+1) {
		classes = append(classes, Dots{Style: Style{Role: SeriesRole(len(classes))}, Points: class, Total: n})
	}
	whiskers := Intervals{Style: post, Points: noise}
	for _, p := range noise {
		whiskers.Ranges = append(whiskers.Ranges, Range{p.Y - 0.1, p.Y + 0.1})
	}
	waves := func(x, y float64) float64 { return math.Sin(3*x) * math.Cos(3*y) }
	return map[string][]Layer{
		"cloud":     {Dots{Style: post, Points: noise}},
		"classes":   classes,
		"whiskers":  {whiskers},
		"tangle":    {Line{Style: post, Points: noise}},
		"walk":      {Line{Style: post, Points: walk}},
		"series":    {Line{Style: post, Points: sorted}},
		"bars":      {Bars{Style: post, Points: sorted}},
		"histogram": {WithStyle(NewHistogram(values, BinEdges(values, 0), true), post)},
		"contours":  {&Contours{Style: post, F: waves}},
		"region":    {&Region{Style: post, Holds: func(x, y float64) bool { return waves(x, y) > 0.2 }}},
	}
}

func TestManyPointsMakeASmallSVG(t *testing.T) {
	for name, layers := range heavyPanels() {
		if size := len(Panel{X: window, Y: window, Layers: layers}.SVG(russian)); size > 500_000 || size < 1500 {
			t.Errorf("%s takes %d bytes", name, size)
		}
	}
}

func BenchmarkLayer(b *testing.B) {
	for name, layers := range heavyPanels() {
		b.Run(name, func(b *testing.B) {
			size := 0
			for b.Loop() {
				size = len(Panel{X: window, Y: window, Layers: layers}.SVG(russian))
			}
			b.ReportMetric(float64(size)/1000, "KB")
		})
	}
}
