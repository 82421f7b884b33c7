// Package macro reads the definitions of TeX macros, without running them.
package macro

import (
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/tex/lex"
)

// A Definition gives a macro its meaning.
// An environment is named \begin{name} here, a colour \color{name} and a package \require{name}.
type Definition struct {
	Name   string
	Source string // the whole of it, from \def or the like on
	Body   string // the part of Source after the name, where other macros can be mentioned
	Global bool   // as with \gdef, it still holds after the environment that it stands in
	Eager  bool   // as with \let and \edef, the macros in its body keep the meaning that they had when it was made
	Weak   bool   // as with \providecommand, it does nothing if the name is already defined
	Broken bool   // it is a macro of course.yaml that cannot be read
}

// Read takes the definition that the lexer's last token starts. It reports false for any
// other token, and for a malformed definition, which is left for KaTeX to explain.
func Read(l *lex.Lexer) (d Definition, ok bool) {
	start, command := l.Start, l.Token()
	for command == `\global` || command == `\long` {
		d.Global = d.Global || command == `\global`
		command = l.Next()
	}
	var readRest func(*lex.Lexer) bool
	switch command {
	case `\def`, `\gdef`, `\edef`, `\xdef`:
		d.Global = d.Global || command == `\gdef` || command == `\xdef`
		d.Eager = command == `\edef` || command == `\xdef`
		d.Name, readRest = l.Next(), readDefBody
	case `\let`:
		d.Eager = true
		d.Name, readRest = l.Next(), readLetBody
	case `\newcommand`, `\renewcommand`, `\providecommand`, `\DeclareMathOperator`:
		d.Weak = command == `\providecommand`
		l.Accept("*")
		name, _ := l.Argument()
		d.Name, readRest = strings.TrimSpace(name), readCommandBody
	case `\DeclarePairedDelimiter`, `\Newextarrow`:
		name, _ := l.Argument()
		d.Name, readRest = strings.TrimSpace(name), readTwoArguments
	case `\newenvironment`, `\renewenvironment`:
		l.Accept("*")
		name, _ := l.Group()
		d.Name, readRest = `\begin{`+strings.TrimSpace(name)+"}", readEnvironmentBody
	case `\require`:
		name, _ := l.Group()
		d.Name, readRest = `\require{`+name+"}", func(*lex.Lexer) bool { return name != "" }
	case `\definecolor`:
		name, _ := l.Group()
		d.Name, readRest = `\color{`+strings.TrimSpace(name)+"}", readTwoArguments
	default:
		return d, false
	}
	nameEnd := l.End
	if !isMacroName(d.Name) || !readRest(l) {
		return d, false
	}
	d.Source, d.Body = l.Source[start:l.End], l.Source[nameEnd:l.End]
	return d, true
}

func isMacroName(name string) bool {
	if len(name) == 1 {
		return !strings.ContainsAny(name, `\{}$&#^_%`)
	}
	if command, _, ok := strings.Cut(name, "{"); ok && slices.Contains([]string{`\begin`, `\color`, `\require`}, command) {
		return true
	}
	l := lex.Lexer{Source: name}
	return name != "" && l.Next() == name
}

// readDefBody takes #1#2{…}.
func readDefBody(l *lex.Lexer) bool {
	for parameters := 0; l.Peek() != "{"; {
		switch l.Next() {
		case "", "}":
			return false
		case "#":
			parameters++
			if l.Peek() != "{" && l.Next() != strconv.Itoa(parameters) {
				return false
			}
		}
	}
	_, ok := l.Group()
	return ok
}

// readLetBody takes =\other.
func readLetBody(l *lex.Lexer) bool {
	l.Accept("=")
	other := l.Next()
	return other != "" && other != "{" && other != "}" && other != `\`
}

// readCommandBody takes [2][default]{…}.
func readCommandBody(l *lex.Lexer) bool {
	if l.Accept("[") {
		if !isDigit(l.Next()) || !l.Accept("]") {
			return false
		}
		if _, closed := l.Optional(); !closed {
			return false
		}
	}
	body, ok := l.Argument()
	return ok && body != `\`
}

// readEnvironmentBody takes [2][default]{…}{…}.
func readEnvironmentBody(l *lex.Lexer) bool {
	if !readCommandBody(l) {
		return false
	}
	_, ok := l.Group()
	return ok
}

func readTwoArguments(l *lex.Lexer) bool {
	first, ok := l.Argument()
	second, alsoOK := l.Argument()
	return ok && alsoOK && first != `\` && second != `\`
}

func isDigit(token string) bool { return len(token) == 1 && "0" <= token && token <= "9" }

// FromSettings spells a macro of course.yaml as TeX.
func FromSettings(name, body string) Definition {
	if len(name) > 1 && lex.WordEnd(name, 0) == len(name) {
		name = `\` + name // MathJax's configuration leaves the backslash out
	}
	count := 0
	for l := (lex.Lexer{Source: body}); l.Next() != ""; {
		if l.Token() == "#" {
			if n := l.Next(); isDigit(n) {
				count = max(count, int(n[0]-'0'))
			}
		}
	}
	if strings.Contains(body, "%") {
		body += "\n" // or a comment would swallow the closing brace
	}
	var parameters strings.Builder
	for n := range count {
		parameters.WriteString("#" + strconv.Itoa(n+1))
	}
	l := lex.Lexer{Source: `\gdef` + name + parameters.String() + "{" + body + "}"}
	l.Next()
	if d, ok := Read(&l); ok && d.Name == name && d.Source == l.Source {
		return d
	}
	return Definition{Name: name, Broken: true}
}
