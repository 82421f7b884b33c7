package expression

import (
	"cmp"
	"math"
	"strings"
	"unicode"

	"urok/generator/internal/diag"
)

var constants = map[string]float64{"pi": math.Pi, "π": math.Pi, "e": math.E}

// The Cyrillic letters that look like Latin ones, and those Latin ones.
var (
	cyrillicTwins = []rune("аеорсухіАВЕКМНОРСТХУ")
	latinTwins    = []rune("aeopcyxiABEKMHOPCTXY")
)

// operand reads a figure's value, a number, a function's name, a plain variable or a constant.
func (s *scanner) operand() *Error {
	wordEnd := s.skip(s.at, isNamePart)
	word := s.text[s.at:wordEnd]
	numeric := word == "" || isDigit(rune(word[0]))
	if name, end := s.dottedName(); name != "" {
		if s.variable(name, end) {
			return nil
		}
		// What is not an id may be a subtraction, as in 1-coin.map.
		subtraction := s.peek(wordEnd) == '-' && s.isValue(word)
		if !numeric && !subtraction {
			return s.unknown(name)
		}
	}
	if numeric {
		return s.number()
	}
	lower := strings.ToLower(word)
	isFunction, called := overloads(lower) != nil, s.peek(s.skip(wordEnd, unicode.IsSpace)) == '('
	if called && isFunction {
		s.emit(token{kind: call, text: lower}, wordEnd)
		return nil
	}
	if s.variable(word, wordEnd) {
		return nil
	}
	if value, ok := constants[lower]; ok {
		s.emit(token{kind: number, text: word, value: value}, wordEnd)
		return nil
	}
	switch {
	case isFunction:
		return s.errorf("the function %s needs parentheses", word).withFix("write " + overloads(lower)[0].Signature())
	case called:
		return cmp.Or(s.lookalike(word), s.errorf("unknown function %q", word).withFix(diag.DidYouMean(word, functionNames())))
	default:
		return s.unknown(word)
	}
}

// dottedName reads id.name or id.name[index] at the present place. It is "" if neither stands there.
func (s *scanner) dottedName() (name string, end int) {
	dot := s.skip(s.at, func(r rune) bool { return isNamePart(r) || r == '-' })
	if s.peek(dot) != '.' || !unicode.IsLetter(s.peek(dot+1)) {
		return "", 0
	}
	end = s.skip(dot+1, isNamePart)
	name = s.text[s.at:end]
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
			s.emit(token{kind: variable, text: spelling}, end)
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
	latin := name
	for i, r := range cyrillicTwins {
		latin = strings.ReplaceAll(latin, string(r), string(latinTwins[i]))
	}
	if latin == name || !s.isValue(latin) && overloads(strings.ToLower(latin)) == nil {
		return nil
	}
	at := s.at + strings.IndexAny(s.text[s.at:], string(cyrillicTwins))
	return errorAt(s.offsets[at], "%q has the Cyrillic letter %q, which only looks Latin", name, s.peek(at)).
		withFix("retype it on a Latin keyboard: " + latin)
}
