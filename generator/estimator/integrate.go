package estimator

import (
	"container/heap"
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate/quad"
)

// NoIntegral is the reason for an integral that diverges, or whose function is undefined on part of the interval.
const NoIntegral Reason = "no_integral"

// Integrate is the integral of f from low to high, by adaptive Gauss–Legendre quadrature. It has about twelve
// right digits for a smooth f, and about seven where f is unbounded but integrable, as Beta(½, ½) is.
// A peak far narrower than a thousandth of the interval may be missed, unless it lies at 0.
func Integrate(f func(x float64) float64, low, high float64) (Maybe[float64], error) {
	return IntegrateThrough(f, low, high, nil)
}

// IntegrateThrough is [Integrate] for a function whose narrow peaks, steps and poles lie at known places, given in order,
// or between neighbouring ones. It misses none of them, however wide the interval.
func IntegrateThrough(f func(x float64) float64, low, high float64, landmarks []float64) (Maybe[float64], error) {
	if f == nil || !(low <= high) || math.IsInf(low, 0) || math.IsInf(high, 0) {
		return Maybe[float64]{}, errorf(ErrDomain, "an integral needs a function, and finite ends in order, not %g and %g",
			low, high)
	}
	const mostSplits, wanted, tolerated = 5000, 1e-13, 1e-6
	var open, settled pieces
	var size float64
	cuts := firstCuts(f, low, high, landmarks)
	for i := 1; i < len(cuts); i++ {
		p := newPiece(f, cuts[i-1], cuts[i], gauss(f, cuts[i-1], cuts[i]))
		open, size = append(open, p), size+math.Abs(p.left)+math.Abs(p.right)
	}
	heap.Init(&open)
	for splits := 0; splits < mostSplits && len(open) > 0 && math.Abs(open[0].change) > wanted*size; splits++ {
		p := heap.Pop(&open).(piece)
		if p.settle() {
			settled = append(settled, p)
			continue
		}
		size -= math.Abs(p.left) + math.Abs(p.right)
		middle := p.low/2 + p.high/2
		for _, half := range []piece{newPiece(f, p.low, middle, p.left), newPiece(f, middle, p.high, p.right)} {
			half.ratio, half.lastRatio = half.change/p.change, p.ratio
			size += math.Abs(half.left) + math.Abs(half.right)
			heap.Push(&open, half)
		}
	}
	var sum, doubt float64
	for _, p := range append(open, settled...) {
		sum, doubt = sum+p.left+p.right, doubt+math.Abs(p.change)
	}
	switch {
	case !(doubt <= tolerated*size) || math.IsInf(size, 0):
		return undefined[float64](NoIntegral), nil
	case math.Abs(sum) <= 10*wanted*size: // what is left when the parts of an odd function cancel
		return defined(0.0), nil
	}
	return defined(sum), nil
}

// firstCuts are even, and also close in on the landmarks and on 0, where a density on a very wide interval usually has its mass.
func firstCuts(f func(float64) float64, low, high float64, landmarks []float64) []float64 {
	const even, halvings = 128, 40
	cuts := []float64{low, high}
	add := func(x float64) {
		if low < x && x < high {
			cuts = append(cuts, x)
		}
	}
	step := high/even - low/even
	for i := 1; i < even; i++ {
		if x := low*(1-float64(i)/even) + high*(float64(i)/even); math.Abs(x) > step/1024 {
			add(x)
		}
	}
	add(0)
	for i := range halvings {
		add(math.Ldexp(step, -i))
		add(-math.Ldexp(step, -i))
	}
	// The pieces beside a pole must be halved several times for settle to sum them, so no cut comes too near one.
	poles := slices.DeleteFunc(slices.Clone(landmarks), func(x float64) bool { return !math.IsInf(f(x), 0) })
	addClear := func(x float64) {
		if !slices.ContainsFunc(poles,
			func(pole float64) bool { return x != pole && math.Abs(x-pole) < max(1e-4*math.Abs(pole), 1e-30) }) {
			add(x)
		}
	}
	for i, x := range landmarks {
		addClear(x)
		nearest := math.Inf(1)
		for _, neighbour := range []int{i - 1, i + 1} {
			if 0 <= neighbour && neighbour < len(landmarks) {
				nearest = min(nearest, math.Abs(x-landmarks[neighbour]))
			}
		}
		if nearest > step { // a lone landmark does not tell how narrow its peak is
			nearest = max(1e-12*math.Abs(x), math.Ldexp(step, -halvings))
		}
		for away := step; away > nearest && away > 0; away /= 8 {
			addClear(x - away)
			addClear(x + away)
		}
	}
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

// piece is part of the interval, with the integrals over its halves.
type piece struct {
	low, high, left, right float64
	// change is what halving did to the estimate. The ratios are of each change to the one before.
	change, ratio, lastRatio float64
}

func newPiece(f func(float64) float64, low, high, whole float64) piece {
	middle := low/2 + high/2
	p := piece{low: low, high: high, left: gauss(f, low, middle), right: gauss(f, middle, high)}
	p.change = p.left + p.right - whole
	return p
}

// settle reports whether the piece is too narrow to halve. Beside a singularity like x^-½ the changes
// shrink geometrically, so the rest of them can be summed.
func (p *piece) settle() bool {
	width, scale := p.high-p.low, max(math.Abs(p.low), math.Abs(p.high))
	if narrow := width < max(1e-7*scale, 1e-40); narrow && 0 < p.ratio && p.ratio < 0.9999 &&
		math.Abs(p.ratio-p.lastRatio) < 1e-3*(1-p.ratio) {
		p.left, p.change = p.left+p.change*p.ratio/(1-p.ratio), 0
		return true
	}
	return width < max(1e-13*scale, 1e-100)
}

var gaussNodes, gaussWeights = func() (nodes, weights [10]float64) {
	quad.Legendre{}.FixedLocations(nodes[:], weights[:], -1, 1)
	return nodes, weights
}()

func gauss(f func(float64) float64, low, high float64) (sum float64) {
	middle, half := low/2+high/2, high/2-low/2
	for i, node := range gaussNodes {
		sum += gaussWeights[i] * half * f(middle+half*node)
	}
	return sum
}

// pieces is a heap with the least certain piece first.
type pieces []piece

func (h pieces) Len() int           { return len(h) }
func (h pieces) Less(i, j int) bool { return math.Abs(h[i].change) > math.Abs(h[j].change) }
func (h pieces) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *pieces) Push(p any)        { *h = append(*h, p.(piece)) }

func (h *pieces) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
