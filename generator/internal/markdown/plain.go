package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/tex/lex"
)

// DirectiveText gives the words that a directive shows: a value's number, or a figure's caption.
type DirectiveText func(*Directive) string

func noDirectiveText(*Directive) string { return "" }

// SectionText is the prose of a section, for search. Footnotes count with the last one.
func (d *Document) SectionText(i int, directives DirectiveText) string {
	section := d.Sections[i]
	nodes := section.nodes[:len(section.nodes):len(section.nodes)]
	if section.Heading != nil {
		nodes = nodes[1:]
	}
	if i == len(d.Sections)-1 {
		for _, note := range d.footnotes {
			nodes = append(nodes, note)
		}
	}
	return plainText(d.text, briefMath, directives, nodes...)
}

// Lead is the text of the first paragraph with prose in it, or "".
func (d *Document) Lead(directives DirectiveText) string {
	for _, section := range d.Sections {
		for _, n := range section.nodes {
			if ast.IsParagraph(n) {
				if lead := plainText(d.text, briefMath, directives, n); hasWords(lead) {
					return lead
				}
			}
		}
	}
	return ""
}

type plainWriter struct {
	strings.Builder
	source     []byte
	math       func(tex string) string
	directives DirectiveText
}

func plainText(source []byte, math func(tex string) string, directives DirectiveText, nodes ...ast.Node) string {
	w := &plainWriter{source: source, math: math, directives: directives}
	for _, n := range nodes {
		w.node(n)
	}
	return strings.Join(strings.FieldsFunc(w.String(), isBlank), " ")
}

func (w *plainWriter) node(node ast.Node) {
	switch n := node.(type) {
	case *ast.Text:
		if n.IsRaw() {
			w.Write(n.Value(w.source))
		} else {
			w.WriteString(unescape(n.Value(w.source)))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			w.WriteByte(' ')
		}
	case *ast.String:
		w.Write(n.Value)
	case *ast.AutoLink:
		w.Write(n.Label(w.source))
	case *ast.CodeBlock:
		w.Write(n.Lines().Value(w.source))
	case *codeBlock:
		w.WriteString(n.code)
	case *inlineMath:
		if n.formula.Display && n.Parent() != nil && n.Parent().Kind() != kindOwn {
			w.WriteByte(' ')
		} else {
			w.WriteString(n.before + w.math(n.formula.Text) + n.after)
		}
	case *inlineDirective:
		w.WriteString(w.directives(n.directive))
	case *figureDirective:
		w.WriteString(w.directives(n.directive))
	case *inlineHTML:
		w.html(n.content)
	case *blockHTML:
		w.html(n.content)
	}
	for c := node.FirstChild(); c != nil; c = c.NextSibling() {
		w.node(c)
	}
	if node.Type() == ast.TypeBlock {
		w.WriteByte(' ')
	}
}

func (w *plainWriter) html(content *htmlContent) {
	for _, part := range content.parts {
		switch {
		case part.node != nil:
			w.node(part.node)
		case part.tag != nil && (selfEndingTags[part.tag.name] || part.tag.name == "br"):
			w.WriteByte(' ')
		default:
			w.WriteString(html.UnescapeString(part.text))
		}
	}
}

var (
	texSymbols = pairsOf(`alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta θ iota ι kappa κ lambda λ mu μ
		nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ
		Phi Φ Psi Ψ Omega Ω ell ℓ infty ∞ to → rightarrow → leftarrow ← times × cdot · le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠
		approx ≈ sim ~ propto ∝ in ∈ pm ± mid | | ‖ sum ∑ prod ∏ int ∫ sqrt √ partial ∂ nabla ∇ top ᵀ ast ∗ star ⋆ dagger † prime ′ dots … ldots … cdots … { { } } % % $ $
		log log ln ln exp exp sin sin cos cos tan tan tanh tanh max max min min arg arg argmax argmax argmin argmin det det lim lim`)
	simpleFraction = regexp.MustCompile(`\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}`)
	digitScript    = regexp.MustCompile(`^(?:\d|\{\d+\})`)
	subscripts     = strings.NewReplacer("0", "₀", "1", "₁", "2", "₂", "3", "₃", "4", "₄", "5", "₅", "6", "₆", "7", "₇", "8", "₈", "9", "₉")
	superscripts   = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
)

func pairsOf(words string) map[string]string {
	pairs, fields := map[string]string{}, strings.Fields(words)
	for i := 0; i < len(fields); i += 2 {
		pairs[fields[i]] = fields[i+1]
	}
	return pairs
}

// plainMath approximates a short formula in Unicode, for places that hold only text: \lambda_2 is λ₂.
func plainMath(tex string) string {
	if !strings.ContainsAny(tex, texSigns+"<") {
		return tex
	}
	var plain strings.Builder
	l := lex.Lexer{Source: simpleFraction.ReplaceAllString(tex, "($1)/($2)")}
	for done := 0; ; done = l.End {
		token := l.Next()
		if token == "" {
			return plain.String() + l.Source[done:]
		}
		plain.WriteString(l.Source[done:l.Start])
		plain.WriteString(plainToken(&l))
	}
}

// plainToken spells the lexer's last token, and takes what belongs to it.
func plainToken(l *lex.Lexer) string {
	token, rest := l.Token(), l.Source[l.End:]
	switch {
	case token == "{" || token == "}":
		return ""
	case token == `\htmlData`:
		l.Group()
		return ""
	case token[0] == '\\':
		symbol, known := texSymbols[token[1:]]
		if !known && lex.IsWord(token) {
			l.End += len(rest) - len(strings.TrimLeft(rest, " "))
		}
		return symbol
	case token == "<" && strings.HasPrefix(rest, "<") && strings.Contains(rest, ">>"):
		l.End += strings.Index(rest, ">>") + len(">>")
		return "…"
	case token == "_" || token == "^":
		if script := digitScript.FindString(rest); script != "" {
			l.End += len(script)
			if token == "_" {
				return subscripts.Replace(strings.Trim(script, "{}"))
			}
			return superscripts.Replace(strings.Trim(script, "{}"))
		}
	}
	return token
}

// PlainTag is the text of a \tag, whose math stands between dollars, as prose shows it.
func PlainTag(tag string) string {
	return plainMath(strings.ReplaceAll(tag, "$", ""))
}

// briefMath leaves out formulas that are too long to read as text.
func briefMath(tex string) string {
	const longest = 48
	if len(tex) > longest {
		return "…"
	}
	return plainMath(tex)
}
