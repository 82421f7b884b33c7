package tex

import (
	"slices"
	"strings"

	"urok/generator/internal/tex/lex"
)

// withoutWrapper adds to a display formula's edits those that remove the braces or the equation environment around all of it.
// KaTeX would make one box of what they hold, which cannot wrap on a narrow screen.
func withoutWrapper(src string, edits []edit) []edit {
	l := lex.Lexer{Source: src}
	opener, name := l.Next(), ""
	opening := edit{start: l.Start, text: " "}
	if opener == `\begin` {
		name, _ = l.Group()
	}
	if opener != "{" && !environmentNamed(name).isEquation() {
		return edits
	}
	opening.end = l.End
	for inner := 0; ; {
		token, start := l.Next(), l.Start
		closes := opener == "{" && l.Depth == 0
		switch token {
		case "":
			return edits
		case `\\`, `\cr`, `\newline`, "&":
			if inner == 0 && l.Depth <= strings.Count(opener, "{") {
				return edits
			}
		case `\begin`:
			nested, _ := l.Group()
			if env := environmentNamed(nested); env.isEquation() || env.numbersEachLine() {
				return edits
			}
			inner++
		case `\end`:
			ended, _ := l.Group()
			closes = inner == 0 && ended == name
			inner--
		}
		if !closes {
			continue
		}
		if last := len(edits) - 1; l.Peek() != "" || last >= 0 && edits[last].end > start { // as in {x \eqno}
			return edits
		}
		return slices.Concat([]edit{opening}, edits, []edit{{start, l.End, " "}})
	}
}
