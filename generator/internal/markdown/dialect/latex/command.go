package latex

import (
	"regexp"

	"github.com/yuin/goldmark/ast"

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
		"noindent": "span", // it takes none, so the braces hold text
	}
	// These lay out a printed page, and mean nothing to ours.
	layoutCommands = scan.SetOf("newpage pagebreak clearpage bigskip medskip smallskip noindent vspace " +
		"usepackage newsavebox")
)

// readCommand reads \textbf{…} and its like. Without braces a command is text, as in a sentence about it.
func readCommand(c markdown.Cursor) ast.Node {
	m := command.FindStringSubmatch(scan.Head(c.Rest(), 32))
	if m == nil || c.CodeDepth > 0 {
		return nil
	}
	name, end := m[1], c.At+len(m[0])
	hasArgument := m[2] != ""
	if hasArgument {
		closer := c.CloserOf(end - 1)
		if closer == 0 {
			return nil
		}
		end = closer + 1
	}
	isLayout := layoutCommands[name] && scan.StartsLine(c.Text, c.At) &&
		(name == "noindent" || scan.EndsLine(c.Text, end))
	switch {
	case hasArgument && styles[name] != "":
		return c.OpenBracket(len(m[0]), end-1, end, &construct.StyledText{Tag: styles[name]})
	case isLayout, hasArgument && name == "index":
		c.Reader.Advance(end - c.At)
		return ast.NewString(nil)
	case hasArgument && name == "footnote" && !c.Reading.InCaption():
		return c.OpenBracket(len(m[0]), end-1, end, &markdown.InlineNote{})
	}
	return nil
}
