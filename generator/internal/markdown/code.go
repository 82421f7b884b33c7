package markdown

import (
	"html"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
)

// maxHighlighted bounds the code that is coloured, since some lexers backtrack.
const maxHighlighted = 16 << 10

// lexersByName avoids lexers.Get, which tries every file pattern for a name that it does not know.
var lexersByName = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		for _, name := range append([]string{lexer.Config().Name}, lexer.Config().Aliases...) {
			byName[strings.ToLower(name)] = lexer
		}
	}
	return byName
})

type codeBlock struct {
	blockNode
	language string
	code     string
	html     func() string
}

func (s *state) collectFence(n *ast.FencedCodeBlock) {
	language := unescape(n.Language(s.source))
	if body := s.span(segmentsOf(n.Lines())...).trimmed(); strings.EqualFold(language, "math") && body.Text != "" {
		// GitHub's fence is sometimes filled with a formula that brings its own dollars.
		if m := doubleDollars.match(body.Text+"  ", 0); strings.HasPrefix(body.Text, "$$") && m.found && m.end == len(body.Text) {
			body = body.slice(m.from, m.to).trimmed()
		}
		formula := &Formula{Span: body, Display: true}
		s.doc.Formulas = append(s.doc.Formulas, formula)
		replace(n, &mathBlock{formula: formula})
		return
	}
	code := string(n.Lines().Value(s.source))
	replace(n, &codeBlock{language: language, code: code, html: sync.OnceValue(func() string { return highlight(language, code) })})
}

func highlight(language, code string) string {
	lexer := lexersByName()[strings.ToLower(language)]
	if lexer == nil || len(code) > maxHighlighted {
		return html.EscapeString(code)
	}
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexer), nil, code)
	if err != nil {
		return html.EscapeString(code)
	}
	var b strings.Builder
	for _, token := range tokens {
		if class := tokenClass(token.Type); class != "" {
			b.WriteString(`<span class="code-` + class + `">` + html.EscapeString(token.Value) + "</span>")
		} else {
			b.WriteString(html.EscapeString(token.Value))
		}
	}
	return b.String()
}

func tokenClass(t chroma.TokenType) string {
	switch {
	case t.InCategory(chroma.Comment):
		return "comment"
	case t.InCategory(chroma.Keyword), t == chroma.OperatorWord, t == chroma.NameTag, t == chroma.GenericDeleted:
		return "keyword"
	case t.InSubCategory(chroma.LiteralString), t == chroma.GenericInserted:
		return "string"
	case t.InSubCategory(chroma.LiteralNumber):
		return "number"
	case t == chroma.NameFunction, t == chroma.NameClass, t == chroma.NameBuiltin, t == chroma.NameDecorator:
		return "name"
	}
	return ""
}

func (n *codeBlock) render(r *renderer, entering bool) ast.WalkStatus {
	if !entering {
		return ast.WalkContinue
	}
	class := ""
	if n.language != "" {
		class = optionalAttribute("class", "language-"+n.language)
	}
	r.write(`<pre tabindex="0"><code`, class, ">", n.html(), "</code></pre>\n")
	return ast.WalkContinue
}
