package tex

import (
	"strings"
	"testing"
)

// Each formula must look exactly like its equivalent in KaTeX's own dialect.
func TestMathJaxDialect(t *testing.T) {
	for _, c := range [][2]string{
		{`a\mbox{ иначе}`, `a\text{ иначе}`},
		{`\text{a_b & 50% #1}`, `\text{a\_b \& 50\% \#1}`},
		{`\text{a\ensuremath{x_1}}\ensuremath{y}`, `\text{a$x_1$}{y}`},
		{`\require{cancel}\cancel{k}`, `\cancel{k}`},
		{`a\mspace{9mu}b\hfill`, `a\mkern9mu b`},
		{`\mathbfit{x}\symbb{R}\mathds{N}{\scr AB}`, `\boldsymbol{x}\mathbb{R}\mathbb{N}{\mathscr{AB}}`},
		{`\root n\uproot2\of{x}`, `\sqrt[{n}]{x}`},
		{`a\buildrel d\over=b`, `a\stackrel{d}=b`},
		{`{n\atopwithdelims[]k+1}`, `{\genfrac[]{0pt}{}{n}{k+1}}`},
		{`\lower 2pt\hbox{a}\raise.5ex{x}`, `\raisebox{-2pt}{$\hbox{a}$}\raisebox{.5ex}{$x$}`},
		{`\underbrace{a}\limits_b\text{\Omega}`, `\underbrace{a}_b\text{Ω}`},
		{`\upmu\Upomega`, `\text{μ}\text{Ω}`},
		{`\require{physics}\norm{x}\abs*{y}\qty((a)b)`, `\left\|x\right\|\bigl|y\bigr|\left({(a)b}\right)`},
		{`\require{physics}\dv[2]{f}{x}\pdv{g}{x}{y}`, `\frac{\mathrm{d}^{2}f}{\mathrm{d}{x}^{2}}\frac{\partial^2g}{\partial x\partial y}`},
		{`\require{physics}\sin[2]x\div\vb{a}`, `\operatorname{sin}^{2}x\nabla\cdot\mathbf{a}`},
		{`\cfrac[l]{1}{2}`, `\cfrac{1}{2}`},
		{`\rlap{x_1}\llap{a b}`, `\mathrlap{x_1}\mathllap{\textrm{a b}}`},
		{`\class{c}{\style{top:0}{a}}\mathtip{b}{c}\toggle{d}{e}\endtoggle`, `{{a}}{b}{d}`},

		{`\textcolor[RGB]{200,0,0}{x}\color[rgb]{0, 0.5, 1}y`, `\textcolor{#c80000}{x}\color{#0080ff}y`},
		{`\color[gray]{0.2}x\color[HTML]{00FF00}y\color{BrickRed}z`, `\color{#333333}x\color{#00FF00}y\color{#b6321c}z`},
		{`\fcolorbox[cmyk]{0,1,1,0}{0,0,1,0}{a}`, `\fcolorbox{#ff0000}{#ffff00}{a}`},
		{`\def\c{red}\let\paint\color\paint{\c}x\color{rgb(0,0,255)}y`, `\color{red}x\color{#0000ff}y`},
		{`\color{red!20}x\color{blue!50!black}y`, `\color{#ffcccc}x\color{#000080}y`},
		{`\bbox[5px, yellow]{q}`, `\colorbox{yellow}{$\displaystyle{q}$}`},
		{`\bbox[5px,border:2px solid red]{q}`, `\fcolorbox{red}{transparent}{$\displaystyle{q}$}`},
		{`\enclose{updiagonalstrike,box}[mathcolor=red]{x}`, `\boxed{\cancel{x}}`},

		{`\begin{array}{*{2}{c|}r}1&2\end{array}`, `\begin{array}{c|c|r}1&2\end{array}`},
		{`\begin{array}[t]{@{}lp{2cm}@{}}1&2\end{array}`, `\begin{array}{ll}1&2\end{array}`},
		{
			`\begin{array}{r@{.}>{\bf}l}\hline 1&2\\[1pt]\hline 3&4\\\end{array}`,
			`\begin{array}{rl}\hline 1.\kern-1em&\bf2\\[1pt]\hline 3.\kern-1em&\bf4\\\end{array}`,
		},
		{`\begin{aligned}[t]a\end{aligned}\begin{aligned}[a]\end{aligned}`, `\begin{aligned}a\end{aligned}\begin{aligned}\relax[a]\end{aligned}`},
		{`\begin{split}a&b&c\end{split}`, `\begin{aligned}a&b&c\end{aligned}`},
		{`\begin{xalignat}{1}a&b\end{xalignat}`, `\begin{alignat}{1}a&b\end{alignat}`},
		{`\begin{bsmallmatrix}a\end{bsmallmatrix}`, `\left[\begin{smallmatrix}a\end{smallmatrix}\right]`},
		{`\displaylines{\pmatrix{1&2\cr3&4}\\a}`, `\begin{gathered}\begin{pmatrix}1&2\\3&4\end{pmatrix}\\a\end{gathered}`},
		{`\cases{1&if $x_1$\cr0&x\le0\cr}`, `\begin{cases}1&\text{if $x_1$}\\0&x\le0\end{cases}`},
		{`a\eqno(1)`, `a\tag{1}`},
		{`a\leqno{(\ast)}\label{x}`, `a\tag{$\ast$}`},
		{`\begin{align}a&b\intertext{so}c&d\label{x}\end{align}`, `\begin{align}a&b\\&\text{so}\\c&d\tag{1.1}\end{align}`},
		{`\begin{gather}a\\ \intertext{so}c\end{gather}`, `\begin{gather}a\\\text{so}\\c\end{gather}`},
	} {
		results := typeset(t, shared, nil, lesson(c[0])[0], lesson(c[1])[0])
		if results[0].Err != nil || results[1].Err != nil {
			t.Errorf("%s: errors %v and %v", c[0], results[0].Err, results[1].Err)
			continue
		}
		_, got, _ := strings.Cut(results[0].HTML, "</annotation>")
		_, want, _ := strings.Cut(results[1].HTML, "</annotation>")
		if got != want || annotation(results[0].HTML) != c[0] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, want)
		}
	}
}

func TestACommandIsAWholeScript(t *testing.T) {
	for src, want := range map[string]string{
		`x_\max+1`:               `</msub><mo>+</mo>`,
		`x^\hat{p}+1`:            `<mi>p</mi><mo>^</mo></mover></msup><mo>+</mo>`,
		`x_\vect{a}+1`:           `a</mi></msub><mo>+</mo>`,
		`x_\rm{ab}+1`:            `b</mi></mrow></msub><mo>+</mo>`,
		`x^\left(a\right)+1`:     `)</mo></mrow></msup><mo>+</mo>`,
		`\let\sb=_ x\sb\alpha+1`: `<mi>α</mi></msub><mo>+</mo>`,
	} {
		if r := last(t, Macros{`\vect`: `\boldsymbol{#1}`}, src); !strings.Contains(r.HTML, want) {
			t.Errorf("%s gives %.400s, %v", src, r.HTML, r.Err)
		}
	}
}

func TestNewKindsOfDefinitionOutliveTheirFormula(t *testing.T) {
	for want, sources := range map[string][]string{
		"<aXb>": {`\def\x{X}\newenvironment{e}[1]{<#1\x}{>}`, `\begin{e}{a}b\end{e}`},
		"⌊a⌋":   {`\DeclarePairedDelimiter\floor\lfloor\rfloor`, `\floor*{a}`},
		"⇒f":    {`\Newextarrow{\xto}{5,5}{0x21D2}`, `\xto{f}`},
		"[a,b]": {`\require{physics}`, `\comm ab`},
		"own":   {`\pu{1}`, `\providecommand{\ce}{own}`, `\pu{}\ce`},
		"mine":  {`\providecommand{\mbox}{mine}`, `\mbox`},
		"𝟙":     {`\mathbbm{1}`},
	} {
		if got, _ := shown(t, last(t, nil, sources...)); got != want {
			t.Errorf("%q shows %q, want %q", sources, got, want)
		}
	}
	if r := last(t, nil, `\definecolor{ink}{RGB}{1,2,3}`, `\color{ink}x`); !strings.Contains(r.HTML, "color:#010203") {
		t.Errorf("a defined colour gives %s, %v", r.HTML, r.Err)
	}
}

func TestChemistry(t *testing.T) {
	if got, _ := shown(t, last(t, nil, `\ce{H2O}\pu{3 kJ}`)); !strings.Contains(got, "2O3") {
		t.Errorf("got %q", got)
	}
}
