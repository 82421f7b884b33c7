package posterior

import (
	"context"
	"strconv"

	"urok/generator/internal/figure/chart"
)

func (s viewer) computeTraces(ctx context.Context, p *Picture) error {
	// More draws would only blacken the panel.
	const shownDraws = 250
	for _, shown := range p.Shown {
		draws, err := s.DrawsOf(ctx, s.nodeOf(shown))
		if err != nil {
			return err
		}
		for i, chain := range draws[0] {
			draws[0][i] = chain[:min(len(chain), shownDraws)]
		}
		p.Traces = append(p.Traces, draws[0])
	}
	return nil
}

func (f Figure) tracePanel(shown Shown, chains [][]float64) chart.Panel {
	name, _, _ := f.describe(shown)
	count := float64(len(chains[0]))
	panel := chart.Panel{
		Description: f.t("posterior.trace_alt", name),
		X:           chart.Axis{Label: f.t("posterior.step"), Range: chart.Span(0, count), Integer: true},
		Y:           chart.Axis{Label: name},
	}
	for i, draws := range chains {
		style := chart.Style{Role: chart.SeriesRole(i), Label: f.t("posterior.chain", strconv.Itoa(i+1)), Weight: chart.Fine}
		panel.Layers = append(panel.Layers, line(style, steps(1, count), draws))
	}
	return panel
}
