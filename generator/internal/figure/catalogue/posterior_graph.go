package catalogue

import (
	"strconv"
	"strings"

	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/chart"
)

// graphPanel is the model's diagram: random quantities are round, and data are shaded.
func (f posteriorFigure) graphPanel(structure []model.Vertex) chart.Panel {
	var nodes []chart.Vertex
	var dependences []string
	for _, v := range structure {
		node := chart.Vertex{Symbol: v.Name, Parents: v.Parents, Plate: plateOf(v, structure)}
		switch {
		case v.IsData:
			node.Style, node.Known = chart.Style{Role: chart.Data, Label: f.loc.T("graph.given")}, true
		case v.Role == model.Derived:
			node.Style = chart.Style{Role: chart.Data, Label: f.loc.T("graph.formula")}
		case v.Role == model.Observed:
			node.Style, node.Known, node.Random = chart.Term(chart.Likelihood, f.loc.T("graph.observed")), true, true
		case v.Role == model.Prediction && f.HasData:
			node.Style, node.Random = chart.Term(chart.Evidence, f.loc.T("graph.prediction")), true
		default:
			node.Style, node.Random = chart.Term(chart.Posterior, f.loc.T("graph.unknown")), true
		}
		nodes = append(nodes, node)
		for _, parent := range v.Parents {
			dependences = append(dependences, structure[parent].Name+" → "+v.Name)
		}
	}
	return chart.NewDiagram(nodes, f.loc.T("graph.alt", strings.Join(dependences, f.loc.Separator())))
}

// plateOf labels the plate of a list. Lists of one length share a plate, unless they are over different groups.
func plateOf(v model.Vertex, structure []model.Vertex) string {
	if v.Size == 0 {
		return v.Over
	}
	for _, other := range structure {
		if v.Over == "" && other.Size == v.Size {
			v.Over = other.Over
		}
	}
	if v.Over == "" {
		return "× " + strconv.Itoa(v.Size)
	}
	return v.Over + " × " + strconv.Itoa(v.Size)
}
