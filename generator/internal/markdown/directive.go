package markdown

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func directives() Extension {
	return Extension{
		Blocks:  []parser.BlockParser{figureParser{}},
		Inlines: []parser.InlineParser{Inline("<", readInlineDirective)},
	}
}

var (
	hasKey = regexp.MustCompile(`[\s\p{Zs}][\pL_][\pL\d_]*[\s\p{Zs}]*[=＝](?:[^=]|$)`)
	// Russian and Chinese keyboards and editors turn << into a quotation mark.
	quotedDirective = regexp.MustCompile(`^[\s\p{Zs}]*(?:《{1,2}|«|＜＜)\s*([A-Za-z]+)[\s\p{Zs}][^\n]*[=＝][^\n]*(?:》|»|` +
		`＞＞|>>)\s*$`)
)

type inlineDirective struct {
	tree.InlineNode
	directive *Directive
}

type figureDirective struct {
	tree.BlockNode
	directive *Directive
}

// IsInlineDirective reports whether name is that of a directive that stands inside text.
func IsInlineDirective(name string) bool {
	return strings.EqualFold(name, "value") || strings.EqualFold(name, "answer")
}

// startsFigure reports whether line opens a figure directive, known or misspelt.
func startsFigure(r *Reading, line string) bool {
	name, ok := syntax.Name(line)
	return ok && !IsInlineDirective(name) && (isFigure(r, name, line) || hasKey.MatchString(line))
}

// isFigure reports whether a directive, of which text is the start, makes a figure. Some names are also words
// of UML or C++, as in <<table>> and cout <<calc(x), and so need arguments.
func isFigure(r *Reading, name, text string) bool {
	if !slices.Contains([]string{"table", "calc", "simulate", "posterior"}, strings.ToLower(name)) {
		return r.Options.IsFigure(name)
	}
	line, _, _ := strings.Cut(text, "\n")
	_, arguments, _ := strings.Cut(strings.TrimSpace(line), name)
	return arguments == "" || hasKey.MatchString(line) ||
		strings.HasPrefix(arguments, " ") && strings.HasSuffix(arguments, syntax.Close)
}

// figureParser reads a directive that stands on its own lines.
type figureParser struct{ tree.LeafParser }

func (figureParser) Trigger() []byte             { return nil }
func (figureParser) CanAcceptIndentedLine() bool { return true }

func (figureParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	r := ReadingOf(pc)
	last := pc.LastOpenedBlock().Node
	if pc.BlockIndent() > 3 && (last == nil || !ast.IsParagraph(last)) {
		return nil, parser.NoChildren // indented code
	}
	line := tree.CurrentLine(reader)
	content := strings.TrimLeftFunc(r.Origin.Text[line.Start:line.Stop], scan.IsBlank)
	line.Start = line.Stop - len(content)
	if !startsFigure(r, content) {
		warnOfQuotedDirective(r, content, line.Start)
		return nil, parser.NoChildren
	}

	lines := []text.Segment{line}
	if syntax.End(content) < 0 {
		for next := range r.LinesAfter(parent, line) {
			if next.IsEmpty() || startsFigure(r, r.Origin.Text[next.Start:next.Stop]) {
				break
			}
			lines = append(lines, next)
		}
	}
	whole := r.Span(lines...)
	end := syntax.End(whole.Text)
	name, _ := syntax.Name(content)
	var directive *Directive
	switch {
	case end >= 0 && scan.EndsLine(whole.Text, end):
		directive = &Directive{Span: whole.Slice(0, end), Figure: true}
		lines = lines[:1+strings.Count(directive.Text, "\n")]
	case end < 0 && r.Options.IsFigure(name):
		directive = unclosedDirective(r, whole.Trimmed())
		directive.Figure = true
	default:
		return nil, parser.NoChildren
	}
	tree.SkipLines(reader, lines)
	return &figureDirective{directive: directive}, parser.NoChildren
}

func warnOfQuotedDirective(r *Reading, line string, at int) {
	if first := scan.FirstRune(line); first != '《' && first != '«' && first != '＜' {
		return
	}
	if m := quotedDirective.FindStringSubmatch(line); m != nil && r.Options.IsFigure(m[1]) {
		r.Warn(r.Origin.Offset(at), "type << and >>, two Latin less-than and two greater-than signs",
			"this looks like a %s directive in quotation marks, so it shows as text", m[1])
	}
}

func unclosedDirective(r *Reading, directive Span) *Directive {
	name, _ := syntax.Name(directive.Text)
	fix := "end it with >>, before any blank line"
	if strings.Contains(directive.Text, syntax.Close) && strings.ContainsAny(directive.Text, `"“`) {
		fix = "check that every quotation mark in it is closed, and end it with >>"
	}
	r.Fail(directive.Offset(0), fix, "unclosed directive: <<%s has no >>", name)
	return &Directive{Span: directive, Broken: true}
}

// readInlineDirective reads <<value>> and <<answer>>, and figure directives that are out of place.
func readInlineDirective(c Cursor) ast.Node {
	if _, ok := syntax.Name(scan.Head(c.Rest(), scan.MaxDirective)); !ok {
		return nil
	}
	if c.CodeDepth == 0 {
		if directive := readDirective(c.Reading, c.Span, c.At, tree.Is[*HTMLText](c.Parent)); directive != nil {
			c.Reader.Advance(len(directive.Text))
			return &inlineDirective{directive: directive}
		}
	}
	// Taking both signs keeps <<word>> from being read as a tag.
	return tree.Literal(c.Reader, len(syntax.Open))
}

// readDirective returns the directive at in.Text[at], or nil for text.
func readDirective(r *Reading, in Span, at int, figureAllowed bool) *Directive {
	rest := scan.Head(in.Text[at:], scan.MaxDirective)
	name, ok := syntax.Name(rest)
	if !ok {
		return nil
	}
	figure := isFigure(r, name, rest)
	end := syntax.End(rest)
	switch {
	case end > 0 && !IsInlineDirective(name) && Withholds(r) && NearlySolution(name): // as text it would show the answer
	case end < 0 && (figure || IsInlineDirective(name)):
		return unclosedDirective(r, in.Slice(at, at+len(syntax.Open)+len(name)))
	case end < 0, !figure && !IsInlineDirective(name) && !hasKey.MatchString(rest[:end]):
		return nil
	}
	directive := &Directive{Span: in.Slice(at, at+end)}
	if figure {
		directive.Figure = figureAllowed && scan.StartsLine(in.Text, at) && scan.EndsLine(in.Text, at+end)
		if !directive.Figure {
			directive.Broken = true
			r.Fail(in.Offset(at), "move it to a line of its own, or put it in `backticks` to show it as code",
				"<<%s>> makes a figure, so it must stand on its own lines", name)
		}
	}
	return directive
}

func listDirective(r *Reading, d *Directive) {
	r.Doc.Directives = append(r.Doc.Directives, d)
	// Its caption is read later, as a document of its own.
	inCaption := func(kind CommentSyntax) bool { return kind.mayOccurIn(d.Text) }
	if hidingAttributes.MatchString(d.Text) || slices.ContainsFunc(r.parser.comments, inCaption) {
		Hide(r, d.Span)
	}
}

// Values yields the start and end of each <<value …>> in a formula.
func (f *Formula) Values() iter.Seq2[int, int] { return scan.Values(f.Text) }

func (n *inlineDirective) Render(w *Renderer) { w.Write(w.Resolver.Directive(n.directive)) }

func (n *figureDirective) Render(w *Renderer) { w.Write(w.Resolver.Directive(n.directive), "\n") }

func (n *inlineDirective) Plain(w *PlainWriter) { w.WriteString(w.resolver.DirectiveText(n.directive)) }

func (n *figureDirective) Plain(w *PlainWriter) {
	WriteLabel(w, Labeller.FigureLabel, n.directive)
	w.WriteString(w.resolver.DirectiveText(n.directive))
}

func (n *inlineDirective) Collect(r *Reading) { listDirective(r, n.directive) }

func (n *figureDirective) Collect(r *Reading) { listDirective(r, n.directive) }
