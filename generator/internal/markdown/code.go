package markdown

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

// maxHighlighted bounds the code that is coloured, since some lexers backtrack.
const maxHighlighted = 16 << 10

var (
	decoratedLanguage = regexp.MustCompile(`^(?:\{ *\.?([\w+#-]+)|([\w+#-]+)[{:])`)
	executableCell    = regexp.MustCompile(`^\{[A-Za-z]`)
	codeTitle         = regexp.MustCompile(`\b(?:title|filename)="([^"]*)"|\s\[([^\]]+)\]`)
	mathInCode        = regexp.MustCompile(`^\s*\$\$|\$[^$\s(]*(?:\\[A-Za-z]{2}|[_^][{\d])[^$]*\$(?:$|[^\w{(])|\$[A-Za-z]\$`)
	// Other tools show what these blocks draw or compute.
	diagramLanguages = scan.SetOf("chart dataview dataviewjs dot echarts flow graphviz plantuml puml sequence tikz vega vega-lite wavedrom")
)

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
	title    string
	code     string
	html     func() string
}

func (s *state) collectFence(n *ast.FencedCodeBlock) {
	language, title := s.fenceInfo(n)
	if !s.applyChunkOptions(n, language) {
		return
	}
	body := s.span(segmentsOf(n.Lines())...).Trimmed()
	isRawTeX := (language == "{=tex}" || language == "{=latex}") && scan.StartsEnvironment(body.Text)
	if isRawTeX || strings.EqualFold(language, "math") && body.Text != "" {
		// GitHub's fence is sometimes filled with a formula that brings its own dollars.
		if m := scan.DoubleDollars.Match(body.Text+"  ", 0); strings.HasPrefix(body.Text, "$$") && m.Found && m.End == len(body.Text) {
			body = body.Slice(m.From, m.To).Trimmed()
		}
		formula := &Formula{Span: body, Display: true}
		s.listFormula(formula)
		replace(n, &mathBlock{formula: formula})
		return
	}
	if strings.EqualFold(language, "mermaid") {
		s.collectDiagram(n)
		return
	}
	s.warnOfUnrunFence(n, language)
	code := string(n.Lines().Value(s.source))
	replace(n, &codeBlock{language: language, title: title, code: code, html: sync.OnceValue(func() string { return highlight(language, code) })})
}

// warnOfUnrunFence tells of a block in whose place other tools show something else.
func (s *state) warnOfUnrunFence(n *ast.FencedCodeBlock, language string) {
	switch {
	case diagramLanguages[strings.ToLower(language)]:
		s.warn(s.offsetOf(n), "save it as SVG or PNG, and show that as an image", "urok does not draw %s blocks, so this one shows as code", language)
	case strings.HasPrefix(language, "{="):
		s.warn(s.offsetOf(n), "remove the lines of ``` around HTML, or the whole of another block", "this raw block shows as code")
	}
}

// warnOfIndentedMath tells of prose that its indentation has made code.
func (s *state) warnOfIndentedMath(n *ast.CodeBlock) {
	for _, line := range segmentsOf(n.Lines()) {
		if at := mathInCode.FindIndex(s.source[line.Start:line.Stop]); at != nil {
			s.warn(s.origin.Offset(line.Start+at[0]), "remove the indentation; if it is code, put it between lines of ```",
				"this is indented by four spaces or a tab, so it is code and its formulas are not typeset")
			return
		}
	}
}

// fenceInfo reads what follows the opening backticks: python, {python}, {.python}, python{1,3} or python title="a.py".
func (s *state) fenceInfo(n *ast.FencedCodeBlock) (language, title string) {
	language = unescape(n.Language(s.source))
	if n.Info == nil {
		return language, ""
	}
	info := unescape(n.Info.Value(s.source))
	if m := decoratedLanguage.FindStringSubmatch(info); m != nil {
		language = m[1] + m[2]
	}
	if m := codeCell.FindStringSubmatch(info); m != nil {
		language = m[1]
	}
	if m := codeTitle.FindStringSubmatch(info); m != nil {
		title = m[1] + m[2]
	}
	return language, title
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
	if n.title != "" {
		r.write(`<p class="code-title">`, html.EscapeString(n.title), "</p>\n")
	}
	r.write(`<pre tabindex="0"><code`, class, ">", n.html(), "</code></pre>\n")
	return ast.WalkContinue
}
