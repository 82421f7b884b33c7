package dataset

import (
	"strconv"
	"strings"
	"unicode"

	"urok/generator/internal/base/typed"
)

// mark is a character that may be the decimal mark, or may group thousands.
type mark int

const (
	point mark = iota
	comma
)

func (m mark) other() mark { return 1 - m }

func (m mark) String() string { return ".,"[m : m+1] }

// habits is the set of ways in which numbers have been seen to use the marks.
type habits uint8

func decimalHabit(m mark) habits { return 1 << m }

func groupHabit(m mark) habits { return 4 << m }

type number struct {
	value float64
	shows habits

	// A doubtful number, such as 1,234, has one value if its mark is decimal and another if it groups thousands.
	doubtful bool
	mark     mark
	grouped  float64
}

func isNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok
}

// parseNumber tries a cell with each decimal mark.
func parseNumber(text string) (number, bool) {
	text = strings.Map(plain, text)
	// ParseFloat would also take NaN, Inf, hexadecimals and underscores.
	if text == "" || strings.ContainsFunc(text, isForeign) {
		return number{}, false
	}
	withPoint, pointOK := parseWith(text, point)
	withComma, commaOK := parseWith(text, comma)
	switch {
	case pointOK && commaOK && withPoint == withComma:
		return number{value: withPoint}, true
	case pointOK && commaOK && strings.Contains(text, "."):
		return number{value: withPoint, doubtful: true, mark: point, grouped: withComma}, true
	case pointOK && commaOK:
		return number{value: withComma, doubtful: true, mark: comma, grouped: withPoint}, true
	case pointOK:
		return number{value: withPoint, shows: shown(text, point)}, true
	case commaOK:
		return number{value: withComma, shows: shown(text, comma)}, true
	}
	return number{}, false
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isForeign(r rune) bool { return !isDigit(r) && !strings.ContainsRune("+-.,eE ", r) }

func shown(text string, decimal mark) habits {
	if strings.Contains(text, decimal.other().String()) {
		return decimalHabit(decimal) | groupHabit(decimal.other())
	}
	return decimalHabit(decimal)
}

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
func parseWith(text string, decimal mark) (float64, bool) {
	if other := decimal.other().String(); strings.Contains(text, " ") || strings.Contains(text, other) {
		digits := strings.TrimLeft(text, "+-")
		whole, _, _ := strings.Cut(digits, decimal.String())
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
	if lead == 0 || lead > 3 || lead == len(whole) || whole[0] == '0' || !strings.ContainsAny(whole[lead:lead+1], "., ") {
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
