package chart

import (
	"cmp"
	"slices"
)

// Layer is one thing drawn in a panel.
type Layer interface {
	Styled() Style
	// extent is what the axes must hold to show the layer. A function of x has only heights, which it finds over x.Range.
	extent(x, y Axis) Extent
	depth() depth
	draw(painter)
	// swatch is a sample of the layer on the unit square, for the legend. It is drawn in the layer's role,
	// and finely if either it or the layer is not of regular weight.
	swatch() Layer
	// tabulate lists what the layer draws on these axes, for the CSV file and for comparing twins.
	tabulate(x, y Axis) []Tabulation
}

// WithStyle is a layer in another style than its own.
func WithStyle(layer Layer, style Style) Layer { return restyled{layer, style} }

type restyled struct {
	Layer
	style Style
}

func (r restyled) Styled() Style { return r.style }

// Extent is a box in the data's coordinates. Either range may be empty.
type Extent struct{ X, Y Range }

// Union is the smallest box that holds both.
func (e Extent) Union(other Extent) Extent { return Extent{e.X.Union(other.X), e.Y.Union(other.Y)} }

func extentOf(points []Point, x, y Axis) Extent {
	xs, ys := make([]float64, len(points)), make([]float64, len(points))
	for i, p := range points {
		xs[i], ys[i] = p.X, p.Y
	}
	return Extent{x.span(xs...), y.span(ys...)}
}

// depth orders the layers from the back, whatever their place in the legend.
type depth int

const (
	areaDepth depth = iota
	cloudDepth
	lineDepth
	pointDepth
	markDepth
)

// backToFront sorts layers by depth. Of two lines that coincide, as a likelihood and the posterior of a flat prior do,
// the one with more gaps goes on top, so that both show.
func backToFront(layers []Layer) []Layer {
	gaps := func(layer Layer) int {
		switch dashes := looks[layer.Styled().Role].dashes; {
		case layer.depth() < lineDepth || dashes == nil || layer.Styled().Weight != Regular:
			return 0
		case slices.Equal(dashes, dotted):
			return 2
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(layers), func(a, b Layer) int {
		return cmp.Or(cmp.Compare(a.depth(), b.depth()), gaps(a)-gaps(b))
	})
}

// fitted gives each axis that has no range that of the layers, with a margin. X comes first, since heights depend on it.
func (p Panel) fitted() Panel {
	p.X.Range, p.Y.Range = p.X.Ends(), p.Y.Ends()
	if p.X.unset() {
		p.X.Range = p.extent().X
		p.X.Range = p.X.Padded(0.04)
	}
	if p.Y.unset() {
		ys := p.extent().Y
		p.Y.Range = ys
		p.Y.Range = p.Y.Padded(0.06)
		nearZero := ys.Min >= 0 && ys.Min <= ys.Max/4 || ys.Max <= 0 && ys.Max >= ys.Min/4
		if (nearZero || p.Y.FromZero) && !p.Y.Log {
			p.Y.Range = ys.withZero()
		}
	}
	return p
}

// Ends is the axis's own range or, without one, that of its categories if it has any.
func (a Axis) Ends() Range {
	if a.unset() && a.Names != nil {
		return Range{-0.6, float64(len(a.Names)) - 0.4}
	}
	return a.Range
}

func (a Axis) unset() bool { return a.Range == Range{} || a.Min > a.Max }

func (p Panel) extent() Extent {
	all := Extent{Span(), Span()}
	for _, layer := range p.Layers {
		all = all.Union(layer.extent(p.X, p.Y))
	}
	return all
}
