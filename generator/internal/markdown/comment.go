package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Obsidian's %%comments%% may start in one block and end in another, so they are cut from the text before it is parsed.

const commentMark = "%%"

var (
	// The same two signs are R's remainder, 7 %% 2; a percent sign in printf, 5%%; SQL's wildcard, '%%a%%'; and Jupyter's magic, %%time.
	rightOperand = regexp.MustCompile(`^ ?(?:-?\d|\(|[A-Za-z](?:$|[^A-Za-z ]| [^A-Za-z])|[A-Za-z_]\w* ?[=!<>]=)`)
	printfVerb   = regexp.MustCompile(`(?:^|[^%])%[\d.]*[dfgis]$`)
	likePattern  = regexp.MustCompile(`^[^\s%]*%%'`)
	cellMagic    = regexp.MustCompile(`^(?:time|timeit|capture|bash|sh|writefile|html|javascript|latex|sql|cython|prun|script|R)\b`)
)

// commentScan finds the comments of a text.
type commentScan struct {
	*state
	code []codeExtent // those not yet passed
}

// codeExtent is a block in which no comment opens.
type codeExtent struct {
	start, stop int
	indented    bool // it may be just an indented line of a comment, and close that
}

// withoutComments returns the text that is left to publish, and the comments.
func (d *Document) withoutComments(origin Span, parse func(Span) ast.Node) (rest Span, comments []string) {
	if !strings.Contains(origin.Text, commentMark) && !strings.Contains(origin.Text, colabButtons) {
		return origin, nil
	}
	c := &commentScan{state: &state{doc: d, origin: origin}, code: codeBlocks(parse(origin))}
	content := origin.Text
	var kept []Span
	done := 0
	for at := 0; at < len(content); {
		if after := c.skipCode(at); after > at {
			at, c.scan.next = after, after
			continue
		}
		var end int
		switch {
		case strings.HasPrefix(content[at:], commentMark):
			end = c.commentEnd(at)
		case strings.HasPrefix(content[at:], colabButtons):
			end = colabButtonsEnd(content, at)
		default:
			at = c.scanTo(at + 1)
			continue
		}
		if end == 0 {
			at = len(content) - len(strings.TrimLeft(content[at+1:], "%"))
		} else {
			from, to := widenCut(content, at, end)
			kept = append(kept, origin.slice(done, max(from, done)))
			comments, d.Hides = append(comments, content[at:end]), true
			done, at = to, to
		}
		c.scan.next = at
	}
	return joinSpans(append(kept, origin.slice(done, len(content)))...), comments
}

var footnoteMention = regexp.MustCompile(`\[\^([^\[\]\n]+)\]`)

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

// codeBlocks lists the stretches of a tree's text that are code, in order.
func codeBlocks(root ast.Node) []codeExtent {
	var blocks []codeExtent
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if node.Type() == ast.TypeInline {
			return ast.WalkSkipChildren, nil
		}
		switch n := node.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			if lines := n.Lines(); entering && lines.Len() > 0 {
				blocks = append(blocks, codeExtent{n.Pos(), lines.At(lines.Len() - 1).Stop, is[*ast.CodeBlock](n)})
			}
		case *ast.HTMLBlock:
			if lines := n.Lines(); entering && n.HTMLBlockType == ast.HTMLBlockType1 {
				blocks = append(blocks, codeExtent{start: n.Pos(), stop: max(lines.At(lines.Len()-1).Stop, n.ClosureLine.Stop)})
			}
		case *mathBlock:
			if entering {
				blocks = append(blocks, codeExtent{start: n.extent.Start, stop: n.extent.Stop})
			}
		}
		return ast.WalkContinue, nil
	})
	return blocks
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

// commentEnd returns the end of the comment that opens at an offset, or 0 if the signs there are text.
func (c *commentScan) commentEnd(opener int) int {
	content := c.origin.Text
	from := opener + len(commentMark)
	if strings.HasPrefix(content[from:], "%") {
		return 0 // a ruled line
	}
	alone := opensLine(content, opener) && endsLine(content, from)
	closer := c.nextMark(from)
	if closer < 0 && alone {
		c.note(c.origin.Offset(opener), "end it with a line of %%", "this comment is not closed, so the rest of the lesson is left out")
		return len(content)
	}
	end := closer + len(commentMark)
	switch {
	case isSign(content, opener) && (closer < 0 || isSign(content, closer) || opensComment(content, closer)):
		return 0
	case closer >= 0 && !blankLine.MatchString(content[from:closer]):
		if content[from] == ' ' && followsNumber(content, opener) && followsNumber(content, closer) {
			c.note(c.origin.Offset(opener), `if these are percent signs, write each pair as %\%`, "the text from this %%%% to the next is a comment, so it is left out")
		}
		return end
	case closer >= 0 && !isSign(content, opener) && (opensLine(content, opener) || endsLine(content, from) || endsLine(content, end) || opensLine(content, closer)):
		return end
	case !isSign(content, opener):
		c.note(c.origin.Offset(opener), "if it starts a comment, end that with %% in the same paragraph", "this %%%% has no pair, so the text after it is published")
	}
	return 0
}

// nextMark finds the next %% outside code, or returns -1.
func (c commentScan) nextMark(from int) int {
	for {
		next := strings.Index(c.origin.Text[from:], commentMark)
		if next < 0 {
			return -1
		}
		at := from + next
		if from = c.skipCode(at); from == at || c.code[0].indented {
			if strings.HasPrefix(c.origin.Text[at:], "%%%") {
				at++ // the comment ends in a percent sign
			}
			return at
		}
	}
}

// isSign reports whether the %% at an offset reads as a part of a program.
func isSign(content string, at int) bool {
	before, after := content[:at], head(content[at+len(commentMark):], 32)
	operand := lastRune(strings.TrimSuffix(before, " "))
	isOperator := (isLatin(operand) || isDigit(operand) || operand == ')' || operand == ']') && rightOperand.MatchString(after) &&
		strings.HasSuffix(before, " ") == strings.HasPrefix(after, " ")
	isPercent := isDigit(lastRune(before)) && (after == "" || strings.ContainsRune(" \n.,;\"')\\", firstRune(after))) ||
		printfVerb.MatchString(before[max(len(before)-8, 0):])
	isPattern := strings.HasSuffix(before, "'") && likePattern.MatchString(after) || strings.HasPrefix(after, "'")
	return isOperator || isPattern || isPercent || cellMagic.MatchString(after)
}

func followsNumber(content string, at int) bool {
	return isDigit(lastRune(strings.TrimSuffix(content[:at], " ")))
}

// opensComment reports a %% that leans on the text after it, and so closes nothing.
func opensComment(content string, at int) bool {
	after := content[at+len(commentMark):]
	return isBlank(lastRune(content[:at])) && after != "" && !isBlank(firstRune(after))
}

// opensLine is startsLine inside quotes too.
func opensLine(content string, at int) bool {
	return startsLine(content, len(strings.TrimRight(content[:at], " \t>")))
}

// widenCut takes with a comment the line that it fills, or else one of the spaces around it.
func widenCut(content string, from, to int) (int, int) {
	after := len(content) - len(strings.TrimLeft(content[to:], " \t"))
	switch {
	case opensLine(content, from) && endsLine(content, to):
		return strings.LastIndexByte(content[:from], '\n') + 1, min(after+1, len(content))
	case from == 0 || isBlank(lastRune(content[:from])):
		return from, after
	}
	return from, to
}
