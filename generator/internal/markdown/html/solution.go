package html

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

var (
	detailsSummary = regexp.MustCompile(
		`(?is)^<details[^>]*>(?:[\s>]|<!--.*?-->|<(?:p|br|div)\b[^>]*>)*<summary[^>]*>(.*?)(?:</summary>|$)`,
	)
	htmlHeading = regexp.MustCompile(`(?is)^<h[1-6][^>]*>(.*?)</h`)
)

// solutionElement names the element that opens at an offset of the text, if its class, id or summary makes it a solution.
func solutionElement(r *markdown.Reading, at int) string {
	rest := strings.TrimLeft(scan.Head(r.Origin.Text[at:], scan.MaxAtom), " \t")
	name, tag := openingTag(rest)
	a := tagAttributes(tag, 0)
	if scan.MentionsSolution(a.Value("class").Text) || name == "div" && scan.IsSolutionTitle(a.Value("id").Text) {
		return name
	}
	if m := detailsSummary.FindStringSubmatch(rest); m != nil && scan.MentionsSolution(scan.TextOfHTML(m[1])) {
		return "details"
	}
	return ""
}

// gatherSolutions wraps the blocks from the opening tag of a withheld solution to its closing tag.
func gatherSolutions(r *markdown.Reading, parent ast.Node) {
	if !markdown.WouldWithhold(r) {
		return
	}
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if !isHTMLBlock(n) {
			continue
		}
		name := solutionElement(r, n.Lines().At(0).Start)
		if name == "" {
			continue
		}
		switch last, alone := closingBlock(r, n, name); {
		case last == nil:
			return
		case alone:
			n = tree.Wrap(&markdown.Solution{}, n, last)
		default:
			n = last
		}
	}
}

func isHTMLBlock(n ast.Node) bool {
	return tree.Is[*ast.HTMLBlock](n) || tree.Is[*markdown.HTMLText](n)
}

// closingBlock finds the block that closes the element with which first starts, and whether nothing follows the tag
// there.
func closingBlock(r *markdown.Reading, first ast.Node, name string) (last ast.Node, alone bool) {
	depth := 0
	for n := first; n != nil; n = n.NextSibling() {
		if !isHTMLBlock(n) && !ast.IsParagraph(n) {
			continue
		}
		content := r.TextOf(n).Text
		for _, m := range scan.AnyTag.FindAllStringSubmatchIndex(content, -1) {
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
func refuseShownSolution(r *markdown.Reading, name string, offset int) {
	if !markdown.WouldWithhold(r) {
		return
	}
	at := r.Origin.Index(offset)
	rest := scan.Head(r.Origin.Text[at:], scan.MaxAtom)
	if solutionElement(r, at) != "" {
		fix := fmt.Sprintf("put a blank line before <%s> and after </%[1]s>, or %s", name, markdown.SolutionFix)
		r.Fail(offset, fix, "this solution cannot be parted from the text around it, so it cannot be withheld")
	} else if m := htmlHeading.FindStringSubmatch(rest); m != nil && scan.IsSolutionTitle(scan.TextOfHTML(m[1])) {
		markdown.RefuseSolution(r, offset, m[1])
	} else if m := detailsSummary.FindStringSubmatch(rest); m != nil {
		markdown.RefuseMisspeltTitle(r, scan.TextOfHTML(m[1]), offset)
	}
}
