package pandoc

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

var (
	// characterClass is what follows ^ in a regular expression: [a-z], [а-яё0-9].
	characterClass = regexp.MustCompile(`^\S*(?:a-z|A-Z|а-я|А-Я|0-9|一-)\S* ?$`)
	noteContent    = regexp.MustCompile(`[A-Za-z]{3}|[$@]`)
)

// inlineNoteParser reads ^[text], which Obsidian has too.
type inlineNoteParser struct{}

func (inlineNoteParser) Trigger() []byte { return []byte{'^'} }

func (inlineNoteParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	r := markdown.ReadingOf(pc)
	block, at := r.Inline(parent, reader)
	hasList := !r.InCaption() // a caption has none for its notes
	if !hasList || !strings.HasPrefix(block.Text[at:], "^[") || block.CodeDepth > 0 {
		return nil
	}
	closer := block.CloserOf(at + 1)
	if closer == 0 || strings.HasPrefix(block.Text[closer:], "](") ||
		!isNote(block.Text[:at], scan.Head(block.Text[at+2:closer], 256)) {
		return nil
	}
	return block.OpenBracket(reader, len("^["), closer, closer+1, &markdown.InlineNote{})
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
