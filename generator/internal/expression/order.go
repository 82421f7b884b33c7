package expression

import (
	"strings"
)

const decimalFix = "write decimals with a point: 0.5"

// group is an open parenthesis.
type group struct {
	start    token // the function's name, or the parenthesis itself
	commas   int
	doubtful *token // the last comma between digits
}

// checkOrder finds every mistake of syntax, as expr's own messages would speak of tokens and placeholders.
func checkOrder(tokens []token, end int) *Error {
	if len(tokens) == 0 {
		return errorAt(0, "the expression is empty")
	}
	var open []group
	previous := token{kind: operator}
	for _, t := range tokens {
		if err := checkPair(previous, t); err != nil {
			return err
		}
		switch t.kind {
		case opening:
			if previous.kind == call {
				open = append(open, group{start: previous})
			} else {
				open = append(open, group{start: t})
			}
		case comma:
			if len(open) == 0 || open[len(open)-1].start.kind != call {
				return strayComma(t)
			}
			g := &open[len(open)-1]
			if g.commas++; t.betweenDigits {
				g.doubtful = &t
			}
		case closing:
			if len(open) == 0 {
				return errorAt(t.offset, `this ")" closes nothing`)
			}
			if err := open[len(open)-1].checkArguments(); err != nil {
				return err
			}
			open = open[:len(open)-1]
		}
		previous = t
	}
	if len(open) > 0 {
		return errorAt(open[len(open)-1].start.offset, `a "(" is not closed`).withFix(`add ")"`)
	}
	if !endsOperand(previous) {
		return errorAt(end, "a value is missing after %q", previous.text)
	}
	return nil
}

func endsOperand(t token) bool {
	return t.kind == number || t.kind == variable || t.kind == closing
}

func checkPair(previous, t token) *Error {
	startsOperand := t.kind == number || t.kind == variable || t.kind == call || t.kind == opening
	isSign := t.kind == operator && (t.text == "+" || t.text == "-")
	switch {
	case endsOperand(previous) && startsOperand:
		// 1/2x has two readings, so a product is never implied.
		err := errorAt(t.offset, "an operator is missing between %q and %q", previous.text, t.text)
		if previous.kind == number && t.kind == number && isDigit(rune(t.text[0])) {
			return err.withFix("write a number without spaces, and a product with *")
		}
		return err.withFix("write a product with *: " + previous.text + "*" + t.text)
	case !endsOperand(previous) && !startsOperand && !isSign:
		return errorAt(t.offset, "a value is missing before %q", t.text)
	}
	return nil
}

func strayComma(t token) *Error {
	if t.betweenDigits {
		return errorAt(t.offset, "this looks like a decimal comma").withFix(decimalFix)
	}
	return errorAt(t.offset, "a comma stands only between a function's arguments")
}

func (g group) checkArguments() *Error {
	if g.start.kind != call {
		return nil
	}
	name, count := g.start.text, g.commas+1
	function := find(name, count)
	switch {
	case function == nil:
		var signatures []string
		for _, f := range overloads(name) {
			signatures = append(signatures, f.Signature())
		}
		usage := strings.Join(signatures, " or ")
		if g.doubtful != nil && find(name, count-1) != nil {
			return errorAt(g.doubtful.offset, "%s has too many arguments, and this looks like a decimal comma", usage).withFix(decimalFix)
		}
		return errorAt(g.start.offset, "wrong number of arguments for %s: %d", name, count).withFix("write " + usage)
	case g.doubtful != nil && count > len(function.Parameters):
		// min(x,0,5) is valid whichever way it is meant.
		return errorAt(g.doubtful.offset, "this may be a decimal comma or separate two arguments").
			withFix(decimalFix + ", or put a space after the comma")
	}
	return nil
}
