package construct

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func code() markdown.Extension {
	return markdown.Extension{
		Blocks:  []parser.BlockParser{parser.NewCodeBlockParser(), parser.NewFencedCodeBlockParser()},
		Inlines: []parser.InlineParser{parser.NewCodeSpanParser()},
		Collect: []markdown.Handler{markdown.On(collectFence), markdown.On(warnOfIndentedProse)},
	}
}

// maxHighlighted bounds the code that is coloured, since some lexers backtrack.
const maxHighlighted = 16 << 10

var (
	codeTitle  = regexp.MustCompile(`\b(?:title|filename)="([^"]*)"|\s\[([^\]]+)\]`)
	mathInCode = regexp.MustCompile(`^\s*\$\$|\$[^$\s(]*(?:\\[A-Za-z]{2}|[_^][{\d])[^$]*\$(?:$|[^\w{(])|\$[A-Za-z]\$`)
	// These would open hidden text and a box, but for their indentation.
	opensHidden = regexp.MustCompile(`^(?:<!--|%%(?:$| |.*%%)|:::.*hidden)`)
	opensBox    = regexp.MustCompile(`^[> ]*(?:\[!|:::|!!!|\?\?\?|<details|<summary)`)
	// Other tools show what these blocks draw or compute.
	diagramLanguages = scan.SetOf("chart dataview dataviewjs dot echarts flow graphviz plantuml puml sequence tikz " +
		"vega vega-lite wavedrom")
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
	tree.BlockNode
	language string
	title    string
	code     string
	html     func() string
}

func collectFence(r *markdown.Reading, n *ast.FencedCodeBlock) bool {
	info := markdown.FenceInfo(r, n).Text
	block := &codeBlock{language: markdown.LanguageOf(info), code: string(n.Lines().Value(r.Source))}
	if m := codeTitle.FindStringSubmatch(markdown.Unescape([]byte(info))); m != nil {
		block.title = m[1] + m[2]
	}
	if strings.HasPrefix(block.language, "{=") {
		r.Warn(r.OffsetOf(n), "write it in Markdown, or remove it", "this raw block is for another format, so it is left out")
		markdown.Hide(r, r.TextOf(n))
		tree.Remove(n)
		return true
	}
	if diagramLanguages[strings.ToLower(block.language)] {
		r.Warn(r.OffsetOf(n), "save it as SVG or PNG, and show that as an image",
			"urok does not draw %s blocks, so this one shows as code", block.language)
	}
	block.html = sync.OnceValue(func() string { return highlight(block.language, block.code) })
	tree.Replace(n, block)
	return true
}

// warnOfIndentedProse tells of prose that its indentation has made code.
func warnOfIndentedProse(r *markdown.Reading, n *ast.CodeBlock) bool {
	const fix = "remove the indentation; if it is code, put it between lines of ```"
	if first := r.Span(n.Lines().At(0)).Trimmed(); opensHidden.MatchString(first.Text) {
		r.Warn(first.Offset(0), fix,
			"this comment is indented by four spaces or a tab, so it is code and is published")
	}
	for _, segment := range tree.SegmentsOf(n.Lines()) {
		line := r.Span(segment).Trimmed()
		if markdown.WouldWithhold(r) && opensBox.MatchString(line.Text) && scan.MentionsSolution(line.Text) {
			r.Fail(
				line.Offset(0),
				fix,
				"this solution is indented by four spaces or a tab, so it is code and would be published",
			)
		}
	}
	for _, line := range tree.SegmentsOf(n.Lines()) {
		if at := mathInCode.FindIndex(r.Source[line.Start:line.Stop]); at != nil {
			r.Warn(r.Origin.Offset(line.Start+at[0]), fix,
				"this is indented by four spaces or a tab, so it is code and its formulas are not typeset")
			break
		}
	}
	return true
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

func (n *codeBlock) Render(w *markdown.Renderer) {
	class := ""
	if n.language != "" {
		class = markdown.OptionalAttribute("class", "language-"+n.language)
	}
	if n.title != "" {
		w.Write(`<p class="code-title">`, html.EscapeString(n.title), "</p>\n")
	}
	w.Write(`<pre tabindex="0"><code`, class, ">", n.html(), "</code></pre>\n")
}

func (n *codeBlock) Plain(w *markdown.PlainWriter) { w.WriteString(n.code) }
