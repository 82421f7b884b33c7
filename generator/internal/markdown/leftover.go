package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// maxLeftovers is how many notes one kind of markup gets in a lesson.
const maxLeftovers = 5

// leftover is markup that means something to another tool, and here shows as text.
type leftover struct {
	pattern   *regexp.Regexp // is tried on one line of a paragraph; its first group is the markup
	signs     string         // one of which the markup holds
	name, fix string
}

var leftovers = []leftover{
	{regexp.MustCompile(`^(:{3,})`), ":", "this ::: opens or closes no box, so it", "open a box with ::: and a name, and close it with a line of :::"},
	{regexp.MustCompile(`^(!!!|\?\?\?\+?|===)[ \t]*(?:[a-z]+[ \t]*(?:"|$)|".*"$)`), "!?=", "this box has no indented content, so its first line", "indent the content by four spaces"},
	{regexp.MustCompile(`^(///)[ \t]+[a-z]+`), "/", "this block of PyMdown", "write it as a callout: > [!NOTE]"},
	{regexp.MustCompile(`(\{\{[<%] *[/a-z]|\{%-? *[a-z]+\b.*%\}|\{\{ *(?:site|page)\.)`), "{", "this shortcode or template tag", "write what it stands for"},
	{regexp.MustCompile(`^(-+8<-+|<<< +[@./]|@import ")`), "<@", "this line, which includes a file,", "copy the file's text here"},
	{regexp.MustCompile(`(\{:? *#[A-Za-z][\w:.-]*[^{}]*\}|\{:? *\.[A-Za-z][\w-]+[^{}]*\}|\{:toc\})`), "{", "this list of attributes", "put it right after an image, or at the end of a title or a caption"},
	{regexp.MustCompile(`^(\+[-=:]{3,}(?:\+[-=:]{3,})*\+)$`), "+", "this grid table", "write it with | between cells and a row of --- under the header"},
	{regexp.MustCompile(`(!\[[^\]]*\]\(|\]\([^()]*(?:://|\.(?:md|png|jpe?g|svg|gif|pdf)\b))`), "(", "this link or image is not well formed, so it", "put the address between < and >, and close the parenthesis"},
	{regexp.MustCompile(`(\[@\pL[\pL\pN_:.-]*[\],;]|\\cite[pt]?(?:\[[^\]]*\])?\{)`), "@\\", "this citation", "list the source in content/references.bib"},
}

// noteLeftovers looks through a run of text, which no parser has taken for markup.
func (s *state) noteLeftovers(n *ast.Text) {
	if previous, ok := n.PreviousSibling().(*ast.Text); n.IsRaw() || ok && continues(previous, n) {
		return
	}
	stop := n.Segment.Stop
	for last := n; is[*ast.Text](last.NextSibling()) && continues(last, last.NextSibling().(*ast.Text)); {
		last = last.NextSibling().(*ast.Text)
		stop = last.Segment.Stop
	}
	content := s.origin.Text[n.Segment.Start:stop]
	for i, kind := range leftovers {
		if !strings.ContainsAny(content, kind.signs) || s.leftovers[i] == maxLeftovers {
			continue
		}
		m := kind.pattern.FindStringSubmatchIndex(content)
		if m == nil {
			continue
		}
		at := n.Segment.Start + m[2]
		escaped := at > 0 && s.source[at-1] == '\\'
		if midLine := kind.pattern.String()[0] == '^' && !opensLine(s.origin.Text, at); !escaped && !midLine {
			s.leftovers[i]++
			s.note(s.origin.Offset(at), kind.fix, "%s shows as text", kind.name)
		}
	}
}

// continues reports whether b goes on where a stops, on the same line.
func continues(a, b *ast.Text) bool {
	return a.Segment.Stop == b.Segment.Start && !a.SoftLineBreak() && !a.HardLineBreak()
}
