package pandoc

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

var (
	// characterClass is what follows ^ in a regular expression: [a-z], [а-яё0-9].
	characterClass = regexp.MustCompile(`^\S*(?:a-z|A-Z|а-я|А-Я|0-9|一-)\S* ?$`)
	noteContent    = regexp.MustCompile(`[A-Za-z]{3}|[$@]`)
)

// readInlineNote reads ^[text], which Obsidian has too.
func readInlineNote(c markdown.Cursor) ast.Node {
	hasList := !c.Reading.InCaption() // a caption has none for its notes
	if !hasList || !strings.HasPrefix(c.Rest(), "^[") || c.CodeDepth > 0 {
		return nil
	}
	closer := c.CloserOf(c.At + 1)
	if closer == 0 || strings.HasPrefix(c.Text[closer:], "](") ||
		!isNote(c.Text[:c.At], scan.Head(c.Text[c.At+2:closer], 256)) {
		return nil
	}
	return c.OpenBracket(len("^["), closer, closer+1, &markdown.InlineNote{})
}

// isNote tells a note from a power, x^[n+1], and from a regular expression.
func isNote(before, content string) bool {
	previous := scan.LastRune(before)
	afterVariable := scan.IsDigit(previous) ||
		scan.IsLatin(previous) && !unicode.IsLetter(scan.LastRune(before[:len(before)-1]))
	switch {
	case characterClass.MatchString(content):
		return false
	case afterVariable:
		return scan.HasWords(content) && !strings.ContainsAny(content, "+*=")
	}
	return scan.HasWords(content) || noteContent.MatchString(content)
}
