package myst

import (
	"regexp"
	"strings"
	"unicode"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

var (
	// percentWord starts a line with no comment: R's %in% and %>%, printf's %d, Jupyter's magics, and
	// a sign that has lost its number.
	percentWord = regexp.MustCompile(`^%(?:[^\s\\$]*%|[\d.+-]*[a-z]\b|\(\w+\)[dfs]|[,.;:?)=»，。；）]|-\pL|` +
		`(?:matplotlib|pylab|pip|conda|load|load_ext|autoreload|config|env|run|cd|ls|who|whos|time|timeit)\b)`)
	// itemStart is the markers of lists and quotes, or a footnote's label, that a line may open with.
	itemStart    = regexp.MustCompile(`^(?:[ \t>]|(?:[-*+]|\d+[.)]|\(?\pL\)|\[\^[^\]]+\]:)[ \t])*$`)
	endsInNumber = regexp.MustCompile(`(?:\d|[^$]\$|<<value[^<]*>>)$`)
	removedCell  = regexp.MustCompile(`^\+\+\+[^\n]*remove[-_](?:cell|input)`)
	nextCell     = regexp.MustCompile("\n(?:\\+\\+\\+|(?:`{3,}|:{3,})\\{(?:code|raw)-cell\\})")
)

func opensComment(content string, at int) bool {
	const longestStart = 128
	before := content[max(at-longestStart, 0):at]
	if !scan.OpensLine(content, at) && !itemStart.MatchString(before[strings.LastIndexByte(before, '\n')+1:]) ||
		percentWord.MatchString(scan.Head(content[at:], 32)) {
		return false
	}
	line, below, _ := strings.Cut(content[at:], "\n")
	below, _, _ = strings.Cut(below, "\n")
	// Among rows that open with no bar, it is one more.
	isBareRow := func(line string) bool { return strings.Contains(line, "|") && strings.IndexAny(line, "|%") != 0 }
	return !strings.Contains(line, "|") || !isBareRow(lineAbove(content, at)) && !isBareRow(below)
}

// lineAbove is the line before the one that holds an offset, without the marks of quotes and the blanks around it.
func lineAbove(content string, at int) string {
	before := content[:max(strings.LastIndexByte(content[:at], '\n'), 0)]
	return strings.TrimSpace(strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], " \t>"))
}

func readComment(c *markdown.CommentScan, at int) markdown.Comment {
	line, _, _ := strings.Cut(c.Origin.Text[at:], "\n")
	if !scan.OpensLine(c.Origin.Text, at) {
		// «- % брака» may as well name a column.
		if first := scan.FirstRune(strings.TrimLeft(line, "% ")); unicode.IsLower(first) && !scan.IsLatin(first) {
			c.Warn(c.Origin.Offset(at), `if it is a percent sign, write \%; if not, remove the item's marker`,
				"an item that starts with %% is a comment, so its text is left out")
		}
		return markdown.Comment{End: at + len(line)}
	}
	above := lineAbove(c.Origin.Text, at)
	if startsBlock := strings.HasPrefix(above, "#") || c.FollowsComment(at); startsBlock {
		return markdown.Comment{End: at + len(line)}
	}
	if endsInNumber.MatchString(above) {
		return markdown.Comment{} // its percent sign was wrapped
	}
	if unicode.IsLower(scan.LastRune(above)) && unicode.IsLower(scan.FirstRune(strings.TrimLeft(line, "% "))) {
		c.Warn(c.Origin.Offset(at), `if it is a percent sign, write \%; if not, put an empty line before it`,
			"a line that starts with %% is a comment, so this one is left out of its sentence")
	}
	return markdown.Comment{End: at + len(line)}
}

// readRemovedCell reads a cell of text whose tags remove it, up to the next cell.
func readRemovedCell(c *markdown.CommentScan, at int) markdown.Comment {
	if m := nextCell.FindStringIndex(c.Origin.Text[at:]); m != nil {
		return markdown.Comment{End: at + m[0]}
	}
	return markdown.Comment{End: len(c.Origin.Text)}
}
