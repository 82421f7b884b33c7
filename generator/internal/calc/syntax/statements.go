package syntax

import (
	"slices"

	"urok/generator/internal/base/diag"
)

// Statement is one statement of a model.
type Statement struct {
	Left Node
	// Sign is "~", "=" or "+=", or else "in", whose Right is the Operation "..".
	Sign  string
	Right Node
	// Source is all of it as typed, and LeftSource what stands before the sign.
	Source, LeftSource string
}

// ParseStatements reads a model, whose statements end at semicolons and line ends. A "#" begins a comment.
// See [ParseExpression] for known.
func ParseStatements(source string, known func(name string) bool) (statements []Statement, err *Error) {
	tokens, fault := scan(source, known, true)
	if fault != nil {
		return nil, &Error{Fault: *fault}
	}
	for len(tokens) > 0 {
		if tokens[0].is(";") {
			tokens = tokens[1:]
			continue
		}
		end := statementEnd(tokens)
		statement, err := parseStatement(source, tokens[:end])
		if err != nil {
			return nil, err
		}
		statements, tokens = append(statements, statement), tokens[end:]
	}
	return statements, nil
}

// statementEnd counts the tokens of the first statement. A line with no sign of its own goes on the one before,
// if a bracket is open there or an operator stands at the break.
func statementEnd(tokens []token) int {
	operators := []string{"+", "-", "*", "/", "^", "@", "and", "or"}
	depth := bracketStep(tokens[0])
	for at := 1; at < len(tokens); at++ {
		before, t := tokens[at-1], tokens[at]
		isOpen := depth > 0 || !before.endsOperand() || slices.ContainsFunc(operators, t.is)
		switch {
		case t.is(";") && (depth <= 0 || startsStatement(tokens[at+1:], false)),
			t.startsLine && (!isOpen || startsStatement(tokens[at:], depth > 0 && !before.endsOperand())):
			return at
		}
		depth += bracketStep(t)
	}
	return len(tokens)
}

// startsStatement reports whether the first line has a sign. Where an argument is due, "=" is that of its name.
func startsStatement(tokens []token, isArgumentDue bool) bool {
	end := min(1, len(tokens))
	for end < len(tokens) && !tokens[end].startsLine && !tokens[end].is(";") {
		end++
	}
	depth := 0
	for _, t := range tokens[:end] {
		depth += bracketStep(t)
	}
	at := findSign(tokens[:end])
	return at >= 0 && (!tokens[at].is("=") || depth >= 0 && !isArgumentDue)
}

// findSign finds a tilde, or else the first other sign outside brackets. It returns −1 if there is none.
func findSign(tokens []token) int {
	if at := slices.IndexFunc(tokens, func(t token) bool { return t.is("~") }); at >= 0 {
		return at
	}
	depth := 0
	for at, t := range tokens {
		isIn := at == 1 && tokens[0].kind == Word && t.kind == Word && t.text == "in"
		if depth += bracketStep(t); depth <= 0 && (t.is("=") || t.is("+=") || isIn) {
			return at
		}
	}
	return -1
}

func bracketStep(t token) int {
	switch {
	case t.is("("), t.is("["):
		return 1
	case t.is(")"), t.is("]"):
		return -1
	}
	return 0
}

func parseStatement(source string, tokens []token) (s Statement, err *Error) {
	at := findSign(tokens)
	var fault *diag.Fault
	switch second := findSign(tokens[at+1:]); {
	case at < 0:
		fault = diag.Faultf(tokens[0].offset, `this statement has neither "~" nor "="`).
			WithFix("write mu ~ normal(0, 10) for a distribution, and odds = p/(1 - p) for a formula")
	case second >= 0:
		other := tokens[at+1+second]
		fault = diag.Faultf(other.offset, "a statement has one sign, and this %q is a second", other.text).
			WithFix(`part statements by ";" or a new line; to compare, write ==`)
	case at == 0:
		fault = diag.Faultf(tokens[0].offset, "a name is missing before the sign")
	case at == len(tokens)-1:
		fault = diag.Faultf(tokens[at].end, "a value is missing after %q", tokens[at].text)
	}
	if fault != nil {
		return s, &Error{Fault: *fault}
	}
	s.Source, s.LeftSource = source[tokens[0].offset:tokens[len(tokens)-1].end], source[tokens[0].offset:tokens[at-1].end]
	right := (*descent).expression
	if s.Sign = tokens[at].text; s.Sign == "in" {
		right = (*descent).span
	}
	if s.Left, err = parseTokens(source, tokens[:at], (*descent).expression); err == nil {
		s.Right, err = parseTokens(source, tokens[at+1:], right)
	}
	return s, err
}

// span reads first..last.
func (p *descent) span() Node {
	first := p.sum()
	t, ok := p.accept("..")
	if !ok {
		return p.fail(diag.Faultf(p.tokens[0].offset, "an index runs from one number to another").WithFix("write t in 0..19"))
	}
	return p.operation(t, first, p.sum())
}
