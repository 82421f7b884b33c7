package latex

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
)

var (
	command = regexp.MustCompile(`^\\([a-z]+)\*?(\{?)`)
	// styles are the elements that show the argument of each command.
	styles = map[string]string{
		"textbf": "strong", "emph": "em", "textit": "em", "textsl": "em", "underline": "u", "texttt": "code",
		"textsuperscript": "sup", "textsubscript": "sub", "textrm": "span", "textsf": "span", "textsc": "span",
	}
	// These lay out a printed page, and mean nothing to ours.
	layoutCommands = scan.SetOf("newpage pagebreak clearpage bigskip medskip smallskip noindent vspace " +
		"usepackage newsavebox")
)

// commandParser reads \textbf{…} and its like. Without braces a command is text, as in a sentence about it.
type commandParser struct{}

func (commandParser) Trigger() []byte { return []byte{'\\'} }

func (commandParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	r := markdown.ReadingOf(pc)
	block, at := r.Inline(parent, reader)
	m := command.FindStringSubmatch(scan.Head(block.Text[at:], 32))
	if m == nil || block.CodeDepth > 0 {
		return nil
	}
	name, end := m[1], at+len(m[0])
	hasArgument := m[2] != ""
	if hasArgument {
		closer := block.CloserOf(end - 1)
		if closer == 0 {
			return nil
		}
		end = closer + 1
	}
	isLayout := layoutCommands[name] && scan.StartsLine(block.Text, at) &&
		(name == "noindent" || scan.EndsLine(block.Text, end))
	switch {
	case isLayout, hasArgument && name == "index":
		reader.Advance(end - at)
		return ast.NewString(nil)
	case hasArgument && styles[name] != "":
		return block.OpenBracket(reader, len(m[0]), end-1, end, &construct.StyledText{Tag: styles[name]})
	case hasArgument && name == "footnote" && !r.InCaption():
		return block.OpenBracket(reader, len(m[0]), end-1, end, &markdown.InlineNote{})
	}
	return nil
}
