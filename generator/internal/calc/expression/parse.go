package expression

import "slices"

const decimalFix = "write decimals with a point: 0.5"

// Parse reads src as [Compile] does, and gives its tree. src begins at the offset start of a longer text,
// and all offsets count from the beginning of that.
func Parse(src string, start int, known func(name string) bool) (*Node, *Error) {
	return parseAll(src, start, known, (*parser).expression)
}

// parser is a recursive descent, with a method for each level of precedence. After an error it sees only
// the end of the text, so that the methods need not check.
type parser struct {
	tokens []token
	at     int
	err    *Error
}

func parseAll[T any](src string, start int, known func(string) bool, rule func(*parser) *T) (*T, *Error) {
	tokens, err := scan(src, start, known)
	if err != nil {
		return nil, err
	}
	p := &parser{tokens: tokens}
	result := rule(p)
	if p.peek().kind != endToken {
		p.failAfterOperand()
	}
	if p.err != nil {
		return nil, p.err
	}
	return result, nil
}

func (p *parser) peek() token { return p.tokens[p.at] }

func (p *parser) take() token {
	t := p.peek()
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

// accept takes the next token if it is one of the signs.
func (p *parser) accept(signs ...string) (token, bool) {
	if !slices.ContainsFunc(signs, p.peek().is) {
		return token{}, false
	}
	return p.take(), true
}

// fail keeps the first error, and returns a node to stand in for what could not be read.
func (p *parser) fail(err *Error) *Node {
	if p.err == nil {
		p.err = err
	}
	p.at = len(p.tokens) - 1
	return &Node{}
}

func (p *parser) expression() *Node { return p.chain(p.conjunction, "or") }

func (p *parser) conjunction() *Node { return p.chain(p.comparison, "and") }

// comparison reads 0 < x < 1 as mathematics does: both must hold.
func (p *parser) comparison() *Node {
	signs := []string{"<", ">", "<=", ">=", "==", "!="}
	result := p.sum()
	start := p.at
	for left := result; ; {
		isFirst := p.at == start
		t, ok := p.accept(signs...)
		if !ok {
			return result
		}
		if !isFirst && left.Any(func(n *Node) bool { return n.Calls("and") }) {
			// The middle term is used twice, so nesting would double the tree at each level.
			return p.fail(errorAt(t.offset, "these comparisons are nested too deeply").withFix("join them with and"))
		}
		right := p.sum()
		pair := newCall(operators[t.text], t.offset, left, right)
		if !isFirst {
			pair = newCall(operators["and"], t.offset, result, pair)
		}
		result, left = pair, right
	}
}

func (p *parser) sum() *Node { return p.chain(p.product, "+", "-") }

func (p *parser) product() *Node { return p.chain(p.signed, "*", "/") }

// chain reads operands joined by signs, from left to right.
func (p *parser) chain(operand func() *Node, signs ...string) *Node {
	left := operand()
	for t, ok := p.accept(signs...); ok; t, ok = p.accept(signs...) {
		left = operate(t, left, operand())
	}
	return left
}

func operate(t token, left, right *Node) *Node {
	// 1 - cdf(…) or 1 - sigmoid(…) would lose every digit of a far tail.
	if t.text == "-" && left.Kind == Number && left.Value == 1 && right.Kind == Call {
		switch {
		case right.Function.complement != nil:
			return newCall(right.Function.complement, left.Offset, right.Args...)
		case right.Calls("sigmoid"):
			return newCall(right.Function, left.Offset, newCall(operators["neg"], t.offset, right.Args...))
		}
	}
	return newCall(operators[t.text], t.offset, left, right)
}

func (p *parser) signed() *Node {
	switch t, _ := p.accept("+", "-"); t.text {
	case "+":
		return p.signed()
	case "-":
		return newCall(operators["neg"], t.offset, p.signed())
	}
	base := p.indexed()
	if t, ok := p.accept("^"); ok {
		return operate(t, base, p.signed())
	}
	return base
}

func (p *parser) indexed() *Node {
	node := p.operand()
	if node.Kind == Number {
		return node
	}
	for t, ok := p.accept("["); ok; t, ok = p.accept("[") {
		node = &Node{Kind: Index, Offset: t.offset, Args: []*Node{node, p.expression()}}
		p.close(t, "]")
	}
	return node
}

func (p *parser) operand() *Node {
	before := p.tokens[max(p.at-1, 0)]
	switch t := p.take(); {
	case t.kind == numberToken:
		return &Node{Kind: Number, Offset: t.offset, Value: t.value}
	case t.kind == variableToken:
		return &Node{Kind: Name, Offset: t.offset, Name: t.text}
	case t.kind == callToken:
		return p.call(t)
	case t.is("("):
		inner := p.expression()
		p.close(t, ")")
		return inner
	case t.is("["):
		return p.list(t)
	case t.kind == keywordToken:
		return p.fail(errorAt(t.offset, `"%s =" cannot stand in an expression`, t.text).withFix(equalsFix))
	case t.kind == endToken:
		return p.fail(errorAt(t.offset, "a value is missing after %q", before.text))
	default:
		return p.fail(errorAt(t.offset, "a value is missing before %q", t.text))
	}
}

func (p *parser) list(opening token) *Node {
	list := &Node{Kind: List, Offset: opening.offset}
	for more := true; more; _, more = p.accept(",") {
		list.Args = append(list.Args, p.expression())
	}
	p.close(opening, "]")
	if len(list.Args) == 1 {
		return p.fail(errorAt(opening.offset, "square brackets make a list, which needs two elements or more").withFix("group with round parentheses"))
	}
	return list
}

// close takes the bracket that ends what opening began.
func (p *parser) close(opening token, closing string) {
	switch _, ok := p.accept(closing); {
	case ok:
	case p.peek().kind == endToken || p.peek().is(")") || p.peek().is("]"):
		bracket := map[string]string{")": "(", "]": "["}[closing]
		p.fail(errorAt(opening.offset, "a %q is not closed", bracket).withFix(`add "` + closing + `"`))
	default:
		p.failAfterOperand()
	}
}

// failAfterOperand explains why the next token cannot follow the value before it.
func (p *parser) failAfterOperand() {
	before, t := p.tokens[p.at-1], p.peek()
	missing := errorAt(t.offset, "an operator is missing between %q and %q", before.text, t.text)
	switch {
	case t.is(",") && t.betweenDigits:
		p.fail(errorAt(t.offset, "this looks like a decimal comma").withFix(decimalFix))
	case t.is(","):
		p.fail(errorAt(t.offset, "a comma stands only between a function's arguments"))
	case t.is(")") || t.is("]"):
		p.fail(errorAt(t.offset, "this %q closes nothing", t.text))
	case before.kind == numberToken && t.kind == numberToken && isDigit(rune(t.text[0])):
		p.fail(missing.withFix("write a number without spaces, and a product with *"))
	default:
		// 1/2x has two readings, so a product is never implied.
		p.fail(missing.withFix("write a product with *: " + before.text + "*" + t.text))
	}
}
