package linked

import (
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/content"
	"urok/generator/internal/markdown"
)

// solutions says what becomes of an entry's solutions. Either twin withholds those of both, since they are the same.
func (c *Course) solutions(twins map[locale.Lang]*content.LessonFile) markdown.Solutions {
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

// withholdsAny reports whether the text has a solution or an answer that is not to be published.
func (t *Text) withholdsAny() bool {
	isAnswer := func(d *markdown.Directive) bool { return t.Value(d) != nil && t.Value(d).IsAnswer() }
	return t.Doc.HasWithheld() || t.Solutions != markdown.SolutionsShown && slices.ContainsFunc(t.Doc.Directives, isAnswer)
}

// cutLinksToWithheld finds each link that leads into a withheld solution from outside, or to a file that is secret.
func (c *Course) cutLinksToWithheld() {
	for _, t := range c.Texts {
		for _, link := range t.Links {
			to := t.Destinations[link]
			asset, isAsset := c.assets[to.Path]
			switch {
			case t.Doc.Withholds(link.Offset):
			case isAsset && c.whyForbidden(asset) != "":
				warning := t.Source.Warningf(link.Offset, "%s is not published: %s", asset.File, c.whyForbidden(asset))
				t.problems = append(t.problems, warning.WithFix("link to a copy that holds only what readers may see"))
				t.Destinations[link] = Destination{Label: to.Label}
			case !isAsset && c.withheld[to.Path] == bySolutions, to.Anchor != nil && to.Text.Doc.Withholds(to.Anchor.Offset):
				c.cutLink(t, link)
			}
		}
	}
}

// noteNothingWithheld tells an author who asks to withhold solutions that urok has found none.
func (c *Course) noteNothingWithheld() {
	for _, l := range c.Lessons {
		switch {
		case !l.File.AsksToWithhold() || l.withholdsAny():
		case slices.ContainsFunc(l.Entry.Children, (*Entry).showsSolutions):
			problem := diag.FileError(l.Source.Path, `"solutions: false" holds for this page alone, and not for its folder`)
			l.problems = append(l.problems, problem.WithFix(`write "cascade: {solutions: false}"`))
		default:
			note := diag.FileNote(l.Source.Path,
				`"solutions: false" withholds nothing here: the lesson has no [!SOLUTION] and no <<answer>>`)
			l.problems = append(l.problems, note.WithFix("put each solution in a quote that starts with [!SOLUTION]"))
		}
	}
}

func (n *Entry) showsSolutions() bool {
	l := n.Shown(locale.Russian)
	return l == nil || l.Solutions == markdown.SolutionsShown
}

// cutLink notes a link into a withheld solution. Where that is omitted, the link becomes plain text.
func (c *Course) cutLink(from *Text, link *markdown.Link) {
	note := from.Source.Notef(link.Offset, "%q is in a solution that is left out, so readers will not find it",
		link.Destination)
	from.problems = append(from.problems, note.WithFix("move it out of the solution, or do without the reference"))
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

// MayShowSolutions reports an error that may undo what the author keeps back: one in the settings, or in a lesson that
// omits its solutions, where it may be a misspelt mark, or quote an answer. Even a build that keeps going must stop then.
func (c *Course) MayShowSolutions() bool {
	return c.Config.MayHideMore || slices.ContainsFunc(c.AllLessons(), func(l *Lesson) bool {
		return l.Solutions == markdown.SolutionsOmitted && diag.HasErrors(l.Problems)
	})
}
