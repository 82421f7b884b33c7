package markdown

import (
	"regexp"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// A comment may start in one block and end in another, so comments are cut from the text before it is parsed.
// No later step can then show one by oversight.

// CommentSyntax is one way to keep text from readers.
type CommentSyntax struct {
	Start string
	// Opens is a quick test of the text at Start, before anything is known of the blocks around it. It may be nil.
	Opens func(content string, at int) bool
	// Read returns the comment at an offset, which ends at 0 if the signs there are text.
	Read func(c *CommentScan, at int) Comment
}

// Comment is text to cut.
type Comment struct {
	End int
	// Leaves stands in its place, and must be no longer. Without it, a line that the comment fills goes too.
	Leaves []Span
	// KeepsMacros is set for what a browser hides, since MathJax still reads the definitions in that.
	KeepsMacros bool
}

// maxOpener bounds the look-ahead for the signs that open a comment.
const maxOpener = 256

// Matches makes a test for Opens of a pattern that starts with ^.
func Matches(pattern *regexp.Regexp) func(string, int) bool {
	return func(content string, at int) bool { return pattern.MatchString(scan.Head(content[at:], maxOpener)) }
}

// CommentBetween is a comment from one pattern to another, in which others of its kind may nest.
func CommentBetween(start, opener, closer, closerAsWritten string) CommentSyntax {
	opens, marks := regexp.MustCompile("^"+opener), regexp.MustCompile("("+opener+")|"+closer)
	return CommentSyntax{Start: start, Opens: Matches(opens), Read: func(c *CommentScan, at int) Comment {
		for depth, end := 0, at; ; {
			m := marks.FindStringSubmatchIndex(c.Origin.Text[end:])
			switch {
			case m == nil:
				return c.Unclosed(at, closerAsWritten)
			case m[2] >= 0:
				depth++
			default:
				depth--
			}
			end += m[1]
			if depth == 0 {
				return Comment{End: end}
			}
		}
	}}
}

func (kind CommentSyntax) opensAt(content string, at int) bool {
	return strings.HasPrefix(content[at:], kind.Start) && (kind.Opens == nil || kind.Opens(content, at))
}

func (kind CommentSyntax) mayOccurIn(content string) bool {
	for at := 0; ; at++ {
		next := strings.Index(content[at:], kind.Start)
		if next < 0 {
			return false
		}
		if at += next; kind.opensAt(content, at) {
			return true
		}
	}
}

// CommentScan finds the comments of a text.
type CommentScan struct {
	*Reading
	syntaxes     []CommentSyntax
	code         []codeExtent // those not yet passed
	starts       [256]bool    // the first bytes of syntaxes
	unclosedTags map[string]bool
	literalEnd   int // of the <pre> or <code> that was last opened
	mathEnd      int // of the formula or directive that was last opened, whose percent signs are its own
	plainEnd     int // of that, or of a link's title: text in which a comment must leave no markup
	kept         []Span
	done         int // all before it is kept or cut
}

// codeExtent is a block of code, in which no comment opens, or a display formula.
type codeExtent struct {
	start, stop int
	math        bool
	indented    bool // it may be just an indented line of a comment, and close that
}

// maxRereadings is how many comments may end inside what was taken for a block of code.
const maxRereadings = 32

// withoutComments returns the text that is left to publish, and the comments.
func withoutComments(r *Reading) (rest Span, comments []string) {
	origin, c := r.Origin, &CommentScan{Reading: r, unclosedTags: map[string]bool{}}
	for _, m := range commentDefinition.FindAllStringIndex(origin.Text, -1) {
		r.Doc.markHidden(rangeOf(origin.Slice(m[0], m[1])))
	}
	for _, kind := range r.parser.comments {
		if kind.mayOccurIn(origin.Text) {
			c.syntaxes, c.starts[kind.Start[0]] = append(c.syntaxes, kind), true
		}
	}
	if len(c.syntaxes) == 0 {
		return origin, nil
	}
	c.findCode(0)
	for at, rereadings := 0, 0; at < len(origin.Text); {
		found, next := c.next(at)
		if found.End == 0 {
			at = next
			continue
		}
		comments = append(comments, origin.Text[at:found.End])
		r.Doc.markHidden(rangeOf(origin.Slice(at, found.End)))
		if found.KeepsMacros {
			c.keepMacros(origin.Slice(at, found.End))
		}
		start := at
		at = c.cut(at, found)
		// A fence that the comment left open would pass what follows, other comments too, for code.
		if c.skipCode(found.End-1) > at && c.code[0].start >= start && !c.code[0].indented {
			if rereadings++; rereadings > maxRereadings {
				c.Fail(origin.Offset(at), "close them", "more than %d comments leave a block of code open",
					maxRereadings)
				return scan.Join(c.kept...), comments
			}
			c.findCode(at)
		}
	}
	return scan.Join(append(c.kept, origin.Slice(c.done, len(origin.Text)))...), comments
}

// WithoutComments cuts the comments from plain text, such as a title. It reports false if the text marks something as
// hidden that cannot be cut.
func (p *Parser) WithoutComments(plain string) (shown string, ok bool) {
	const lead = "a " // it starts no line, as a % would have to
	d := &Document{parser: p, source: diag.NewSource("", lead+plain)}
	rest, comments := withoutComments(d.newReading(p.caption, scan.At(d.source.Text, 0)))
	if comments != nil {
		plain = strings.Join(strings.Fields(strings.ReplaceAll(rest.Text[len(lead):], scan.EmptyComment, "")), " ")
	}
	return plain, !diag.HasErrors(d.Problems) && !hidingAttributes.MatchString(plain)
}

// next returns the comment at an offset, or else where the search goes on.
func (c *CommentScan) next(at int) (found Comment, next int) {
	content := c.Origin.Text
	if after := c.skipCode(at); after > at && !c.code[0].math {
		return Comment{}, after
	} else if after > at {
		c.mathEnd, c.plainEnd = after, after
	}
	if !c.starts[content[at]] && strings.IndexByte(scan.AtomStarts, content[at]) < 0 {
		return Comment{}, at + 1
	}
	// TeX has percent signs of its own, but the other marks can mean nothing else there. In HTML only HTML hides.
	inMath := at < c.mathEnd
	isText := inMath && content[at] == '%' || at < c.literalEnd && content[at] != '<'
	for _, kind := range c.syntaxes {
		if !isText && kind.opensAt(content, at) {
			found = kind.Read(c, at)
			if at < c.plainEnd {
				found.Leaves = nil
			}
			if found.End > 0 {
				return found, 0
			}
		}
	}
	switch name, closing := scan.TagName(content[at:]); {
	case at < c.plainEnd && content[at] == '`':
		return Comment{}, at + scan.CodeSpanLength(content[at:c.plainEnd])
	case at < c.plainEnd:
		return Comment{}, at + 1
	case content[at] == '%':
		return Comment{}, len(content) - len(strings.TrimLeft(content[at:], "%"))
	case scan.CodeTags[name] && !closing && at >= c.literalEnd:
		if end := c.CloserOf(name, at); scan.RawTextTags[name] && end > 0 {
			return Comment{}, end
		} else if end > 0 {
			c.literalEnd = end
		}
	}
	c.Atoms.Next = at
	end := c.Atoms.PassTo(at + 1)
	switch atom := content[at:end]; {
	case atom[0] == '$' && !strings.HasPrefix(atom, "$`"), atom[0] == '\\' && len(atom) > len(`\(`),
		strings.HasPrefix(atom, syntax.Open):
		c.mathEnd, c.plainEnd = end, end
		return Comment{}, at + 1
	case atom[0] == '`' && acrossBlocks.MatchString(atom): // it is no code span, and may hold comments
		return Comment{}, end - len(strings.TrimLeft(atom, "`"))
	case atom[0] == ']' && strings.Contains(atom, ` "`):
		c.plainEnd = end
		return Comment{}, at + strings.Index(atom, ` "`)
	}
	return Comment{}, end
}

// acrossBlocks matches backticks that are a fence, or whose closer stands in a later item, heading or row.
var acrossBlocks = regexp.MustCompile("^```.*\n|" + `\n[ \t>]*(?:(?:[-*+]|\d+[.)]|#+)[ \t]|\|)`)

// CloserOf is where the first closing tag of a name starts after an offset, or 0.
func (c *CommentScan) CloserOf(name string, at int) int {
	if c.unclosedTags[name] {
		return 0
	}
	next := strings.Index(c.Origin.Text[at:], "</"+name)
	if next < 0 {
		c.unclosedTags[name] = true
		return 0
	}
	return at + next
}

// cut removes a comment, and returns where the text goes on.
func (c *CommentScan) cut(at int, found Comment) int {
	from, to := at, found.End
	if found.Leaves == nil {
		from, to = widenCut(c.Origin.Text, from, to)
	}
	c.kept = append(append(c.kept, c.Origin.Slice(c.done, max(from, c.done))), found.Leaves...)
	c.done = to
	return to
}

// Unclosed reports a comment without an end, and takes all that follows for it.
func (c *CommentScan) Unclosed(at int, closer string) Comment {
	c.Fail(c.Origin.Offset(at), "end it with "+closer+", or put it in `backticks` to show it as code",
		"this hidden text is not closed, so urok cannot tell how much to leave out")
	return Comment{End: len(c.Origin.Text)}
}

// keepMacros lists the definitions in hidden text.
func (c *CommentScan) keepMacros(in Span) {
	if definesMacro.MatchString(in.Text) {
		r := c.Doc.blank().newReading(c.parser.lesson, in)
		r.CollectScope(r.build(r.grammar.whole))
		c.Doc.addMacrosOf(r.Doc)
	}
}

// commentDefinition is a link to nowhere that holds a comment: [//]: # (words).
var commentDefinition = regexp.MustCompile(`\]:[ \t]*(?:#|<>)[ \t]+(?:\([^()]*\)|"[^"]*"|.*)`)

// findCode lists the stretches of the text from an offset on that are code or display math, in order.
func (c *CommentScan) findCode(from int) {
	root := c.Doc.blank().newReading(c.grammar, c.Origin.Slice(from, len(c.Origin.Text))).build(c.grammar.blocks)
	c.code = nil
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			if lines := n.Lines(); lines.Len() > 0 {
				stop := lines.At(lines.Len() - 1).Stop
				c.code = append(c.code, codeExtent{
					start: from + n.Pos(), stop: from + stop, indented: tree.Is[*ast.CodeBlock](n),
				})
			}
		case *MathBlock:
			c.code = append(c.code, codeExtent{start: from + n.Extent.Start, stop: from + n.Extent.Stop, math: true})
		}
		return ast.WalkContinue, nil
	})
}

// skipCode returns the end of the code block at an offset, or that offset.
func (c *CommentScan) skipCode(at int) int {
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

// FencedUntil is the end of the fenced code or the display formula that holds an offset, or else that offset.
// Indented text does not count, since in a comment it need not be code.
func (c *CommentScan) FencedUntil(at int) int {
	i := sort.Search(len(c.code), func(i int) bool { return c.code[i].stop > at })
	if i < len(c.code) && c.code[i].start <= at && !c.code[i].indented {
		return c.code[i].stop
	}
	return at
}

// FollowsComment reports whether the line of an offset comes right after a comment.
func (c *CommentScan) FollowsComment(at int) bool {
	return c.done > strings.LastIndexByte(c.Origin.Text[:at], '\n')
}
