package macro

import (
	"testing"

	"urok/generator/internal/tex/lex"
)

func read(source string) (Definition, bool) {
	l := lex.Lexer{Source: source}
	l.Next()
	return Read(&l)
}

func TestRead(t *testing.T) {
	for source, want := range map[string]Definition{
		`\newcommand*{\a}[1][x]{#1}`: {Name: `\a`, Body: `[1][x]{#1}`},
		`\providecommand\a{1}`:       {Name: `\a`, Body: `{1}`, Weak: true},
		`\global\let\a=\b`:           {Name: `\a`, Body: `=\b`, Global: true, Eager: true},
		`\newenvironment{e}{(}{)}`:   {Name: `\begin{e}`, Body: `{(}{)}`},
	} {
		want.Source = source
		if got, ok := read(source + " + x"); !ok || got != want {
			t.Errorf("%s is read as %+v", source, got)
		}
	}
	for _, source := range []string{`\frac12`, `\def\a#2{}`, `\newcommand{\a}[x]{}`, `\newcommand{\a}{`, `\let\a`} {
		if got, ok := read(source); ok {
			t.Errorf("%s is read as %+v", source, got)
		}
	}
}

func TestFromSettings(t *testing.T) {
	if got := FromSettings("pair", `(#2,#1)`).Source; got != `\gdef\pair#1#2{(#2,#1)}` {
		t.Errorf("got %s", got)
	}
	if !FromSettings(`\a`, `x}{`).Broken {
		t.Error("unbalanced braces pass")
	}
}

func TestExpandGivesUp(t *testing.T) {
	for _, source := range []string{`\def\a{\a}`, `\let\a\b`, `\def\a#1;{#1}`} {
		d, _ := read(source)
		if got, ok := Expand(Split(`\a x;`), []Definition{d}); ok {
			t.Errorf("%s is written out as %s", source, Join(got))
		}
	}
}
