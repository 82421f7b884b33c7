package chart

import "gonum.org/v1/plot/vg"

// Stripe shades a range of x over the whole height of the panel.
type Stripe struct {
	Style
	Over Range
}

// extent is empty: a stripe marks a part of what other layers show.
func (Stripe) extent(_, _ Axis) Extent { return Extent{Span(), Span()} }

func (Stripe) depth() depth { return areaDepth }

func (s Stripe) draw(p painter) {
	left, right := max(s.Over.Min, p.x.value(0)), min(s.Over.Max, p.x.value(1))
	if left < right {
		box := vg.Rectangle{
			Min: vg.Point{X: p.X(p.x.share(left)), Y: p.Min.Y},
			Max: vg.Point{X: p.X(p.x.share(right)), Y: p.Max.Y},
		}
		p.Fill(box.Path(), areaOpacity)
	}
}

func (Stripe) swatch() Layer { return Stripe{Over: Range{0, 1}} }

// tabulate gives nothing: a stripe only marks what other layers hold.
func (Stripe) tabulate(_, _ Axis) []Tabulation {
	return nil
}
