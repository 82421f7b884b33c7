package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

var (
	detailsSummary = regexp.MustCompile(`(?is)^<details[^>]*>[\s>]*<summary[^>]*>(.*?)</summary>`)
	detailsTag     = regexp.MustCompile(`(?i)<(/?)details\b[^>]*>`)
	anyTag         = regexp.MustCompile(`<[^>]*>`)
)

// htmlSolution holds the blocks from a <details> whose summary says that it is a solution, to its </details>.
// Only solutions that are withheld are gathered so.
type htmlSolution struct{ blockNode }

// opensHTMLSolution reports whether such a <details> starts at an offset of the text.
func (s *state) opensHTMLSolution(at int) bool {
	if s.doc.options.Solutions == SolutionsShown {
		return false
	}
	m := detailsSummary.FindStringSubmatch(strings.TrimLeft(head(s.origin.Text[at:], 512), " \t"))
	return m != nil && titledKind(strings.TrimSpace(anyTag.ReplaceAllString(m[1], ""))) == kindSolution
}

func (s *state) gatherHTMLSolutions(parent ast.Node) {
	if is[*htmlSolution](parent) {
		return
	}
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if !isHTMLBlock(n) || !s.opensHTMLSolution(n.Lines().At(0).Start) {
			continue
		}
		last, alone := s.detailsEnd(n)
		if last == nil {
			return
		}
		if !alone {
			n = last
			continue
		}
		solution, after := &htmlSolution{}, last.NextSibling()
		solution.SetPos(n.Pos())
		parent.InsertBefore(parent, n, solution)
		for solution.NextSibling() != after {
			solution.AppendChild(solution, solution.NextSibling())
		}
		n = solution
	}
}

func isHTMLBlock(n ast.Node) bool { return is[*ast.HTMLBlock](n) || is[*htmlText](n) }

// detailsEnd finds the block that closes the <details> with which first starts, and whether nothing follows the tag there.
func (s *state) detailsEnd(first ast.Node) (last ast.Node, alone bool) {
	depth := 0
	for n := first; n != nil; n = n.NextSibling() {
		if !isHTMLBlock(n) && !ast.IsParagraph(n) {
			continue
		}
		content := s.span(segmentsOf(n.Lines())...).Text
		for _, m := range detailsTag.FindAllStringSubmatchIndex(content, -1) {
			if m[2] == m[3] {
				depth++
			} else if depth--; depth == 0 {
				return n, isBlankText(content[m[1]:])
			}
		}
	}
	return nil, false
}

func (n *htmlSolution) collect(s *state, _ *openTags) { s.collectWithheld(n) }

func (*htmlSolution) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.write("<p>", WithheldMark(r.Locale), "</p>\n")
	}
	return ast.WalkContinue
}

// noteShownSolution takes the offset of a <details> in the file.
func (s *state) noteShownSolution(offset int) {
	if !s.withholding && s.opensHTMLSolution(s.origin.index(offset)) {
		s.note(offset, "put a blank line before <details> and after </details>",
			"this solution is published, though solutions are withheld: it cannot be parted from the text around it")
	}
}
