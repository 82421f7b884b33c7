// Package charttest reads a drawn panel back as a reader does: by the numbers on its axes.
// So a test can check where a statistic is drawn, whatever code drew it.
package charttest

import (
	"encoding/xml"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Panel is a panel of a page.
type Panel struct {
	X, Y   Axis
	groups []group
	t      testing.TB
}

// Axis maps numbers to the canvas. Categories count as 0, 1, 2…
type Axis struct {
	Labels       []string
	origin, unit float64
	log          bool
}

// Point is a place on the canvas.
type Point struct{ X, Y float64 }

// Shapes are lines or outlines on the canvas. A disc is its centre alone.
type Shapes [][]Point

// Text is a line of text, and where it is anchored.
type Text struct {
	Point
	Content, Anchor string
}

type group struct {
	Class  string `xml:"class,attr"`
	Part   string `xml:"data-part,attr"`
	Anchor string `xml:"text-anchor,attr"`
	Paths  []struct {
		Fill   string `xml:"fill,attr"`
		Stroke string `xml:"stroke,attr"`
		Data   string `xml:"d,attr"`
	} `xml:"path"`
	Texts []struct {
		X      float64 `xml:"x,attr"`
		Y      float64 `xml:"y,attr"`
		Markup string  `xml:",innerxml"`
	} `xml:"text"`
}

var (
	panelPattern = regexp.MustCompile(`(?s)<svg class="panel".*?</svg>`)
	tagPattern   = regexp.MustCompile(`<[^>]*>`)
	stepPattern  = regexp.MustCompile(`[a-zA-Z][^a-zA-Z]*`)
	numberFinder = regexp.MustCompile(`-?[\d.]+`)
)

// Read finds the panels in HTML.
func Read(t testing.TB, html string) (panels []Panel) {
	t.Helper()
	for _, svg := range panelPattern.FindAllString(html, -1) {
		var parsed struct {
			Groups []group `xml:"g"`
		}
		if err := xml.Unmarshal([]byte(svg), &parsed); err != nil {
			t.Fatal(err)
		}
		p := Panel{groups: parsed.Groups, t: t}
		p.X = p.axis("x", "ticks", func(at Point) float64 { return at.X })
		p.Y = p.axis("y", "grid", func(at Point) float64 { return at.Y })
		panels = append(panels, p)
	}
	return panels
}

func numbers(text string) (xs []float64) {
	for _, number := range numberFinder.FindAllString(text, -1) {
		x, _ := strconv.ParseFloat(number, 64)
		xs = append(xs, x)
	}
	return xs
}

func (p Panel) axis(labels, marks string, along func(Point) float64) (a Axis) {
	var places, values []float64
	for _, g := range p.groups {
		if g.Part == marks {
			for _, mark := range parsePath(g.Paths[0].Data) {
				places = append(places, along(mark[0]))
			}
		}
		for _, text := range g.texts() {
			if g.Part == labels {
				a.Labels = append(a.Labels, text.Content)
			}
		}
	}
	for i := range places {
		x, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-", "\u202f", "", "\u00a0",
			"").Replace(a.Labels[i]), 64)
		if err != nil {
			x = float64(i)
		}
		values = append(values, x)
	}
	last := len(places) - 1
	if last < 1 {
		return a
	}
	for _, a.log = range []bool{false, true} {
		a.origin, a.unit = 0, 1
		a.unit = (places[last] - places[0]) / (a.Place(values[last]) - a.Place(values[0]))
		if a.origin = places[0] - a.Place(values[0]); math.Abs(a.Place(values[1])-places[1]) < 0.3 {
			break
		}
	}
	return a
}

// Place is where a number lies on the canvas.
func (a Axis) Place(x float64) float64 {
	if a.log {
		x = math.Log10(x)
	}
	return a.origin + a.unit*x
}

// Value is the number at a place on a linear axis.
func (a Axis) Value(place float64) float64 { return (place - a.origin) / a.unit }

// Unit is the length of 1 on a linear axis.
func (a Axis) Unit() float64 { return math.Abs(a.unit) }

func (g group) texts() (texts []Text) {
	for _, text := range g.Texts {
		texts = append(texts, Text{Point{text.X, text.Y}, tagPattern.ReplaceAllString(text.Markup, ""), g.Anchor})
	}
	return texts
}

// Texts are all the texts but the labels of ticks.
func (p Panel) Texts() (texts []Text) {
	for _, g := range p.groups {
		if g.Class != "ink-label" {
			texts = append(texts, g.texts()...)
		}
	}
	return texts
}

// Lines are what is stroked in the colour of a role.
func (p Panel) Lines(role string) Shapes { return p.shapes(role, false) }

// Fills are the areas and markers in the colour of a role.
func (p Panel) Fills(role string) Shapes { return p.shapes(role, true) }

func (p Panel) shapes(role string, filled bool) (shapes Shapes) {
	for _, g := range p.groups {
		for _, path := range g.Paths {
			if g.Class == "ink-"+role && (filled && path.Fill != "none" || !filled && path.Stroke != "") {
				shapes = append(shapes, parsePath(path.Data)...)
			}
		}
	}
	return shapes
}

func parsePath(data string) (shapes Shapes) {
	var at Point
	for _, step := range stepPattern.FindAllString(data, -1) {
		switch xs := numbers(step); step[0] {
		case 'M':
			at, shapes = Point{xs[0], xs[1]}, append(shapes, nil)
		case 'h':
			at.X += xs[0]
		case 'v':
			at.Y += xs[0]
		case 'l':
			at = Point{at.X + xs[0], at.Y + xs[1]}
		case 'z':
			at = shapes[len(shapes)-1][0]
		case 'a': // half a disc, from its left or its right
			if xs[5] > 0 {
				shapes[len(shapes)-1] = []Point{{at.X + xs[0], at.Y}}
			}
			continue
		}
		shapes[len(shapes)-1] = append(shapes[len(shapes)-1], at)
	}
	return shapes
}

// Centres are the middles of markers, each as a shape of one point.
func (s Shapes) Centres() (centres Shapes) {
	for _, shape := range s {
		var sum Point
		corners := shape[:max(len(shape)-1, 1)]
		for _, at := range corners {
			sum = Point{sum.X + at.X/float64(len(corners)), sum.Y + at.Y/float64(len(corners))}
		}
		centres = append(centres, []Point{sum})
	}
	return centres
}

// Distance is how far the shapes pass from a point of the data, in units of the canvas.
func (p Panel) Distance(shapes Shapes, x, y float64) float64 {
	at, least := Point{p.X.Place(x), p.Y.Place(y)}, math.Inf(1)
	for _, shape := range shapes {
		for i, to := range shape {
			from := shape[max(i-1, 0)]
			dx, dy := to.X-from.X, to.Y-from.Y
			share := min(max(((at.X-from.X)*dx+(at.Y-from.Y)*dy)/max(dx*dx+dy*dy, 1e-12), 0), 1)
			least = min(least, math.Hypot(from.X+share*dx-at.X, from.Y+share*dy-at.Y))
		}
	}
	return least
}

// Tolerance is what rounding and simplifying may move a line by, in units of the canvas.
const Tolerance = 0.4

// Passes fails the test unless the shapes pass through each point, given as x, y, x, y…
func (p Panel) Passes(what string, shapes Shapes, coordinates ...float64) {
	p.t.Helper()
	for i := 0; i < len(coordinates); i += 2 {
		if d := p.Distance(shapes, coordinates[i], coordinates[i+1]); !(d <= Tolerance) {
			p.t.Errorf("%s misses (%.4g, %.4g) by %.1f units", what, coordinates[i], coordinates[i+1], d)
		}
	}
}

// Area is what the shapes enclose, less their holes, in the data's units.
func (p Panel) Area(shapes Shapes) (area float64) {
	for _, shape := range shapes {
		for i, to := range shape {
			from := shape[(i+len(shape)-1)%len(shape)]
			area += (from.X*to.Y - to.X*from.Y) / 2
		}
	}
	return math.Abs(area) / p.X.Unit() / p.Y.Unit()
}
