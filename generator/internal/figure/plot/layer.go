package plot

import (
	"slices"

	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

// layer is one thing of a plot that has a colour of its own. A call with by= makes one for each class.
type layer struct {
	chart.Style // it has no role until all the layers are read, unless its key fixes one
	nature      nature
	repeats     bool          // it is a further row of the layer before it, and has its style
	text        string        // of a mark, which has it beside itself and not in the legend
	class       *float64      // the number of its class, which follows its label
	parts       []chart.Layer // which get its style when the plot is drawn
	shade       chart.Layer   // the area of shade=; nil for any layer but one
}

// nature decides a layer's colour.
type nature int

const (
	shorthandLayer nature = iota // an item of y=, which has the colour of its place there
	dataLayer
	classLayer // one class of data
	functionLayer
	bandLayer
	markLayer
)

// add adds a layer in the style of the call.
func (c *call) add(n nature, parts ...chart.Layer) {
	c.layers = append(c.layers, &layer{Style: c.style, nature: n, parts: parts})
}

// keyed is the style of a linked term.
func (r *reader) keyed(n syntax.Node) chart.Style {
	if n.Kind == syntax.String && n.Text == "" {
		return chart.Style{}
	}
	key := bind.ID(r.a, n, "a key")
	switch role := chart.Role(typed.Keyword(key)); role {
	case chart.Posterior, chart.Likelihood, chart.Prior, chart.Evidence:
		return chart.Term(role, "")
	}
	return chart.Style{Key: key}
}

// chooseRoles colours the layers as the other figures do. Marks are in the colour of the text, and so are the data
// under a model, or one model over classes. A band takes the colour of its curve, and layers with one key share theirs.
func (p *Plot) chooseRoles() {
	count := map[nature]int{}
	for _, l := range p.layers {
		if !l.repeats {
			count[l.nature]++
		}
	}
	next, ofKey := count[shorthandLayer], map[string]chart.Role{}
	choose := func(l *layer) {
		switch {
		case l.Role != "", l.repeats:
		case l.nature != classLayer && ofKey[l.Key] != "":
			l.Role = ofKey[l.Key]
		case l.Key == "" && (l.nature == markLayer ||
			l.nature == dataLayer && count[dataLayer] == 1 && count[functionLayer]+count[shorthandLayer] > 0 ||
			l.nature == functionLayer && count[functionLayer] == 1 && count[classLayer] > 0):
			l.Role = chart.Data
		default:
			l.Role = chart.SeriesRole(next)
			next++
		}
		if l.Key != "" && l.nature != classLayer {
			ofKey[l.Key] = l.Role
		}
	}
	for _, l := range p.layers {
		if l.nature != bandLayer {
			choose(l)
		}
	}
	for i, l := range p.layers {
		if l.nature == bandLayer && l.Key == "" {
			l.Role = p.curveBeside(i)
		}
		choose(l)
	}
	// The first series is solid and blue, and could not be told from the posterior.
	if slices.ContainsFunc(p.layers, func(l *layer) bool { return l.Role == chart.Posterior }) {
		for _, l := range p.layers {
			if l.Role == chart.SeriesRole(0) {
				l.Role = chart.SeriesRole(next)
			}
		}
	}
}

// curveBeside is the role of the curve that a band belongs to, if any: the next one if the plot's first band
// comes before its first curve, and otherwise the last before it.
func (p *Plot) curveBeside(band int) chart.Role {
	isCurve := func(l *layer) bool { return (l.nature == functionLayer || l.nature == shorthandLayer) && !l.repeats }
	isBand := func(l *layer) bool { return l.nature == bandLayer }
	candidates := p.layers[band:]
	if slices.IndexFunc(p.layers, isCurve) < slices.IndexFunc(p.layers, isBand) {
		candidates = slices.Clone(p.layers[:band])
		slices.Reverse(candidates)
	}
	if i := slices.IndexFunc(candidates, isCurve); i >= 0 {
		return candidates[i].Role
	}
	return ""
}
