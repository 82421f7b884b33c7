package translation

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"urok/generator/internal/base/typed"
)

var (
	// numeral captures digits with their separators, and a word that multiplies them.
	numeral = regexp.MustCompile(`(\d{1,3}(?:\pZ\d{3})+\b(?:[.,]\d+)?|\p{Nd}+(?:[.,．]\p{Nd}+)*)` +
		`(?:\pZ?(%|％|(?i:процент|тыс|млн|миллион|млрд|миллиард)|百万|千万|[百千万亿]|[kKMB]\b))?`)
	// decade follows the 80 of «80-е» and “80 年代”, and century the 20 of “20 世纪 80 年代”.
	decade      = regexp.MustCompile(`^(?:-ы?[ехм]|\pZ?(?:年代|годов|годы|годах))`)
	century     = regexp.MustCompile(`^\pZ?世纪\pZ?\d`)
	multipliers = map[string]float64{
		"%": 0.01, "％": 0.01, "процент": 0.01, "百": 1e2, "тыс": 1e3, "千": 1e3, "k": 1e3, "万": 1e4,
		"млн": 1e6, "миллион": 1e6, "百万": 1e6, "m": 1e6, "千万": 1e7, "亿": 1e8, "млрд": 1e9, "миллиард": 1e9, "b": 1e9,
	}
	texInNumber = strings.NewReplacer("{,}", ",", `\,`, " ", `\%`, "%")
)

// number is digits in a text, with all that they may mean: 1,500 is 1.5 in Russian, 1500 in Chinese, or a list of two.
type number struct {
	offset     int
	text       string
	multiplier string
	readings   []float64
	parts      []float64 // if it is a list
	inName     bool      // it is a part of a name, as in ResNet50, or of a date
}

func numbersIn(text string) []number {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return nil
	}
	var numbers []number
	for _, m := range numeral.FindAllStringSubmatchIndex(text, -1) {
		n := number{offset: m[0], text: text[m[2]:m[3]]}
		before, _ := utf8.DecodeLastRuneInString(text[:m[0]])
		n.inName = unicode.Is(unicode.Latin, before) || century.MatchString(text[m[1]:])

		digits := typed.Plain(n.text)
		joined := strings.Join(strings.Fields(digits), "")
		n.readings = parseAll(strings.ReplaceAll(joined, ",", "."))
		groups := strings.FieldsFunc(digits, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		if len(groups) > 1 && strings.IndexByte(groups[len(groups)-1]+".", '.') == 3 {
			n.readings = append(n.readings, parseAll(strings.Join(groups, ""))...)
		}
		if len(groups) > 1 {
			n.parts = parseAll(groups...)
		} else if len(n.readings) == 0 { // a date or a version
			n.parts = parseAll(strings.Split(digits, ".")...)
		}
		if m[4] >= 0 {
			n.multiplier = strings.ToLower(text[m[4]:m[5]])
			for _, x := range n.readings {
				n.readings = append(n.readings, x*multipliers[n.multiplier])
			}
		}
		if len(n.readings) > 0 && decade.MatchString(text[m[1]:]) {
			n.readings = append(n.readings, math.Mod(n.readings[0], 100), 1900+n.readings[0])
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func parseAll(texts ...string) (numbers []float64) {
	for _, text := range texts {
		if x, err := strconv.ParseFloat(text, 64); err == nil {
			numbers = append(numbers, x)
		}
	}
	return numbers
}

// numberSet holds numbers to twelve digits, so that 7 % is 0.07.
type numberSet map[string]bool

func numberKey(x float64) string { return strconv.FormatFloat(math.Abs(x), 'g', 12, 64) }

func (s numberSet) add(numbers ...float64) {
	for _, x := range numbers {
		s[numberKey(x)] = true
	}
}

func (s numberSet) has(x float64) bool { return s[numberKey(x)] }

func (s numberSet) covers(n number) bool {
	lacks := func(x float64) bool { return !s.has(x) }
	return slices.ContainsFunc(n.readings, s.has) || len(n.parts) > 0 && !slices.ContainsFunc(n.parts, lacks)
}

// numbersOf is every number that some sections may be taken to say: in digits, in words, in a formula or as a value.
func numbersOf(sections []*Section) numberSet {
	set := numberSet{}
	addDigits := func(text string) {
		for _, n := range numbersIn(text) {
			set.add(n.readings...)
			set.add(n.parts...)
		}
	}
	for _, section := range sections {
		for _, paragraph := range section.Paragraphs {
			addDigits(paragraph.Text)
			set.add(numbersInWords(paragraph.Text)...)
		}
		for _, formula := range section.formulas() {
			addDigits(texInNumber.Replace(formula.TeX))
		}
		for _, value := range section.Values {
			set.add(parseAll(value.Shown)...)
		}
	}
	return set
}

// typedNumbers lists the numbers of a section's prose, and its inline formulas that are only a number.
func typedNumbers(section *Section) (numbers []number) {
	for _, paragraph := range section.Paragraphs {
		for _, n := range numbersIn(paragraph.Text) {
			n.offset = paragraph.Offset(n.offset)
			numbers = append(numbers, n)
		}
	}
	for _, formula := range section.InlineFormulas {
		if !strings.ContainsFunc(formula.Source.Text, unicode.IsLetter) && isNumeral(inlineTokens(formula.Source.Text)) {
			for _, n := range numbersIn(texInNumber.Replace(formula.Source.Text)) {
				n.offset = formula.offset()
				numbers = append(numbers, n)
			}
		}
	}
	slices.SortStableFunc(numbers, func(a, b number) int { return a.offset - b.offset })
	return numbers
}

func unsharedNumbers(sections [2]*Section, reach [2][]*Section) (mentions [2][]mention) {
	// Most numbers are typed alike in both, and need no closer look.
	_, unlike := pairOff([2][]number{typedNumbers(sections[0]), typedNumbers(sections[1])}, func(n number) string {
		return n.text + n.multiplier
	})
	for side, numbers := range unlike {
		if len(numbers) == 0 {
			continue
		}
		known := numbersOf(reach[1-side])
		for _, n := range numbers {
			if n.inName || known.covers(n) {
				continue
			}
			known.add(n.readings...) // to note it once
			// These are said in too many ways: "none", "a", "single", "both", "binary".
			minor := n.text == "0" || n.text == "1" || n.text == "2"
			mentions[side] = append(mentions[side], mention{n.offset, n.text, minor})
		}
	}
	return mentions
}
