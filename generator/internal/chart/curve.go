package chart

// Curve is the graph of a function. It breaks at a pole, at a jump and where F is NaN.
type Curve struct {
	Style
	F     func(x float64) float64
	Focus []Range // where F has detail that may be too narrow for an even grid
}

// Extent reaches the peaks of the curve, but does not follow it to a pole.
func (c Curve) Extent(x, y Axis) Extent {
	heights, _ := Survey(c.F, x, y.Log)
	return Extent{Span(), heights}
}

// Depth implements [Layer].
func (Curve) Depth() Depth { return LineDepth }

// Draw implements [Layer].
func (c Curve) Draw(p Painter) {
	Line{Points: p.sample(c.F, p.grid(c.Focus...))}.Draw(p)
}

// Swatch implements [Layer].
func (c Curve) Swatch() Layer { return Line{Style: c.Style}.Swatch() }
