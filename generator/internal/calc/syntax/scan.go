package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
)

// longestName bounds, in bytes, the search for the end of an id, of a name in backquotes and of a text.
const longestName = 500

// token is a Number, a Word, a String, or else a sign: an operator, a bracket or a separator.
type token struct {
	kind        Kind // Operation for a sign, and Invalid for the end
	text        string
	offset, end int
	number      float64
	// betweenDigits marks a comma that may be meant as a decimal comma.
	betweenDigits bool
	startsLine    bool
}

func (t token) is(sign string) bool { return t.kind == Operation && t.text == sign }

func (t token) endsOperand() bool {
	return t.kind == Number || t.kind == Word || t.kind == String || t.is(")") || t.is("]")
}

// scanner reads a source with its typographic characters folded to plain ones.
type scanner struct {
	source     string
	text       string
	offsets    []int // in the source, of each byte of text
	at         int
	startsLine bool
	known      func(name string) bool
	tokens     []token
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"

// spellings are the signs that take two characters, or stand for others.
var spellings = []struct{ typed, sign string }{
	{"**", "^"}, {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"&&", "and"}, {"||", "or"},
	{"≤", "<="}, {"⩽", "<="}, {"≥", ">="}, {"⩾", ">="}, {"≠", "!="},
	{"+=", "+="}, {"..", ".."}, {"∼", "~"}, {"〜", "~"},
}

const equalsFix = "write only the right-hand side, or compare with =="

// refusals say what to write in place of a sign that is not arithmetic.
var refusals = map[string]string{
	"|":  "write abs(x) for an absolute value, and join conditions with or",
	"√":  "write sqrt(x)",
	"!":  "write factorial(n), or not before a condition",
	"%":  "write a percentage as a fraction, 0.05, and a product of matrices as A @ B",
	";":  "separate arguments with commas, and write decimals with a point",
	"{":  "group with round parentheses",
	`\`:  "write plain arithmetic and not TeX: sqrt(x)/2",
	"$":  "write plain arithmetic and not TeX: sqrt(x)/2",
	"=":  equalsFix,
	"?":  "write if(condition, a, b)",
	"&":  "write: x > 0 and y > 0",
	":":  "write seq(1, 5) for a range, and transpose(A)[j] for a column",
	"..": "write seq(1, 5) for a range",
	`"`:  "put text in single quotes: sex == 'f'",
	"'":  "close the text with another ', and write transpose(A) for a matrix",
	"`":  "close the name with another `",
}

func refusal(offset int, sign string) *diag.Fault {
	fault := diag.Faultf(offset, "'%s' cannot stand in an expression", sign)
	if fault.Fix = refusals[sign]; fault.Fix == "" {
		fault.Fix = "use numbers, names, functions, parentheses and + - * / ^"
	}
	return fault
}

// scan cuts a source into tokens. In a model, "#" begins a comment.
func scan(source string, known func(string) bool, isModel bool) ([]token, *diag.Fault) {
	s := &scanner{source: source, known: known}
	s.text, s.offsets = typed.PlainWithOffsets(source)
	for s.at < len(s.text) {
		switch r := s.peek(s.at); {
		case unicode.IsSpace(r):
			s.at, s.startsLine = s.at+utf8.RuneLen(r), s.startsLine || r == '\n'
		case r == '#' && isModel:
			s.at = s.skip(s.at, func(r rune) bool { return r != '\n' })
		default:
			if fault := s.next(); fault != nil {
				return nil, fault
			}
		}
	}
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
	t.offset, t.end, t.startsLine = s.offsets[s.at], s.offsets[end], s.startsLine
	s.tokens, s.at, s.startsLine = append(s.tokens, t), end, false
}

func (s *scanner) next() *diag.Fault {
	rest := s.text[s.at:]
	for _, spelling := range spellings {
		if strings.HasPrefix(rest, spelling.typed) {
			s.emit(token{kind: Operation, text: spelling.sign}, s.at+len(spelling.typed))
			return nil
		}
	}
	switch r := s.peek(s.at); {
	case IsNamePart(r) || r == '.' && isDigit(s.peek(s.at+1)):
		return s.operand()
	case isSuperscript(r):
		return s.exponent()
	case r == '∞':
		s.emit(token{kind: Word, text: "inf"}, s.at+len("∞"))
	case r == '`' && s.backquoteEnd(s.at) > 0:
		s.emit(token{kind: Word, text: s.inQuotes(s.at, s.backquoteEnd(s.at))}, s.backquoteEnd(s.at))
	case textEnd(rest) > 0:
		s.emit(token{kind: String, text: s.inQuotes(s.at, s.at+textEnd(rest))}, s.at+textEnd(rest))
	case strings.ContainsRune("+-*/^@()[]<>=~;,", r):
		betweenDigits := r == ',' && isDigit(s.peek(s.at-1)) && isDigit(s.peek(s.at+1)) &&
			s.tokens[len(s.tokens)-1].kind == Number
		s.emit(token{kind: Operation, text: string(r), betweenDigits: betweenDigits}, s.at+1)
	default:
		return refusal(s.offsets[s.at], string(r))
	}
	return nil
}

// operand reads a figure's value, a number or a word.
func (s *scanner) operand() *diag.Fault {
	end := s.skip(s.at, IsNamePart)
	word := s.text[s.at:end]
	isNumeric := word == "" || isDigit(rune(word[0]))
	if name, nameEnd := s.dottedName(); name != "" {
		// What is not an id may be a subtraction, as in 1-coin.map.
		isSubtraction := s.peek(end) == '-' && (s.knows(word) || s.endsInKnownName(name))
		if s.knows(name) || !isNumeric && !isSubtraction {
			s.emit(token{kind: Word, text: name}, nameEnd)
			return nil
		}
	}
	if isNumeric {
		return s.number()
	}
	lower, followsOperand := strings.ToLower(word), len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].endsOperand()
	next := s.peek(s.skip(end, unicode.IsSpace))
	if (lower == "and" || lower == "or") && followsOperand ||
		lower == "not" && !followsOperand && !s.knows(word) && (IsNamePart(next) || next == '(' || next == '`') {
		s.emit(token{kind: Operation, text: lower}, end)
	} else {
		s.emit(token{kind: Word, text: word}, end)
	}
	return nil
}

func (s *scanner) knows(name string) bool { return s.known(name) || s.known(strings.ToLower(name)) }

func (s *scanner) endsInKnownName(name string) bool {
	_, rest, found := strings.Cut(name, "-")
	return found && (s.knows(rest) || s.endsInKnownName(rest))
}

// dottedName reads id.name, id.name.name or id.`a name` at the present place. It is "" if none stands there.
func (s *scanner) dottedName() (name string, end int) {
	id := s.at
	for r := s.peek(id); id < s.at+longestName; r = s.peek(id) {
		isInnerPoint := r == '.' && id > s.at && isDigit(s.peek(id+1)) && s.peek(id-1) != '.' // as in fig:2.1
		if !IsNamePart(r) && r != '-' && r != ':' && !isInnerPoint {
			break
		}
		id += utf8.RuneLen(r)
	}
	for end = id; s.peek(end) == '.' && (unicode.IsLetter(s.peek(end+1)) || s.peek(end+1) == '_'); {
		end = s.skip(end+1, IsNamePart)
	}
	if quoteEnd := s.backquoteEnd(end + 1); s.peek(end) == '.' && quoteEnd > 0 {
		return s.text[s.at:end+1] + s.inQuotes(end+1, quoteEnd), quoteEnd
	}
	if end == id {
		return "", 0
	}
	return s.text[s.at:end], end
}

// backquoteEnd is the end of the `name` that starts at a place, or 0.
func (s *scanner) backquoteEnd(at int) int {
	if s.peek(at) != '`' {
		return 0
	}
	if length := strings.IndexByte(s.text[at+1:min(at+longestName, len(s.text))], '`'); length > 0 {
		return at + length + len("``")
	}
	return 0
}

// inQuotes is what stands between two quotes in the source, where no character is folded.
func (s *scanner) inQuotes(from, to int) string {
	return norm.NFC.String(strings.TrimSpace(unquoted(s.source[s.offsets[from]:s.offsets[to]])))
}

// textEnd is the length of the 'text' that a source starts with, or 0. Word processors curl its quotes.
func textEnd(source string) int {
	const quotes = "'‘’"
	opener, size := utf8.DecodeRuneInString(source)
	if !strings.ContainsRune(quotes, opener) {
		return 0
	}
	length := strings.IndexAny(source[size:min(longestName, len(source))], quotes+"\n")
	if length < 0 || source[size+length] == '\n' {
		return 0
	}
	_, closer := utf8.DecodeRuneInString(source[size+length:])
	return size + length + closer
}

// unquoted drops the first and the last character.
func unquoted(text string) string {
	text = strings.TrimRightFunc(text, typed.Invisible)
	_, first := utf8.DecodeRuneInString(text)
	_, last := utf8.DecodeLastRuneInString(text)
	return text[first : len(text)-last]
}

func (s *scanner) number() *diag.Fault {
	end := s.at
	for isDigit(s.peek(end)) || s.peek(end) == '.' && s.peek(end+1) != '.' {
		end++
	}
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
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return diag.Faultf(s.offsets[s.at], "%s is not a finite number", Shorten(text))
	}
	s.emit(token{kind: Number, text: text, number: number}, end)
	return nil
}

// exponent reads the ² of x² as ^2.
func (s *scanner) exponent() *diag.Fault {
	end := s.skip(s.at, isSuperscript)
	text := strings.Map(func(r rune) rune {
		before, _, _ := strings.Cut(superscripts, string(r))
		return rune("0123456789-"[utf8.RuneCountInString(before)])
	}, s.text[s.at:end])
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return diag.Faultf(s.offsets[s.at], "%s is not an exponent", Shorten(s.text[s.at:end]))
	}
	s.emit(token{kind: Operation, text: "^"}, s.at)
	s.emit(token{kind: Number, text: text, number: number}, end)
	return nil
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isSuperscript(r rune) bool { return strings.ContainsRune(superscripts, r) }

// IsNamePart reports whether r may stand in a name: a letter of any script, a digit, lowered or not, or _.
func IsNamePart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsMark(r) || isDigit(r) || r == '_' || r >= '₀' && r <= '₉'
}

// IsName reports whether an expression can read a name without backquotes.
func IsName(name string) bool {
	return name != "" && !isDigit(rune(name[0])) && !strings.ContainsFunc(name, func(r rune) bool {
		return !IsNamePart(r)
	})
}
