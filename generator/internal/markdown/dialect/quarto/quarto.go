// Package quarto reads the boxes, cross-references and chunks of Quarto and R Markdown.
package quarto

import (
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Box:     attributeBox,
	Inlines: []parser.InlineParser{markdown.Inline("@-[", readCrossReference)},
	Collect: []markdown.Handler{markdown.On(applyChunkOptions), markdown.On(noteInlineCode)},
	Leftovers: []markdown.Leftover{{
		Starts: []string{`\@ref(`},
		Name:   "this reference of bookdown",
		Fix:    `write it as \eqref{label} or [](#id)`,
	}},
}
