package construct

import (
	"regexp"
	"strconv"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/markdown"
)

func lists() markdown.Extension {
	return markdown.Extension{
		Blocks: []parser.BlockParser{
			markdown.DepthLimited(listParser{parser.NewListParser()}),
			itemParser{parser.NewListItemParser()},
		},
		Collect: []markdown.Handler{markdown.On(collectAsScope[*ast.ListItem])},
	}
}

// anyMarker starts an item. Its group is the number, if it has one.
var anyMarker = regexp.MustCompile(`^(?:(\d{1,9})[.)]|[-+*]|\(?\pL{1,3}\)|\pL\.)[ \t]+\S`)

const markerIndentKey = "urok-indent"

// listParser takes a list that is indented by two spaces for a part of the item above, as its author does. CommonMark
// asks for three under "1.", and would go on counting the outer list.
type listParser struct{ parser.BlockParser }

func (p listParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	list, item := node.(*ast.List), node.LastChild().(*ast.ListItem)
	line, _ := reader.PeekLine()
	indent, start := util.IndentWidth(line, reader.LineOffset())
	if own, _ := item.AttributeString(markerIndentKey); own.(int)+2 <= indent && indent < item.Offset {
		m := anyMarker.FindSubmatch(line[start:])
		if m != nil && string(m[1]) != strconv.Itoa(list.Start+list.ChildCount()) {
			item.Offset = indent
		}
	}
	return p.BlockParser.Continue(node, reader, pc)
}

// itemParser records how far each marker is indented.
type itemParser struct{ parser.BlockParser }

func (p itemParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	node, status := p.BlockParser.Open(parent, reader, pc)
	if node != nil {
		node.SetAttributeString(markerIndentKey, pc.BlockIndent())
	}
	return node, status
}
