// Package pandoc reads what Pandoc's Markdown adds to text.
package pandoc

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Inlines: []parser.InlineParser{markdown.Inline("^", readInlineNote), markdown.Inline("^~", readScript)},
	Box:     rawHTML,
	Gather:  findDashes,
	Collect: []markdown.Handler{markdown.On(warnOfSimpleTable)},
	Leftovers: []markdown.Leftover{
		{
			Starts:    []string{"+---", "+:--"},
			Pattern:   regexp.MustCompile(`^(?:\+[-:]{3,})+\+$`),
			OpensLine: true,
			Name:      "this grid table",
			Fix:       "write it with | between cells and a row of --- under the header",
		},
		{
			Starts:    []string{": ", ":\t"},
			Pattern:   regexp.MustCompile(`^:(?: {2,3}|\t)\S`),
			OpensLine: true,
			Name:      "this list of definitions",
			Fix:       "write it as a list, with each term in bold",
		},
	},
}

// columnRules are the dashes under the columns of Pandoc's simple table, which it writes for a table of Word's.
var columnRules = regexp.MustCompile(`^ *-{3,}(?: +-{3,})+ *(?:\n|$)`)

func warnOfSimpleTable(r *markdown.Reading, rule *ast.ThematicBreak) bool {
	at := rule.Pos()
	if at >= 0 && columnRules.MatchString(scan.Head(r.Origin.Text[at:], 1024)) && rule.NextSibling() != nil &&
		!rule.NextSibling().HasBlankPreviousLines() {
		r.Warn(r.OffsetOf(rule), "write it with | between cells, as pandoc -t gfm does",
			"a table of aligned columns shows as text")
	}
	return true
}

// rawHTML reads ```{=html}, whose content is the lesson's own.
func rawHTML(_ *markdown.Reading, o *markdown.Opener) *markdown.Box {
	if o.Name.Text != "=html" {
		return nil
	}
	return &markdown.Box{Becomes: &markdown.Division{}}
}
