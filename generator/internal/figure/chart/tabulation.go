package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"urok/generator/internal/base/locale"
)

// Tabulation is one series of what a layer draws, as numbers.
type Tabulation struct {
	// Name is, from a layer, what to add to the layer's own name, such as ".low".
	Name string
	// Points have NaN for a coordinate that they lack, as a vertical rule lacks a height.
	Points []Point
	// All is the points before they were thinned, or nil.
	All func() []Point
}

// AllPoints are the points before any thinning.
func (t Tabulation) AllPoints() []Point {
	if t.All == nil {
		return t.Points
	}
	return t.All()
}

// Series is a tabulation under its full name, with the axes that it is drawn on.
type Series struct {
	Tabulation
	x, y    Axis
	typeset Typeset
}

// SeriesOf lists what the panels draw. Each series has a name that no other has.
func SeriesOf(panels []Panel, loc *locale.Locale) (all []Series) {
	uses := map[string]int{}
	for _, p := range panels {
		if p.Diagram {
			continue
		}
		l := p.layout(loc)
		x, y := l.x.shown(), l.y.shown()
		prefix := ""
		if len(panels) > 1 && p.X.Label != "" {
			prefix = p.Typeset.Text(p.Y.Label).spelled() + " [" + p.Typeset.Text(p.X.Label).spelled() + "]: "
		}
		for _, layer := range p.Layers {
			name := prefix + p.Typeset.Text(cmp.Or(nameOf(layer.Styled(), panels), p.Y.Label, "y")).spelled()
			for _, t := range layer.tabulate(x, y) {
				t.Name = name + t.Name
				if uses[t.Name]++; uses[t.Name] > 1 {
					t.Name += "." + strconv.Itoa(uses[t.Name])
				}
				all = append(all, Series{t, x, y, p.Typeset})
			}
		}
	}
	return all
}

// nameOf is a layer's own name, or else the label of the first layer that looks like it, as a reader would take it.
func nameOf(style Style, panels []Panel) string {
	if name := cmp.Or(style.Name, style.Label); name != "" {
		return name
	}
	for _, p := range panels {
		for _, layer := range p.Layers {
			if other := layer.Styled(); other.Label != "" && other.Role == style.Role && other.Part == style.Part {
				return other.Label
			}
		}
	}
	return ""
}

// shown is the axis with its range in the data's own numbers.
func (s scale) shown() Axis {
	s.Range = Span(s.value(0), s.value(1))
	return s.Axis
}

// Place writes a point's date or category, on whichever axis has them, and returns its other coordinate.
// It is not ok if both axes have numbers.
func (s Series) Place(p Point) (name string, value float64, ok bool) {
	category := func(names []string, at float64) string {
		if i := math.Round(at); 0 <= i && i < float64(len(names)) { // classes stand a little to the sides of theirs
			return s.typeset.Text(names[int(i)]).spelled()
		}
		return ""
	}
	switch {
	case s.x.Dates != Calendar{} && finite(p.X):
		return s.x.Dates.Format(p.X), p.Y, true
	case s.x.Names != nil:
		return category(s.x.Names, p.X), p.Y, true
	case s.y.Names != nil:
		return category(s.y.Names, p.Y), p.X, true
	}
	return "", 0, false
}

// AsSeen keeps of the points only what the drawing tells: nothing beyond the axes, and no digit finer than it draws.
func (s Series) AsSeen() (seen []Point) {
	for _, p := range s.Points {
		if at := (Point{s.x.asSeen(p.X), s.y.asSeen(p.Y)}); finite(at.X) == finite(p.X) && finite(at.Y) == finite(p.Y) {
			seen = append(seen, at)
		}
	}
	return seen
}

// asSeen is NaN beyond the axis.
func (a Axis) asSeen(x float64) float64 {
	const resolution = 1e-3 // of the axis: a third of a pixel
	if share := a.scale().share(x); !(-1e-9 < share && share < 1+1e-9) {
		return math.NaN()
	}
	step := resolution * a.length()
	if a.Log {
		step = resolution * x * math.Log(a.Max/a.Min)
	}
	step = math.Pow10(int(math.Floor(math.Log10(step) + nudge)))
	return short(math.Round(x/step+nudge) * step)
}

// places are about a hundred round numbers over a range of the axis, with its ends, and more where detail is narrower.
func (a Axis) places(over Range, focus []Range) []float64 {
	const steps, detailSteps = 100, 20
	over = over.Intersect(a.Range)
	if over.Min > over.Max {
		return nil
	}
	s, step := a.scale(), roundStep(a.length()/steps)
	xs := multiples(over, step, 2*steps)
	if a.Log {
		xs = nil
		for i := range steps {
			xs = append(xs, s.value(float64(i)/steps))
		}
	}
	for _, r := range focus {
		if 0 < r.length() && r.length() < 5*step {
			xs = append(xs, multiples(r, roundStep(r.length()/detailSteps), 2*detailSteps)...)
		}
	}
	xs = slices.DeleteFunc(xs, func(x float64) bool { return !(over.Min < x && x < over.Max) })
	xs = append(xs, over.Min, over.Max)
	for i, x := range xs {
		xs[i] = short(x)
	}
	slices.Sort(xs)
	return slices.Compact(xs)
}

// short is x without the last digits, which differ between processors and make 3 × 0.1 more than 0.3.
func short(x float64) float64 {
	x, _ = locale.Round(x, 13)
	return x
}

// Sample is the points of a function at xs.
func Sample(f func(float64) float64, xs []float64) []Point {
	points := make([]Point, len(xs))
	for i, x := range xs {
		points[i] = Point{x, f(x)}
	}
	return points
}
