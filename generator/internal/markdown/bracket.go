package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func brackets() Extension {
	return Extension{Inlines: []parser.InlineParser{Inline("]}", readBracketEnd)}, Gather: pairBrackets}
}

// bracket is one end of Markdown in brackets or braces that is no link: a term, a span or an inline note.
// The ends are paired after emphasis is, since either may enclose the other.
type bracket struct {
	tree.InlineNode
	segment text.Segment
	length  int      // of a closing end, with what follows its "]"
	becomes ast.Node // of an opening end
	end     *bracket
}

// CloserOf is the index of what closes the "[" or "{" at an index of the block, or 0.
func (b *InlineBlock) CloserOf(at int) int {
	if b.closers == nil {
		b.closers = map[int]int{}
		var open [2][]int // brackets and braces
		for i := 0; i < len(b.Text); i = scan.SkipAtom(b.Text, i) {
			if kind := strings.IndexByte("[{", b.Text[i]); kind >= 0 {
				open[kind] = append(open[kind], i)
			} else if kind := strings.IndexByte("]}", b.Text[i]); kind >= 0 && len(open[kind]) > 0 {
				last := len(open[kind]) - 1
				b.closers[open[kind][last]], open[kind] = i, open[kind][:last]
			}
		}
	}
	return b.closers[at]
}

// OpenBracket consumes an opener of n bytes. What follows, up to the closing end at c.Text[from:to], goes into
// becomes.
func (c Cursor) OpenBracket(n, from, to int, becomes ast.Node) ast.Node {
	if c.bracketEnds == nil {
		c.bracketEnds = map[int]*bracket{}
	}
	c.bracketEnds[from] = &bracket{length: to - from}
	return &bracket{segment: tree.Literal(c.Reader, n).Segment, becomes: becomes, end: c.bracketEnds[from]}
}

func readBracketEnd(c Cursor) ast.Node {
	end := c.bracketEnds[c.At]
	if end == nil {
		return nil
	}
	end.segment = tree.Literal(c.Reader, end.length).Segment
	return end
}

func pairBrackets(_ *Reading, parent ast.Node) {
	for c := parent.FirstChild(); c != nil; c = c.NextSibling() {
		opener, ok := c.(*bracket)
		if !ok {
			continue
		}
		if opener.end == nil || opener.end.Parent() != parent {
			c = ast.NewTextSegment(opener.segment)
		} else {
			c = opener.becomes
			c.SetPos(opener.Pos())
			for opener.NextSibling() != opener.end {
				c.AppendChild(c, opener.NextSibling())
			}
			tree.Remove(opener.end)
		}
		tree.Replace(opener, c)
	}
}
