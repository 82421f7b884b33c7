package directive

import (
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/figure/result"
)

// What a formula can show: the numbers of a list, and the rows or the columns of a matrix.
const longestTypesetList, longestTypesetSide = 50, 20

func fitsInFormula(shape expression.Shape) bool {
	return len(shape) == 1 && shape[0] <= longestTypesetList ||
		len(shape) == 2 && max(shape[0], shape[1]) <= longestTypesetSide
}

// asTeX writes a value in TeX: a list in parentheses, and a matrix as pmatrix.
func asTeX(v result.Value, digits int, loc *locale.Locale) string {
	numbers := make([]string, len(v.Numbers))
	for i := range numbers {
		x, _ := v.Rounded(i, digits)
		numbers[i] = loc.TeXNumber(x, digits)
		if bound, ok := v.Bound(i); ok {
			numbers[i] = `{\lt}\,` + loc.TeXNumber(bound, 1)
		}
	}
	shape := v.Layout().Shape
	switch {
	case !shape.IsList() || v.Absent:
		return numbers[0]
	case len(shape) == 1: // a long one may then break between lines
		return "(" + strings.Join(numbers, strings.TrimSpace(loc.Separator())+`\,\allowbreak `) + ")"
	}
	rows := make([]string, shape[0])
	for i := range rows {
		rows[i] = strings.Join(numbers[i*shape[1]:][:shape[1]], " & ")
	}
	return `\begin{pmatrix}` + strings.Join(rows, ` \\ `) + `\end{pmatrix}`
}
