package tex

import (
	"strconv"
	"strings"
)

// A definition gives a macro its meaning.
type definition struct {
	name   string
	source string // the whole of it, from \def or the like on
	body   string // the end of source that can name other macros
	global bool   // it outlives the cell of an environment
	eager  bool   // it captures what other macros mean now, as \let does
	weak   bool   // it yields to an earlier definition, as \providecommand does
	broken bool   // a course macro that cannot be read
}

// readDefinition takes the definition that the lexer's last token starts. It reports false for any
// other token, and for a malformed definition, which is left for KaTeX to explain.
func readDefinition(l *lexer) (d definition, ok bool) {
	start, command := l.start, l.src[l.start:l.end]
	for command == `\global` || command == `\long` {
		d.global = d.global || command == `\global`
		command = l.next()
	}
	var readRest func(*lexer) bool
	switch command {
	case `\def`, `\gdef`, `\edef`, `\xdef`:
		d.global = d.global || command == `\gdef` || command == `\xdef`
		d.eager = command == `\edef` || command == `\xdef`
		d.name, readRest = l.next(), readDefBody
	case `\let`:
		d.eager = true
		d.name, readRest = l.next(), readLetBody
	case `\newcommand`, `\renewcommand`, `\providecommand`, `\DeclareMathOperator`:
		d.weak = command == `\providecommand`
		l.accept("*")
		name, _ := l.argument()
		d.name, readRest = strings.TrimSpace(name), readCommandBody
	default:
		return d, false
	}
	nameEnd := l.end
	if !isMacroName(d.name) || !readRest(l) {
		return d, false
	}
	d.source, d.body = l.src[start:l.end], l.src[nameEnd:l.end]
	return d, true
}

func isMacroName(name string) bool {
	if len(name) == 1 {
		return !strings.ContainsAny(name, `\{}$&#^_%`)
	}
	return name != "" && tokenEnd(name, 0) == len(name)
}

// readDefBody takes #1#2{…}.
func readDefBody(l *lexer) bool {
	for parameters := 0; l.peek() != "{"; {
		switch l.next() {
		case "", "}":
			return false
		case "#":
			parameters++
			if l.peek() != "{" && l.next() != strconv.Itoa(parameters) {
				return false
			}
		}
	}
	_, ok := l.group()
	return ok
}

// readLetBody takes =\other.
func readLetBody(l *lexer) bool {
	l.accept("=")
	other := l.next()
	return other != "" && other != "{" && other != "}" && other != `\`
}

// readCommandBody takes [2][default]{…}.
func readCommandBody(l *lexer) bool {
	if l.accept("[") {
		if count := l.next(); len(count) != 1 || count < "0" || count > "9" || !l.accept("]") || !l.optional() {
			return false
		}
	}
	body, ok := l.argument()
	return ok && body != `\`
}

// courseDefinition spells a macro of course.yaml as TeX.
func courseDefinition(name, body string) definition {
	if len(name) > 1 && wordEnd(name, 0) == len(name) {
		name = `\` + name // MathJax's configuration leaves the backslash out
	}
	body = dropInvisible(body).text
	count := byte(0)
	for l := (lexer{src: body}); l.next() != ""; {
		if l.src[l.start] == '#' {
			if n := l.next(); len(n) == 1 && "1" <= n && n <= "9" {
				count = max(count, n[0]-'0')
			}
		}
	}
	if strings.Contains(body, "%") {
		body += "\n" // or a comment would swallow the closing brace
	}
	l := lexer{src: `\gdef` + name + "#1#2#3#4#5#6#7#8#9"[:2*count] + "{" + body + "}"}
	l.next()
	if d, ok := readDefinition(&l); ok && d.name == name && d.source == l.src {
		return d
	}
	return definition{name: name, broken: true}
}
