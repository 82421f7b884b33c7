package construct

import (
	"cmp"
	"html"
	"math"
	"slices"
	"strconv"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

// citedList is works that are cited together. Its children are as they were written. It shows them in the order of
// their numbers, which are known only once the whole course is read.
type citedList struct {
	tree.InlineNode
	works []citedWork
}

type citedWork struct {
	link    *markdown.LinkNode
	locator string // ", с. 12", or ""
	number  int    // set for rendering
}

func (n *citedList) add(link *markdown.LinkNode, locator string) {
	if len(n.works) > 0 && link.Link.Kind == markdown.Citation {
		n.AppendChild(n, ast.NewString([]byte("; ")))
	}
	n.AppendChild(n, link)
	if locator != "" {
		n.AppendChild(n, ast.NewString([]byte(locator)))
	}
	if link.Link.Kind == markdown.Citation {
		n.works = append(n.works, citedWork{link: link, locator: locator})
	}
}

// Render joins three or more numbers in a row, as the CSL styles of both standards do: [1–3; 5].
func (n *citedList) Render(w *markdown.Renderer) {
	works, separator := n.sorted(w), w.Locale.T("citation.separator")
	if slices.ContainsFunc(works, func(work citedWork) bool { return work.locator != "" }) {
		separator = "; " // a comma stands before each locator
	}
	write := func(work citedWork) {
		work.link.Render(w)
		w.Write(html.EscapeString(work.locator))
	}
	for first := 0; first < len(works); first++ {
		if first > 0 {
			w.Write(html.EscapeString(separator))
		}
		write(works[first])
		last := first
		for last+1 < len(works) && works[last+1].number-works[last].number == 1 &&
			works[last].locator+works[last+1].locator == "" {
			last++
		}
		if last-first >= 2 {
			w.Write(html.EscapeString(w.Locale.T("citation.range")))
			write(works[last])
			first = last
		}
	}
}

// sorted lists each work once, and the unknown ones last.
func (n *citedList) sorted(w *markdown.Renderer) []citedWork {
	works := slices.Clone(n.works)
	for i, work := range works {
		number, _ := strconv.Atoi(w.Resolver.Link(work.link.Link).Text)
		works[i].number = cmp.Or(number, math.MaxInt)
	}
	slices.SortStableFunc(works, func(a, b citedWork) int { return cmp.Compare(a.number, b.number) })
	return slices.CompactFunc(works, func(a, b citedWork) bool {
		return a.link.Link.Destination == b.link.Link.Destination && a.locator == b.locator
	})
}
