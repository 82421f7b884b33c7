package translation

import (
	"cmp"
	"regexp"
	"strings"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/base/words"
)

// A number in words only excuses the twin's digits, and is never noted itself. So these tables can afford to be rough.

// russianNumerals maps the beginnings of words to numbers. The longest beginning counts.
var russianNumerals = byBeginning(map[float64]string{
	0:   "нол нул",
	0.5: "полов попол",
	1:   "один одн един перв январ",
	1.5: "полтор полутор",
	2:   "дв вдво удв оба обе обо втор пара пару феврал",
	3:   "три трех трем трет тро втро утро март",
	4:   "четыр четв вчетв апрел",
	5:   "пят впят май мая мае",
	6:   "шест июн",
	7:   "сем седьм июл",
	8:   "восем восьм август",
	9:   "девят сентябр",
	10:  "десят вдесят октябр",
	11:  "одиннадцат ноябр",
	12:  "двенадцат дюжин декабр",
	13:  "тринадцат",
	14:  "четырнадцат",
	15:  "пятнадцат",
	16:  "шестнадцат",
	17:  "семнадцат",
	18:  "восемнадцат",
	19:  "девятнадцат",
	20:  "двадцат",
	30:  "тридцат",
	40:  "сорок",
	50:  "пятьдесят пятидесят полсот",
	60:  "шестьдесят шестидесят",
	70:  "семьдесят семидесят",
	80:  "восемьдесят восьмидесят",
	90:  "девяност",
	100: "сто ста сот",
	200: "двест двухсот двумст",
	300: "трист трехсот",
	400: "четырест четырехсот",
	500: "пятьсот пятисот",
	600: "шестьсот шестисот",
	700: "семьсот семисот",
	800: "восемьсот восьмисот",
	900: "девятьсот девятисот",
	1e3: "тысяч",
	1e6: "миллион",
	1e9: "миллиард",
})

func byBeginning(beginnings map[float64]string) map[string]float64 {
	numbers := map[string]float64{}
	for x, list := range beginnings {
		for beginning := range strings.FieldsSeq(list) {
			numbers[beginning] = x
		}
	}
	return numbers
}

var (
	chineseNumerals = map[string]float64{
		"零": 0, "〇": 0, "半": 0.5, "一": 1, "二": 2, "两": 2, "双": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9,
		"十": 10, "百": 100, "千": 1e3, "万": 1e4, "亿": 1e8,
	}
	romanNumeral = regexp.MustCompile(`^(X{0,3})(IX|IV|V?I{0,3})$`)
	romanUnits   = map[string]float64{"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6, "VII": 7, "VIII": 8, "IX": 9}
	// halves are the ways in which digits say "a half": 0.5, 50 % and 1/2.
	halves = []float64{50, 1, 2}
)

func numeralOf(word string) (x float64, ok bool) {
	if x, ok = chineseNumerals[word]; ok {
		return x, true
	}
	if strings.Trim(word, "IVX") == "" {
		m := romanNumeral.FindStringSubmatch(word)
		if m == nil {
			return 0, false
		}
		return float64(10*len(m[1])) + romanUnits[m[2]], true
	}
	const longestBeginning = len("четырнадцат") // in bytes
	lower := strings.ReplaceAll(strings.ToLower(word), "ё", "е")
	for end := min(len(lower), longestBeginning); end > 0 && !ok; end-- {
		x, ok = russianNumerals[lower[:end]]
	}
	return x, ok
}

// numbersInWords lists each numeral of a text, and what it adds up to with those just before it: 二十五, сто двадцать.
func numbersInWords(text string) (numbers []float64) {
	var terms []float64 // of the compound numeral so far
	for _, word := range words.Spellings(text) {
		x, ok := numeralOf(word)
		if !ok {
			terms = nil
			continue
		}
		terms = withNumeral(terms, x)
		numbers = append(numbers, x, floats.Sum(terms))
		if x == 0.5 {
			numbers = append(numbers, halves...)
		}
	}
	return numbers
}

// withNumeral multiplies the smaller terms before a power of ten by it, and appends any other number.
func withNumeral(terms []float64, x float64) []float64 {
	const mostTerms = 12
	factor := 0.0
	isPower := x == 10 || x == 100 || x >= 1000
	for n := len(terms); isPower && n > 0 && terms[n-1] < x; n-- {
		factor, terms = factor+terms[n-1], terms[:n-1]
	}
	return append(terms[max(len(terms)-mostTerms, 0):], cmp.Or(factor, 1)*x)
}
