package chart

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// A letter's subscript follows a _, or is digits, or is capitals after a small letter, or is Latin after Greek.
	letterWithSubscript = regexp.MustCompile(
		`^(?:([\p{Latin}\p{Greek}])(?:_(.+)|(\d*))|([a-z])([A-Z]+\d*)|(\p{Greek})([A-Za-z]\w*))$`)
	withElement = regexp.MustCompile(`^([^\[]+)\[(.+)\]$`)
)

// SplitSymbol parts the name of a quantity as a formula would: θA, θ_A and θ[A] are all θ with the subscript A.
// A name that is a word stays as it is, but for its element.
func SplitSymbol(name string) (base, subscript string) {
	var subscripts []string
	if found := withElement.FindStringSubmatch(name); found != nil {
		name, subscripts = found[1], found[2:]
	}
	if found := letterWithSubscript.FindStringSubmatch(name); found != nil {
		parts := slices.DeleteFunc(found[1:], func(part string) bool { return part == "" })
		name, subscripts = parts[0], append(parts[1:], subscripts...)
	}
	return name, strings.Join(subscripts, ",")
}

// Symbol sets the name of a quantity, in italics if it is a letter.
func Symbol(name string) RichText {
	base, subscript := SplitSymbol(name)
	if !letterWithSubscript.MatchString(base) {
		return append(Plain(base), face{size: 100}.script(false).write(subscript)...)
	}
	italic := formulaFace
	italic.font = font{family: "Math", italic: true}
	return append(italic.write(base), formulaFace.script(false).write(subscript)...)
}

// Subscript writes a count as an index, for a label.
func Subscript(n int) string {
	return strings.Map(func(digit rune) rune { return '₀' + digit - '0' }, strconv.Itoa(n))
}
