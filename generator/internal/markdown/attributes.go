package markdown

import (
	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

const attributesKey = "urok"

// AttributesOf is those that were written after a node.
func AttributesOf(n ast.Node) (scan.Attributes, bool) {
	value, _ := n.AttributeString(attributesKey)
	a, ok := value.(scan.Attributes)
	return a, ok
}

// SetAttributes gives a node its attributes.
func SetAttributes(n ast.Node, a scan.Attributes) { n.SetAttributeString(attributesKey, a) }
