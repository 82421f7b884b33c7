package yamlfile

import (
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/token"
)

const unclosedQuoteFix = "close the quotes at the end of the value; inside single quotes, write ' twice"

var startsEntry = regexp.MustCompile(`^(?:- |[^\s:]+:(?:\s|$))`)

// unclosedQuote returns the offset of the first quotation mark whose value runs on into the next entry, or -1.
// YAML lets a quoted value span lines, so the parser fails only at some later quotation mark, or not at all.
func (d *document) unclosedQuote(tokens token.Tokens) int {
	for _, t := range tokens {
		if t.Type != token.SingleQuoteType && t.Type != token.DoubleQuoteType && t.Type != token.InvalidType {
			continue
		}
		at, row := d.offset(t), min(max(t.Position.Line, 1), len(d.lines))-1
		if !opensQuote(d.source.Text[min(at, d.lines[row].end):d.lines[row].end]) {
			continue
		}
		for _, next := range d.lines[row+1:] {
			content := d.source.Text[min(next.key, next.end):next.end]
			if next.keyColumn <= d.lines[row].keyColumn && startsEntry.MatchString(content) {
				return at
			}
			if strings.Contains(content, d.source.Text[at:at+1]) {
				break
			}
		}
	}
	return -1
}

var closedQuote = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'(?:[^']|$))`)

// opensQuote reports whether text starts with a quotation mark, and does not close it.
func opensQuote(text string) bool {
	return strings.IndexAny(text, `"'`) == 0 && !closedQuote.MatchString(text)
}

// unclosedBracket returns the last [ or { that nothing closes, or nil.
func unclosedBracket(tokens token.Tokens) *token.Token {
	open := token.Tokens{nil}
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			open = append(open, t)
		case token.SequenceEndType, token.MappingEndType:
			open = open[:max(len(open)-1, 1)]
		}
	}
	return open[len(open)-1]
}
