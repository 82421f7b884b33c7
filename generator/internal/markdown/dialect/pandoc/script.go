package pandoc

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// script is a short number or word between two signs. Its groups are all of that, and its second term if it has one.
var script = regexp.MustCompile(`^[\^~]([-+−]?[\d\p{Latin}\p{Greek}\p{Cyrillic}]{1,12}` +
	`([-+−.,/][\d\p{Latin}\p{Greek}]{1,6})?[-+−]?|[-+−°†®™])[\^~]`)

// readScript reads м^2^ and H~0~.
func readScript(c markdown.Cursor) ast.Node {
	sign := c.Text[c.At]
	m := script.FindStringSubmatch(scan.Head(c.Rest(), 64))
	if m == nil || m[0][len(m[0])-1] != sign || c.CodeDepth > 0 {
		return nil
	}
	before, after := scan.LastRune(c.Text[:c.At]), scan.FirstRune(c.Text[c.At+len(m[0]):])
	if !takesScript(before, sign, m[1]) || !endsScript(after, m[1], m[2] != "") || after == rune(sign) {
		return nil
	}
	n := &construct.StyledText{Tag: "sup"}
	if sign == '~' {
		n.Tag = "sub"
	}
	c.Reader.Advance(1)
	tree.Append(n, tree.Literal(c.Reader, len(m[1])))
	c.Reader.Advance(1)
	return n
}

// takesScript reports whether a script may follow a character. After a space, ~a~ is struck out, and ^14^ starts an
// isotope.
func takesScript(before rune, sign byte, content string) bool {
	if sign == '^' && (isNumber(content) || before == '.') {
		return before != '^'
	}
	isWord := unicode.IsLetter(before) && !scan.IsCJK(before) || scan.IsDigit(before)
	return isWord || strings.ContainsRune(")]*$^~", before) && before != rune(sign)
}

// endsScript tells H~2~O from a range, 1~5~9; from powers, x^a+y^b; and from LaTeX's ties, в~5~раз.
func endsScript(after rune, content string, hasTwoTerms bool) bool {
	switch {
	case scan.IsDigit(after):
		return false
	case !unicode.IsLetter(after), scan.IsCJK(after):
		return true
	case unicode.IsUpper(after):
		return !hasTwoTerms && !scan.HasWords(content)
	}
	return scan.IsLatin(after) && isNumber(content)
}

func isNumber(content string) bool { return strings.Trim(content, "0123456789") == "" }
