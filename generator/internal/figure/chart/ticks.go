package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"urok/generator/internal/base/locale"
)

// ticks are the labelled places on an axis.
type ticks struct {
	at      []float64    // shares of the axis
	labels  [][]RichText // in lines
	slanted bool         // by 45°, ending at their places
}

func (t *ticks) add(share float64, lines ...RichText) {
	t.at, t.labels = append(t.at, share), append(t.labels, lines)
}

func (t ticks) width() vg.Length { return widest(slices.Concat(t.labels...)) }

func (t ticks) height() (height vg.Length) {
	if t.slanted {
		return (t.width() + lineHeight) / math.Sqrt2
	}
	for _, lines := range t.labels {
		height = max(height, lineHeight*vg.Length(len(lines)))
	}
	return height
}

// overhang is how far the labels reach past the ends of a horizontal axis.
func (t ticks) overhang(length vg.Length) (before, after vg.Length) {
	for i, lines := range t.labels {
		at, left, right := vg.Length(t.at[i])*length, widest(lines)/2, widest(lines)/2
		if t.slanted {
			left, right = widest(lines)/math.Sqrt2, 0
		}
		before, after = max(before, left-at), max(after, at+right-length)
	}
	return before, after
}

func (p Panel) verticalTicks(s scale, length vg.Length, loc *locale.Locale) (t ticks) {
	if s.Names == nil {
		return s.numberTicks(loc, length, func(RichText) vg.Length { return lineHeight + 4 })
	}
	const longest = 130
	room := length / vg.Length(s.length())
	for i := 0; i < len(s.Names); i += stride(room, fontSize+1) {
		lines := p.Typeset.Text(s.Names[i]).wrap(longest)
		if vg.Length(len(lines))*lineHeight > room {
			lines = []RichText{p.Typeset.Text(s.Names[i]).shorten(longest)}
		}
		t.add(s.share(float64(i)), lines...)
	}
	return t
}

// horizontalTicks names the categories level if they fit, in a few lines, and otherwise aslant.
func (p Panel) horizontalTicks(s scale, length vg.Length, loc *locale.Locale) (t ticks) {
	if s.Dates != (Calendar{}) {
		return s.dateTicks(loc, length)
	}
	if s.Names == nil {
		return s.numberTicks(loc, length, RichText.width)
	}
	const mostLines, longest, gap = 3, 170, 3
	room := length / vg.Length(s.length())
	for i, name := range s.Names {
		text := p.Typeset.Text(name)
		lines := text.wrap(room - gap)
		if t.slanted = len(lines) > mostLines || text.longestWord() > room-gap; t.slanted {
			break
		}
		t.add(s.share(float64(i)), lines...)
	}
	if t.slanted {
		t = ticks{slanted: true}
		for i := 0; i < len(s.Names); i += stride(room, fontSize*1.3) {
			t.add(s.share(float64(i)), p.Typeset.Text(s.Names[i]).shorten(longest))
		}
	}
	return t
}

// stride says of how many categories one is named, where each has some room and a name needs some.
func stride(room, needed vg.Length) int {
	return int(math.Ceil(float64(needed / room)))
}

const mostTicks = 12

// numberTicks returns as many ticks, up to about six, as have room on an axis of this length.
func (s scale) numberTicks(loc *locale.Locale, length vg.Length, size func(label RichText) vg.Length) (t ticks) {
	choices := []float64{6, 4, 2.5, 1.5, 0.9}
	if s.Integer && !s.Log && s.length() < mostTicks { // a few bars have a tick each
		choices = slices.Insert(choices, 0, mostTicks)
	}
	for _, parts := range choices {
		sparser := s.marks(loc, parts)
		if n := min(len(t.at), 1); sparser.at == nil {
			return ticks{at: t.at[:n], labels: t.labels[:n]}
		}
		t = sparser
		if !t.crowded(length, size) {
			break
		}
	}
	return t
}

func (t ticks) crowded(length vg.Length, size func(RichText) vg.Length) bool {
	for i := 1; i < len(t.at); i++ {
		room := vg.Length(t.at[i]-t.at[i-1]) * length
		if (size(t.labels[i][0])+size(t.labels[i-1][0]))/2+4 > room {
			return true
		}
	}
	return false
}

// marks cuts the axis at round numbers into at most so many parts.
func (s scale) marks(loc *locale.Locale, parts float64) (t ticks) {
	add := func(share float64, label string) {
		if -1e-9 < share && share < 1+1e-9 {
			t.add(min(max(share, 0), 1), Plain(label))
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
		inFull := func(x float64) string { return loc.Number(x, locale.MaxDigits-1) }
		for _, x := range multiples(r, step, mostTicks) {
			add(s.share(x), compact(x, step, inFull))
		}
	}
	return t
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

// compact writes x with an exponent if it moves in steps of millions, since a row of zeros is wide and hard to count.
func compact(x, step float64, format func(float64) string) string {
	if step < 1e6 || x == 0 {
		return format(x)
	}
	power := int(math.Floor(math.Log10(math.Abs(x)) + 1e-9))
	return format(x/math.Pow10(power)) + "×10" + locale.Superscript(power)
}

func powerOfTen(loc *locale.Locale, power int) string {
	if -3 <= power && power <= 3 {
		return loc.Number(math.Pow10(power), 1)
	}
	return "10" + locale.Superscript(power)
}
