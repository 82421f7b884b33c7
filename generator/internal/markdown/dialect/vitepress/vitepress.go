// Package vitepress reads the boxes of VitePress, VuePress and Docusaurus, and the comments of MDX.
package vitepress

import (
	"cmp"
	"regexp"
	"strings"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		markdown.CommentBetween("{", `\{\s*/\*`, `\*/\s*\}`, "*/}"),
	},
	Box: titledBox,
	Leftovers: []markdown.Leftover{
		{
			Starts:    []string{"<<< ", `@import "`},
			Pattern:   regexp.MustCompile(`^(?:@|<<< +[@./])`),
			OpensLine: true,
			Name:      "this line, which includes a file,",
			Fix:       "copy the file's text here",
		},
		{
			Starts:    []string{"@tab"},
			Pattern:   regexp.MustCompile(`^@tab[ :]`),
			OpensLine: true,
			Name:      "this tab of VuePress",
			Fix:       "write it as a heading",
		},
	},
}

// titledBox reads "::: tip Title", ":::tip[Title]" and "::: Заголовок".
func titledBox(r *markdown.Reading, o *markdown.Opener) *markdown.Box {
	name, title := o.Name.Text, o.Title
	switch {
	case o.InCode, name == "":
		return nil
	case title.Text == "":
		title = o.Name
	case strings.HasPrefix(title.Text, "[") && strings.HasSuffix(title.Text, "]"):
		title = title.Slice(1, len(title.Text)-1)
	}
	c := markdown.NewCallout(cmp.Or(markdown.CalloutKind(strings.TrimPrefix(name, "callout-")), markdown.KindPart),
		markdown.Fixed)
	if markdown.FoldedClasses[name] {
		c.Fold = markdown.Folded
	}
	if words, ok := strings.CutSuffix(title.Text, "{open}"); ok {
		title, c.Fold = title.Slice(0, len(words)).Trimmed(), markdown.Unfolded
	}
	c.Unlabelled = !c.IsMathematical()
	return markdown.NewCalloutBox(r, c, scan.Unquoted(title))
}
