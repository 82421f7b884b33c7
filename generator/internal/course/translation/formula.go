package translation

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"urok/generator/internal/tex/lex"
)

var (
	// rowSpace is the [2pt] of \\[2pt].
	rowSpace = regexp.MustCompile(`^\[[^\]\\]{0,20}\]`)

	spacing = strings.Fields(`\, \; \: \! \> ~ \quad \qquad \space \enspace \enskip \thinspace \medspace
\thickspace \negthinspace`)
	// takesWordsOrSpace are the commands whose argument is words or a space.
	takesWordsOrSpace = strings.Fields(`\text \textrm \textbf \textit \textsf \texttt \textup \textnormal \emph \mbox \hbox
\hspace \phantom \hphantom \vphantom`)
	punctuation = []string{".", ",", ";", ":", "?", "。", "、"}
	// clauseEnds are the tokens that a sentence's punctuation may precede.
	clauseEnds = []string{`&`, `\label`, `\tag`, `\notag`, `\nonumber`}
)

// significantTokens is a formula without what a translator may change:
// words, spacing, closing punctuation, the decimal sign, and braces around one token.
func significantTokens(tex string) []string {
	var kept []string
	for l := (lex.Lexer{Source: width.Fold.String(tex)}); l.Next() != ""; {
		switch token := l.Token(); {
		case mayBeTranslated(token):
		case slices.Contains(takesWordsOrSpace, token):
			l.Accept("*")
			l.Argument()
		case token == "{" && strings.HasPrefix(l.Source[l.End:], ",}"):
			l.Next()
			l.Next()
			kept = append(kept, ".")
		case token == "}":
			kept = closeGroup(kept)
		case token == `\end`:
			kept = append(trimEnd(kept, `\\`), token)
		case token == `\\`:
			l.End += len(rowSpace.FindString(l.Source[l.End:]))
			kept = append(trimEnd(kept, ""), token)
		case slices.Contains(clauseEnds, token):
			kept = append(trimEnd(kept, ""), token)
		default:
			kept = append(kept, token)
		}
	}
	return trimEnd(kept, `\\`)
}

func mayBeTranslated(token string) bool {
	last, _ := utf8.DecodeLastRuneInString(token)
	return unicode.IsSpace(last) || unicode.In(last, unicode.Cyrillic, unicode.Han, unicode.Cf) ||
		slices.Contains(spacing, token)
}

func closeGroup(kept []string) []string {
	switch n := len(kept); {
	case n >= 1 && kept[n-1] == "{":
		return kept[:n-1]
	case n >= 2 && kept[n-2] == "{":
		return append(kept[:n-2], kept[n-1])
	}
	return append(kept, "}")
}

// trimEnd drops closing punctuation, and the token also, from the end of kept.
func trimEnd(kept []string, also string) []string {
	for n := len(kept); n > 0 && (kept[n-1] == also || slices.Contains(punctuation, kept[n-1])); n-- {
		kept = kept[:n-1]
	}
	return kept
}

func joinTokens(tokens []string) string {
	var b strings.Builder
	for i, token := range tokens {
		if i > 0 && tokens[i-1][0] == '\\' && unicode.IsLetter(rune(token[0])) {
			b.WriteByte(' ')
		}
		b.WriteString(token)
	}
	return b.String()
}
