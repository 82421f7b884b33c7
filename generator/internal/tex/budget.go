package tex

import (
	"errors"
	"slices"

	"urok/generator/internal/base/diag"
)

// What the formulas of one text may grow to, with their macros and as HTML. Real formulas grow about 100 times,
// but a few bytes that use a long macro grow without bound.
const (
	baseAllowance    = 32 << 20
	allowancePerByte = 1000
)

var errTooLarge = errors.New("the formulas have used up their budget")

// budget is the number of bytes that a text's formulas may still take.
type budget int64

func budgetFor(formulas []Formula) budget {
	total := budget(baseAllowance)
	for _, f := range formulas {
		total += allowancePerByte * budget(len(f.TeX))
	}
	return total
}

func (a *budget) spend(bytes int) error {
	*a -= budget(bytes)
	if *a < 0 {
		return errTooLarge
	}
	return nil
}

// tooLarge fails all of n formulas with one fault, so that the result does not depend on which were cached.
func tooLarge(n int) []Result {
	fault := diag.Faultf(0, "the formulas of this text grow past the limit of %d MB and %d times their own size",
		baseAllowance>>20, allowancePerByte).
		WithFix("look for a long macro that many of them use")
	return slices.Repeat([]Result{{Err: fault, Shared: true}}, n)
}
