package locale

import (
	"math"
	"strconv"
	"strings"
)

const (
	// MaxDigits is the most significant digits that a float64 always holds.
	MaxDigits = 15
	// ComputedDigits is how many a label shows of an argument that is no short decimal.
	ComputedDigits = 4
	// Undefined stands for a value that is null.
	Undefined = "—"

	// Numbers outside 10^minPlainExponent … 10^MaxDigits are written with a power of ten.
	minPlainExponent = -4
)

var superscripts = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵",
	"6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// Superscript writes n as an exponent.
func Superscript(n int) string { return superscripts.Replace(strconv.Itoa(n)) }

// Number writes x to digits significant digits, keeping its whole integer part and no trailing zeros:
// 0,667, −6.11, 12346, 1.45×10⁻⁵. NaN and infinities are Undefined.
func (l *Locale) Number(x float64, digits int) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Undefined
	}
	mantissa, exponent := round(x, digits)
	text := strings.Replace(mantissa, "-", "−", 1)
	if l.DecimalComma {
		text = strings.Replace(text, ".", ",", 1)
	}
	if exponent != 0 {
		text += "×10" + Superscript(exponent)
	}
	return text
}

// Exact writes a number unrounded.
func (l *Locale) Exact(x float64) string { return l.Number(x, MaxDigits) }

// Given writes an argument in a label.
func (l *Locale) Given(x float64) string { return l.Exact(l.AsGiven(x)) }

// AsGiven is the number that [Locale.Given] writes: all that an author typed or, of a number as long as only 1/3 or pi
// gives, [ComputedDigits].
func (l *Locale) AsGiven(x float64) float64 {
	if short, ok := l.rounded[x]; ok {
		return short
	}
	long, _ := Round(x, MaxDigits-1)
	if short, _ := Round(x, MaxDigits-3); long != short {
		long, _ = Round(x, ComputedDigits)
	}
	return long
}

// WithRounded is a copy whose labels write each of some numbers, which are known only roughly, as another.
func (l *Locale) WithRounded(rounded map[float64]float64) *Locale {
	copied := *l
	copied.rounded = rounded
	return &copied
}

// Separator stands between numbers in a row.
func (l *Locale) Separator() string {
	if l.DecimalComma {
		return "; "
	}
	return ", "
}

// Round returns the number that [Locale.Number] shows for a finite x, and the unit of its last significant digit.
func Round(x float64, digits int) (rounded, unit float64) {
	if x == 0 {
		return 0, 0
	}
	mantissa, exponent := round(x, digits)
	rounded, _ = strconv.ParseFloat(mantissa+"e"+strconv.Itoa(exponent), 64)
	_, first := decimal(x)
	if first < MaxDigits {
		digits = max(digits, first+1)
	}
	return rounded, math.Pow10(first - digits + 1)
}

// HasPower reports whether [Locale.Number] writes x with a power of ten.
func HasPower(x float64, digits int) bool {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return false
	}
	_, exponent := round(x, digits)
	return exponent != 0
}

// TeXNumber is Number for use inside a formula.
func (l *Locale) TeXNumber(x float64, digits int) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return `\text{` + Undefined + `}`
	}
	text, exponent := round(x, digits)
	if l.DecimalComma {
		text = strings.Replace(text, ".", "{,}", 1)
	}
	if exponent != 0 {
		text += `\times10^{` + strconv.Itoa(exponent) + `}`
	}
	return text
}

// decimal returns the first MaxDigits digits of x, and the power of ten of the first.
func decimal(x float64) (digits int64, exponent int) {
	significand, power, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', MaxDigits-1, 64), "e")
	exponent, _ = strconv.Atoi(power)
	digits, _ = strconv.ParseInt(strings.Replace(significand, ".", "", 1), 10, 64)
	return digits, exponent
}

// round returns x as mantissa × 10^exponent. It cuts x to MaxDigits, which drops the noise that differs
// between processors, and then rounds halves away from zero as school does: 1/16 is 0.063.
func round(x float64, digits int) (mantissa string, exponent int) {
	if x == 0 {
		return "0", 0
	}
	all, exponent := decimal(x)

	digits = min(max(digits, 1), MaxDigits)
	if exponent < MaxDigits {
		digits = max(digits, exponent+1)
	}
	unit := int64(math.Pow10(MaxDigits - digits))
	kept := strconv.FormatInt((all+unit/2)/unit, 10)
	exponent += len(kept) - digits // 0.9996 became 1.00

	point := 1
	if minPlainExponent <= exponent && exponent < MaxDigits {
		point, exponent = exponent+1, 0
	}
	if point < 1 {
		kept, point = strings.Repeat("0", 1-point)+kept, 1
	}
	mantissa = strings.TrimSuffix(kept[:point]+"."+strings.TrimRight(kept[point:], "0"), ".")
	if x < 0 {
		mantissa = "-" + mantissa
	}
	return mantissa, exponent
}
