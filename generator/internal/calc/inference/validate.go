package inference

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// mostRowNumbers bounds the log likelihoods that are held at a time.
const mostRowNumbers = 16_000_000

// Validation is how well a model predicts each row of its data from the others: the expected log predictive density
// by leaving one out, its standard error over the rows, and the same density by WAIC.
type Validation struct {
	LOO, SE, WAIC estimator.Maybe[estimator.Estimate]
}

// validator works on the rows of all observed statements together.
type validator struct {
	*Solution
	rows       []model.Row
	needsRefit []bool // see [model.Graph.NeedsRefit]
	// given has each row's log likelihood given all unknowns, and leftOut the same with the discrete ones summed out.
	given, leftOut *autodiff.Node
}

// AddValidation fills in that of a report. What cannot be estimated has its reason there, and a warning with the fix.
func (s *Solution) AddValidation(ctx context.Context, report *Report) error {
	missing := func(reason estimator.Reason) Validation {
		return Validation{noEstimate(reason), noEstimate(reason), noEstimate(reason)}
	}
	if !s.Observes() {
		report.Validation = missing(estimator.NoData)
		return nil
	}
	if at := slices.IndexFunc(s.Statements, (*model.Statement).IsIncrement); at >= 0 {
		report.Validation = missing(NoRows)
		report.warn(s.Statements[at], "loo and waic need the data row by row, and target += does not say what its rows are",
			"write the likelihood with ~, or compare the models by log_evidence")
		return nil
	}
	v, err := s.newValidator()
	if err == nil {
		err = v.findHiddenMass(ctx)
	}
	if err == nil && s.sampled != nil {
		report.Validation, err = v.fromDraws(ctx, report)
	} else if err == nil {
		report.Validation, err = v.fromLattices(ctx, report)
	}
	if errors.Is(err, estimator.ErrWork) {
		report.Validation, err = missing(Imprecise), nil
		report.warn(s.Ordered[0], "loo and waic need more steps than urok allows for a model of this size", "use fewer rows")
	}
	return err
}

func (s *Solution) newValidator() (*validator, error) {
	v := &validator{Solution: s}
	var given []*autodiff.Node
	for _, statement := range s.Observations() {
		each, needsRefit := s.RowLogLikelihoods(statement), s.NeedsRefit(statement)
		for i := range each.Size {
			v.rows = append(v.rows, model.Row{Statement: statement, Index: i})
			v.needsRefit = append(v.needsRefit, needsRefit(i))
		}
		given = append(given, each)
	}
	v.given = autodiff.Concat(given...)
	if v.leftOut = s.SummedOut(v.given); v.leftOut == nil {
		return nil, estimator.ErrWork
	}
	return v, nil
}

// affordable is the number of points at which all rows can be computed within a share of the bound on work.
func (v *validator) affordable(share int) int {
	return model.MaxWork / share / (autodiff.Compile(v.given, v.leftOut).Cost() + 80*len(v.rows))
}

// eachRow gives each element of a node at all points. It computes as many rows at a time as the memory allows.
func eachRow(ctx context.Context, points [][]float64, node *autodiff.Node, visit func(row int, logs []float64)) error {
	for block := range slices.Chunk(autodiff.Positions(node.Size), max(mostRowNumbers/len(points), 1)) {
		columns, err := EvaluateAll(ctx, points, autodiff.Gather(node, block...))
		if err != nil {
			return err
		}
		for i, row := range block {
			visit(row, columns[i])
		}
	}
	return nil
}

// fromDraws weighs the draws by Pareto-smoothed importance sampling.
func (v *validator) fromDraws(ctx context.Context, report *Report) (result Validation, err error) {
	cloud, err := v.cloud(ctx)
	if err != nil {
		return result, err
	}
	const fewestPerChain, mostPerChain = 100, 4000
	length := min(len(cloud[0]), mostPerChain, v.affordable(5)/len(cloud))
	if length < min(len(cloud[0]), fewestPerChain) {
		return result, estimator.ErrWork
	}
	var points [][]float64
	for _, chain := range cloud {
		points = append(points, Thinned(chain, length)...)
	}
	validate := func(node *autodiff.Node) (*estimator.Validation, error) {
		var rows estimator.Validation
		var rowErr error
		err := eachRow(ctx, points, node, func(row int, logs []float64) {
			add := rows.Add
			if v.needsRefit[row] {
				add = rows.AddUnknown
			}
			rowErr = cmp.Or(rowErr, add(slices.Collect(slices.Chunk(logs, length))))
		})
		return &rows, cmp.Or(err, rowErr)
	}
	weighed, err := validate(v.given)
	if result.WAIC = weighed.WAIC(); err == nil && v.leftOut != v.given {
		weighed, err = validate(v.leftOut)
	}
	if err != nil {
		return result, err
	}
	refits, err := v.refit(ctx, weighed.Unknown(), report)
	for row, estimate := range refits {
		err = errors.Join(err, weighed.Refit(row, estimate))
	}
	if weighed.Unknown() == nil {
		v.refitDoubtful(ctx, weighed, v.affordableRefits()/2-len(refits))
	}
	rows := make([]estimator.Estimate, len(v.rows))
	for i, row := range weighed.Rows {
		rows[i] = row.LOO
	}
	return result.with(weighed.LOO().Value, rows, weighed.Unknown() == nil), cmp.Or(err, ctx.Err())
}

func (v Validation) with(loo estimator.Estimate, rows []estimator.Estimate, isKnown bool) Validation {
	if v.LOO, v.SE = some(loo), estimator.SumSE(rows); !isKnown {
		v.LOO, v.SE = noEstimate(Influential), noEstimate(Influential)
	}
	return v
}

// fromLattices averages over shifted lattices. They reach so far into the tails that their weights need no smoothing.
func (v *validator) fromLattices(ctx context.Context, report *Report) (result Validation, err error) {
	size := largestLattice(latticeSizes[:3], v.affordable(30)/shifts)
	if shifts*size > v.affordable(5) {
		return result, estimator.ErrWork
	}
	// loos and largestShares are by row and shift, and waics by shift.
	loos, largestShares := make([][shifts]float64, len(v.rows)), make([][shifts]float64, len(v.rows))
	waics := make([]float64, shifts)
	err = v.eachShift(ctx, size, mostStretched, func(shift int, points [][]float64, weights []float64) error {
		addWAIC := func(_ int, logs []float64) { waics[shift] += waicOf(logs, weights) }
		err := eachRow(ctx, points, v.leftOut, func(row int, logs []float64) {
			inverse, largestShare := logMeanPower(logs, weights, -1)
			loos[row][shift], largestShares[row][shift] = -inverse, largestShare
			if v.leftOut == v.given {
				addWAIC(row, logs)
			}
		})
		if err == nil && v.leftOut != v.given {
			err = eachRow(ctx, points, v.given, addWAIC)
		}
		return err
	})
	if err != nil {
		return result, err
	}
	// Quadrature leaves an error of its own, which all lattices share.
	least := [...]float64{1e-12, 1e-5, 5e-4}[len(v.Coordinates)]
	rows, totals := make([]estimator.Estimate, len(v.rows)), make([]float64, shifts)
	var unknown []int
	for i := range rows {
		isDominated := slices.Max(largestShares[i][:]) > max(0.02, 30/float64(size))
		if rows[i] = meanOf(loos[i][:]); v.needsRefit[i] || isDominated || !(rows[i].Error < 2e-3) {
			unknown = append(unknown, i)
		} else {
			floats.Add(totals, loos[i][:])
		}
	}
	refits, err := v.refit(ctx, unknown, report)
	loo, waic := meanOf(totals), meanOf(waics)
	for _, row := range unknown {
		rows[row], loo.Value = refits[row], loo.Value+refits[row].Value
	}
	loo.Error, waic.Error = max(loo.Error, least), max(waic.Error, least)
	result.WAIC = some(waic)
	return result.with(loo, rows, len(refits) == len(unknown)), err
}

// logMeanPower is the log of the weighted mean of exp(power·log), with the largest share that one point has in it.
// Points whose log is not finite are left out: only the far corners of a lattice can leave the posterior.
func logMeanPower(logs, weights []float64, power float64) (logMean, largestShare float64) {
	top := math.Inf(-1)
	for _, log := range logs {
		if isFinite(log) {
			top = max(top, power*log)
		}
	}
	var sum, largest, total float64
	for i, log := range logs {
		if isFinite(log) {
			term := weights[i] * math.Exp(power*log-top)
			sum, largest, total = sum+term, max(largest, term), total+weights[i]
		}
	}
	return top + math.Log(sum/total), largest / sum
}

// waicOf is one row's part of WAIC.
func waicOf(logs, weights []float64) float64 {
	predicted, _ := logMeanPower(logs, weights, 1)
	logs, weights = slices.Clone(logs), slices.Clone(weights)
	for i, log := range logs {
		if !isFinite(log) {
			logs[i], weights[i] = predicted, 0
		}
	}
	return predicted - stat.PopVariance(logs, weights)
}
