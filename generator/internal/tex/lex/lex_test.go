package lex

import (
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	for src, want := range map[string]string{
		`\alpha x_1`:            `\alpha·x·_·1`,
		`\\[1em]\{я\`:           `\\·[·1·e·m·]·\{·я·\`,
		"a % \\b\n\\%c":         `a·\%·c`,
		`\@ifstar\verb*|} %|\ `: `\@ifstar·\verb*|} %|·\ `,
		`\verbatim\verb|x`:      `\verbatim·\verb·|·x`,
	} {
		var tokens []string
		for offset, token := range Tokens(src) {
			if !strings.HasPrefix(src[offset:], token) {
				t.Errorf("%q: %q is not at %d", src, token, offset)
			}
			tokens = append(tokens, token)
		}
		if got := strings.Join(tokens, "·"); got != want {
			t.Errorf("%q gives %s, want %s", src, got, want)
		}
	}
}

func TestArguments(t *testing.T) {
	l := Lexer{Source: `[{]}a] {b{c}} \d {e`}
	if got, ok := l.Optional(); got != "{]}a" || !ok {
		t.Errorf("Optional() = %q, %v", got, ok)
	}
	for _, want := range []string{"b{c}", `\d`, ""} {
		if got, ok := l.Argument(); got != want || ok != (want != "") {
			t.Errorf("Argument() = %q, %v, want %q", got, ok, want)
		}
	}
}
