package directive

import "urok/generator/internal/figure/result"

// ReleasedWidget is a widget as the first release's figure.html reads it. A course may hold a copy of that template.
type ReleasedWidget struct {
	*result.Widget
	Prior   string
	PriorOn bool
}

// Map is the name by which that template reads the widget.
func (v View) Map() *ReleasedWidget {
	if v.Widget == nil || len(v.Widget.Switches) == 0 {
		return nil
	}
	return &ReleasedWidget{v.Widget, v.Widget.Switches[0].Label, v.Widget.Switches[0].On}
}
