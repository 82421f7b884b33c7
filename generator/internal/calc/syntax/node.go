// Package syntax reads the directive language: <<name key=value …>>, where a value is a number, a word,
// a quoted string, a [list] or a call(…). Arithmetic such as 2*pi or sqrt(2)/2 is a word or a call. It knows no directive and no argument by name.
package syntax

import (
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
)

// Node is one value.
type Node struct {
	Kind   Kind
	Offset int        // of its first byte in the directive
	Text   string     // a number or word as typed, a string without its quotes, a call's name in lower case
	Number float64    // of a Number
	Items  []Argument // of a List or a Call
	Source string     // all of it as typed
	Start  int        // of a String: the offset just after the opening quote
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
	default:
		return n.Text
	}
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
