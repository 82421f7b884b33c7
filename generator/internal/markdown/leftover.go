package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func plainRuns() Extension { return Extension{Collect: []Handler{On(collectText)}} }

// maxLeftovers is how many warnings one kind of markup gets in a lesson.
const maxLeftovers = 5

// Leftover is markup that means something to another tool, and here shows as text.
type Leftover struct {
	Starts    []string       // of the markup
	Pattern   *regexp.Regexp // is tried where one of Starts stands; may be nil
	OpensLine bool
	Name, Fix string
}

// leftoverCounts are the warnings so far, by the name of the markup.
type leftoverCounts struct{ byName map[string]int }

func warnOfLeftovers(r *Reading, start, stop int) {
	var has [256]bool
	for _, c := range r.Source[start:stop] {
		has[c] = true
	}
	for _, kind := range r.parser.leftovers {
		at := kind.find(r.Origin.Text[:stop], start, &has)
		if at < 0 {
			continue
		}
		counts := StateOf[leftoverCounts](r)
		if counts.byName == nil {
			counts.byName = map[string]int{}
		}
		if counts.byName[kind.Name]++; counts.byName[kind.Name] <= maxLeftovers {
			r.Warn(r.Origin.Offset(at), kind.Fix, "%s shows as text", kind.Name)
		}
	}
}

// find returns the offset of such markup in content, from an offset on, or -1. has tells the bytes that occur there.
func (l Leftover) find(content string, from int, has *[256]bool) int {
	const reach = 256
	for _, start := range l.Starts {
		for at := from; has[start[0]]; at += len(start) {
			next := strings.Index(content[at:], start)
			if next < 0 {
				break
			}
			at += next
			escaped := strings.HasSuffix(content[:at], `\`)
			if !escaped && (!l.OpensLine || scan.OpensLine(content, at)) &&
				(l.Pattern == nil || l.Pattern.MatchString(scan.Head(content[at:], reach))) {
				return at
			}
		}
	}
	return -1
}

// collectText shows the extensions each run of text whole, though goldmark cuts it wherever markup might start.
func collectText(r *Reading, n *ast.Text) bool {
	if previous, ok := n.PreviousSibling().(*ast.Text); n.IsRaw() || ok && continues(previous, n) {
		return true
	}
	last := n
	for tree.Is[*ast.Text](last.NextSibling()) && continues(last, last.NextSibling().(*ast.Text)) {
		last = last.NextSibling().(*ast.Text)
	}
	for _, look := range r.parser.text {
		if look(r, n.Segment.Start, last.Segment.Stop) {
			return true
		}
	}
	warnOfLeftovers(r, n.Segment.Start, last.Segment.Stop)
	return true
}

// continues reports whether b goes on where a stops, on the same line.
func continues(a, b *ast.Text) bool {
	return a.Segment.Stop == b.Segment.Start && !a.SoftLineBreak() && !a.HardLineBreak()
}
