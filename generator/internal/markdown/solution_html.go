package markdown

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

var (
	detailsSummary = regexp.MustCompile(`(?is)^<details[^>]*>(?:[\s>]|<!--.*?-->)*<summary[^>]*>(.*?)(?:</summary>|$)`)
	htmlHeading    = regexp.MustCompile(`(?is)^<h[1-6][^>]*>(.*?)</h`)
	anyTag         = regexp.MustCompile(`<(/?)([A-Za-z][A-Za-z0-9]*)[^<>]*>`)
)

// solutionElement names the element that opens at an offset of the text, if its class or summary makes it a solution.
func (s *state) solutionElement(at int) string {
	rest := strings.TrimLeft(scan.Head(s.origin.Text[at:], scan.MaxAtom), " \t")
	name, tag := openingTag(rest)
	if mentionsSolution(tagAttributes(tag, 0).value("class").Text) {
		return name
	}
	if m := detailsSummary.FindStringSubmatch(rest); m != nil && mentionsSolution(textOfHTML(m[1])) {
		return "details"
	}
	return ""
}

func textOfHTML(markup string) string {
	return html.UnescapeString(anyTag.ReplaceAllString(markup, ""))
}

// gatherHTMLSolutions wraps the blocks from the opening tag of a withheld solution to its closing tag.
func (s *state) gatherHTMLSolutions(parent ast.Node) {
	if !s.withholds() || s.withholding {
		return
	}
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if !isHTMLBlock(n) {
			continue
		}
		name := s.solutionElement(n.Lines().At(0).Start)
		if name == "" {
			continue
		}
		switch last, alone := s.closingBlock(n, name); {
		case last == nil:
			return
		case alone:
			n = wrap(&solutionBlocks{}, n, last)
		default:
			n = last
		}
	}
}

func isHTMLBlock(n ast.Node) bool { return is[*ast.HTMLBlock](n) || is[*htmlText](n) }

// closingBlock finds the block that closes the element with which first starts, and whether nothing follows the tag there.
func (s *state) closingBlock(first ast.Node, name string) (last ast.Node, alone bool) {
	depth := 0
	for n := first; n != nil; n = n.NextSibling() {
		if !isHTMLBlock(n) && !ast.IsParagraph(n) {
			continue
		}
		content := s.span(segmentsOf(n.Lines())...).Text
		for _, m := range anyTag.FindAllStringSubmatchIndex(content, -1) {
			if !strings.EqualFold(content[m[4]:m[5]], name) {
				continue
			}
			if m[2] == m[3] {
				depth++
			} else if depth--; depth == 0 {
				return n, scan.IsBlankText(content[m[1]:])
			}
		}
	}
	return nil, false
}

// refuseShownSolution takes an opening tag, at an offset of the file, that is in no withheld solution.
func (s *state) refuseShownSolution(name string, offset int) {
	if !s.withholds() || s.withholding {
		return
	}
	at := s.origin.Index(offset)
	rest := scan.Head(s.origin.Text[at:], scan.MaxAtom)
	if s.solutionElement(at) != "" {
		s.fail(offset, fmt.Sprintf("put a blank line before <%s> and after </%[1]s>, or %s", name, solutionFix),
			"this solution cannot be parted from the text around it, so it cannot be withheld")
	} else if m := htmlHeading.FindStringSubmatch(rest); m != nil && isSolutionTitle(textOfHTML(m[1])) {
		s.refuseSolution(offset, m[1])
	} else if m := detailsSummary.FindStringSubmatch(rest); m != nil {
		s.refuseMisspeltTitle(textOfHTML(m[1]), offset)
	}
}
