package directive

import (
	"encoding/json"

	"urok/generator/estimator"
	"urok/generator/internal/locale"
)

const (
	sliderEnd     = 100
	maxLiveCounts = 1000
)

// mapWidget is the state that a map directive gives its widget.
type mapWidget struct {
	data      estimator.Counts
	prior     estimator.Beta
	level     float64
	startFlat bool
}

// newMapWidget returns nil for counts that are too large for a slider.
func newMapWidget(data estimator.Counts, prior estimator.Beta, level float64, startFlat bool) *mapWidget {
	if max(data.Successes(), data.Failures()) > maxLiveCounts {
		return nil
	}
	return &mapWidget{data, prior, level, startFlat}
}

// MapControls is the data of the map widget's controls.
type MapControls struct {
	Settings     string // JSON for map.js
	Sliders      []Slider
	Prior, Reset string // labels
	PriorOn      bool
}

// mapSettings is the type Settings of map.js.
type mapSettings struct {
	A      float64                     `json:"a"`
	B      float64                     `json:"b"`
	Level  float64                     `json:"level"`
	Digits int                         `json:"digits"`
	Comma  bool                        `json:"comma"`
	Why    map[estimator.Reason]string `json:"why"`
}

func (w *mapWidget) controls(digits int, loc *locale.Locale) *MapControls {
	settings := mapSettings{Level: w.level, Digits: digits, Comma: loc.DecimalComma, Why: map[estimator.Reason]string{}}
	settings.A, settings.B = w.prior.Shapes()
	for _, why := range []estimator.Reason{estimator.NoData, estimator.Flat, estimator.UShaped, estimator.Unbounded, notFinite} {
		settings.Why[why] = explain(why, loc)
	}
	encoded, _ := json.Marshal(settings) // its numbers are finite

	s, f := int(w.data.Successes()), int(w.data.Failures())
	end := sliderEnd
	if max(s, f) > sliderEnd {
		end = maxLiveCounts
	}
	return &MapControls{
		Settings: string(encoded),
		Sliders: []Slider{
			{Name: "s", Label: loc.T("map.successes"), Value: s, Max: end},
			{Name: "f", Label: loc.T("map.failures"), Value: f, Max: end},
		},
		Prior:   loc.T("map.prior", betaName(w.prior, loc)),
		PriorOn: !w.startFlat,
		Reset:   loc.T("figure.reset"),
	}
}
