package expression

import (
	"math"
	"strings"
	"unicode"

	"urok/generator/internal/base/typed"
)

var constants = map[string]float64{"pi": math.Pi, "π": math.Pi, "e": math.E, "inf": math.Inf(1)}

// operand reads a figure's value, a number, a function's name, a plain variable or a constant.
func (s *scanner) operand() *Error {
	wordEnd := s.skip(s.at, IsNamePart)
	word := s.text[s.at:wordEnd]
	numeric := word == "" || isDigit(rune(word[0]))
	if name, end := s.dottedName(); name != "" {
		indexed, indexEnd := s.withIndex(name, end)
		if s.variable(indexed, indexEnd) || s.variable(name, end) {
			return nil
		}
		// What is not an id may be a subtraction, as in 1-coin.map.
		subtraction := s.peek(wordEnd) == '-' && s.isValue(word)
		if !numeric && !subtraction {
			return s.unknown(indexed)
		}
	}
	if numeric {
		return s.number()
	}
	return s.word(word, wordEnd)
}

func (s *scanner) word(word string, end int) *Error {
	lower, next := strings.ToLower(word), s.skip(end, unicode.IsSpace)
	value, isConstant := constants[lower]
	isFunction := overloads(lower) != nil
	switch {
	case (lower == "and" || lower == "or") && s.followsOperand():
		s.emit(token{kind: signToken, text: lower}, end)
	case s.peek(next) == '=' && s.peek(next+1) != '=':
		s.emit(token{kind: keywordToken, text: lower}, next+1)
	case s.peek(next) == '(' && (isFunction || !s.isValue(word)):
		if err := s.lookalike(word); err != nil {
			return err
		}
		s.emit(token{kind: callToken, text: word}, end)
	case s.variable(word, end):
	case isConstant:
		s.emit(token{kind: numberToken, text: word, value: value}, end)
	case isFunction:
		err := s.errorf("the function %s needs parentheses", word).withFix("write " + overloads(lower)[0].Signature())
		err.Unknown = word
		return err
	default:
		return s.unknown(word)
	}
	return nil
}

func (s *scanner) followsOperand() bool {
	if len(s.tokens) == 0 {
		return false
	}
	last := s.tokens[len(s.tokens)-1]
	return last.kind == numberToken || last.kind == variableToken || last.is(")") || last.is("]")
}

// dottedName reads id.name or id.name.name at the present place. It is "" if neither stands there.
func (s *scanner) dottedName() (name string, end int) {
	inID := func(r rune) bool { return IsNamePart(r) || r == '-' || r == ':' }
	id := s.skip(s.at, inID)
	for id > s.at && s.peek(id) == '.' && isDigit(s.peek(id+1)) { // as in fig:2.1
		id = s.skip(id+1, inID)
	}
	for end = id; s.peek(end) == '.' && (unicode.IsLetter(s.peek(end+1)) || s.peek(end+1) == '_'); {
		end = s.skip(end+1, IsNamePart)
	}
	if end == id {
		return "", 0
	}
	return s.text[s.at:end], end
}

// withIndex extends a name by the [index] that follows it, if one does.
func (s *scanner) withIndex(name string, end int) (string, int) {
	if s.peek(end) != '[' {
		return name, end
	}
	index, _, closed := strings.Cut(s.text[end+1:], "]")
	if !closed {
		return name, end
	}
	return name + "[" + strings.TrimSpace(index) + "]", end + len(index) + len("[]")
}

// variable emits the name if it is known, as typed or in lower case.
func (s *scanner) variable(name string, end int) bool {
	for _, spelling := range []string{name, strings.ToLower(name)} {
		if s.known(spelling) {
			s.emit(token{kind: variableToken, text: spelling}, end)
			return true
		}
	}
	return false
}

func (s *scanner) isValue(name string) bool {
	lower := strings.ToLower(name)
	_, constant := constants[lower]
	return constant || s.known(name) || s.known(lower)
}

func (s *scanner) unknown(name string) *Error {
	if err := s.lookalike(name); err != nil {
		return err
	}
	err := s.errorf("unknown name %q", name)
	err.Unknown = name
	return err
}

// lookalike explains a name that would be known but for its Cyrillic letters.
func (s *scanner) lookalike(name string) *Error {
	latin, first := typed.Latin(name)
	if first < 0 || !s.isValue(latin) && overloads(strings.ToLower(latin)) == nil {
		return nil
	}
	at := min(s.at+first, len(s.text))
	return errorAt(s.offsets[at], "%q has the Cyrillic letter %q, which only looks Latin", name, s.peek(at)).
		withFix("retype it on a Latin keyboard: " + latin)
}
