package posterior

import (
	"strconv"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/chart"
)

// graphPanel is the model's diagram: random quantities are round, and data are shaded.
func (f Figure) graphPanel(structure []model.Vertex) chart.Panel {
	var nodes []chart.Vertex
	var dependences []string
	for _, v := range structure {
		node := chart.Vertex{Symbol: v.Name, Parents: v.Parents, Plate: plateOf(v, structure)}
		switch {
		case v.IsData:
			node.Style, node.Known = chart.Style{Role: chart.Data, Label: f.t("graph.given")}, true
		case v.Role == model.Derived:
			node.Style = chart.Style{Role: chart.Data, Label: f.t("graph.formula")}
		case v.Role == model.Observed:
			node.Style, node.Known, node.Random = chart.Term(chart.Likelihood, f.t("graph.observed")), true, true
		case v.Role == model.Prediction && f.HasData:
			node.Style, node.Random = chart.Term(chart.Evidence, f.t("graph.prediction")), true
		default:
			node.Style, node.Random = chart.Term(chart.Posterior, f.t("graph.unknown")), true
		}
		nodes = append(nodes, node)
		for _, parent := range v.Parents {
			dependences = append(dependences, structure[parent].Name+" → "+v.Name)
		}
	}
	return chart.NewDiagram(nodes, f.t("graph.alt", strings.Join(dependences, f.Locale.Separator())))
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

func (s viewer) checkGraph(view View) *diag.Fault {
	switch count := len(s.Structure()); {
	case view.Picks != nil:
		return diag.Faultf(0, "graph draws the whole model, and takes no names").WithFix("write view=graph")
	case count == 0:
		return diag.Faultf(0, "the model has no quantity to draw")
	case count > chart.MostVertices:
		return diag.Faultf(0, "graph draws at most %d quantities, not %d", chart.MostVertices, count)
	}
	return nil
}
