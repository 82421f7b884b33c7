package catalogue

import (
	"encoding/json"

	"urok/generator/estimator"
	"urok/generator/internal/figure/result"
)

const (
	sliderEnd     = 100
	maxLiveCounts = 1000
)

// mapSettings is the type Settings of map.js.
type mapSettings struct {
	A      float64                     `json:"a"`
	B      float64                     `json:"b"`
	Level  float64                     `json:"level"`
	Digits int                         `json:"digits"`
	Comma  bool                        `json:"comma"`
	Why    map[estimator.Reason]string `json:"why"`
}

// widget is nil for counts that are too large for a slider.
func (p *mapParameters) widget(options Options) *result.Widget {
	if max(p.s, p.f) > maxLiveCounts {
		return nil
	}
	loc := options.Locale
	settings := mapSettings{Level: p.level, Digits: options.Digits, Comma: loc.DecimalComma}
	settings.A, settings.B = p.prior.Beta().Shapes()
	settings.Why = map[estimator.Reason]string{result.NotFinite: result.Explain(result.NotFinite, loc)}
	for _, why := range []estimator.Reason{estimator.NoData, estimator.Flat, estimator.UShaped, estimator.Unbounded} {
		settings.Why[why] = result.Explain(why, loc)
	}
	encoded, _ := json.Marshal(settings) // its numbers are finite

	end := sliderEnd
	if max(p.s, p.f) > sliderEnd {
		end = maxLiveCounts
	}
	return &result.Widget{
		Name:     "map",
		Settings: string(encoded),
		Sliders: []result.Slider{
			{Name: "s", Label: loc.T("map.successes"), Value: int(p.s), Max: end},
			{Name: "f", Label: loc.T("map.failures"), Value: int(p.f), Max: end},
		},
		Switches: []result.Switch{{Name: "prior", Label: loc.T("map.prior", p.prior.Name(loc)), On: p.start != "flat"}},
		Reset:    loc.T("figure.reset"),
	}
}
