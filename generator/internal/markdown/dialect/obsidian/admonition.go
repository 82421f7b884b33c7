package obsidian

import (
	"cmp"
	"regexp"
	"strings"

	"urok/generator/internal/markdown"
)

var admonitionOption = regexp.MustCompile(`^(title|collapse|icon|color):[ \t]*(.*)$`)

// admonition reads ```ad-note, with its options.
func admonition(r *markdown.Reading, o *markdown.Opener) *markdown.Box {
	name, ok := strings.CutPrefix(o.Name.Text, "ad-")
	if !ok || !o.InCode || o.Braced || name == "" {
		return nil
	}
	kind, title, fold := markdown.CalloutKind(name), o.Title, markdown.Fixed
	if markdown.FoldedClasses[name] {
		fold = markdown.Folded
	}
	o.TakeLines(func(line markdown.Span) bool {
		switch m := admonitionOption.FindStringSubmatch(line.Text); {
		case m == nil:
			return false
		case m[1] == "title":
			title = line.Slice(len(line.Text)-len(m[2]), len(line.Text))
		case m[1] == "collapse" && m[2] == "open":
			fold = markdown.Unfolded
		case m[1] == "collapse" && m[2] != "none":
			fold = markdown.Folded
		}
		return true
	})
	if kind == "" && title.Text == "" {
		title = o.Name.Slice(len("ad-"), len(o.Name.Text))
	}
	c := markdown.NewCallout(cmp.Or(kind, markdown.KindPart), fold)
	c.Unlabelled = title.Text != "" // as in MkDocs, a title is the whole heading
	return markdown.NewCalloutBox(r, c, title)
}
