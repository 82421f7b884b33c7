package inference

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// A moment exists if what it takes from each tail dies away. Draws and lattices cannot show that: those of the odds
// after one success settle on a mean that is not there. So each tail is walked, far beyond any draw.

const (
	// logIgnored is the log of a share of a moment that no longer counts, about that of a normal tail at nine standard
	// deviations. What lies beyond such a gap is ignored, or hardly any ratio or exponential would have a mean.
	logIgnored = -40
	// mostOnRidge is the most coordinates among which a tail is followed along its ridge. More have light tails.
	mostOnRidge = 40
	// tailWork bounds the nominal nanoseconds of computing the quantities along the tails.
	tailWork = 500_000_000
)

// tailsOf gives the two tails of a coordinate, and says of each whether it looks heavier than a normal one.
func (s *Solution) tailsOf(coordinate int, from []float64) (tails []estimator.Tail, looksHeavy []bool) {
	domain := s.Coordinates[coordinate].Domain
	at := s.quantilesOf(coordinate, 0.5, 0.25, 0.75, 0.00025, 0.99975)
	for i, x := range at {
		at[i] = domain.Unconstrain(x)
	}
	spread, unit := at[2]-at[1], 0.25
	if domain == estimator.Reals() {
		unit = spread
	}
	for side, direction := range []float64{-1, 1} {
		tails = append(tails, estimator.Tail{From: from, Coordinate: coordinate, Spread: direction * spread})
		looksHeavy = append(looksHeavy, math.Abs(at[3+side]-at[0]) > 4.5*unit)
	}
	return tails, looksHeavy
}

func (s *Solution) quantilesOf(coordinate int, levels ...float64) []float64 {
	at := make([]float64, len(levels))
	if s.sampled == nil {
		for i, level := range levels {
			at[i], _ = s.Integrated.Marginals[coordinate].Quantile(level)
		}
		return at
	}
	// A few thousand draws show a tail. Where none is followed along its ridge, only the spread counts.
	perChain := 1000
	if len(s.Coordinates) > mostOnRidge {
		perChain = 50
	}
	var draws []float64
	for _, chain := range s.sampled.Chains {
		for _, x := range Thinned(chain, perChain) {
			draws = append(draws, x[coordinate])
		}
	}
	slices.Sort(draws)
	for i, level := range levels {
		at[i] = stat.Quantile(level, stat.Empirical, draws, nil)
	}
	return at
}

// offCentre is a point of the posterior at which no symmetry hides anything, as a = 0 would hide the tail of a/b.
func (s *Solution) offCentre() []float64 {
	if s.sampled != nil {
		return s.sampled.Chains[0][0]
	}
	x := make([]float64, len(s.Coordinates))
	for i := range x {
		x[i] = s.quantilesOf(i, 0.6+0.05*float64(i))[0]
	}
	return x
}

// withCoordinate is a copy of a point in which one coordinate has another value.
func withCoordinate(point []float64, coordinate int, value float64) []float64 {
	return slices.Replace(slices.Clone(point), coordinate, coordinate+1, value)
}

// tailJudge measures how fast the quantities grow along tails.
type tailJudge struct {
	*Solution
	// program gives, for each element of each subject, its mean and then its sd, given the input.
	program *autodiff.Program
	// heaviness has for each element the rate at which its size grows, over that at which the mass falls, in the worst
	// tail that counts for its first and for its second moment. Moment m exists if m times this is less than 1.
	heaviness [][2]float64
	// widths are those of the elements' intervals.
	widths []float64
	work   int
}

// conditionalMoments are the mean and the sd of a subject at a point: those of its distribution if it is a prediction.
func (s *Solution) conditionalMoments(subject subject) (mean, sd *autodiff.Node) {
	f, nodes := s.averaged(subject)
	each := func(node *autodiff.Node) *autodiff.Node {
		if node.Size == len(subject.elements) {
			return node
		}
		return autodiff.Gather(node, make([]int, len(subject.elements))...)
	}
	if f == nil {
		return nodes[0], each(autodiff.Constant(0))
	}
	moment := func(which int) *autodiff.Node {
		return each(autodiff.Apply(model.Moment(f, func(d estimator.Distribution) float64 {
			mean, sd := d.Moments()
			return [...]float64{mean, sd}[which]
		}), nodes...))
	}
	return moment(0), moment(1)
}

// judgeTails takes away the moments that do not exist, and computes anew those that a heavy tail has spoilt.
func (s *Solution) judgeTails(ctx context.Context, subjects []subject) error {
	subjects = slices.DeleteFunc(slices.Clone(subjects), func(subject subject) bool {
		return s.Integrated != nil && s.CoordinateOf(subject.Statement) >= 0 // quadrature has followed its tails
	})
	if len(subjects) == 0 {
		return nil
	}
	var means, sds []*autodiff.Node
	for _, subject := range subjects {
		mean, sd := s.conditionalMoments(subject)
		means, sds = append(means, mean), append(sds, sd)
	}
	j := &tailJudge{Solution: s, program: autodiff.Compile(slices.Concat(means, sds)...)}
	j.heaviness = make([][2]float64, autodiff.Concat(means...).Size)
	for _, subject := range subjects {
		for _, e := range subject.elements {
			j.widths = append(j.widths, e.High.Value-e.Low.Value)
		}
	}
	j.walkCoordinates(ctx)
	j.walkUniforms(ctx)
	if err := j.walkPoles(ctx, means); err != nil {
		return err
	}
	heaviness, refiner := j.heaviness, momentRefiner{Solution: s}
	for i, subject := range subjects {
		size := len(subject.elements)
		draws := sync.OnceValues(func() ([][][]float64, error) { return s.DrawsOf(ctx, autodiff.Concat(means[i], sds[i])) })
		for element := range size {
			n := moments{mean: autodiff.Gather(means[i], element), sd: autodiff.Gather(sds[i], element)}
			n.heaviness, n.draws = heaviness[element], func() (means, sds [][]float64) {
				if all, err := draws(); err == nil {
					return all[element], all[size+element]
				}
				return nil, nil
			}
			e := &subject.elements[element]
			for order, reason := range []estimator.Reason{e.Mean.Reason, e.SD.Reason} {
				if e.Masses != nil && reason != "" { // draws cannot give what the sum over outcomes could not
					n.heaviness[order] = 1
				}
			}
			refiner.refine(ctx, &e.Summary, n)
		}
		heaviness = heaviness[size:]
	}
	return ctx.Err()
}

func (j *tailJudge) walkCoordinates(ctx context.Context) {
	target, from := j.Posterior(nil), j.offCentre()
	for i := range j.Coordinates {
		tails, looksHeavy := j.tailsOf(i, from)
		for side, tail := range tails {
			grows := j.judge(tail.Walk(ctx, target), true)
			if tail.AlongRidge = true; grows && looksHeavy[side] && len(from) > 1 && len(from) <= mostOnRidge {
				j.judge(tail.Walk(ctx, target), true)
			}
		}
	}
}

// walkUniforms follows the tails of the predictions, through the uniform numbers from which they are drawn.
func (j *tailJudge) walkUniforms(ctx context.Context) {
	from := j.Complete(j.offCentre())
	level := estimator.Target{
		Domains:    []estimator.Domain{{High: 1}},
		LogDensity: func(_, _ []float64) float64 { return 0 },
	}
	for i := len(j.Coordinates); i < len(from) && j.work < tailWork; i++ {
		if !j.program.Reads(i) {
			continue
		}
		for _, direction := range []float64{-2, 2} {
			points := estimator.Tail{From: from[i : i+1], Spread: direction}.Walk(ctx, level)
			for k, p := range points {
				points[k].At = withCoordinate(from, i, p.At[0])
			}
			j.judge(points, true)
		}
	}
}

// growth follows one moment of one element along a tail.
type growth struct {
	// first is the first distance of the element from where it began, and logSize the log of the latest.
	first, logSize    float64
	strides           int     // with a distance
	rate              float64 // the latest rise of logSize, over the fall of the log mass
	isOver, isIgnored bool
}

// step takes the distance at the next point. With mayIgnore, a moment is settled once it takes next to nothing there.
func (g *growth) step(size, order float64, before, here estimator.TailPoint, mayIgnore bool) {
	if !isFinite(size) { // past an overflow nothing is known, and what went before stands
		g.isOver = true
		return
	}
	logShare := here.LogMass
	if size > 0 {
		logSize := math.Log(size)
		if g.strides++; g.strides == 1 {
			g.first, g.logSize = size, logSize
		}
		rise := logSize - g.logSize
		if g.rate, g.logSize = 0, logSize; rise > 0.02 {
			g.rate = rise / max(before.LogMass-here.LogMass, 1e-9)
		}
		logShare += order * max(logSize-math.Log(g.first), 0)
	}
	g.isIgnored = mayIgnore && logShare < logIgnored
	g.isOver = g.isIgnored
}

// judge takes the quantities along one tail, and reports whether any of them may grow there.
func (j *tailJudge) judge(points []estimator.TailPoint, mayIgnore bool) (grows bool) {
	if len(points) < 3 || j.work > tailWork {
		return false
	}
	count := len(j.heaviness)
	growths := make([]growth, 2*count) // by element and moment
	first := j.program.Values(j.Complete(points[0].At))
	isOpen := func(g growth) bool { return !g.isOver }
	for k := 1; k < len(points) && slices.ContainsFunc(growths, isOpen); k++ {
		values := j.program.Values(j.Complete(points[k].At))
		j.work += j.program.Cost()
		for element := range count {
			ofMean := math.Abs(values[element] - first[element])
			ofSD := math.Abs(values[count+element] - first[count+element])
			for moment, size := range [...]float64{ofMean, ofMean + ofSD} {
				if g := &growths[2*element+moment]; !g.isOver {
					g.step(size, float64(moment+1), points[k-1], points[k], mayIgnore)
				}
			}
		}
	}
	for i, g := range growths {
		// The climbs along a ridge stir the last digits of a quantity that stays where it is.
		if g.strides > 0 && !g.isOver && math.Exp(g.logSize) < 1e-6*j.widths[i/2] {
			continue
		}
		// One stride does not show whether a quantity levels off.
		if grows = grows || g.rate > 0 || g.isIgnored && g.strides == 1; !g.isIgnored {
			j.heaviness[i/2][i%2] = max(j.heaviness[i/2][i%2], g.rate)
		}
	}
	return grows
}
