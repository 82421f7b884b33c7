package lesson

import (
	"regexp"
	"strings"

	"urok/generator/internal/figure/directive"
)

// A value is one number, but −6,11 and 1,45×10⁻⁵ read as arithmetic, and an operator beside them takes only a part.
var (
	// powerAfter is an exponent or a factorial, even outside a pair of braces. Degrees are no power.
	powerAfter   = regexp.MustCompile(`^[\s}]*(\^|![^=]|!$|[²³])`)
	degreesAfter = regexp.MustCompile(`^[\s}]*\^\s*\{?\s*\\circ`)
	// signBefore is an operator that a minus sign may not follow.
	signBefore     = regexp.MustCompile(`([-+−*/·×]|\\(cdot|times|div|pm|mp|ast))(\s|\\[,;:! ]|~)*$`)
	divisionBefore = regexp.MustCompile(`(/|\\div)(\s|\\[,;:! ]|~)*$`)

	powerInProse = regexp.MustCompile(`^(\^[^\[]|[²³⁴-⁹⁻]|<sup>[-−\d])`)
)

// needsParentheses reports whether a value would be misread between two pieces of TeX.
func needsParentheses(value *directive.Quantity, before, after string) bool {
	negative, scaled := value.Compound()
	// In \sqrt{-6}^2 the braces are a command's, which encloses the number already.
	enclosed := strings.HasPrefix(strings.TrimSpace(after), "}") && !bareBrace.MatchString(before)
	raised := powerAfter.MatchString(after) && !degreesAfter.MatchString(after) && !enclosed
	return (negative || scaled) && raised || negative && signBefore.MatchString(before) ||
		scaled && divisionBefore.MatchString(before)
}

// bareBrace ends TeX that opens a group, and no argument of a command or a script.
var bareBrace = regexp.MustCompile(`(^|[-+=<>(,;\d])\s*\{\s*$`)

func needsParenthesesInProse(value *directive.Quantity, after string) bool {
	negative, scaled := value.Compound()
	return (negative || scaled) && powerInProse.MatchString(after)
}
