package yamlfile

import "github.com/goccy/go-yaml/token"

// The parser's time grows with the square of each of these, so they are checked before it runs.
const (
	maxDepth   = 64
	maxKeys    = 2000 // in one mapping
	maxAnchors = 1000 // and tags
	maxTokens  = 100_000
)

// These bound a document with its aliases expanded.
const (
	maxValues    = 100_000
	maxTextBytes = 4 << 20
)

// collection is an open block mapping or list.
type collection struct{ column, keys int }

func (d *document) checkLimits(tokens token.Tokens) {
	brackets, anchors := 0, 0
	open := []collection{{}}
	for i, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.AnchorType, token.TagType:
			anchors++
		case token.SequenceEntryType, token.MappingKeyType, token.MappingValueType:
			if brackets == 0 {
				open = enter(open, t)
			}
		}
		switch {
		case brackets+len(open)-1 > maxDepth:
			d.fail(d.offset(t), "", "the YAML is nested more than %d deep", maxDepth)
		case open[len(open)-1].keys > maxKeys:
			d.fail(d.offset(t), "", "the YAML has more than %d keys in one mapping", maxKeys)
		case anchors > maxAnchors:
			d.fail(d.offset(t), "", "the YAML has more than %d anchors and tags", maxAnchors)
		case i == maxTokens:
			d.fail(d.offset(t), "", "the YAML has more than %d keys, values and punctuation marks", maxTokens)
		}
		if d.failed {
			return
		}
	}
}

// enter makes the collection of an entry's indicator the innermost.
func enter(open []collection, indicator *token.Token) []collection {
	column := indicator.Position.Column
	if indicator.Type == token.MappingValueType && indicator.Prev != nil {
		column = indicator.Prev.Position.Column
	}
	for len(open) > 1 && open[len(open)-1].column > column {
		open = open[:len(open)-1]
	}
	if open[len(open)-1].column < column {
		open = append(open, collection{column: column})
	}
	if indicator.Type != token.SequenceEntryType {
		open[len(open)-1].keys++
	}
	return open
}
