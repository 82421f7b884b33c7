package inference

import (
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// The counts of 12 trials have the means 12·p.
func TestReplicatesOfAMultinomialHaveTheTrialsOfTheData(t *testing.T) {
	data := model.Data{"c": list(3, 4, 5)}
	g, fault := parse(t, "c ~ multinomial([0.5, 0.25, 0.25])", data).Build(data, model.GraphOptions{})
	if fault != nil {
		t.Fatal(fault)
	}
	node, uniforms := g.Replicate(g.Statements[0])
	program := autodiff.Compile(node)
	var firsts []float64
	for _, point := range stratified(1000, uniforms) {
		counts := program.Values(point)
		within(t, "the total", floats.Sum(counts), 12, 0)
		firsts = append(firsts, counts[0])
	}
	within(t, "the mean of the first count", stat.Mean(firsts, nil), 6, 0.01)
}
