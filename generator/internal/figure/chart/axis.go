package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"urok/generator/internal/base/locale"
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
	r := Span()
	for _, x := range xs {
		if finite(x) && (x > 0 || !a.Log) {
			r = Range{min(r.Min, x), max(r.Max, x)}
		}
	}
	return r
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
	if a.Range = Span(a.Min, a.Max); a.Min > a.Max {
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

const mostTicks = 12

// ticks returns as many ticks, up to about six, as have room on an axis of this length.
func (s scale) ticks(loc *locale.Locale, length vg.Length, size func(label string) vg.Length) []plot.Tick {
	var ticks []plot.Tick
	choices := []float64{6, 4, 2.5, 1.5, 0.9}
	if s.Integer && !s.Log && s.length() < mostTicks { // a few bars have a tick each
		choices = slices.Insert(choices, 0, mostTicks)
	}
	for _, parts := range choices {
		sparser := s.marks(loc, parts)
		if len(sparser) == 0 {
			return ticks[:min(len(ticks), 1)]
		}
		if ticks = sparser; !crowded(ticks, length, size) {
			break
		}
	}
	return ticks
}

func crowded(ticks []plot.Tick, length vg.Length, size func(string) vg.Length) bool {
	for i := 1; i < len(ticks); i++ {
		room := vg.Length(ticks[i].Value-ticks[i-1].Value) * length
		if (size(ticks[i].Label)+size(ticks[i-1].Label))/2+4 > room {
			return true
		}
	}
	return false
}

// marks cuts the axis at round numbers into at most so many parts.
func (s scale) marks(loc *locale.Locale, parts float64) (ticks []plot.Tick) {
	add := func(share float64, label string) {
		if -1e-9 < share && share < 1+1e-9 {
			ticks = append(ticks, plot.Tick{Value: min(max(share, 0), 1), Label: label})
		}
	}
	switch decades := s.Max - s.Min; {
	case s.Log && decades >= 2:
		for _, power := range multiples(s.Range, max(roundStep(decades/(parts+1)), 1), mostTicks) {
			add((power-s.Min)/decades, powerOfTen(loc, int(power)))
		}
	case s.Log && decades >= 0.7 && parts >= 4:
		for power := math.Floor(s.Min); power <= s.Max+1e-9; power++ {
			for _, digit := range []float64{1, 2, 5} {
				x := digit * math.Pow(10, power)
				add(s.share(x), loc.Number(x, 1))
			}
		}
	default:
		r := Range{s.value(0), min(s.value(1), math.MaxFloat64)}
		step := roundStep((r.Max - r.Min) / parts)
		if s.Integer {
			step = max(step, 1)
		}
		for _, x := range multiples(r, step, mostTicks) {
			add(s.share(x), tickLabel(loc, x, step))
		}
	}
	return ticks
}

// roundStep is the least of 1, 2, 5, 10, 20… that is at least x. map.js does the same.
func roundStep(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, digit := range []float64{1, 2, 5} {
		if digit*power >= x*(1-1e-9) {
			return digit * power
		}
	}
	return 10 * power
}

func multiples(r Range, step float64, most int) (xs []float64) {
	for k := math.Ceil(r.Min/step - 1e-9); k <= r.Max/step+1e-9 && len(xs) < most; k++ {
		xs = append(xs, k*step)
	}
	return xs
}

func tickLabel(loc *locale.Locale, x, step float64) string {
	return compact(x, step, func(x float64) string { return loc.Number(x, locale.MaxDigits-1) })
}

// compact writes x with an exponent if it moves in steps of millions, since a row of zeros is wide and hard to count.
func compact(x, step float64, format func(float64) string) string {
	if step < 1e6 || x == 0 {
		return format(x)
	}
	power := int(math.Floor(math.Log10(math.Abs(x)) + 1e-9))
	return format(x/math.Pow10(power)) + "×10" + Superscript(power)
}

func powerOfTen(loc *locale.Locale, power int) string {
	if -3 <= power && power <= 3 {
		return loc.Number(math.Pow10(power), 1)
	}
	return "10" + Superscript(power)
}

var (
	superscripts = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵",
		"6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
	subscripts = strings.NewReplacer("0", "₀", "1", "₁", "2", "₂", "3", "₃", "4", "₄", "5", "₅", "6", "₆",
		"7", "₇", "8", "₈", "9", "₉")
)

// Superscript writes n as an exponent, for a label.
func Superscript(n int) string { return superscripts.Replace(strconv.Itoa(n)) }

// Subscript writes n as an index, for a label.
func Subscript(n int) string { return subscripts.Replace(strconv.Itoa(n)) }
