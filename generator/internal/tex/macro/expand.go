package macro

import (
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/tex/lex"
)

// maxSteps bounds an expansion, as KaTeX bounds its own.
const maxSteps = 10_000

// A Token is a token of TeX with the white space before it. Comments are gone.
type Token struct{ Space, Text string }

// Split cuts TeX into tokens.
func Split(src string) (tokens []Token) {
	end := 0
	for start, text := range lex.Tokens(src) {
		space, _, _ := strings.Cut(src[end:start], "%")
		tokens, end = append(tokens, Token{space, text}), start+len(text)
	}
	return tokens
}

// Join spells tokens, with a space where a letter would run into a command.
func Join(tokens []Token) string {
	var out strings.Builder
	for i, t := range tokens {
		if t.Space == "" && i > 0 && lex.IsWord(tokens[i-1].Text) && lex.WordEnd(t.Text, 0) > 0 {
			t.Space = " "
		}
		out.WriteString(t.Space + t.Text)
	}
	return strings.TrimSpace(out.String())
}

// CutArgument takes a group, without its braces, or else one token.
func CutArgument(tokens []Token) (argument, rest []Token) {
	switch {
	case len(tokens) == 0:
		return nil, nil
	case tokens[0].Text != "{":
		return []Token{{Text: tokens[0].Text}}, tokens[1:]
	}
	return cutAt(tokens[1:], "}")
}

// cutAt takes all up to a closer outside braces.
func cutAt(tokens []Token, closer string) (before, after []Token) {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.Text == closer && depth == 0:
			if t.Space != "" { // it counts in \text
				return append(tokens[:i:i], Token{Space: t.Space}), tokens[i+1:]
			}
			return tokens[:i:i], tokens[i+1:]
		case t.Text == "{":
			depth++
		case t.Text == "}":
			depth--
		}
	}
	return tokens, nil
}

// template is a macro that only puts its arguments into a text.
type template struct {
	parameters int
	optional   bool // the first parameter is
	fallback   []Token
	body       []Token
}

// templateOf is false of a definition that does more, such as \let or one with delimited parameters.
func templateOf(d Definition) (t template, ok bool) {
	command, rest := Split(d.Source), Split(d.Body)
	switch command[0].Text {
	case `\def`, `\gdef`:
		for len(rest) > 2 && rest[0].Text == "#" {
			t.parameters, rest = t.parameters+1, rest[2:]
		}
		if len(rest) == 0 || rest[0].Text != "{" {
			return t, false
		}
	case `\newcommand`, `\renewcommand`, `\providecommand`:
		if rest[0].Text == "[" {
			t.parameters, _ = strconv.Atoi(rest[1].Text) // Read has seen a digit
			rest = rest[3:]
		}
		if t.optional = rest[0].Text == "["; t.optional {
			t.fallback, rest = cutAt(rest[1:], "]")
		}
	case `\DeclareMathOperator`:
		name, _ := CutArgument(rest)
		star := strings.Repeat("*", strings.Count(command[1].Text, "*"))
		return template{body: Split(`\operatorname` + star + "{" + Join(name) + "}")}, true
	default:
		return t, false
	}
	t.body, _ = CutArgument(rest)
	return t, true
}

// apply returns the text of one use, whose arguments start after.
func (t template) apply(after []Token) (text, rest []Token) {
	arguments := make([][]Token, t.parameters)
	for i := range arguments {
		switch {
		case i > 0 || !t.optional:
			arguments[i], after = CutArgument(after)
		case len(after) > 0 && after[0].Text == "[":
			arguments[i], after = cutAt(after[1:], "]")
		default:
			arguments[i] = t.fallback
		}
	}
	for i := 0; i < len(t.body); i++ {
		if t.body[i].Text == "#" && i+1 < len(t.body) {
			if n, _ := strconv.Atoi(t.body[i+1].Text); 1 <= n && n <= len(arguments) {
				text = append(text, spaced(arguments[n-1], t.body[i].Space)...)
				i++
				continue
			}
		}
		text = append(text, t.body[i])
	}
	return text, after
}

func spaced(tokens []Token, space string) []Token {
	if tokens = slices.Clone(tokens); len(tokens) > 0 {
		tokens[0].Space = space + tokens[0].Space
	}
	return tokens
}

// Expand replaces each macro by its text. It reports false if one that is met cannot be written out so.
func Expand(tokens []Token, definitions []Definition) (expanded []Token, ok bool) {
	byName := make(map[string]Definition, len(definitions))
	for _, d := range definitions {
		if !lex.IsWord(d.Name) && strings.Contains(d.Name, "{") && !strings.HasPrefix(d.Name, `\{`) {
			return nil, false // an environment, a colour or a package
		}
		byName[d.Name] = d
	}
	for steps := 0; len(tokens) > 0; {
		first := tokens[0]
		d, defined := byName[first.Text]
		if !defined {
			expanded, tokens = append(expanded, first), tokens[1:]
			continue
		}
		t, ok := templateOf(d)
		text, rest := t.apply(tokens[1:])
		if steps += 1 + len(text)/8; !ok || steps > maxSteps {
			return nil, false
		}
		tokens = append(spaced(text, first.Space), rest...)
	}
	return expanded, true
}
