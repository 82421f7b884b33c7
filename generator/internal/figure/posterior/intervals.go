package posterior

import (
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/chart"
)

func (f Figure) intervalsPanel(p Picture) chart.Panel {
	label := "posterior.intervals"
	if f.ShowsShortest {
		label = "posterior.shortest_intervals"
	}
	label = f.t(label, f.percent(f.Request.Level))
	layer := chart.Intervals{Style: labelled(f.distribution(model.Unknown), label), Horizontal: true}
	var names []string
	for row, shown := range p.Shown {
		name, element, _ := f.describe(shown)
		names = append(names, name)
		layer.Points = append(layer.Points, chart.Point{X: element.Median.Value, Y: float64(row)})
		layer.Ranges = append(layer.Ranges, f.intervalOf(element))
	}
	return chart.Panel{
		Description: f.t("posterior.intervals_alt"),
		Y:           chart.Axis{Names: names},
		Layers:      []chart.Layer{layer},
	}
}

// intervalOf is the one that the figure shows. It is empty where several are the shortest.
func (f Figure) intervalOf(e inference.Element) chart.Range {
	switch {
	case !f.ShowsShortest:
		return chart.Range{Min: e.Low.Value, Max: e.High.Value}
	case e.Shortest.Reason != "":
		return chart.Range{Min: e.Median.Value, Max: e.Median.Value}
	}
	return chart.Range{Min: e.Shortest.Value.Low.Value, Max: e.Shortest.Value.High.Value}
}
