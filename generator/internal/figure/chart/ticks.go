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

func (s scale) numberTicks(loc *locale.Locale, length vg.Length, size func(label string) vg.Length) (t ticks) {
	for _, tick := range s.ticks(loc, length, size) {
		t.add(tick.Value, Plain(tick.Label))
	}
	return t
}

func (p Panel) verticalTicks(s scale, length vg.Length, loc *locale.Locale) (t ticks) {
	if s.Names == nil {
		return s.numberTicks(loc, length, func(string) vg.Length { return lineHeight + 4 })
	}
	const longest = 130
	room := length / vg.Length(s.length())
	for i := 0; i < len(s.Names); i += stride(room, fontSize+1) {
		lines := p.text(s.Names[i]).wrap(longest)
		if vg.Length(len(lines))*lineHeight > room {
			lines = []RichText{p.text(s.Names[i]).shorten(longest)}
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
		return s.numberTicks(loc, length, textWidth)
	}
	const mostLines, longest, gap = 3, 170, 3
	room := length / vg.Length(s.length())
	for i, name := range s.Names {
		text := p.text(name)
		lines := text.wrap(room - gap)
		if t.slanted = len(lines) > mostLines || text.longestWord() > room-gap; t.slanted {
			break
		}
		t.add(s.share(float64(i)), lines...)
	}
	if t.slanted {
		t = ticks{slanted: true}
		for i := 0; i < len(s.Names); i += stride(room, fontSize*1.3) {
			t.add(s.share(float64(i)), p.text(s.Names[i]).shorten(longest))
		}
	}
	return t
}

// stride says of how many categories one is named, where each has some room and a name needs some.
func stride(room, needed vg.Length) int {
	return int(math.Ceil(float64(needed / room)))
}
