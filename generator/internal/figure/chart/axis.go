package chart

import (
	"math"
	"slices"
)

// Axes stay within ±huge and are at least tiny long, so that no difference overflows and no step vanishes.
const (
	huge = 1e300
	tiny = 1e-300
)

// Range is an interval of the data. It is empty if Min > Max.
type Range struct{ Min, Max float64 }

// Span is the smallest range that holds the finite ones of xs.
func Span(xs ...float64) Range {
	r := Range{math.Inf(1), math.Inf(-1)}
	for _, x := range xs {
		if finite(x) {
			r = Range{min(r.Min, x), max(r.Max, x)}
		}
	}
	return r
}

// Union is the smallest range that holds both.
func (r Range) Union(other Range) Range {
	return Span(r.Min, r.Max, other.Min, other.Max)
}

// Intersect is the part that both ranges hold, which may be empty.
func (r Range) Intersect(other Range) Range {
	return Range{max(r.Min, other.Min), min(r.Max, other.Max)}
}

// Pad widens the range at both ends by a share of its length.
func (r Range) Pad(share float64) Range {
	margin := share*r.Max - share*r.Min
	return r.Union(Span(r.Min-margin, r.Max+margin))
}

// withZero extends the range to 0, and leaves some room at each end that is not 0.
func (r Range) withZero() Range {
	const room = 1.08
	return r.Union(Span(0, r.Min*room, r.Max*room))
}

func (r Range) length() float64 { return r.Max - r.Min }

// At is the point a share of the way from Min to Max.
func (r Range) At(share float64) float64 {
	return r.Min*(1-share) + r.Max*share
}

// Axis is one direction of a panel.
type Axis struct {
	Range    // if zero or empty, that of the layers with a margin
	Label    string
	Log      bool
	FromZero bool     // the layers' range is extended to 0, as it is anyway if that costs little
	Integer  bool     // ticks only at whole numbers
	Dates    Calendar // of a horizontal axis whose numbers are those of [Day]
	Names    []string // of the categories at 0, 1, 2…, shown in place of numbers; on a vertical axis from the top
}

// span is the range of those of xs that the axis can show.
func (a Axis) span(xs ...float64) Range {
	if a.Log {
		xs = slices.DeleteFunc(slices.Clone(xs), func(x float64) bool { return x <= 0 })
	}
	return Span(xs...)
}

// Padded is the axis's range, widened at both ends by a share of its length as it is drawn.
func (a Axis) Padded(share float64) Range {
	if !a.Log {
		return a.Pad(share)
	}
	factor := math.Pow(a.Max, share) / math.Pow(a.Min, share)
	return a.Union(Span(max(a.Min/factor, math.SmallestNonzeroFloat64), a.Max*factor))
}

// scale is an axis that can be drawn: its range, of logarithms if Log, is finite and not empty.
type scale struct {
	Axis
	reversed bool // runs from the top down
}

func (a Axis) scale() scale {
	if a.Log {
		a.Range = Span(math.Log10(a.Min), math.Log10(a.Max))
	}
	a.Range = Span(a.Min, a.Max)
	if a.Min > a.Max {
		a.Range = Range{0, 1}
	}
	a.Range = Range{min(max(a.Min, -huge), huge), min(max(a.Max, -huge), huge)}
	size := max(math.Abs(a.Min), math.Abs(a.Max))
	switch {
	case a.Max-a.Min > max(size*1e-12, tiny) && (!a.Log || a.Max-a.Min > 1e-9):
	case size < 1e3*tiny, a.Log:
		a.Range = Range{a.Min - 1, a.Max + 1}
	default:
		a.Range = Range{a.Min - size/2, a.Max + size/2}
	}
	return scale{Axis: a}
}

// share says how far along the axis x lies: 0 at its start, 1 at its end, NaN if it has no place.
func (s scale) share(x float64) float64 {
	if s.Log {
		x = math.Log10(x)
	}
	if s.reversed {
		return (s.Max - x) / s.length()
	}
	return (x - s.Min) / s.length()
}

// value is the inverse of share.
func (s scale) value(share float64) float64 {
	if s.reversed {
		share = 1 - share
	}
	if s.Log {
		return math.Pow(10, s.At(share))
	}
	return s.At(share)
}
