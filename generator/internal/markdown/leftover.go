package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

// maxLeftovers is how many warnings one kind of markup gets in a lesson.
const maxLeftovers = 5

// leftover is markup that means something to another tool, and here shows as text.
type leftover struct {
	starts    []string       // of the markup
	pattern   *regexp.Regexp // is tried where one of starts stands
	opensLine bool
	name, fix string
}

var leftovers = []leftover{
	{
		starts: []string{":::"}, pattern: regexp.MustCompile(`^`), opensLine: true,
		name: "this ::: opens or closes no box, so it", fix: "open a box with ::: and a name, and close it with a line of :::",
	},
	{
		starts: []string{"!!!", "???", "==="}, pattern: regexp.MustCompile(`^...\+?[ \t]*(?:[a-z]+[ \t]*(?:"|$)|".*"$)`), opensLine: true,
		name: "this box has no indented content, so its first line", fix: "indent the content by four spaces",
	},
	{
		starts: []string{"/// "}, pattern: regexp.MustCompile(`^/// +[a-z]`), opensLine: true,
		name: "this block of PyMdown", fix: "write it as a callout: > [!NOTE]",
	},
	{
		starts: []string{"{{", "{%"}, pattern: regexp.MustCompile(`^(?:\{\{[<%] *[/a-z]|\{%-? *[a-z]+\b.*%\}|\{\{ *(?:site|page)\.)`),
		name: "this shortcode or template tag", fix: "write what it stands for",
	},
	{
		starts: []string{"--8<-", "<<< ", `@import "`}, pattern: regexp.MustCompile(`^(?:[-@]|<<< +[@./])`), opensLine: true,
		name: "this line, which includes a file,", fix: "copy the file's text here",
	},
	{
		starts: []string{"{"}, pattern: regexp.MustCompile(`^\{:? *(?:toc|(?:[#.][A-Za-z][\w-]|width=|visibility=)[^{}]*)\}`),
		name: "this list of attributes", fix: "put it right after an image, or at the end of a title or a caption",
	},
	{
		starts: []string{"+---", "+:--"}, pattern: regexp.MustCompile(`^(?:\+[-:]{3,})+\+$`), opensLine: true,
		name: "this grid table", fix: "write it with | between cells and a row of --- under the header",
	},
	{
		starts: []string{"![", "]("}, pattern: regexp.MustCompile(`^(?:!\[[^\]]*\]\(|\]\([^()]*(?:://|\.(?:md|png|jpe?g|svg|gif|pdf)\b))`),
		name: "this link or image is not well formed, so it", fix: "put the address between < and >, and close the parenthesis",
	},
	{
		starts: []string{`\@ref(`, "{eq}", "{ref}", "{numref}", "{math}"}, pattern: regexp.MustCompile(`^(?:\\|\{\w+\}$)`),
		name: "this markup of bookdown or MyST", fix: `write a reference as \eqref{label} or [](#id), and a formula between dollars`,
	},
	{
		starts:  []string{`\newpage`, `\pagebreak`, `\clearpage`, `\vspace`, `\section`, `\subsection`, `\includegraphics`, "@tab"},
		pattern: regexp.MustCompile(`^(?:\\[a-z]+\*?(?:$|[{\[])|@tab[ :])`), opensLine: true,
		name: "this command of another tool", fix: "remove it, or write it in Markdown",
	},
	{
		starts: []string{": ", ":\t"}, pattern: regexp.MustCompile(`^:(?: {2,3}|\t)\S`), opensLine: true,
		name: "this list of definitions", fix: "write it as a list, with each term in bold",
	},
	{
		starts: []string{"{++", "{--", "{~~"}, pattern: regexp.MustCompile(`^\{(?:\+\+.+\+\+|--.+--|~~.+~~)\}`),
		name: "this change in CriticMarkup", fix: "accept or reject it",
	},
	{
		starts: []string{`\citeauthor{`, `\citeyear{`, `\citetitle{`, `\fullcite{`}, pattern: regexp.MustCompile(`^`),
		name: "this kind of citation", fix: `write the words yourself, and add \cite{key}`,
	},
	{
		starts: []string{"[@", `\cite`}, pattern: regexp.MustCompile(`^(?:\[@\pL[\pL\pN_:.-]*[\],;]|\\cite[pt]?(?:\[[^\]]*\])?\{)`),
		name: "this citation", fix: "list the source in content/references.bib",
	},
}

// warnOfLeftovers looks through a run of text, which no parser has taken for markup.
func (s *state) warnOfLeftovers(n *ast.Text) {
	if previous, ok := n.PreviousSibling().(*ast.Text); n.IsRaw() || ok && continues(previous, n) {
		return
	}
	stop := n.Segment.Stop
	for last := n; is[*ast.Text](last.NextSibling()) && continues(last, last.NextSibling().(*ast.Text)); {
		last = last.NextSibling().(*ast.Text)
		stop = last.Segment.Stop
	}
	s.refuseSolutionMarker(n.Segment.Start, stop)
	if !bytes.ContainsAny(s.source[n.Segment.Start:stop], `:!?=/{<@+]\`) {
		return
	}
	if s.refusesHidingMark(n.Segment.Start, stop) {
		return
	}
	s.listBareKeys(n.Segment.Start, stop)
	for i, kind := range leftovers {
		if s.leftovers[i] == maxLeftovers {
			continue
		}
		if at := kind.find(s.origin.Text[:stop], n.Segment.Start); at >= 0 {
			s.leftovers[i]++
			s.warn(s.origin.Offset(at), kind.fix, "%s shows as text", kind.name)
		}
	}
}

// columnRules are the dashes under the columns of Pandoc's simple table, which it writes for a table of Word's.
var columnRules = regexp.MustCompile(`^ *-{3,}(?: +-{3,})+ *(?:\n|$)`)

func (s *state) warnOfSimpleTable(rule *ast.ThematicBreak) {
	if at := rule.Pos(); at >= 0 && columnRules.MatchString(scan.Head(s.origin.Text[at:], 1024)) && rule.NextSibling() != nil && !rule.NextSibling().HasBlankPreviousLines() {
		s.warn(s.offsetOf(rule), "write it with | between cells, as pandoc -t gfm does", "a table of aligned columns shows as text")
	}
}

// find returns the offset of such markup in content, from an offset on, or -1.
func (l leftover) find(content string, from int) int {
	const reach = 256
	for _, start := range l.starts {
		for at := from; ; at += len(start) {
			next := strings.Index(content[at:], start)
			if next < 0 {
				break
			}
			at += next
			escaped := strings.HasSuffix(content[:at], `\`)
			if !escaped && (!l.opensLine || scan.OpensLine(content, at)) && l.pattern.MatchString(scan.Head(content[at:], reach)) {
				return at
			}
		}
	}
	return -1
}

// continues reports whether b goes on where a stops, on the same line.
func continues(a, b *ast.Text) bool {
	return a.Segment.Stop == b.Segment.Start && !a.SoftLineBreak() && !a.HardLineBreak()
}
