package dataset

import (
	"strconv"
	"strings"
	"unicode"

	"urok/generator/internal/base/typed"
)

// Mark is a decimal mark. The other one may group thousands.
type Mark string

// The marks.
const (
	Point Mark = "."
	Comma Mark = ","
)

func (m Mark) other() Mark {
	if m == Point {
		return Comma
	}
	return Point
}

func isNumber(text string) bool {
	if _, ok := parseNumber(text, Point); ok {
		return true
	}
	_, ok := parseNumber(text, Comma)
	return ok
}

// parseNumber reads a cell as a spreadsheet does: 12% is 0.12, and a currency sign is ignored.
func parseNumber(text string, decimal Mark) (float64, bool) {
	text = strings.Map(plain, text)
	if strings.ContainsFunc(text, isForeign) {
		if digits, isPercentage := strings.CutSuffix(text, "%"); isPercentage {
			text = strings.TrimSpace(digits) + "e-2" // dividing by 100 would round twice
		} else {
			text = withoutCurrency(text)
		}
	}
	// ParseFloat would also take NaN, Inf, hexadecimals and underscores.
	if text == "" || strings.ContainsFunc(text, isForeign) {
		return 0, false
	}
	return parseWith(text, decimal)
}

// withoutCurrency removes one sign of a currency from before or after the digits. A minus may precede it.
func withoutCurrency(text string) string {
	for _, sign := range []string{"руб.", "руб", "р.", "元"} {
		if rest, ok := strings.CutSuffix(text, sign); ok {
			return strings.TrimSpace(rest)
		}
	}
	digits := strings.TrimPrefix(text, "-")
	isSign := func(r rune) bool { return r == ' ' || unicode.Is(unicode.Sc, r) }
	return text[:len(text)-len(digits)] + strings.TrimFunc(digits, isSign)
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isForeign(r rune) bool { return !isDigit(r) && !strings.ContainsRune("+-.,eE ", r) }

// plain maps typographic and full-width characters to ASCII.
func plain(r rune) rune {
	switch {
	case r == '\'' || r == '’' || unicode.IsSpace(r): // these only ever group thousands
		return ' '
	case r < unicode.MaxASCII:
		return r
	case r == 'Е' || r == 'е': // Cyrillic, as typed in 1,5Е-03
		return 'e'
	}
	return typed.Rune(r)
}

// parseWith reads a finite decimal number whose whole part may be grouped in threes.
func parseWith(text string, decimal Mark) (float64, bool) {
	if other := string(decimal.other()); strings.Contains(text, " ") || strings.Contains(text, other) {
		digits := strings.TrimLeft(text, "+-")
		whole, _, _ := strings.Cut(digits, string(decimal))
		joined, ok := ungroup(whole)
		if !ok || strings.Contains(digits[len(whole):], other) {
			return 0, false
		}
		text = text[:len(text)-len(digits)] + joined + digits[len(whole):]
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value, err == nil
}

// ungroup turns 1 234 567 into 1234567. It refuses 12 34 and 0,123, which no grouping gives.
func ungroup(whole string) (string, bool) {
	lead := len(whole) - len(strings.TrimLeftFunc(whole, isDigit))
	if lead == 0 || lead > 3 || lead == len(whole) || whole[0] == '0' ||
		!strings.ContainsAny(whole[lead:lead+1], "., ") {
		return "", false
	}
	groups := strings.Split(whole, whole[lead:lead+1])
	for _, group := range groups[1:] {
		if len(group) != 3 || strings.TrimFunc(group, isDigit) != "" {
			return "", false
		}
	}
	return strings.Join(groups, ""), true
}
