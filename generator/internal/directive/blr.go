package directive

import (
	"math"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/directive/syntax"
)

var blrSpec = &spec{
	name:    "blr",
	summary: "Bayesian linear regression: the posterior of the weights, and predictions",
	example: "<<blr x=[0,1,2,3,4] y=[1.1,1.9,3.2,3.8,5.1] sigma=0.5 prior=normal(0,2) at=[6]>>",
	parameters: withDesign(
		parameter{name: "sigma", fallback: "1", doc: sigmaParameter.doc},
		parameter{name: "prior", fallback: "normal(0,1)", doc: "of each weight: normal(mean,sd) or normal(mean,var=4)"},
		parameter{name: "mu0", example: "[0,0]", optional: true, doc: "with cov0 in place of prior, the prior's mean"},
		parameter{name: "cov0", example: "[[1,0],[0,1]]", optional: true, doc: "the prior's covariance, by rows"},
		parameter{name: "at", example: "[6]", optional: true, doc: "the x at which to predict; for a table, rows of features"},
	),
	values:     []string{"log_evidence", "mean", "cov", "pred_mean", "pred_sd"},
	valuesNeed: "at",
	compute:    computeBLR,
}

// bayesianFit is a regression's posterior, with the predictions that the author asked for.
type bayesianFit struct {
	*design
	prior      estimator.Gaussian
	posterior  estimator.Posterior
	at         [][]float64
	means, sds []float64
}

func computeBLR(a *arguments) result {
	b := bayesianFit{design: a.design()}
	sigma := a.number("sigma", positive)
	var priorName string
	if a.has("mu0") || a.has("cov0") {
		b.prior = a.gaussian(b.design)
	} else {
		b.prior, priorName = a.normal(b.design)
	}
	if a.has("at") {
		b.at = a.predictionInputs(b.design)
	}
	if a.failed() {
		return result{}
	}
	var err error
	if b.posterior, err = b.Posterior(b.prior, sigma); a.refuse("sigma", err) {
		return result{}
	}
	cov := list("cov", b.weights, slices.Concat(b.posterior.Cov()...))
	cov.matrix = true
	values := []value{scalar("log_evidence", b.posterior.LogEvidence()), list("mean", b.weights, b.posterior.Mean()), cov}
	if b.at != nil {
		values = append(values, b.predict(a)...)
	}
	return result{values: values, prior: priorName, draw: func() []chart.Panel { return b.draw(a.loc) }}
}

// normal reads prior=normal(mean,sd), and also returns its name as a textbook writes it.
func (a *arguments) normal(d *design) (prior estimator.Gaussian, name string) {
	n := a.get("prior")
	if n.Kind != syntax.Call || n.Text != "normal" {
		if n.Kind != syntax.Invalid {
			a.fail(n.Offset, "write normal(0,2) for a standard deviation of 2, or normal(0,var=4)", "the prior must be normal(mean,sd), not %s", shown(n))
		}
		return prior, ""
	}
	spread := "sd"
	if slices.ContainsFunc(n.Items, func(item syntax.Argument) bool { return item.Name == "var" }) {
		spread = "var"
	}
	numbers, ok := a.callNumbers(n, []string{"mean", spread}, anyNumber, positive)
	if !ok || d == nil {
		return prior, ""
	}
	mean, sd, sdText := numbers[0], numbers[1], exactly(numbers[1], a.loc)
	if spread == "var" {
		sd = math.Sqrt(sd)
		sdText = a.loc.Number(sd, max(a.digits(), defaultDigits))
	}
	prior, err := estimator.NewIsotropicGaussian(len(d.weights.names), mean, sd)
	a.refuse("prior", err)
	return prior, "N(" + parameterList(exactly(mean, a.loc), squared(sdText)) + ")"
}

// gaussian reads mu0 and cov0.
func (a *arguments) gaussian(d *design) (prior estimator.Gaussian) {
	a.exclude("mu0= and cov0=", "prior")
	mean, cov := a.numbers("mu0", anyNumber), a.rows("cov0")
	if d == nil {
		return prior
	}
	p := len(d.weights.names)
	if mean != nil && len(mean) != p {
		a.fail(a.get("mu0").Offset, "", "mu0 must have a number for each weight, %d in all, not %d", p, len(mean))
		mean = nil
	}
	if cov != nil && (len(cov) != p || slices.ContainsFunc(cov, func(row []float64) bool { return len(row) != p })) {
		a.fail(a.get("cov0").Offset, "write it by rows, as in [[1,0],[0,1]]", "cov0 must be %d by %[1]d, with a row and a column for each weight", p)
		cov = nil
	}
	if mean != nil && cov != nil {
		var err error
		prior, err = estimator.NewGaussian(mean, cov)
		a.refuse("cov0", err)
	}
	return prior
}

// rows reads a list of lists of numbers. It returns nil after an error.
func (a *arguments) rows(name string) (rows [][]float64) {
	for _, item := range a.list(name) {
		row := a.numbersAt(item, name, anyNumber)
		if row == nil {
			return nil
		}
		rows = append(rows, row)
	}
	return rows
}

func (a *arguments) predictionInputs(d *design) [][]float64 {
	at := a.rows("at")
	if d == nil {
		return at
	}
	switch p := len(d.weights.names); {
	case d.x != nil && slices.ContainsFunc(at, func(row []float64) bool { return len(row) != 1 }):
		a.fail(a.get("at").Offset, "", "at must be a list of x, such as [0,2,10]")
	case d.x == nil && slices.ContainsFunc(at, func(row []float64) bool { return len(row) != p }):
		a.fail(a.get("at").Offset, "write it as [[…],[…]]", "for a table, each item of at must be a row with a number for each feature, %d in all", p)
	}
	return at
}

func (b *bayesianFit) predict(a *arguments) []value {
	over := &index{title: b.xLabel}
	if b.x == nil {
		over.title = "x"
	}
	for _, inputs := range b.at {
		prediction, err := b.posterior.Predict(inputs...)
		if a.refuse("at", err) {
			return nil
		}
		b.means, b.sds = append(b.means, prediction.Mean), append(b.sds, prediction.StdDev)
		over.names = append(over.names, strings.Join(indexOfNumbers("", inputs, a.loc).names, separator(a.loc)))
	}
	return []value{list("pred_mean", over, b.means), list("pred_sd", over, b.sds)}
}
