// Package obsidian reads Obsidian's comments, wiki links and block ids, and the boxes of its Admonition plugin.
package obsidian

import (
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{{Start: commentMark, Read: readComment}},
	Box:      admonition,
	Inlines:  []parser.InlineParser{markdown.Inline("[!", readWikiLink), markdown.Inline("^", readBlockID)},
}
