package expression

import (
	"math"

	"urok/generator/internal/base/diag"
)

// longestList stops lists that are written in terms of each other from doubling without end.
const longestList = 1_000_000

// Value is a number or a list of numbers.
type Value struct {
	Numbers []float64 // one, unless IsList
	IsList  bool
}

// Scalar is the value of one number.
func Scalar(x float64) Value { return Value{Numbers: []float64{x}} }

// Vector is the value of a list.
func Vector(numbers []float64) Value { return Value{Numbers: numbers, IsList: true} }

// Compute computes the expression from one value for each of [Expr.Variables], element by element over lists.
// No step overflows or underflows if the result does not, and where equal terms cancel the result is exactly 0.
// The fault is for lists that do not fit together.
func (e *Expr) Compute(values []Value) (Value, *diag.Fault) {
	result, fault := compute(e.root, operandsOf(values))
	return Value{result.floats(), result.isList}, fault
}

// operand is a [Value] while it is being computed.
type operand struct {
	numbers []number
	isList  bool
}

func single(n number) operand { return operand{numbers: []number{n}} }

func operandsOf(values []Value) []operand {
	operands := make([]operand, len(values))
	for i, value := range values {
		operands[i] = operand{make([]number, len(value.Numbers)), value.IsList}
		for j, x := range value.Numbers {
			operands[i].numbers[j] = rounded(x, variableRoundings)
		}
	}
	return operands
}

func (o operand) floats() []float64 {
	floats := make([]float64, len(o.numbers))
	for i, n := range o.numbers {
		floats[i] = n.float()
	}
	return floats
}

func (o operand) at(i int) number {
	if o.isList {
		return o.numbers[i]
	}
	return o.numbers[0]
}

func compute(node *Node, variables []operand) (operand, *diag.Fault) {
	arguments := make([]operand, len(node.Args))
	for i, argument := range node.Args {
		var fault *diag.Fault
		if arguments[i], fault = compute(argument, variables); fault != nil {
			return operand{}, fault
		}
	}
	switch node.Kind {
	case Number:
		return single(rounded(node.Value, 1)), nil
	case Name:
		return variables[node.slot], nil
	case Call:
		return computeCall(node, arguments)
	case Reduction:
		return computeReduction(node, arguments[0])
	case List:
		list := operand{isList: true}
		for _, argument := range arguments {
			if len(list.numbers)+len(argument.numbers) > longestList {
				return operand{}, diag.Faultf(node.Offset, "the list is longer than %d numbers", longestList)
			}
			list.numbers = append(list.numbers, argument.numbers...)
		}
		return list, nil
	case Index:
		return computeIndex(node, arguments[0], arguments[1])
	default:
		return node.computed, nil
	}
}

// UnequalLengths is the fault of an operation on two lists that do not fit.
func UnequalLengths(offset, first, second int) *diag.Fault {
	return diag.Faultf(offset, "lists of %d and %d elements cannot be combined", first, second).
		WithFix("lists combine element by element: give them the same length")
}

// NotAList is the fault of a [Reduction] or an [Index] on a single number.
func NotAList(node *Node) *diag.Fault {
	if node.Kind == Index {
		return diag.Faultf(node.Offset, "what stands before [ is a single number, not a list").WithFix("write a product with *, and group with round parentheses")
	}
	return diag.Faultf(node.Offset, "%s takes a list, and this is a single number", node.Function.Name)
}

// Position checks an index into a list of some length.
func Position(offset int, index float64, length int) (int, *diag.Fault) {
	if index != math.Trunc(index) || index < 0 || index >= float64(length) {
		return 0, diag.Faultf(offset, "the list has no element %g: its %d elements are numbered from 0", index, length)
	}
	return int(index), nil
}

func computeCall(node *Node, arguments []operand) (operand, *diag.Fault) {
	length, isList := 1, false
	for _, argument := range arguments {
		if !argument.isList {
			continue
		}
		if isList && len(argument.numbers) != length {
			return operand{}, UnequalLengths(node.Offset, length, len(argument.numbers))
		}
		length, isList = len(argument.numbers), true
	}
	result := operand{make([]number, length), isList}
	for i := range result.numbers {
		var operands [len(Args{})]number
		for j, argument := range arguments {
			operands[j] = argument.at(i)
		}
		result.numbers[i] = node.Function.applyTo(operands)
	}
	return result, nil
}

func computeReduction(node *Node, list operand) (operand, *diag.Fault) {
	name := node.Function.Name
	switch {
	case !list.isList:
		return operand{}, NotAList(node)
	case len(list.numbers) == 0:
		return operand{}, diag.Faultf(node.Offset, "the list is empty")
	case name != "sum" && name != "mean":
		result := rounded(node.Function.Reduce(list.floats()), variableRoundings)
		if name == "sd" && result.value <= list.numbers[0].noise {
			result.value = 0
		}
		return single(result), nil
	}
	var total number
	add := operators["+"]
	for _, n := range list.numbers {
		total = add.applyTo([len(Args{})]number{total, n})
	}
	if name == "mean" {
		total = operators["/"].applyTo([len(Args{})]number{total, {value: float64(len(list.numbers))}})
	}
	return single(total), nil
}

func computeIndex(node *Node, list, indices operand) (operand, *diag.Fault) {
	if !list.isList {
		return operand{}, NotAList(node)
	}
	picked := operand{isList: indices.isList}
	for _, index := range indices.floats() {
		i, fault := Position(node.Args[1].Start(), index, len(list.numbers))
		if fault != nil {
			return operand{}, fault
		}
		picked.numbers = append(picked.numbers, list.numbers[i])
	}
	return picked, nil
}
