// Package syntax reads what authors write in directives into one kind of tree, the [Node].
//
// [Parse] reads a directive, <<name key=value …>>, where a value is a number, a word, a quoted string, a [list] or a
// call(…). Only the directive knows whether the word 2024-01/a.csv is a file or arithmetic, so it asks for
// [ParseExpression] or [ParseStatements] where it wants them. [Match] sorts the arguments of any call.
// The package knows no directive, function or argument by name.
package syntax

import (
	"slices"
	"strconv"
	"strings"
)

// Kind says what a Node is.
type Kind int

// The kinds of value. An Invalid node has already been reported.
const (
	Invalid Kind = iota
	Number
	Word
	String
	List
	Call
	Operation // only in an expression: the sign Text on its Items, where "neg" is the minus of one operand
	Index     // only in an expression: Items[0][Items[1], …]
)

// Node is one value.
type Node struct {
	Kind   Kind
	Offset int        // of its first byte; of an Operation or an Index, of its sign
	Text   string     // a number or word as typed, a string without its quotes, a call's name in lower case
	Number float64    // of a Number
	Items  []Argument // of all but a Number, a Word and a String
	Source string     // all of it as typed
	Start  int        // of a String, the offset just after the opening quote; of a Call in an expression, that of its "("
	Comma  int        // of a Call in an expression: the offset of its last comma between two digits, or 0
}

// Argument is a value with its name, in lower case, or with none.
type Argument struct {
	Name   string
	Typed  string // the name in the letter case of its author
	Offset int
	Value  Node
}

// Directive is a parsed directive.
type Directive struct {
	Name      string // in lower case
	Arguments []Argument
}

// Brief is the value as a message quotes it.
func (n Node) Brief() string {
	switch n.Kind {
	case Number:
		return Shorten(n.Text)
	case Word:
		return Quote(n.Text)
	default:
		return Shorten(n.String())
	}
}

// String writes the value in its plainest spelling.
func (n Node) String() string {
	switch n.Kind {
	case Number:
		return FormatNumber(n.Number)
	case String:
		return `"` + strings.ReplaceAll(n.Text, `"`, `\"`) + `"`
	case List:
		return "[" + join(n.Items) + "]"
	case Call:
		return n.Text + "(" + join(n.Items) + ")"
	case Index:
		return n.Items[0].Value.String() + "[" + join(n.Items[1:]) + "]"
	case Operation:
		if len(n.Items) == 1 {
			return n.Text + "(" + join(n.Items) + ")"
		}
		return "(" + n.Items[0].Value.String() + " " + n.Text + " " + n.Items[1].Value.String() + ")"
	default:
		return n.Text
	}
}

// Any reports whether the node, or one within it, passes the test.
func (n Node) Any(test func(Node) bool) bool {
	return test(n) || slices.ContainsFunc(n.Items, func(item Argument) bool { return item.Value.Any(test) })
}

// IsText reports whether the node stands in single quotes, where it is never arithmetic.
func (n Node) IsText() bool { return n.Kind == String && textEnd(n.Source) > 0 }

// First is the offset of the node's first byte, but for opening parentheses.
func (n Node) First() int {
	if n.Kind == Operation || n.Kind == Index {
		return min(n.Offset, n.Items[0].Value.First())
	}
	return n.Offset
}

func join(items []Argument) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.Value.String()
		if item.Name != "" {
			texts[i] = item.Name + "=" + texts[i]
		}
	}
	return strings.Join(texts, ",")
}

// FormatNumber writes x so that it reads back exactly, and counts without an exponent.
func FormatNumber(x float64) string {
	if -1e15 < x && x < 1e15 && x == float64(int64(x)) {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}
