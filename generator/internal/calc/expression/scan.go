package expression

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"urok/generator/internal/base/typed"
)

// maxLength bounds the source in bytes, and with it the depth and the cost of an expression.
const maxLength = 4096

type tokenKind int

const (
	endToken tokenKind = iota
	numberToken
	variableToken
	callToken    // a function's name; its "(" is the next token
	keywordToken // a name with its "=", as in normal(0, var=4)
	signToken    // an operator, a bracket or a comma
)

type token struct {
	kind   tokenKind
	text   string
	offset int
	value  float64 // of a number
	// betweenDigits marks a comma that may be meant as a decimal comma.
	betweenDigits bool
}

func (t token) is(sign string) bool { return t.kind == signToken && t.text == sign }

// scanner reads the source with its typographic characters folded to plain ones.
type scanner struct {
	text    string
	offsets []int // in the source, of each byte of text
	at      int
	known   func(string) bool
	tokens  []token
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"

// spellings are the signs that take two characters, or stand for others.
var spellings = []struct{ typed, sign string }{
	{"**", "^"}, {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"&&", "and"}, {"||", "or"},
	{"≤", "<="}, {"⩽", "<="}, {"≥", ">="}, {"⩾", ">="}, {"≠", "!="},
}

const equalsFix = "write only the right-hand side, or compare with =="

// refusals say what to write in place of a character that is not arithmetic.
var refusals = []struct{ characters, fix string }{
	{"|", "write abs(x) for an absolute value"},
	{"√", "write sqrt(x)"},
	{"!", "write factorial(n)"},
	{"%", "write a percentage as a fraction: 0.05"},
	{";", "separate arguments with commas, and write decimals with a point"},
	{"{}", "group with round parentheses"},
	{`\$`, "write plain arithmetic and not TeX: sqrt(x)/2"},
	{"=", equalsFix},
	{"?", "write if(condition, a, b)"},
	{"&", "write: x > 0 and y > 0"},
}

// scan reads src, which begins at the offset start of a longer text. The last token is an endToken.
func scan(src string, start int, known func(string) bool) ([]token, *Error) {
	if len(src) > maxLength {
		return nil, errorAt(start, "the expression is longer than %d bytes", maxLength)
	}
	s := &scanner{known: known}
	s.text, s.offsets = typed.PlainWithOffsets(src)
	for i := range s.offsets {
		s.offsets[i] += start
	}
	for s.at = s.skip(0, unicode.IsSpace); s.at < len(s.text); s.at = s.skip(s.at, unicode.IsSpace) {
		if err := s.next(); err != nil {
			return nil, err
		}
	}
	if len(s.tokens) == 0 {
		return nil, errorAt(start, "the expression is empty")
	}
	s.emit(token{kind: endToken}, s.at)
	return s.tokens, nil
}

// skip is the end of the run of matching characters that starts at from.
func (s *scanner) skip(from int, match func(rune) bool) int {
	return len(s.text) - len(strings.TrimLeftFunc(s.text[from:], match))
}

// peek is the character at a place, or 0 outside the text.
func (s *scanner) peek(at int) rune {
	if at < 0 || at >= len(s.text) {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(s.text[at:])
	return r
}

// emit adds a token that starts at the present place, and moves on to end.
func (s *scanner) emit(t token, end int) {
	t.offset = s.offsets[s.at]
	s.tokens, s.at = append(s.tokens, t), end
}

func (s *scanner) errorf(format string, args ...any) *Error {
	return errorAt(s.offsets[s.at], format, args...)
}

func (s *scanner) next() *Error {
	for _, spelling := range spellings {
		if strings.HasPrefix(s.text[s.at:], spelling.typed) {
			s.emit(token{kind: signToken, text: spelling.sign}, s.at+len(spelling.typed))
			return nil
		}
	}
	switch r := s.peek(s.at); {
	case IsNamePart(r) || r == '.' && isDigit(s.peek(s.at+1)):
		return s.operand()
	case isSuperscript(r):
		return s.exponent()
	case r == '∞':
		s.emit(token{kind: numberToken, text: "∞", value: constants["inf"]}, s.at+len("∞"))
	case strings.ContainsRune("+-*/^()[]<>", r):
		s.emit(token{kind: signToken, text: string(r)}, s.at+1)
	case r == ',':
		s.emit(token{kind: signToken, text: ",", betweenDigits: isDigit(s.peek(s.at-1)) && isDigit(s.peek(s.at+1))}, s.at+1)
	default:
		err := s.errorf("%q cannot stand in an expression", r)
		for _, refusal := range refusals {
			if strings.ContainsRune(refusal.characters, r) {
				return err.withFix(refusal.fix)
			}
		}
		return err.withFix("use numbers, names, functions, parentheses and + - * / ^")
	}
	return nil
}

func (s *scanner) number() *Error {
	end := s.skip(s.at, func(r rune) bool { return isDigit(r) || r == '.' })
	if unicode.ToLower(s.peek(end)) == 'e' {
		digits := end + 1
		if sign := s.peek(digits); sign == '+' || sign == '-' {
			digits++
		}
		if isDigit(s.peek(digits)) {
			end = s.skip(digits, isDigit)
		}
	}
	text := s.text[s.at:end]
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return s.errorf("%s is not a finite number", text)
	}
	s.emit(token{kind: numberToken, text: text, value: value}, end)
	return nil
}

// exponent reads the ² of x² as ^2.
func (s *scanner) exponent() *Error {
	end := s.skip(s.at, isSuperscript)
	text := strings.Map(func(r rune) rune {
		before, _, _ := strings.Cut(superscripts, string(r))
		return rune("0123456789-"[utf8.RuneCountInString(before)])
	}, s.text[s.at:end])
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return s.errorf("%s is not an exponent", s.text[s.at:end])
	}
	s.emit(token{kind: signToken, text: "^"}, s.at)
	s.emit(token{kind: numberToken, text: text, value: value}, end)
	return nil
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isSuperscript(r rune) bool { return strings.ContainsRune(superscripts, r) }

// IsNamePart reports whether r may stand in a name: a letter of any script, a digit, lowered or not, or _.
func IsNamePart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsMark(r) || isDigit(r) || r == '_' || r >= '₀' && r <= '₉'
}
