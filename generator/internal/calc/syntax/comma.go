package syntax

import (
	"fmt"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
)

// checkNumberEnds reports a number that goes on after a comma or a space: sigma=0,5 or s=1 000.
func (p *parser) checkNumberEnds(a Argument) {
	if a.Name == "" || a.Value.Kind != Number {
		return
	}
	ahead := *p
	if ahead.peek() == ',' {
		ahead.advance()
		if rest := typed.Plain(ahead.word()); rest != "" && isDigits(rest[:1]) {
			p.errors = append(p.errors, splitNumber(a.Value, rest))
		}
		return
	}
	ahead.skipSpace()
	if rest := ahead.word(); len(rest) == 3 && isDigits(rest) {
		p.fail(a.Value.Offset, "write it without spaces", "the number %s %s has a space in it", Shorten(a.Value.Text), rest)
	}
}

func splitNumber(whole Node, fraction string) *diag.Fault {
	before, after := Shorten(typed.Plain(whole.Source)), Shorten(typed.Plain(fraction))
	fix := fmt.Sprintf("write %s.%s", before, after)
	if len(after) == 3 && strings.Trim(before, "+-0") != "" {
		fix += fmt.Sprintf(", or %s%s if the comma separates thousands", before, after)
	}
	return diag.Faultf(whole.Offset, "%s,%s has a decimal comma, but directives take a decimal point", before, after).
		WithFix(fix)
}

// decimalComma is the fault of the first item that seems to be half of a number with a decimal comma, or nil.
// Two things give one away: a leading zero, as in [0,05], or spacing that pairs the items, as in [0,5, 1,5].
func decimalComma(source string, n Node) *diag.Fault {
	items := n.Items
	first, pairs, spaced, paired := -1, 0, 0, true
	previous := -2
	for i := range len(items) - 1 {
		left, right := items[i].Value, items[i+1].Value
		whole, fraction := typed.Plain(left.Source), typed.Plain(right.Source)
		if !numberShape.MatchString(whole) || !numberShape.MatchString(fraction) {
			return nil
		}
		gap := typed.Plain(source[left.Offset+len(left.Source) : right.Offset])
		switch {
		case strings.Contains(gap, "\n"):
		case gap != ",":
			spaced++
		case !isDigits(strings.TrimLeft(whole, "+-")) || !isDigits(fraction):
			paired = false
		case len(fraction) > 1 && fraction[0] == '0':
			return splitNumber(left, fraction)
		default:
			paired = paired && previous != i-1
			previous, pairs = i, pairs+1
			if first < 0 {
				first = i
			}
		}
	}
	if !paired || spaced == 0 || first < 0 {
		return nil
	}
	// One space says little. A call's arguments are counted anyway, and nobody writes 10.1 as in [10,100, 1000].
	fraction := items[first+1].Value.Source
	if pairs+spaced == 2 && (n.Kind != List || strings.HasSuffix(typed.Plain(fraction), "0")) {
		return nil
	}
	return splitNumber(items[first].Value, fraction)
}
