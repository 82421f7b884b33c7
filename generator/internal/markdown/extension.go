package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
)

// Extension is one construct, or all that a dialect adds. Its fields stand in the order of their turns, and any may
// be empty. What it must remember while a text is read, it keeps in a type of its own: see [StateOf].
type Extension struct {
	// Comments are cut from the text first.
	Comments []CommentSyntax

	// goldmark then builds a tree with these parsers.
	Blocks       []parser.BlockParser
	Transformers []parser.ParagraphTransformer
	Inlines      []parser.InlineParser
	// Box gives a fence its meaning, or returns nil. See [Opener].
	Box func(*Reading, *Opener) *Box

	// The tree is then collected: walked once, in reading order, to list its formulas, links and anchors.
	// Gather may regroup the children of a node before they are collected.
	Gather func(r *Reading, parent ast.Node)
	// Collect is asked of every node, until one handler takes it. A node of our own is a [Collector] instead.
	Collect []Handler
	// Text looks at a run of text that no parser took, and reports whether others need not.
	Text func(r *Reading, start, stop int) bool
	// Leftovers are markup that has no meaning here, and so gets a warning.
	Leftovers []Leftover
	// Settle comes after the children of a node are collected, and Finish after the whole tree.
	Settle func(r *Reading, parent ast.Node)
	Finish func(*Reading)

	// Elements is set by the one extension that reads HTML.
	Elements Elements
}

// Handler reports whether it has collected a node, with its children.
type Handler func(*Reading, ast.Node) bool

// On makes a handler for one type of node.
func On[N ast.Node](handle func(*Reading, N) bool) Handler {
	return func(r *Reading, node ast.Node) bool {
		n, ok := node.(N)
		return ok && handle(r, n)
	}
}

// Collector is a node that lists itself and its content in the document.
type Collector interface{ Collect(*Reading) }

// Elements follows an author's HTML elements, which span blocks but cannot reach out of a scope.
// See [Reading.CollectScope].
type Elements interface {
	EnterScope(*Reading)
	// AfterBlock is called when the child of parent before next has been collected.
	AfterBlock(r *Reading, parent, next ast.Node)
	LeaveScope(r *Reading, block ast.Node)
	// Open lists those of the innermost scope, from the outside in.
	Open(*Reading) []Element
}

// Element is the markup that opens an element anew, and that which closes it.
type Element struct{ Open, Close string }

// core is the constructs that a [Document] has to know. All others are in package construct.
func core() []Extension {
	return []Extension{
		hiddenText(),
		solutions(),
		tasks(),
		directives(),
		footnotes(),
		callouts(),
		headings(),
		brackets(),
		plainRuns(),
	}
}
