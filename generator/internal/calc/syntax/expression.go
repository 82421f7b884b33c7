package syntax

import (
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
)

// MaxLength bounds an expression in bytes, and with it the depth of its tree.
const MaxLength = 4096

const decimalFix = "write decimals with a point: 0.5"

// Error is a fault of an expression or of a model.
type Error struct {
	diag.Fault
	// After is the Word, if any, after which an operator is missing. The real fault may be that word's, as in "sin x".
	After Node
}

// ParseExpression reads arithmetic. Its names are Words, and its 'texts' Strings. The function known tells the id in
// two-coins.map from the subtraction in x-coin.map.
func ParseExpression(source string, known func(name string) bool) (Node, *Error) {
	tokens, fault := scan(source, known, false)
	switch {
	case fault != nil:
		return Node{}, &Error{Fault: *fault}
	case len(tokens) == 0:
		return Node{}, &Error{Fault: *diag.Faultf(0, "the expression is empty")}
	}
	return parseTokens(source, tokens, (*descent).expression)
}

// descent is a recursive descent, with a method for each level of precedence. After an error it sees only
// the end of the text, so that the methods need not check.
type descent struct {
	source string
	tokens []token // the last is the end
	at     int
	err    *Error
}

// parseTokens reads all the tokens, of which there is at least one, by a rule.
func parseTokens(source string, tokens []token, rule func(*descent) Node) (Node, *Error) {
	first, end := tokens[0].offset, tokens[len(tokens)-1].end
	if end-first > MaxLength {
		return Node{}, &Error{Fault: *diag.Faultf(first, "the expression is longer than %d bytes", MaxLength)}
	}
	p := &descent{source: source, tokens: append(slices.Clip(tokens), token{offset: end, end: end})}
	result := rule(p)
	if p.peek().kind != Invalid {
		p.failAfterOperand()
	}
	return result, p.err
}

func (p *descent) peek() token { return p.tokens[p.at] }

func (p *descent) take() token {
	t := p.peek()
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

// accept takes the next token if it is one of the signs.
func (p *descent) accept(signs ...string) (token, bool) {
	if !slices.ContainsFunc(signs, p.peek().is) {
		return token{}, false
	}
	return p.take(), true
}

// fail keeps the first error, and returns a node to stand in for what could not be read.
func (p *descent) fail(fault *diag.Fault) Node {
	if p.err == nil {
		p.err = &Error{Fault: *fault}
	}
	p.at = len(p.tokens) - 1
	return Node{}
}

// finish gives a node its source, which ends with the token that was taken last.
func (p *descent) finish(n Node) Node {
	if p.err == nil {
		n.Source = p.source[n.First():p.tokens[p.at-1].end]
	}
	return n
}

func (p *descent) operation(sign token, operands ...Node) Node {
	n := Node{Kind: Operation, Offset: sign.offset, Text: sign.text}
	for _, operand := range operands {
		// 2*[x + 1] would be a list, where a blackboard means parentheses.
		if operand.Kind == List && len(operand.Items) == 1 && operand.Items[0].Value.Kind != List {
			return p.fail(diag.Faultf(operand.Offset, "square brackets make a list, which here needs two elements or more").
				WithFix("group with round parentheses"))
		}
		n.Items = append(n.Items, Argument{Offset: operand.Offset, Value: operand})
	}
	return p.finish(n)
}

func (p *descent) expression() Node { return p.chain(p.conjunction, "or") }

func (p *descent) conjunction() Node { return p.chain(p.negation, "and") }

func (p *descent) negation() Node {
	if t, ok := p.accept("not"); ok {
		return p.operation(t, p.negation())
	}
	return p.comparison()
}

// comparison reads 0 < x < 1 as mathematics does: both must hold.
func (p *descent) comparison() Node {
	result := p.sum()
	for left, isFirst := result, true; ; isFirst = false {
		t, ok := p.accept("<", ">", "<=", ">=", "==", "!=")
		if !ok {
			return result
		}
		if !isFirst && left.Any(func(n Node) bool { return n.Kind == Operation && n.Text == "and" }) {
			// The middle term is used twice, so nesting would double the tree at each level.
			return p.fail(diag.Faultf(t.offset, "these comparisons are nested too deeply").WithFix("join them with and"))
		}
		right := p.sum()
		pair := p.operation(t, left, right)
		if !isFirst {
			pair = p.operation(token{text: "and", offset: t.offset}, result, pair)
		}
		result, left = pair, right
	}
}

func (p *descent) sum() Node { return p.chain(p.product, "+", "-") }

func (p *descent) product() Node { return p.chain(p.signed, "*", "/", "@") }

// chain reads operands joined by signs, from left to right.
func (p *descent) chain(operand func() Node, signs ...string) Node {
	left := operand()
	for t, ok := p.accept(signs...); ok; t, ok = p.accept(signs...) {
		left = p.operation(t, left, operand())
	}
	return left
}

func (p *descent) signed() Node {
	switch t, _ := p.accept("+", "-"); t.text {
	case "+":
		return p.signed()
	case "-":
		return p.operation(token{text: "neg", offset: t.offset}, p.signed())
	}
	base := p.indexed()
	if t, ok := p.accept("^"); ok {
		return p.operation(t, base, p.signed())
	}
	return base
}

func (p *descent) indexed() Node {
	n := p.operand()
	for n.Kind != Number && p.peek().is("[") {
		opening := p.take()
		n = p.items(Node{Kind: Index, Offset: opening.offset, Items: []Argument{{Offset: n.Offset, Value: n}}}, opening)
	}
	return n
}

func (p *descent) operand() Node {
	before := p.tokens[max(p.at-1, 0)]
	switch t := p.take(); {
	case t.kind == Word && p.peek().is("("):
		call := Node{Kind: Call, Offset: t.offset, Text: strings.ToLower(t.text), Start: p.take().offset}
		if _, isEmpty := p.accept(")"); isEmpty {
			return p.finish(call)
		}
		return p.items(call, t)
	case t.kind == Number, t.kind == Word, t.kind == String:
		return p.finish(Node{Kind: t.kind, Offset: t.offset, Text: t.text, Number: t.number})
	case t.is("("):
		inner := p.expression()
		p.close(t, "(", ")")
		return inner
	case t.is("["):
		list := p.items(Node{Kind: List, Offset: t.offset}, t)
		if fault := decimalComma(p.source, list); fault != nil {
			return p.fail(fault.WithFix(fault.Fix + "; if these are two numbers, put a space after the comma"))
		}
		return list
	case t.kind == Invalid:
		return p.fail(diag.Faultf(t.offset, "a value is missing after %q", before.text))
	case refusals[t.text] != "":
		return p.fail(refusal(t.offset, t.text))
	default:
		return p.fail(diag.Faultf(t.offset, "a value is missing before %q", t.text))
	}
}

// items reads the rest of a Call, a List or an Index, through its closing bracket.
func (p *descent) items(n Node, opening token) Node {
	for more := true; more; {
		item := Argument{Offset: p.peek().offset}
		if n.Kind == Call && p.peek().kind == Word && p.tokens[p.at+1].is("=") {
			item.Typed = p.take().text
			item.Name = strings.ToLower(item.Typed)
			p.take()
		}
		item.Value = p.expression()
		n.Items = append(n.Items, item)
		var comma token
		if comma, more = p.accept(","); comma.betweenDigits {
			n.Comma = comma.offset
		}
	}
	if n.Kind == Call {
		p.close(opening, "(", ")")
	} else {
		p.close(opening, "[", "]")
	}
	return p.finish(n)
}

// close takes the bracket that ends what the token opening began.
func (p *descent) close(opening token, opener, closer string) {
	switch _, ok := p.accept(closer); {
	case ok:
	case p.peek().kind == Invalid || p.peek().is(")") || p.peek().is("]"):
		p.fail(diag.Faultf(opening.offset, "a %q is not closed", opener).WithFix(`add "` + closer + `"`))
	default:
		p.failAfterOperand()
	}
}

// failAfterOperand explains why the next token cannot follow the value before it.
func (p *descent) failAfterOperand() {
	before, t := p.tokens[p.at-1], p.peek()
	missing := MissingOperator(t.offset, before.text, t.text)
	switch {
	case t.is(",") && t.betweenDigits:
		p.fail(diag.Faultf(t.offset, "this looks like a decimal comma").WithFix(decimalFix))
	case t.is(","):
		p.fail(diag.Faultf(t.offset, "a comma stands only between a function's arguments"))
	case t.is(")") || t.is("]"):
		p.fail(diag.Faultf(t.offset, "this %q closes nothing", t.text))
	case t.is("=") && before.kind == Word:
		p.fail(diag.Faultf(before.offset, `"%s =" cannot stand in an expression`, before.text).WithFix(equalsFix))
	case t.kind == Operation && !t.is("(") && !t.is("["):
		p.fail(refusal(t.offset, t.text))
	case before.kind == Number && t.kind == Number:
		p.fail(missing.WithFix("write a number without spaces, and a product with *"))
	case before.is(")") && t.text == "T" && p.tokens[p.at+1].is("["): // as in Stan
		p.fail(missing.WithFix("write truncated(normal(0, 1), low, high)"))
	case before.kind == Word:
		if t.kind == Word {
			missing.Fix += ", or a name with spaces in backquotes"
		}
		p.fail(missing)
		p.err.After = Node{Kind: Word, Offset: before.offset, Text: before.text}
	default:
		p.fail(missing)
	}
}

// MissingOperator is the fault of two operands side by side. 1/2x has two readings, so a product is never implied.
func MissingOperator(offset int, before, after string) *diag.Fault {
	return diag.Faultf(offset, "an operator is missing between %s and %s", Quote(before), Quote(after)).
		WithFix("write a product with *: " + Shorten(before) + "*" + Shorten(after))
}
