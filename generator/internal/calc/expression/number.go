package expression

import "math"

// number is a float64 with three safeguards. Its range is wide, so that log(normal(39,0,1)) and
// choose(2000,1000)*0.5^2000 come out right. It knows its rounding error, so that what is left when
// equal terms cancel is 0, and not 1.1e-16. And it keeps a remainder, so that 1 - 1e-20 is not 1.
type number struct {
	value     float64 // only the sign, if logScale is not 0
	logScale  float64 // the log of the absolute value, if float64 cannot hold that
	remainder float64 // what rounding has taken from value, if that is known
	noise     float64 // a bound on the error of value and remainder together
}

const (
	// Beyond e^±wideFrom a number is kept by its logarithm. It stops short of float64's subnormal numbers.
	wideFrom = 690
	epsilon  = 0x1p-53
	// variableRoundings is how many roundings a variable's value is taken to have been through.
	variableRoundings = 16
	// seriesRoundings is the like for a probability.
	seriesRoundings = 1000
)

// rounded is x after so many roundings. A whole number is taken as exact.
func rounded(x, roundings float64) number {
	if x == math.Trunc(x) && (math.Abs(x) <= 1<<53 || math.IsInf(x, 0)) {
		return number{value: x}
	}
	return number{value: x, noise: roundings * epsilon * math.Abs(x)}
}

func fromLog(sign, log float64) number {
	if math.Abs(log) < wideFrom || math.IsInf(log, 0) || math.IsNaN(log) {
		return rounded(sign*math.Exp(log), wideFrom)
	}
	return number{value: sign, logScale: log}
}

func (n number) float() float64 {
	if n.logScale == 0 {
		return n.value
	}
	return n.value * math.Exp(n.logScale)
}

// asValue keeps a number that underflows apart from 0: it becomes the least float64, which is shown as a bound.
func (n number) asValue() Value {
	v := Scalar(n.float())
	if n.exceedsFloat() {
		v.Precise = Precise{n}
	}
	if v.Numbers[0] == 0 && n.logScale != 0 && n.value > 0 {
		v.Numbers[0] = math.SmallestNonzeroFloat64
	}
	return v
}

func (n number) isWide() bool { return n.logScale != 0 }

// exceedsFloat reports whether a float64 cannot hold all that is known of the number.
func (n number) exceedsFloat() bool { return n.isWide() || n.remainder != 0 }

// needsKeeping is exceedsFloat for an element of a list, where to keep every remainder would take much memory.
func (n number) needsKeeping() bool { return n.isWide() || n.remainder != 0 && isNearOne(n.value) }

func (v *Value) numberAt(i int) number {
	if v.Precise != nil && v.Precise[i].exceedsFloat() {
		return v.Precise[i]
	}
	return rounded(v.Numbers[i], variableRoundings)
}

func (n number) log() float64 {
	size := math.Abs(n.value)
	if size < 0x1p-1022 { // on amd64, math.Log gives about −709 for every subnormal number
		return math.Log(size*0x1p64) - 64*math.Ln2
	}
	return n.logScale + math.Log(size)
}

func (n number) sign() float64 { return sign(n.value) }

func (n number) negated() number {
	n.value, n.remainder = -n.value, -n.remainder
	return n
}

// numbers are the arguments of a function, as [Args] are.
type numbers [len(Args{})]number

// cancelled is a sum, or 0 if it is only what rounding leaves of terms of some size. A whole number is taken as exact.
// It stands in for the noise of a [number] where that is not kept.
func cancelled(sum, size float64) float64 {
	if math.Abs(sum) <= 2*variableRoundings*epsilon*math.Abs(size) && sum != math.Trunc(sum) && !math.IsInf(size, 0) {
		return 0
	}
	return sum
}

// onStep is the whole number or half that x is but for rounding, or else x.
func onStep(x float64) float64 {
	if step := math.Round(2*x) / 2; math.Abs(x-step) < 1e-3 && cancelled(x-step, x) == 0 {
		return step
	}
	return x
}

// isExtreme reports whether x may have overflowed or underflowed.
func isExtreme(x float64) bool {
	return !(math.Abs(x) > 1e-299 && math.Abs(x) < 1e299)
}

// applyTo is [Function.Apply] for numbers.
func (f *Function) applyTo(operands *numbers) number {
	if f.IsComparison() && !math.IsInf(operands[0].value, 0) {
		return number{value: f.Apply(Args{order(operands), 0})}
	}
	var a Args
	anyWide, anyNoise := false, false
	for i := range operands {
		if operands[i].value == math.SmallestNonzeroFloat64 { // it has underflowed, and is only known to be next to 0
			operands[i] = number{}
		}
		operand := operands[i]
		a[i] = operand.float()
		anyWide, anyNoise = anyWide || operand.logScale != 0, anyNoise || operand.noise != 0
	}
	if f.Name == "floor" || f.Name == "ceil" || f.Name == "round" { // 0.29*100 is 29, and not just below it
		if step := math.Round(2*a[0]) / 2; math.Abs(a[0]-step) <= min(operands[0].noise, 1e-3) {
			a[0] = step
		}
	}
	if operands[0].remainder != 0 && isNearOne(a[0]) && (f.Name == "^" || f.Name == "pow") {
		return powerNearOne(operands[0], operands[1])
	}
	y := f.Apply(a)
	if anyWide || isExtreme(y) {
		if wide, ok := f.applyWide(operands, a); ok && !math.IsNaN(wide.value) {
			return wide
		}
	}
	result := number{value: y}
	if !anyNoise || f.Partials == nil || f.Family != nil && !isNearOne(y) { // a distribution's slopes are slow
		return f.settled(result, a)
	}
	for i, slope := range f.Partials(a, y) {
		if spread := math.Abs(slope) * operands[i].noise; spread < math.MaxFloat64 {
			result.noise += spread
			result.remainder += slope * operands[i].remainder
		}
	}
	result = f.settled(result, a)
	cancels := f.Name == "+" || f.Name == "-" || len(f.Parameters) == 1 && math.Abs(y) < 1e-9
	switch isLost := math.Abs(result.value) <= result.noise; {
	case isLost && cancels:
		result.value = 0
	case isLost && len(f.Parameters) == 1: // as at the pole of tan(pi/2)
		return number{value: math.NaN()}
	}
	whole := math.Round(result.value) // 0.29*100 can count trials
	if math.Abs(result.value-whole+result.remainder) <= min(result.noise, 1e-14*math.Abs(whole)) {
		result.value, result.remainder = whole, 0
	}
	return result
}

// order has the sign of the first operand less the second, and is 0 if only rounding parts them.
func order(operands *numbers) float64 {
	x, y := operands[0], operands[1]
	switch {
	case x.isWide() && y.isWide() && x.value == y.value && areEqual(x.logScale, y.logScale):
		return 0
	case !x.isWide() && !y.isWide() && (!x.isFine() || !y.isFine()) && areEqual(x.value, y.value):
		return 0
	}
	return operators["-"].applyTo(operands).value
}

// applyWide computes through logarithms. It is not ok if the function has no such form.
func (f *Function) applyWide(operands *numbers, a Args) (result number, ok bool) {
	x, y := operands[0], operands[1]
	switch f.Name {
	case "+":
		return addWide(x, y)
	case "-":
		return addWide(x, y.negated())
	case "neg":
		return x.negated(), true
	case "abs":
		return fromLog(1, x.log()), true
	case "*":
		return fromLog(x.sign()*y.sign(), x.log()+y.log()), true
	case "/":
		return fromLog(x.sign()/y.sign(), x.log()-y.log()), true
	case "^", "pow":
		return fromLog(math.Pow(x.sign(), a[1]), a[1]*x.log()), true
	case "sqrt":
		return fromLog(math.Sqrt(x.sign()), x.log()/2), true
	case "log", "log2", "log10":
		return rounded(x.log()*f.Apply(Args{math.E}), 4), x.value > 0 && x.logScale != 0
	case "cdf", "survival":
		return fromLog(1, logTail(f.Family, f.Name == "survival").Apply(a)), true
	case "if":
		if x.value == 0 {
			return operands[2], true
		}
		return y, !math.IsNaN(x.value)
	case "min", "max":
		if difference, _ := addWide(x, y.negated()); (difference.value < 0) == (f.Name == "min") {
			return x, x.logScale != 0
		}
		return y, y.logScale != 0
	}
	if f.Log == nil {
		return number{}, false
	}
	return fromLog(1, f.Log.Apply(a)), true
}

func addWide(x, y number) (sum number, ok bool) {
	larger := max(x.log(), y.log())
	scaled := x.sign()*math.Exp(x.log()-larger) + y.sign()*math.Exp(y.log()-larger)
	return fromLog(sign(scaled), larger+math.Log(math.Abs(scaled))), math.Abs(larger) >= wideFrom-1
}
