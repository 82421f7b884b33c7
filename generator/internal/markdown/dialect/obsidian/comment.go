package obsidian

import (
	"regexp"
	"strings"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

const commentMark = "%%"

var (
	// The same two signs are R's remainder, 7 %% 2; a percent sign in printf, 5%%; SQL's wildcard, '%%a%%'; and
	// Jupyter's magic, %%time.
	rightOperand = regexp.MustCompile(`^ ?(?:-?\d|\(|[A-Za-z](?:$|[^A-Za-z ]| [^A-Za-z])|[A-Za-z_]\w* ?[=!<>]=)`)
	printfVerb   = regexp.MustCompile(`(?:^|[^%])%[\d.]*[dfgis]$`)
	likePattern  = regexp.MustCompile(`^[^\s%]*%%'`)
	cellMagic    = regexp.MustCompile(`^(?:time|timeit|capture|bash|sh|writefile|html|javascript|latex|sql|cython|` +
		`prun|script|R)\b`)
)

func readComment(c *markdown.CommentScan, opener int) markdown.Comment {
	content := c.Origin.Text
	from := opener + len(commentMark)
	if strings.HasPrefix(content[from:], "%") {
		return markdown.Comment{} // a ruled line
	}
	closer := nextMark(c, from)
	end := closer + len(commentMark)
	switch {
	case isSign(content, opener) && (closer < 0 || isSign(content, closer) || opensComment(content, closer)):
		return markdown.Comment{}
	case closer >= 0 && !scan.BlankLine.MatchString(content[from:closer]):
		if content[from] == ' ' && followsNumber(content, opener) && followsNumber(content, closer) {
			c.Warn(c.Origin.Offset(opener), `if these are percent signs, write each pair as %\%`,
				"the text from this %%%% to the next is a comment, so it is left out")
		}
		return markdown.Comment{End: end}
	case isSign(content, opener):
		return markdown.Comment{}
	case closer >= 0 && (scan.OpensLine(content, opener) || scan.EndsLine(content, from) ||
		scan.EndsLine(content, end) || scan.OpensLine(content, closer)):
		return markdown.Comment{End: end}
	}
	return c.Unclosed(opener, "%% in the same paragraph or on a line of its own")
}

// nextMark finds the next %% outside code, or returns -1.
func nextMark(c *markdown.CommentScan, from int) int {
	for {
		next := strings.Index(c.Origin.Text[from:], commentMark)
		if next < 0 {
			return -1
		}
		at := from + next
		if from = c.FencedUntil(at); from == at {
			if strings.HasPrefix(c.Origin.Text[at:], "%%%") {
				at++ // the comment ends in a percent sign
			}
			return at
		}
	}
}

// isSign reports whether the %% at an offset reads as a part of a program.
func isSign(content string, at int) bool {
	before, after := content[:at], scan.Head(content[at+len(commentMark):], 32)
	operand := scan.LastRune(strings.TrimSuffix(before, " "))
	isOperator := (scan.IsLatin(operand) || scan.IsDigit(operand) || operand == ')' || operand == ']') &&
		rightOperand.MatchString(after) &&
		strings.HasSuffix(before, " ") == strings.HasPrefix(after, " ")
	isPercent := scan.IsDigit(scan.LastRune(before)) &&
		(after == "" || strings.ContainsRune(" \n.,;\"')\\", scan.FirstRune(after))) ||
		printfVerb.MatchString(before[max(len(before)-8, 0):])
	isPattern := strings.HasSuffix(before, "'") && likePattern.MatchString(after) || strings.HasPrefix(after, "'")
	return isOperator || isPattern || isPercent || cellMagic.MatchString(after)
}

func followsNumber(content string, at int) bool {
	return scan.IsDigit(scan.LastRune(strings.TrimSuffix(content[:at], " ")))
}

// opensComment reports a %% that leans on the text after it, and so closes nothing.
func opensComment(content string, at int) bool {
	after := content[at+len(commentMark):]
	return scan.IsBlank(scan.LastRune(content[:at])) && after != "" && !scan.IsBlank(scan.FirstRune(after))
}
