package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// Withholding fails closed: what is named as a solution is withheld, and what nearly is stops the build.

// SolutionFix is the way on from a solution that cannot be withheld as it is written.
const SolutionFix = "put the solution in a quote that starts with [!SOLUTION]"

var (
	// strayMarker is what would open a box, had it been written rightly or stood elsewhere. Its group holds the name.
	strayMarker = regexp.MustCompile(`(?:[\[［【]\s*[!！]|^[!！]\s*\[|^\[|^(?:[:：]{2,}|[!！]{2,}|[?？]{2,}\+?|={3}|` +
		`/{3})[\s{."]*)\s*(\pL[\pL-]*)`)
	// foreignMarker is another tool's markup, which shows as text, with all that may name what it opens.
	foreignMarker = regexp.MustCompile(
		`\\(?:begin\{\w+\}|[a-z]+\{)|\{(?:\{[<%]|%|:)[^{}]*|^(?:///|\+\+\+) .*|BEGIN SOLUTION`,
	)
	wordedComment   = regexp.MustCompile(`^\s*<!--\s*[^\s-]`)
	closerOrComment = regexp.MustCompile(`^\s*<[/!]`)
)

// NearlySolution reports a name for a box, or a tag, that is that of a solution or a slip for it.
func NearlySolution(name string) bool {
	name = strings.TrimPrefix(strings.ToLower(name), "callout-")
	if kind := CalloutKind(name); kind != "" {
		return kind == KindSolution
	}
	name, _, _ = strings.Cut(name, "-")
	return scan.MentionsSolution(name) || name == "soln" ||
		diag.Closest(name, []string{"solution", "answer", "решение", "ответ"}) != ""
}

// RefuseSolution reports a mark that nearly makes a solution.
func RefuseSolution(r *Reading, offset int, written string) {
	r.Fail(offset, SolutionFix, "%q looks like the mark of a solution, but is none, so what follows would be published",
		written)
}

func refuseNearSolution(r *Reading, name string, offset int) {
	if WouldWithhold(r) && NearlySolution(name) {
		RefuseSolution(r, offset, name)
	}
}

// RefuseSolutionClass catches [words]{.solution}, which cannot be withheld.
func RefuseSolutionClass(r *Reading, a scan.Attributes, offset int) {
	for _, class := range a.Classes {
		refuseNearSolution(r, class, offset)
	}
}

// RefuseMisspeltTitle catches «Решенеи 2».
func RefuseMisspeltTitle(r *Reading, title string, offset int) {
	refuseNearSolution(r, scan.SolutionSlip(title), offset)
}

// headsSolution reports a heading whose section is a solution.
func headsSolution(r *Reading, heading *ast.Heading) bool {
	line := r.TextOf(heading).Text
	title := scan.TextOfHTML(braces.ReplaceAllString(line, ""))
	a, _ := AttributesOf(heading)
	if slices.ContainsFunc(a.Classes, scan.MentionsSolution) || scan.IsSolutionTitle(title) {
		return true
	}
	RefuseMisspeltTitle(r, title, r.OffsetOf(heading))
	return false
}

// namesSolution reports whether the line that opens a box makes it a withheld solution, and refuses one that nearly
// does.
func namesSolution(r *Reading, opener string, offset int) bool {
	if !Withholds(r) || scan.MentionsSolution(opener) {
		return Withholds(r)
	}
	for _, m := range boxName.FindAllStringSubmatch(opener, -1) {
		refuseNearSolution(r, m[1], offset)
	}
	return false
}

// boxName finds the first word of a line, and its classes.
var boxName = regexp.MustCompile(`(?:^\PL*(?:ad-)?|[{\s]\.)(\pL[\pL-]*)`)

func withholdsCallout(r *Reading, c *Callout) bool {
	if !Withholds(r) {
		return false
	}
	title, offset := plainText(r.Source, formulasAs{spell: asTeX}, c.FirstChild()), r.OffsetOf(c)
	if c.Class != KindSolution && !scan.MentionsSolution(title) && !namesSolution(r, c.marker, offset) {
		RefuseMisspeltTitle(r, title, offset)
		return false
	}
	holdsNoAnswer := title == "" || scan.IsSolutionTitle(title) && !strings.ContainsAny(title, ":：=")
	switch rest := strayRest(r, c); {
	case c.ChildCount() == 1 && holdsNoAnswer && c.NextSibling() != nil:
		r.Fail(offset, "start each of its lines with >, or indent them in a box of MkDocs",
			"this solution is empty, so the text after it would be published")
	case rest != nil && WouldWithhold(r):
		r.Fail(r.OffsetOf(rest), "start each line of the solution with >, the empty ones and comments too; "+
			"if this is no part of it, put <!-- --> on a line between",
			"this seems to be the rest of the solution above, but is outside it, so it would be published")
	case c.Class != KindSolution && c.IsMathematical() && !scan.IsSolutionTitle(title) && WouldWithhold(r):
		r.Warn(offset, "if it is none, give it another title",
			"this box has the word for a solution in its title, so it is withheld")
	}
	return true
}

// refuseSolutionMarker looks through a run of text, which no parser has taken for markup.
func refuseSolutionMarker(r *Reading, start, stop int) bool {
	if !Withholds(r) {
		return false
	}
	run := r.Origin.Text[start:stop]
	for _, m := range strayMarker.FindAllStringSubmatchIndex(run, -1) {
		if strings.ContainsAny(run[m[0]:m[2]], "!！") || scan.OpensLine(r.Origin.Text, start) {
			refuseNearSolution(r, run[m[2]:m[3]], r.Origin.Offset(start+m[0]))
		}
	}
	for _, m := range foreignMarker.FindAllStringIndex(run, -1) {
		if marker := run[m[0]:m[1]]; WouldWithhold(r) && scan.MentionsSolution(marker) {
			RefuseSolution(r, r.Origin.Offset(start+m[0]), marker)
		}
	}
	return false
}

// refuseLeadIn catches text that opens as a solution does in print: "**Решение.** …".
func refuseLeadIn(r *Reading, block ast.Node) bool {
	next := block.NextSibling()
	switch block.(type) {
	case *ast.Paragraph, *ast.TextBlock, *ast.HTMLBlock, *HTMLText:
	case *east.TableCell:
		next = nil // the word alone names a row
	default:
		return false
	}
	if !WouldWithhold(r) || InCallout(block, "example") {
		return false
	}
	content := r.TextOf(block)
	if strings.Contains(content.Text, "<table") || tree.Is[*east.TableHeader](block.Parent()) { // it names a column
		return false
	}
	if label, at := scan.SolutionLeadIn(content.Text, next != nil, tree.Is[*MathBlock](next)); label != "" {
		RefuseSolution(r, content.Offset(at), label)
	}
	return false
}

// strayRest is the block, if any, that seems to go on with a quote that was broken off by a line without ">".
func strayRest(r *Reading, c *Callout) ast.Node {
	next, goesOn := c.NextSibling(), false
	// An editor that comments out a line of a quote puts its ">" inside the comment.
	for tree.Is[*ast.HTMLBlock](next) && !next.HasBlankPreviousLines() &&
		wordedComment.MatchString(r.Doc.source.Text[r.OffsetOf(next):]) {
		next = next.NextSibling()
	}
	switch next.(type) {
	case *ast.Blockquote:
		goesOn = !tree.Is[*CalloutTitle](next.FirstChild())
	case *ast.List: // unless it goes on with the list of problems above
		goesOn = !next.HasBlankPreviousLines() && !tree.Is[*ast.List](c.PreviousSibling())
	case *ast.HTMLBlock, *HTMLText: // unless it closes what is around the quote
		goesOn = !next.HasBlankPreviousLines() && !closerOrComment.MatchString(r.TextOf(next).Text)
	case *MathBlock, *ast.Paragraph, *ast.FencedCodeBlock, *figureDirective:
		goesOn = !next.HasBlankPreviousLines()
	case nil:
	default:
		goesOn = !next.HasBlankPreviousLines() && next.Kind() == east.KindTable
	}
	if !goesOn || !calloutMarker.MatchString(c.marker) {
		return nil
	}
	return next
}
