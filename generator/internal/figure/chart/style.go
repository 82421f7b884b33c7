package chart

import (
	"image/color"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// Role fixes the colour, the dash and the marker of a layer. In a page it is the CSS class ink-ROLE.
type Role string

// The roles. The first four are also the keys of linked terms.
const (
	Posterior  Role = "post"
	Likelihood Role = "lik"
	Prior      Role = "prior"
	Evidence   Role = "ev"
	Data       Role = "data"

	label Role = "label"
	grid  Role = "grid"
)

// seriesColours are for curves with no fixed meaning. Like those of looks, they are the light theme's in figure.css.
var seriesColours = []string{"#23688a", "#b8334d", "#7d6a00", "#6c4bc4", "#4a7a23", "#8c5a35"}

// DistinctSeries is how many series look different: each colour comes twice, with another dash and marker.
const DistinctSeries = 12

// SeriesRole is the role of the ith of several curves that have no fixed meaning, from 0.
func SeriesRole(i int) Role {
	return Role("s" + strconv.Itoa(i%DistinctSeries+1))
}

// Style says how a layer looks and what it is linked to.
type Style struct {
	Role   Role
	Weight Weight
	Label  string // in the legend; "" for none
	Name   string // in the CSV file, if that is not the label
	Key    string // the data-k of a linked term
	Part   string // the data-part by which a script finds the layer, which is then written even if empty
}

// Weight is how heavy a layer's lines are. Any but the regular ones are solid, since dashes tangle.
type Weight int

// The weights.
const (
	Regular Weight = iota
	Fine           // as one of several
	Faint          // as one of dozens
)

// Term is the style of a role that is also a linked term.
func Term(role Role, label string) Style {
	return Style{Role: role, Label: label, Key: string(role)}
}

// Styled returns s. A layer gets this method by embedding its Style.
func (s Style) Styled() Style { return s }

type look struct {
	colour string
	dashes []vg.Length
	marker marker
	hollow bool // bars and marks
}

var (
	dashed  = []vg.Length{5, 6}
	dotted  = []vg.Length{0.5, 4}
	dashDot = []vg.Length{8, 4, 0.5, 4}
)

var looks = func() map[Role]look {
	all := map[Role]look{
		Posterior:  {colour: "#0b5fb8", marker: disc},
		Likelihood: {colour: "#b84a00", dashes: dashed, marker: diamond, hollow: true},
		Prior:      {colour: "#007a5e", dashes: dotted, marker: triangle, hollow: true},
		Evidence:   {colour: "#a0308a", dashes: dashDot, marker: square},
		Data:       {colour: "#24272e", marker: disc},
		label:      {colour: "#5d636e"},
		grid:       {colour: "#e6e4de"},
	}
	dashes := [][]vg.Length{nil, dashed, dotted, dashDot, {12, 5}, {2.5, 4}}
	markers := []marker{disc, diamond, triangle, square, wedge, star}
	for i := range DistinctSeries {
		n := len(seriesColours)
		shape := (i + i/n*2) % n
		all[SeriesRole(i)] = look{colour: seriesColours[i%n], dashes: dashes[shape], marker: markers[shape], hollow: i%2 == 1}
	}
	return all
}()

// marker is the corners of a marker's outline, in radii from its centre. A disc has none.
type marker []vg.Point

var (
	disc     marker
	diamond  = marker{{X: 0, Y: 1.25}, {X: 1.25, Y: 0}, {X: 0, Y: -1.25}, {X: -1.25, Y: 0}}
	triangle = marker{{X: 0, Y: 1.3}, {X: 1.15, Y: -0.8}, {X: -1.15, Y: -0.8}}
	wedge    = marker{{X: 0, Y: -1.3}, {X: 1.15, Y: 0.8}, {X: -1.15, Y: 0.8}}
	square   = marker{{X: -0.9, Y: 0.9}, {X: 0.9, Y: 0.9}, {X: 0.9, Y: -0.9}, {X: -0.9, Y: -0.9}}
	star     = marker{{X: 0, Y: 1.5}, {X: 0.45, Y: 0.45}, {X: 1.5, Y: 0}, {X: 0.45, Y: -0.45},
		{X: 0, Y: -1.5}, {X: -0.45, Y: -0.45}, {X: -1.5, Y: 0}, {X: -0.45, Y: 0.45}}
)

// ink is what gonum takes for a colour. It carries a role through gonum to the canvas, which puts
// all that is drawn with one ink into one group.
type ink struct {
	role      Role
	key, part string
}

func (*ink) RGBA() (r, g, b, a uint32) { return color.Black.RGBA() }

// tint is an ink with an opacity.
type tint struct {
	*ink
	opacity float64
}
