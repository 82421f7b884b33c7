package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
)

const (
	// maxDepth is far more than priors=[beta(sweep(…),2)] needs.
	maxDepth = 8
	// maxErrors keeps pasted nonsense from producing an error per character.
	maxErrors = 20

	end = rune(-1)
)

// Parse reads a whole directive, with its "<<" and ">>". After a fault it resumes at the next
// key=value, so the directive holds all that could be read.
func Parse(text string) (Directive, []*diag.Fault) {
	name, ok := Name(text)
	if !ok {
		return Directive{}, []*diag.Fault{
			diag.Faultf(0, "a directive starts with its name").WithFix("write it as <<map s=7 f=3>>"),
		}
	}
	p := parser{text: text, at: len(Open) + len(name)}
	body, closed := strings.CutSuffix(text, Close)
	p.text = body

	d := Directive{Name: typed.Keyword(name)}
	for p.skipSeparators(); p.peek() != end && len(p.errors) < maxErrors; p.skipSeparators() {
		start, reported := p.at, len(p.errors)
		argument := p.argument(0)
		if len(p.errors) == reported {
			p.checkNumberEnds(argument)
		}
		if len(p.errors) > reported {
			argument.Value = Node{Offset: argument.Value.Offset}
			p.resume(start)
		}
		d.Arguments = append(d.Arguments, argument)
	}
	if !closed && p.errors == nil {
		p.fail(0, "add >> at its end", "the directive is not closed")
	}
	return d, p.errors
}

type parser struct {
	text   string
	at     int
	errors []*diag.Fault
}

func (p *parser) fail(offset int, fix, format string, args ...any) Node {
	p.errors = append(p.errors, diag.Faultf(offset, format, args...).WithFix(fix))
	return Node{Offset: offset}
}

func (p *parser) peek() rune {
	if p.at >= len(p.text) {
		return end
	}
	r, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return typed.Rune(r)
}

func (p *parser) advance() {
	_, size := utf8.DecodeRuneInString(p.text[p.at:])
	p.at += size
}

func (p *parser) skipSpace() {
	for isSpace(p.peek()) {
		p.advance()
	}
}

// skipSeparators also passes commas, which people put between arguments.
func (p *parser) skipSeparators() {
	for isSpace(p.peek()) || p.peek() == ',' {
		p.advance()
	}
}

func (p *parser) word() string {
	start := p.at
	for r := p.peek(); r != end && !isSpace(r) && !strings.ContainsRune(`=,;()[]"“”`, r); r = p.peek() {
		p.advance()
		if r == '`' { // a name in backquotes may hold any sign
			p.at += strings.IndexByte(p.text[p.at:min(p.at+longestName, len(p.text))], '`') + 1
		}
	}
	return p.text[start:p.at]
}

// key reads "name =" if that comes next, and otherwise stays where it is.
func (p *parser) key() (name string) {
	start := p.at
	name = p.word()
	if p.skipSpace(); name == "" || p.peek() != '=' {
		p.at = start
		return ""
	}
	p.advance()
	return typed.Plain(name)
}

func (p *parser) atKey() bool {
	ahead := *p
	return ahead.key() != ""
}

// resume moves on to the next key=value, past at least one character of the argument that began at start.
func (p *parser) resume(start int) {
	for p.peek() != end && (p.at == start || !p.atKey()) {
		switch rest := p.text[p.at:]; {
		case startsString(rest):
			if n := stringEnd(rest); n > 0 {
				p.at += n
			} else {
				p.at = len(p.text)
			}
		case p.word() == "":
			p.advance()
		}
	}
}

func (p *parser) argument(depth int) Argument {
	a := Argument{Offset: p.at}
	if a.Typed = p.key(); a.Typed != "" {
		a.Name = typed.Keyword(a.Typed)
		if p.skipSpace(); p.peek() == end || p.peek() == ',' || p.atKey() {
			a.Value = p.fail(a.Offset, "", "%s has no value", Shorten(a.Name))
			return a
		}
	}
	a.Value = p.value(depth)
	return a
}

// value joins operands into one word, as long as arithmetic goes on.
func (p *parser) value(depth int) Node {
	n := p.operand(depth)
	for (n.Kind == Number || n.Kind == Word || n.Kind == Call) && p.goesOn() {
		if next := p.operand(depth); next.Kind == Invalid {
			return next
		}
		n = Node{Kind: Word, Offset: n.Offset, Text: p.text[n.Offset:p.at]}
	}
	n.Source = p.text[n.Offset:p.at]
	return n
}

// goesOn reports whether arithmetic continues: right after a bracket, as in sqrt(2)/2, or after an operator
// with a space on each side. [1 -2] lacks a comma, and is no subtraction.
func (p *parser) goesOn() bool {
	ahead := *p
	if ahead.word() != "" {
		return !p.atKey()
	}
	ahead.skipSpace()
	if sign := typed.Plain(ahead.word()); !slices.Contains([]string{"+", "-", "*", "/", "^", "**", "@"}, sign) {
		return false
	}
	if ahead.skipSpace(); ahead.peek() == end || ahead.atKey() {
		return false
	}
	p.at = ahead.at
	return true
}

func (p *parser) operand(depth int) Node {
	start := p.at
	switch r := p.peek(); {
	case depth > maxDepth:
		return p.fail(start, "", "brackets are nested more than %d deep", maxDepth)
	case startsString(p.text[start:]):
		return p.quoted()
	case r == '[':
		return p.items(Node{Kind: List, Offset: start}, ']', depth)
	case r == '(':
		n := p.items(Node{Kind: Call, Offset: start}, ')', depth)
		if len(n.Items) > 1 {
			return p.fail(start, "write a list in square brackets, and decimals with a point",
				"parentheses hold one number, not %d", len(n.Items))
		}
		return n
	case depth > 0 && textEnd(p.text[start:]) > 0:
		_, quote := utf8.DecodeRuneInString(p.text[start:])
		p.at += textEnd(p.text[start:])
		return Node{Kind: String, Offset: start, Start: start + quote, Text: unquoted(p.text[start:p.at])}
	case strings.ContainsRune("'‘«„”「", r):
		return p.fail(start, `put the text in "…" or “…”`, "%c does not open a string", r)
	}
	word := p.word()
	if word == "" {
		return p.unexpected()
	}
	x, isNumber, err := readNumber(word)
	switch {
	case err != nil:
		return p.fail(start, "", "the number %s is too large", Shorten(word))
	case isNumber:
		return Node{Kind: Number, Offset: start, Text: word, Number: x}
	case p.peek() == '[':
		return p.indexed(start)
	}
	afterWord := p.at
	if p.skipSpace(); p.peek() == '(' {
		return p.items(Node{Kind: Call, Offset: start, Text: typed.Keyword(word)}, ')', depth)
	}
	p.at = afterWord
	return Node{Kind: Word, Offset: start, Text: word}
}

func (p *parser) unexpected() Node {
	r, _ := utf8.DecodeRuneInString(p.text[p.at:])
	if typed.Rune(r) == ';' {
		return p.fail(p.at, "separate values with commas, and write decimals with a point", "unexpected %q", string(r))
	}
	return p.fail(p.at, "", "unexpected %q", string(r))
}

// indexed reads the rest of a word such as fit.w_map[1].
func (p *parser) indexed(start int) Node {
	for p.peek() == '[' {
		opener := p.at
		for depth := 0; p.at == opener || depth > 0; p.advance() {
			switch p.peek() {
			case end:
				return p.fail(opener, "add ]", "[ is not closed")
			case '[':
				depth++
			case ']':
				depth--
			}
		}
	}
	return Node{Kind: Word, Offset: start, Text: p.text[start:p.at]}
}

// endsInComparison matches the start of "sex == "f"".
var endsInComparison = regexp.MustCompile(`[=!]= *$`)

func (p *parser) quoted() Node {
	start, length := p.at, stringEnd(p.text[p.at:])
	if length < 0 {
		p.at = len(p.text)
		return p.fail(start, `end it with the quote that matches the opening one: "…" or “…”`,
			"the string is not closed")
	}
	_, quote := utf8.DecodeRuneInString(p.text[start:])
	p.at += length
	// Only \" is an escape: every other backslash belongs to Markdown or TeX.
	text := strings.NewReplacer(`\\`, `\\`, `\"`, `"`).Replace(p.text[start+quote : p.at-quote])
	if endsInComparison.MatchString(text) && IsNamePart(p.peek()) {
		return p.fail(p.at-quote, refusals[`"`], "this quote ends the expression")
	}
	return Node{Kind: String, Offset: start, Start: start + quote, Text: text}
}

// items reads a list or a call from its opening bracket on.
func (p *parser) items(n Node, closer rune, depth int) Node {
	opener, bracket := p.at, p.peek()
	unclosed := func() Node { return p.fail(opener, "add "+string(closer), "%c is not closed", bracket) }
	p.advance()
	for p.skipSpace(); p.peek() != closer; p.skipSpace() {
		if p.peek() == end || n.Kind == List && p.atKey() {
			return unclosed()
		}
		item := p.argument(depth + 1)
		if item.Value.Kind == Invalid {
			return item.Value
		}
		n.Items = append(n.Items, item)
		switch p.skipSpace(); {
		case p.peek() == ',':
			p.advance()
		case p.peek() == closer:
		case p.peek() == end, p.peek() == ')', p.peek() == ']', p.atKey():
			return unclosed()
		case p.peek() == ';':
			return p.unexpected()
		default:
			return p.fail(p.at, "separate values with commas, and put text with spaces in quotes",
				"a comma or %c is missing here", closer)
		}
	}
	p.advance()
	if fault := decimalComma(p.text, n); fault != nil {
		return p.fail(fault.Offset, fault.Fix, "%s", fault.Message)
	}
	return n
}
