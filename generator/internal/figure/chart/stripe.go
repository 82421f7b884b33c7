package chart

import "gonum.org/v1/plot/vg"

// Stripe shades a range of x over the whole height of the panel.
type Stripe struct {
	Style
	Over Range
}

// Extent is empty: a stripe marks a part of what other layers show.
func (Stripe) Extent(_, _ Axis) Extent { return Extent{Span(), Span()} }

// Depth implements [Layer].
func (Stripe) Depth() Depth { return AreaDepth }

// Draw implements [Layer].
func (s Stripe) Draw(p Painter) {
	left, right := max(s.Over.Min, p.x.value(0)), min(s.Over.Max, p.x.value(1))
	if left < right {
		box := vg.Rectangle{
			Min: vg.Point{X: p.X(p.x.share(left)), Y: p.Min.Y},
			Max: vg.Point{X: p.X(p.x.share(right)), Y: p.Max.Y},
		}
		p.Fill(box.Path(), areaOpacity)
	}
}

// Swatch implements [Layer].
func (s Stripe) Swatch() Layer { return Stripe{s.Style, Range{0, 1}} }

// Tabulate gives nothing: a stripe only marks what other layers hold.
func (Stripe) Tabulate(_, _ Axis) []Tabulation {
	return nil
}
