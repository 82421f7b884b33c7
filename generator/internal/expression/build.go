package expression

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
)

// notInBrowser stands in the postfix form for a function that a browser cannot compute.
const notInBrowser = ""

type evaluator func(values []float64) float64

// builder turns expr's tree into closures, which need no boxing and no integer rules as its machine does.
type builder struct {
	Expr
	placeholders map[string]token
}

func build(tokens []token) (*Expr, *Error) {
	b := builder{placeholders: map[string]token{}}
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.text
		if t.kind == number || t.kind == variable || t.kind == call {
			words[i] = "t" + strconv.Itoa(i)
			b.placeholders[words[i]] = t
		}
	}
	tree, err := parser.Parse(strings.Join(words, " "))
	if err != nil {
		return nil, errorAt(0, "the expression is too complex")
	}
	b.eval = b.node(tree.Node)
	return &b.Expr, nil
}

// node meets only these four kinds, as the scanner admits nothing else.
func (b *builder) node(node ast.Node) evaluator {
	switch node := node.(type) {
	case *ast.UnaryNode:
		operand := b.node(node.Node)
		if node.Operator == "+" {
			return operand
		}
		b.postfix = append(b.postfix, "neg")
		return func(v []float64) float64 { return -operand(v) }
	case *ast.BinaryNode:
		left, right := b.node(node.Left), b.node(node.Right)
		b.postfix = append(b.postfix, node.Operator)
		return binary(node.Operator, left, right)
	case *ast.CallNode:
		return b.call(find(b.placeholders[node.Callee.String()].text, len(node.Arguments)), node.Arguments)
	default:
		return b.leaf(b.placeholders[node.String()])
	}
}

func binary(operator string, left, right evaluator) evaluator {
	switch operator {
	case "+":
		return func(v []float64) float64 { return left(v) + right(v) }
	case "-":
		return func(v []float64) float64 { return left(v) - right(v) }
	case "*":
		return func(v []float64) float64 { return left(v) * right(v) }
	case "/":
		return func(v []float64) float64 { return left(v) / right(v) }
	default:
		return func(v []float64) float64 { return math.Pow(left(v), right(v)) }
	}
}

func (b *builder) leaf(t token) evaluator {
	if t.kind == number {
		b.postfix = append(b.postfix, strconv.FormatFloat(t.value, 'g', -1, 64))
		return func([]float64) float64 { return t.value }
	}
	b.postfix = append(b.postfix, "$"+t.text)
	i := slices.IndexFunc(b.variables, func(v Variable) bool { return v.Name == t.text })
	if i < 0 {
		i, b.variables = len(b.variables), append(b.variables, Variable{t.text, t.offset})
	}
	return func(v []float64) float64 { return v[i] }
}

func (b *builder) call(f *Function, arguments []ast.Node) evaluator {
	result := b.node(arguments[0])
	switch {
	case f.one != nil:
		x := result
		result = func(v []float64) float64 { return f.one(x(v)) }
		b.postfix = append(b.postfix, f.browser)
	case f.two != nil:
		for _, argument := range arguments[1:] {
			x, y := result, b.node(argument)
			result = func(v []float64) float64 { return f.two(x(v), y(v)) }
			b.postfix = append(b.postfix, f.browser)
		}
	default:
		x, y, z := result, b.node(arguments[1]), b.node(arguments[2])
		result = func(v []float64) float64 { return f.three(x(v), y(v), z(v)) }
		b.postfix = append(b.postfix, f.browser)
	}
	return result
}
