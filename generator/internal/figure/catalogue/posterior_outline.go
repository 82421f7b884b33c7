package catalogue

import (
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/figure/posterior"
	"urok/generator/internal/figure/result"
)

// Outline implements [Outliner].
func (p *posteriorParameters) Outline(options Options) (result.Result, error) {
	solution, fault := inference.Prepare(p.model, p.data, inference.Options{Method: inference.Method(p.method)})
	if fault != nil {
		return result.Result{}, p.locate(fault)
	}
	shown := p.figureOf(&posterior.Viewed{Report: solution.Outline()}, options)
	return result.Result{Values: shown.values(p.isSwept)}, nil
}
