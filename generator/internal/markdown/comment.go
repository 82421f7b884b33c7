package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown/scan"
)

// A comment may start in one block and end in another, so comments are cut from the text before it is parsed.
// No later step can then show one by oversight.

// commentSyntax is one way to keep text from readers.
type commentSyntax struct {
	start string
	// opens is a quick test of the text at start, before anything is known of the blocks around it. It may be nil.
	opens func(content string, at int) bool
	// read returns the comment at an offset, which ends at 0 if the signs there are text.
	read func(c *commentScan, at int) comment
}

type comment struct {
	end int
	// leaves stands in its place, and must be no longer. Without it, a line that the comment fills goes too.
	leaves []Span
	// keepsMacros is set for what a browser hides, since MathJax still reads the definitions in that.
	keepsMacros bool
}

var commentSyntaxes = []commentSyntax{
	{start: commentMark, read: readObsidianComment},
	{start: "%", opens: opensMySTComment, read: readMySTComment},
	{start: "+++", opens: matches(removedCell), read: readRemovedCell},
	commentBetween("<!-- #region", `<!-- #region[^\n]*remove[-_](?:cell|input)[^\n]*?-->`, `<!-- #endregion\s*-->`, "<!-- #endregion -->"),
	{start: "<!--", read: readHTMLComment},
	{start: colabButtons, read: func(c *commentScan, at int) comment { return comment{end: colabButtonsEnd(c.origin.Text, at)} }},
	{start: "<", opens: opensHiddenElement, read: readHiddenElement},
	commentBetween("{%", `\{%-?\s*comment\b[^%]*%\}`, `\{%-?\s*endcomment\s*-?%\}`, "{% endcomment %}"),
	commentBetween("{%", `\{%-?\s*#`, `%\}`, "%}"),
	commentBetween("{::", `\{::comment\s*\}`, `\{:/(?:comment)?\}`, "{:/comment}"),
	commentBetween("{{", `\{\{[<%]\s*comment\s*[>%]\}\}`, `\{\{[<%]\s*/\s*comment\s*[>%]\}\}`, "{{< /comment >}}"),
	commentBetween("{{", `\{\{(?:- )?/\*`, `\*/(?: -)?\}\}`, "*/}}"),
	commentBetween("{", `\{\s*/\*`, `\*/\s*\}`, "*/}"),
	commentBetween("{>>", `\{>>`, `<<\}`, "<<}"),
	commentBetween(`\begin{comment}`, `\\begin\{comment\}`, `\\end\{comment\}`, `\end{comment}`),
}

// maxOpener bounds the look-ahead for the signs that open a comment.
const maxOpener = 256

func matches(pattern *regexp.Regexp) func(string, int) bool {
	return func(content string, at int) bool { return pattern.MatchString(scan.Head(content[at:], maxOpener)) }
}

// commentBetween is a comment from one pattern to another, in which others of its kind may nest.
func commentBetween(start, opener, closer, closerAsWritten string) commentSyntax {
	opens, marks := regexp.MustCompile("^"+opener), regexp.MustCompile("("+opener+")|"+closer)
	return commentSyntax{start: start, opens: matches(opens), read: func(c *commentScan, at int) comment {
		for depth, end := 0, at; ; {
			m := marks.FindStringSubmatchIndex(c.origin.Text[end:])
			switch {
			case m == nil:
				return c.unclosed(at, closerAsWritten)
			case m[2] >= 0:
				depth++
			default:
				depth--
			}
			if end += m[1]; depth == 0 {
				return comment{end: end}
			}
		}
	}}
}

func (syntax commentSyntax) opensAt(content string, at int) bool {
	return strings.HasPrefix(content[at:], syntax.start) && (syntax.opens == nil || syntax.opens(content, at))
}

func (syntax commentSyntax) mayOccurIn(content string) bool {
	for at := 0; ; at++ {
		next := strings.Index(content[at:], syntax.start)
		if next < 0 {
			return false
		}
		if at += next; syntax.opensAt(content, at) {
			return true
		}
	}
}

// commentScan finds the comments of a text.
type commentScan struct {
	*state
	syntaxes     []commentSyntax
	code         []codeExtent // those not yet passed
	blocks       parser.Parser
	unclosedTags map[string]bool
	literalEnd   int // of the <pre> or <code> that was last opened
	kept         []Span
	done         int // all before it is kept or cut
}

// codeExtent is a block in which no comment opens.
type codeExtent struct {
	start, stop int
	indented    bool // it may be just an indented line of a comment, and close that
}

// maxRereadings is how many comments may end inside what was taken for a block of code.
const maxRereadings = 32

// withoutComments returns the text that is left to publish, and the comments.
func (d *Document) withoutComments(origin Span, p parser.Parser) (rest Span, comments []string) {
	c := &commentScan{state: &state{doc: d, origin: origin, Atoms: scan.Atoms{Text: origin.Text}}, blocks: p, unclosedTags: map[string]bool{}}
	for _, syntax := range commentSyntaxes {
		if syntax.mayOccurIn(origin.Text) {
			c.syntaxes = append(c.syntaxes, syntax)
		}
	}
	if len(c.syntaxes) == 0 {
		return origin, nil
	}
	c.findCode(0)
	for at, rereadings := 0, 0; at < len(origin.Text); {
		found, next := c.next(at)
		if found.end == 0 {
			at = next
			continue
		}
		comments = append(comments, origin.Text[at:found.end])
		d.markHidden(rangeOf(origin.Slice(at, found.end)))
		if found.keepsMacros {
			c.keepMacros(origin.Slice(at, found.end))
		}
		at = c.cut(at, found)
		// A fence that the comment left open would pass what follows, other comments too, for code.
		if c.skipCode(found.end-1) > at && !c.code[0].indented {
			if rereadings++; rereadings > maxRereadings {
				c.fail(origin.Offset(at), "close them", "more than %d comments leave a block of code open", maxRereadings)
				return scan.Join(c.kept...), comments
			}
			c.findCode(at)
		}
	}
	return scan.Join(append(c.kept, origin.Slice(c.done, len(origin.Text)))...), comments
}

// next returns the comment at an offset, or else where the search goes on.
func (c *commentScan) next(at int) (found comment, next int) {
	content := c.origin.Text
	if after := c.skipCode(at); after > at {
		return comment{}, after
	}
	if !strings.ContainsRune("%+<{\\$`]", rune(content[at])) {
		return comment{}, at + 1
	}
	for _, syntax := range c.syntaxes {
		if isText := at < c.literalEnd && content[at] != '<'; !isText && syntax.opensAt(content, at) {
			if found = syntax.read(c, at); found.end > 0 {
				return found, 0
			}
		}
	}
	switch name, closing := scan.TagName(content[at:]); {
	case content[at] == '%':
		return comment{}, len(content) - len(strings.TrimLeft(content[at:], "%"))
	case scan.CodeTags[name] && !closing && at >= c.literalEnd:
		if end := c.closerOf(name, at); scan.RawTextTags[name] && end > 0 {
			return comment{}, end
		} else if end > 0 {
			c.literalEnd = end
		}
	}
	c.Atoms.Next = at
	return comment{}, c.Atoms.PassTo(at + 1)
}

// closerOf is where the first closing tag of a name starts after an offset, or 0.
func (c *commentScan) closerOf(name string, at int) int {
	if c.unclosedTags[name] {
		return 0
	}
	next := strings.Index(c.origin.Text[at:], "</"+name)
	if next < 0 {
		c.unclosedTags[name] = true
		return 0
	}
	return at + next
}

// cut removes a comment, and returns where the text goes on.
func (c *commentScan) cut(at int, found comment) int {
	from, to := at, found.end
	if found.leaves == nil {
		from, to = widenCut(c.origin.Text, from, to)
	}
	c.kept = append(append(c.kept, c.origin.Slice(c.done, max(from, c.done))), found.leaves...)
	c.done = to
	return to
}

// unclosed reports a comment without an end, and takes all that follows for it.
func (c *commentScan) unclosed(at int, closer string) comment {
	c.fail(c.origin.Offset(at), "end it with "+closer+", or put it in `backticks` to show it as code",
		"this hidden text is not closed, so urok cannot tell how much to leave out")
	return comment{end: len(c.origin.Text)}
}

// keepMacros lists the definitions in hidden text.
func (c *commentScan) keepMacros(in Span) {
	if definesMacro.MatchString(in.Text) {
		dropped := &Document{source: c.doc.source, options: c.doc.options}
		root, s := dropped.read(lessonParser, in)
		s.collect(root)
		c.doc.addMacrosOf(dropped)
	}
}

var (
	footnoteMention = regexp.MustCompile(`\[\^([^\[\]\n]+)\]`)
	// commentDefinition is a link to nowhere that holds a comment: [//]: # (words).
	commentDefinition = regexp.MustCompile(`\]:[ \t]*(?:#|<>)[ \t]+(?:\([^()]*\)|"[^"]*"|.*)`)
)

// footnotesIn is the set of the labels that comments mention. A footnote that only they refer to is private too.
func footnotesIn(comments []string) map[string]bool {
	labels := map[string]bool{}
	for _, comment := range comments {
		for _, m := range footnoteMention.FindAllStringSubmatch(comment, -1) {
			labels[strings.ToLower(m[1])] = true
		}
	}
	return labels
}

// findCode lists the stretches of the text from an offset on that are code or display math, in order.
func (c *commentScan) findCode(from int) {
	scratch := &Document{source: c.doc.source, options: c.doc.options}
	root, _ := scratch.read(c.blocks, c.origin.Slice(from, len(c.origin.Text)))
	c.code = nil
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			if lines := n.Lines(); lines.Len() > 0 {
				stop := lines.At(lines.Len() - 1).Stop
				c.code = append(c.code, codeExtent{from + n.Pos(), from + stop, is[*ast.CodeBlock](n)})
			}
		case *mathBlock:
			c.code = append(c.code, codeExtent{start: from + n.extent.Start, stop: from + n.extent.Stop})
		}
		return ast.WalkContinue, nil
	})
}

// skipCode returns the end of the code block at an offset, or that offset.
func (c *commentScan) skipCode(at int) int {
	for len(c.code) > 0 && c.code[0].stop <= at {
		c.code = c.code[1:]
	}
	if len(c.code) > 0 && c.code[0].start <= at {
		return c.code[0].stop
	}
	return at
}

// widenCut takes with a comment the line that it fills, or else one of the spaces around it.
func widenCut(content string, from, to int) (int, int) {
	after := len(content) - len(strings.TrimLeft(content[to:], " \t"))
	switch {
	case scan.OpensLine(content, from) && scan.EndsLine(content, to):
		return strings.LastIndexByte(content[:from], '\n') + 1, min(after+1, len(content))
	case from == 0 || scan.IsBlank(scan.LastRune(content[:from])):
		return from, after
	}
	return from, to
}
