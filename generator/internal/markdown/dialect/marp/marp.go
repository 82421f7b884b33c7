// Package marp reads the speaker's notes of Marp, which are comments.
package marp

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{Collect: []markdown.Handler{markdown.On(keepCommentsAsNotes)}}

// setting matches a comment that sets how Marp shows slides.
var setting = regexp.MustCompile(`^_?(?:marp|theme|style|headingDivider|lang|size|math|title|author|description|` +
	`keywords|url|image|paginate|header|footer|class|color|transition|background[A-Za-z]*)\s*:`)

var htmlComment = regexp.MustCompile(`(?s)<!--(.*?)-->`)

func keepCommentsAsNotes(r *markdown.Reading, block *ast.HTMLBlock) bool {
	if r.Options.Slides != markdown.MarpDeck || !r.Options.SpeakerNotes {
		return false
	}
	content := string(block.Lines().Value(r.Source))
	if block.HasClosure() {
		content += string(block.ClosureLine.Value(r.Source))
	}
	for _, m := range htmlComment.FindAllStringSubmatch(content, -1) {
		if words := strings.TrimSpace(m[1]); words != "" && !setting.MatchString(words) {
			paragraphs := strings.ReplaceAll(html.EscapeString(words), "\n\n", "</p><p>")
			notes := markdown.NewSpeakerNotes("<p>" + paragraphs + "</p>")
			block.Parent().InsertBefore(block.Parent(), block, notes)
		}
	}
	return false
}
