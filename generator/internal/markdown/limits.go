package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// MaxDepth is how deep containers may nest.
const MaxDepth = 64

// DepthLimited refuses to open a container more than MaxDepth deep.
func DepthLimited(p parser.BlockParser) parser.BlockParser { return depthLimited{p} }

type depthLimited struct{ parser.BlockParser }

type depthState struct{ reported bool }

func (p depthLimited) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n.Parent() != nil; n = n.Parent() {
		if n.Kind() != ast.KindList {
			depth++
		}
	}
	if depth < MaxDepth {
		return p.BlockParser.Open(parent, reader, pc)
	}
	line, position := reader.Position()
	if node, _ := p.BlockParser.Open(parent, reader, pc); node != nil {
		if r := ReadingOf(pc); !StateOf[depthState](r).reported {
			StateOf[depthState](r).reported = true
			r.Fail(r.Origin.Offset(position.Start), "",
				"quotes, lists and boxes are nested deeper than the limit of %d", MaxDepth)
		}
		reader.SetPosition(line, position)
		reader.Advance(0) // SetPosition alone keeps the line that was last peeked
	}
	return nil, parser.NoChildren
}
