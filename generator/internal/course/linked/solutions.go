package linked

import (
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/content"
	"urok/generator/internal/markdown"
)

// solutions says what becomes of a node's solutions. Either twin withholds those of both, since they are the same.
func (c *Course) solutions(twins map[locale.Lang]*content.Lesson) markdown.Solutions {
	withheld := c.Options.NoSolutions
	for _, file := range twins {
		withheld = withheld || file.NoSolutions
	}
	switch {
	case !withheld:
		return markdown.SolutionsShown
	case c.Options.MarkWithheld:
		return markdown.SolutionsMarked
	}
	return markdown.SolutionsOmitted
}

// Withheld names the lessons that have a solution which is not to be published, in reading order.
func (c *Course) Withheld() (names []string) {
	for _, l := range c.Lessons {
		if l.Doc.HasWithheld() {
			names = append(names, l.Node.Name())
		}
	}
	return slices.Compact(names)
}

// Omits reports a file that the site must not have: that of a figure in an omitted solution,
// or an asset that only such solutions link to.
func (c *Course) Omits(path string) bool { return c.omitted[path] }

// withholdSolutions finds the files of withheld solutions, and notes each link that leads into one from outside.
func (c *Course) withholdSolutions() {
	c.noteNothingToWithhold()
	if len(c.Withheld()) == 0 {
		return
	}
	withheld := map[string]bool{}
	for _, l := range c.Lessons {
		for _, figure := range l.Figures {
			for suffix := range figure.Files() {
				withheld[l.FigurePath(figure)+suffix] = l.Doc.Withholds(figure.Anchor.Offset)
			}
		}
	}
	assets := map[string]bool{} // whether anything but a withheld solution links to each
	for _, t := range c.Texts {
		for _, link := range t.Links {
			to, outside := t.Destinations[link], !t.Doc.Withholds(link.Offset)
			if _, ok := c.assets[to.Path]; ok {
				assets[to.Path] = assets[to.Path] || outside
			}
			if outside && (withheld[to.Path] || to.Anchor != nil && to.Text.Doc.Withholds(to.Anchor.Offset)) {
				c.cutLink(t, link)
			}
		}
	}
	for path, needed := range assets {
		withheld[path] = !needed
	}
	if !c.Options.MarkWithheld {
		c.omitted = withheld
	}
}

// noteNothingToWithhold catches solutions that are written in a way that urok does not know as such, and so would be published.
func (c *Course) noteNothingToWithhold() {
	for _, l := range c.Lessons {
		isAnswer := func(d *markdown.Directive) bool { return l.Value(d) != nil && l.Value(d).IsAnswer() }
		if l.File.NoSolutions && !l.Doc.HasWithheld() && !slices.ContainsFunc(l.Doc.Directives, isAnswer) {
			note := diag.FileNote(l.Source.Path, `"solutions: false" withholds nothing here: the lesson has no [!SOLUTION] and no <<answer>>`)
			l.linkProblems = append(l.linkProblems, note.WithFix("put each solution in a quote that starts with [!SOLUTION]"))
		}
	}
}

// cutLink notes a link into a withheld solution. Where that is omitted, the link becomes plain text.
func (c *Course) cutLink(from *Text, link *markdown.Link) {
	note := from.Source.Notef(link.Offset, "%q is in a solution that is left out, so readers will not find it", link.Destination)
	from.linkProblems = append(from.linkProblems, note.WithFix("move it out of the solution, or do without the reference"))
	if c.Options.MarkWithheld {
		return
	}
	to := from.Destinations[link]
	to.Kind = Nowhere
	if to.Anchor != nil && to.Anchor.Heading != nil {
		to.Label = from.Locale.T("solution.title") // a heading's words may give the answer away
	}
	from.Destinations[link] = to
}
