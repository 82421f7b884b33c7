// Package yamlfile reads YAML as people type it, and reports each problem at its place.
//
// A value keeps its spelling until its reader asks for a type, so "title: 2024" is text and "weight: '3'" a number.
// A missing value is a nil *Value. For it, as for an empty one, every reading method gives the zero value.
package yamlfile

import (
	"errors"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"urok/generator/internal/base/diag"
)

const (
	quoteFix  = "put the value in single quotes"
	syntaxFix = quoteFix + ", close the quotes and brackets above, and indent with spaces"
)

// document is a parsed stretch of a file.
type document struct {
	source  *diag.Source
	report  func(diag.Problem)
	lines   []line
	anchors map[string]*Value
	failed  bool
}

// Parse reads source.Text[start:end], which is whole lines. It returns nil for an empty document.
// After one of keys, the colon may be full-width or lack its space.
// Of a broken document it reports the first fault alone, and returns nil.
func Parse(source *diag.Source, start, end int, keys []string, report func(diag.Problem)) *Value {
	d := &document{source: source, report: report, anchors: map[string]*Value{}}
	tokens := lexer.Tokenize(d.tidy(start, end, keys))
	d.checkLimits(tokens)
	if d.failed {
		return nil
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		d.syntaxError(err, start)
		return nil
	}
	var root *Value
	for _, doc := range file.Docs {
		if _, directive := doc.Body.(*ast.DirectiveNode); directive {
			continue
		}
		if node := d.convert(doc.Body, "the file"); root == nil {
			root = node
		} else if node != nil {
			d.fail(node.offset, `remove the "---" above`, "a second YAML document starts here")
		}
	}
	if d.failed {
		return nil
	}
	return root
}

// fail reports only the first failure, as the rest follow from it.
func (d *document) fail(offset int, fix, format string, args ...any) {
	if !d.failed {
		d.report(d.source.Errorf(offset, format, args...).WithFix(fix))
		d.failed = true
	}
}

func (d *document) syntaxError(err error, offset int) {
	message := err.Error()
	if known, ok := errors.AsType[yaml.Error](err); ok && known.GetToken() != nil {
		message, offset = known.GetMessage(), d.offset(known.GetToken())
		// Quotes may span lines, so the parser fails only after the next quotation mark.
		if before := known.GetToken().Prev; before != nil && before.Indicator == token.QuotedScalarIndicator &&
			strings.Contains(strings.TrimSpace(before.Origin), "\n") {
			message, offset = "this quotation mark is not closed", d.offset(before)
		}
	}
	d.fail(offset, syntaxFix, "invalid YAML: %s", message)
}

// convert builds the node that messages call name. An alias shares its anchor's children.
func (d *document) convert(tree ast.Node, name string) *Value {
	if tree == nil || d.failed {
		return nil
	}
	n := &Value{doc: d, name: name, offset: d.offset(tree.GetToken()), size: 1}
	switch tree := tree.(type) {
	case *ast.MappingNode:
		d.convertMapping(n, tree)
	case *ast.SequenceNode:
		n.kind = list
		for _, value := range tree.Values {
			if item := d.convert(value, "an item of "+strings.TrimPrefix(name, "an item of ")); item != nil {
				n.items = append(n.items, item)
				n.size, n.bytes = n.size+item.size, n.bytes+item.bytes
			}
		}
	case *ast.AnchorNode:
		n = d.convert(tree.Value, name)
		d.anchors[tree.Name.GetToken().Value] = n
		return n
	case *ast.AliasNode:
		return d.resolve(tree.Value.GetToken().Value, n)
	case *ast.TagNode:
		if !strings.HasPrefix(tree.Start.Value, "!!") {
			d.fail(n.offset, quoteFix, `in YAML, a value cannot start with "!"`)
		}
		return d.convert(tree.Value, name)
	case *ast.MappingKeyNode:
		return d.convert(tree.Value, name)
	case *ast.LiteralNode:
		n.text, n.style = tree.Value.Value, block
	case *ast.NullNode:
		return nil
	default:
		d.convertScalar(n, tree.GetToken())
	}
	if n.bytes += len(n.text); n.bytes > maxTextBytes {
		d.fail(n.offset, "", "the YAML holds more than %d MB of text, with its aliases expanded", maxTextBytes>>20)
	}
	if n.size > maxValues {
		d.fail(n.offset, "", "the YAML holds more than %d values, with its aliases expanded", maxValues)
	}
	return n
}

func (d *document) convertMapping(n *Value, tree *ast.MappingNode) {
	n.kind, n.braces = mapping, tree.IsFlowStyle
	for i, entry := range tree.Values {
		key := d.convert(entry.Key, "a key")
		if key == nil {
			d.fail(d.offset(entry.Key.GetToken()), "", "a key is missing")
			return
		}
		if i == 0 && !n.braces {
			n.offset = key.offset
		}
		name := `"` + key.text + `"`
		value := d.convert(entry.Value, name)
		if value == nil {
			value = &Value{doc: d, name: name, offset: key.offset, kind: empty, size: 1}
			value.cutAt = d.numberCommentAfter(entry.Start)
		}
		n.pairs = append(n.pairs, Pair{key, value})
		n.size, n.bytes = n.size+value.size, n.bytes+key.bytes+value.bytes
	}
}

func (d *document) convertScalar(n *Value, t *token.Token) {
	n.text = t.Value
	switch t.Type {
	case token.DoubleQuoteType:
		n.style = quoted
		d.checkEscapes(n.offset)
	case token.SingleQuoteType:
		n.style = quoted
	default:
		n.cutAt = d.numberCommentAfter(t)
	}
}

func (d *document) resolve(anchor string, alias *Value) *Value {
	target, defined := d.anchors[anchor]
	if !defined {
		d.fail(alias.offset, quoteFix, `in YAML, "*" starts an alias, and there is no anchor &%s`, anchor)
	}
	if target == nil {
		return nil
	}
	shared := *target
	shared.name = alias.name
	return &shared
}
