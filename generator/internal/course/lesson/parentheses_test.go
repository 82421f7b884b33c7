package lesson

import (
	"strings"
	"testing"
)

func TestCompoundValuesGetParentheses(t *testing.T) {
	env := envWith(t, nil)
	values := strings.NewReplacer("@n", "<<value c.n>>", "@p", "<<value c.p>>", "@s", "<<value c.s>>")
	const calc = "<<calc id=c n=-6 p=6 s=2e-9>>"
	for typed, want := range map[string]string{
		`@n^2`:              `{(-6)}^2`,
		`{@n}^2`:            `{(-6)}^2`,
		`@n!`:               `(-6)!`,
		`@p^2`:              `{6}^2`,
		`@s^2`:              `{(2\times10^{-9})}^2`,
		`1 - @n`:            `1 - (-6)`,
		`2 \cdot @n`:        `2 \cdot {(-6)}`,
		`1/@s`:              `1/(2\times10^{-9})`,
		`1 - @s`:            `1 - 2\times10^{-9}`,
		`x = @n`:            `x = -6`,
		`e^@n`:              `e^{-6}`,
		`@n^\circ`:          `{-6}^\circ`,
		`\frac{1}{@n}^2`:    `\frac{1}{-6}^2`,
		`\left(@n\right)^2`: `\left(-6\right)^2`,
	} {
		if got := compile(env, calc, "$"+values.Replace(typed)+"$").Formulas[0].TeX; got != want {
			t.Errorf("%s is %s, want %s", typed, got, want)
		}
	}
	for typed, want := range map[string]bool{"@n²": true, "@s<sup>2</sup>": true, "@p²": false, "@n!": false, "@n^[сноска]": false} {
		l := compile(env, calc, "Итак, "+values.Replace(typed))
		if got := l.Value(l.Doc.Directives[1]).Parenthesised; got != want {
			t.Errorf("%s has parentheses: %v", typed, got)
		}
	}
}
