package syntax

import (
	"fmt"
	"strings"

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
			p.splitNumber(a.Value, rest)
		}
		return
	}
	ahead.skipSpace()
	if rest := ahead.word(); len(rest) == 3 && isDigits(rest) {
		p.fail(a.Value.Offset, "write it without spaces", "the number %s %s has a space in it", Shorten(a.Value.Text), rest)
	}
}

func (p *parser) splitNumber(whole Node, fraction string) Node {
	before, after := Shorten(typed.Plain(whole.Text)), Shorten(typed.Plain(fraction))
	fix := fmt.Sprintf("write %s.%s", before, after)
	if len(after) == 3 && whole.Number != 0 {
		fix += fmt.Sprintf(", or %s%s if the comma separates thousands", before, after)
	}
	return p.fail(whole.Offset, fix, "%s,%s has a decimal comma, but directives take a decimal point", before, after)
}

// decimalComma returns the first item that seems to be half of a number with a decimal comma, or -1.
// Two things give one away: a leading zero, as in [0,05], or spacing that pairs the items, as in [0,5, 1,5].
func (p *parser) decimalComma(items []Argument) int {
	first, pairs, spaced, paired := -1, 0, 0, true
	previous := -2
	for i := range len(items) - 1 {
		left, right := items[i].Value, items[i+1].Value
		if left.Kind != Number || right.Kind != Number {
			return -1
		}
		fraction := typed.Plain(right.Text)
		gap := typed.Plain(p.text[left.Offset+len(left.Text) : right.Offset])
		switch {
		case strings.Contains(gap, "\n"):
		case gap != ",":
			spaced++
		case !isDigits(strings.TrimLeft(typed.Plain(left.Text), "+-")) || !isDigits(fraction):
			paired = false
		case len(fraction) > 1 && fraction[0] == '0':
			return i
		default:
			paired = paired && previous != i-1
			previous, pairs = i, pairs+1
			if first < 0 {
				first = i
			}
		}
	}
	if paired && spaced > 0 && pairs+spaced > 2 {
		return first
	}
	return -1
}
