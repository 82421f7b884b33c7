package chart

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// A letter's subscript follows a _, or is digits, or is capitals after a small letter, or is Latin after Greek.
	letterWithSubscript = regexp.MustCompile(
		`^(?:([\p{Latin}\p{Greek}])(?:_(.+)|(\d*))|([a-z])([A-Z]+\d*)|(\p{Greek})([A-Za-z]\w*))$`)
	withElement = regexp.MustCompile(`^([^\[]+)\[(.+)\]$`)
)

// Symbol sets the name of a quantity as a formula would: θA, θ_A and θ[A] are all θ with the subscript A.
// A name that is a word stays as it is, but for its element.
func Symbol(name string) RichText {
	var subscripts []string
	if found := withElement.FindStringSubmatch(name); found != nil {
		name, subscripts = found[1], found[2:]
	}
	text, lowered := Plain(name), face{size: 100}.script(false)
	if found := letterWithSubscript.FindStringSubmatch(name); found != nil {
		parts := slices.DeleteFunc(found[1:], func(part string) bool { return part == "" })
		italic := formulaFace
		italic.font = font{family: "Math", italic: true}
		text, subscripts = italic.write(parts[0]), append(parts[1:], subscripts...)
		lowered = formulaFace.script(false)
	}
	return append(text, lowered.write(strings.Join(subscripts, ","))...)
}

// Symbols is a [Panel.Typeset] for names of quantities.
func Symbols(names ...string) map[string]RichText {
	symbols := map[string]RichText{}
	for _, name := range names {
		symbols[name] = Symbol(name)
	}
	return symbols
}
