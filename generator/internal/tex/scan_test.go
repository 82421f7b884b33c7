package tex

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestScanFindsLabelsAndRefs(t *testing.T) {
	for src, want := range map[string]Outline{
		`x`:                           {},
		`я\label{ байес }`:            {Labels: []Label{{Name: "байес", Offset: 2}}},
		"\u200b\\lab\u200bel{a}":      {Labels: []Label{{Name: "a", Offset: 3}}},
		`\eqref{a}\text{\ref {b_1}}`:  {Refs: []Ref{{Name: "a"}, {Name: "b_1", Offset: 15, Bare: true}}},
		"% \\label{a}\n\\%\\label{b}": {Labels: []Label{{Name: "b", Offset: 14}}},
		`\\label{a}\labels{b}\verb|\label{c}|\label{}`: {},
		`\label{a}\tag*{$*$}`:                          {Labels: []Label{{Name: "a", Tag: "$*$"}}, Tags: []string{"$*$"}},
		`\begin{align}\tag{A}\\\label{b}\\\label{c}\substack{1\\2}\tag C\end{align}`: {
			Labels: []Label{{Name: "b", Offset: 22}, {Name: "c", Tag: "C", Offset: 33}}, Tags: []string{"A", "C"},
		},
		`\begin{aligned}\label{a}\\\end{aligned}\tag{A}`: {Labels: []Label{{Name: "a", Tag: "A", Offset: 15}}, Tags: []string{"A"}},
	} {
		if got := Scan(src); !reflect.DeepEqual(got, want) {
			t.Errorf("Scan(%q) = %+v, want %+v", src, got, want)
		}
	}
}

func TestScanKeepsTopLevelDefinitions(t *testing.T) {
	for src, want := range map[string]string{
		`a\def\b#1{\label{#1}}c`:                         "\\def\\b#1{\\label{#1}}\n",
		`\global\let\a=\b x\newcommand*\c[2][{]}]{#1}`:   "\\global\\let\\a=\\b\n\\newcommand*\\c[2][{]}]{#1}\n",
		`\begin{align}\def\a{1}\gdef\b{2}\end{align}`:    "\\gdef\\b{2}\n",
		`{\def\a{1}}\begingroup\def\b{2}\endgroup`:       "",
		`\def\a#2{1}\newcommand{ab}{1}\def\c{unfinished`: "",
	} {
		if got := Scan(src); got.Definitions != want || got.Labels != nil {
			t.Errorf("Scan(%q) = %+v, want definitions %q", src, got, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, seed := range []string{
		`\begin{eqnarray}a&=&b\label{a}\\\eqref{a}\tag*{x}\end{eqnarray}`,
		"\\def\\a#1{#1%\n}\\let\\b=\\a\\newcommand{\\c}[1][x]{\\b}\\c",
		"\\verb*|{|\u200b\\label{\ufdd0я}\\",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if !utf8.ValidString(src) {
			return // lessons are checked when they are decoded
		}
		outline := Scan(src)
		for _, label := range outline.Labels {
			if src[label.Offset] != '\\' {
				t.Errorf("%+v is not at a command", label)
			}
		}
		again := Scan(outline.Definitions).Definitions
		if len(outline.Definitions) <= maxFormulaBytes && again != outline.Definitions {
			t.Errorf("definitions %q are read back as %q", outline.Definitions, again)
		}
		r, err := newRequest(lesson(src, src)[1], newScope(Macros{`\m`: src}))
		if err == nil {
			if marks := strings.Count(r.input.source, string(linkMark)); marks != len(outline.Refs) {
				t.Errorf("%d link marks for %d references", marks, len(outline.Refs))
			}
			position := len(r.input.source) / 2
			err = r.explain(failure{Message: "oops", Position: &position})
		}
		if err.Offset < 0 || err.Offset > len(src) || !utf8.ValidString(src[:err.Offset]) {
			t.Errorf("offset %d is no place in the formula", err.Offset)
		}
	})
}

func BenchmarkScan(b *testing.B) {
	for name, piece := range map[string]string{
		"ordinary": `\frac{a_i}{b}+\alpha`, "labels": `\label{a}`, "unclosed": `\tag{`, "definitions": `\def\a`,
	} {
		b.Run(name, func(b *testing.B) {
			src := strings.Repeat(piece, maxFormulaBytes/len(piece))
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				Scan(src)
			}
		})
	}
}
