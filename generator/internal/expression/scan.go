package expression

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

type kind int

const (
	number kind = iota
	variable
	call // a function's name; its "(" is the next token
	operator
	opening
	closing
	comma
)

type token struct {
	kind   kind
	text   string
	offset int
	value  float64 // of a number
	// betweenDigits marks a comma that may be meant as a decimal comma.
	betweenDigits bool
}

// scanner reads the source with its typographic characters folded to plain ones.
type scanner struct {
	text    string
	offsets []int // in the source, of each byte of text
	at      int
	known   func(string) bool
	tokens  []token
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"

// plainForms are the characters that word processors and input methods put for plain ones.
var plainForms = map[rune]rune{
	'−': '-', '–': '-', '—': '-', '‐': '-', '‑': '-',
	'×': '*', '·': '*', '⋅': '*', '∙': '*', '∗': '*', '÷': '/', '∕': '/',
	'【': '[', '】': ']', '、': ',',
}

// refusals say what to write in place of a character that is not arithmetic.
var refusals = []struct{ characters, fix string }{
	{"|", "write abs(x) for an absolute value"},
	{"√", "write sqrt(x)"},
	{"!", "write gamma(n+1) for a factorial"},
	{"%", "write a percentage as a fraction: 0.05"},
	{";", "separate arguments with commas, and write decimals with a point"},
	{"[]{}", "group with round parentheses"},
	{`\$`, "write plain arithmetic and not TeX: sqrt(x)/2"},
	{"=", "write only the right-hand side; there are no assignments or comparisons"},
	{"<>≤≥?", "there are no comparisons: use min, max, sign or uniform(x,low,high)"},
}

func scan(src string, known func(string) bool) ([]token, *Error) {
	s := &scanner{known: known}
	s.fold(src)
	for s.at = s.skip(0, unicode.IsSpace); s.at < len(s.text); s.at = s.skip(s.at, unicode.IsSpace) {
		if err := s.next(); err != nil {
			return nil, err
		}
	}
	return s.tokens, nil
}

func (s *scanner) fold(src string) {
	var text []byte
	for offset, r := range src {
		if unicode.Is(unicode.Cf, r) { // invisible, and picked up by copying
			continue
		}
		text = utf8.AppendRune(text, cmp.Or(plainForms[r], width.LookupRune(r).Folded(), r))
		for len(s.offsets) < len(text) {
			s.offsets = append(s.offsets, offset)
		}
	}
	s.text = string(text)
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
	switch r := s.peek(s.at); {
	case isNamePart(r) || r == '.' && isDigit(s.peek(s.at+1)):
		return s.operand()
	case isSuperscript(r):
		return s.exponent()
	case strings.HasPrefix(s.text[s.at:], "**"):
		s.emit(token{kind: operator, text: "^"}, s.at+2)
	case strings.ContainsRune("+-*/^", r):
		s.emit(token{kind: operator, text: string(r)}, s.at+1)
	case r == '(':
		s.emit(token{kind: opening, text: "("}, s.at+1)
	case r == ')':
		s.emit(token{kind: closing, text: ")"}, s.at+1)
	case r == ',':
		s.emit(token{kind: comma, text: ",", betweenDigits: isDigit(s.peek(s.at-1)) && isDigit(s.peek(s.at+1))}, s.at+1)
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
	s.emit(token{kind: number, text: text, value: value}, end)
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
	s.emit(token{kind: operator, text: "^"}, s.at)
	s.emit(token{kind: number, text: text, value: value}, end)
	return nil
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isSuperscript(r rune) bool { return strings.ContainsRune(superscripts, r) }

func isNamePart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsMark(r) || isDigit(r) || r == '_'
}
