package markdown

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
)

var (
	// characterClass is what follows ^ in a regular expression: [a-z], [а-яё0-9].
	characterClass = regexp.MustCompile(`^\S*(?:a-z|A-Z|а-я|А-Я|0-9|一-)\S* ?$`)
	noteContent    = regexp.MustCompile(`[A-Za-z]{3}|[$@]`)
)

// inlineNote is ^[text]: a footnote written where it is referred to.
type inlineNote struct{ inlineNode }

type inlineNoteParser struct{}

func (inlineNoteParser) Trigger() []byte { return []byte{'^'} }

func (inlineNoteParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	block, at := stateOf(pc).inline(parent, reader)
	if !strings.HasPrefix(block.Text[at:], "^[") || block.codeDepth > 0 {
		return nil
	}
	closer := block.closerOf(at + 1)
	if closer == 0 || strings.HasPrefix(block.Text[closer:], "](") || !isNote(block.Text[:at], scan.Head(block.Text[at+2:closer], 256)) {
		return nil
	}
	return block.openBracket(reader, len("^["), closer, closer+1, &inlineNote{})
}

// isNote tells a note from a power, x^[n+1], and from a regular expression.
func isNote(before, content string) bool {
	previous := scan.LastRune(before)
	afterVariable := scan.IsDigit(previous) || scan.IsLatin(previous) && !unicode.IsLetter(scan.LastRune(before[:len(before)-1]))
	switch {
	case characterClass.MatchString(content):
		return false
	case afterVariable:
		return scan.HasWords(content) && !strings.ContainsAny(content, "+*=")
	}
	return scan.HasWords(content) || noteContent.MatchString(content)
}

func (n *inlineNote) collect(s *state, _ *openTags) {
	note := &footnote{}
	body := adopt(ast.NewParagraph(), n)
	note.AppendChild(note, body)
	s.doc.footnotes = append(s.doc.footnotes, note)
	reference := &footnoteLink{note: note}
	replace(n, reference)
	s.numberFootnote(reference)
	s.collectScope(note)
}
