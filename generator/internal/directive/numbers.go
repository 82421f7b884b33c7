package directive

import (
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/locale"
)

// Numbers is some of what a figure computes, under a name.
type Numbers struct {
	Name    string
	Numbers []float64
}

// Numbers lists all that the figure computes, in every frame, and none of its words. Twins are compared by it.
func (f *Figure) Numbers() (all []Numbers) {
	for _, frame := range f.frames {
		for _, v := range frame.Values {
			all = append(all, Numbers{v.Name, v.Numbers})
		}
		if frame.Curves == nil {
			continue
		}
		for _, curve := range frame.Curves() {
			drawn := Numbers{Name: "the drawing"}
			for _, p := range curve.Points {
				drawn.Numbers = append(drawn.Numbers, p.X, p.Y)
			}
			all = append(all, drawn)
		}
	}
	return all
}

// Rounded is the number that q shows, written alike in every language.
func (q *Quantity) Rounded() string {
	if q.value.Why != "" {
		return locale.Undefined
	}
	rounded, _ := q.value.Rounded(0, q.digits)
	return syntax.FormatNumber(rounded)
}
