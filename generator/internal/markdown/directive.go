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
)

var (
	hasKey = regexp.MustCompile(`[\s\p{Zs}][\pL_][\pL\d_]*[\s\p{Zs}]*[=＝](?:[^=]|$)`)
	// Russian and Chinese keyboards and editors turn << into a quotation mark.
	quotedDirective = regexp.MustCompile(`^[\s\p{Zs}]*(?:《{1,2}|«|＜＜)\s*([A-Za-z]+)[\s\p{Zs}][^\n]*[=＝][^\n]*(?:》|»|＞＞|>>)\s*$`)
)

type inlineDirective struct {
	inlineNode
	directive *Directive
}

type figureDirective struct {
	blockNode
	directive *Directive
}

// IsInlineDirective reports whether name is that of a directive that stands inside text.
func IsInlineDirective(name string) bool {
	return strings.EqualFold(name, "value") || strings.EqualFold(name, "answer")
}

// startsFigure reports whether line opens a figure directive, known or misspelt.
func (s *state) startsFigure(line string) bool {
	name, ok := syntax.Name(line)
	return ok && !IsInlineDirective(name) && (s.isFigure(name, line) || hasKey.MatchString(line))
}

// isFigure reports whether a directive, of which text is the start, makes a figure. Some names are also words
// of UML or C++, as in <<table>> and cout <<calc(x), and so need arguments.
func (s *state) isFigure(name, text string) bool {
	if !slices.Contains([]string{"table", "calc", "simulate", "posterior"}, strings.ToLower(name)) {
		return s.doc.options.IsFigure(name)
	}
	line, _, _ := strings.Cut(text, "\n")
	_, arguments, _ := strings.Cut(strings.TrimSpace(line), name)
	return arguments == "" || hasKey.MatchString(line) || strings.HasPrefix(arguments, " ") && strings.HasSuffix(arguments, syntax.Close)
}

// figureParser reads a directive that stands on its own lines.
type figureParser struct{ leafParser }

func (figureParser) Trigger() []byte             { return nil }
func (figureParser) CanAcceptIndentedLine() bool { return true }

func (figureParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := stateOf(pc)
	last := pc.LastOpenedBlock().Node
	if pc.BlockIndent() > 3 && (last == nil || !ast.IsParagraph(last)) {
		return nil, parser.NoChildren // indented code
	}
	line := currentLine(reader)
	content := strings.TrimLeftFunc(s.origin.Text[line.Start:line.Stop], scan.IsBlank)
	line.Start = line.Stop - len(content)
	if !s.startsFigure(content) {
		s.warnOfQuotedDirective(content, line.Start)
		return nil, parser.NoChildren
	}

	lines := []text.Segment{line}
	if syntax.End(content) < 0 {
		for next := range s.linesAfter(parent, line) {
			if next.IsEmpty() || s.startsFigure(s.origin.Text[next.Start:next.Stop]) {
				break
			}
			lines = append(lines, next)
		}
	}
	whole := s.span(lines...)
	end := syntax.End(whole.Text)
	name, _ := syntax.Name(content)
	var directive *Directive
	switch {
	case end >= 0 && scan.EndsLine(whole.Text, end):
		directive = &Directive{Span: whole.Slice(0, end), Figure: true}
		lines = lines[:1+strings.Count(directive.Text, "\n")]
	case end < 0 && s.doc.options.IsFigure(name):
		directive = s.unclosed(whole.Trimmed())
		directive.Figure = true
	default:
		return nil, parser.NoChildren
	}
	skipLines(reader, lines)
	return &figureDirective{directive: directive}, parser.NoChildren
}

func (s *state) warnOfQuotedDirective(line string, at int) {
	if first := scan.FirstRune(line); first != '《' && first != '«' && first != '＜' {
		return
	}
	if m := quotedDirective.FindStringSubmatch(line); m != nil && s.doc.options.IsFigure(m[1]) {
		s.warn(s.origin.Offset(at), "type << and >>, two Latin less-than and two greater-than signs",
			"this looks like a %s directive in quotation marks, so it shows as text", m[1])
	}
}

func (s *state) unclosed(directive Span) *Directive {
	name, _ := syntax.Name(directive.Text)
	fix := "end it with >>, before any blank line"
	if strings.Contains(directive.Text, syntax.Close) && strings.ContainsAny(directive.Text, `"“`) {
		fix = "check that every quotation mark in it is closed, and end it with >>"
	}
	s.fail(directive.Offset(0), fix, "unclosed directive: <<%s has no >>", name)
	return &Directive{Span: directive, Broken: true}
}

// directiveParser reads <<value>> and <<answer>>, and figure directives that are out of place.
type directiveParser struct{}

func (directiveParser) Trigger() []byte { return []byte{'<'} }

func (directiveParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	s := stateOf(pc)
	block, at := s.inline(parent, reader)
	if _, ok := syntax.Name(scan.Head(block.Text[at:], scan.MaxDirective)); !ok {
		return nil
	}
	if block.codeDepth == 0 {
		if directive := s.readDirective(block.Span, at, is[*htmlText](parent)); directive != nil {
			reader.Advance(len(directive.Text))
			return &inlineDirective{directive: directive}
		}
	}
	// Taking both signs keeps <<word>> from being read as a tag.
	return literal(reader, len(syntax.Open))
}

// readDirective returns the directive at in.Text[at], or nil for text.
func (s *state) readDirective(in Span, at int, figureAllowed bool) *Directive {
	rest := scan.Head(in.Text[at:], scan.MaxDirective)
	name, ok := syntax.Name(rest)
	if !ok {
		return nil
	}
	figure := s.isFigure(name, rest)
	end := syntax.End(rest)
	switch {
	case end < 0 && (figure || IsInlineDirective(name)):
		return s.unclosed(in.Slice(at, at+len(syntax.Open)+len(name)))
	case end < 0, !figure && !IsInlineDirective(name) && !hasKey.MatchString(rest[:end]):
		return nil
	}
	directive := &Directive{Span: in.Slice(at, at+end)}
	if figure {
		directive.Figure = figureAllowed && scan.StartsLine(in.Text, at) && scan.EndsLine(in.Text, at+end)
		if !directive.Figure {
			directive.Broken = true
			s.fail(in.Offset(at), "move it to a line of its own, or put it in `backticks` to show it as code",
				"<<%s>> makes a figure, so it must stand on its own lines", name)
		}
	}
	return directive
}

func (s *state) listDirective(d *Directive) {
	s.doc.Directives = append(s.doc.Directives, d)
	// Its caption is read later, as a document of its own.
	inCaption := func(syntax commentSyntax) bool { return syntax.mayOccurIn(d.Text) }
	if hidingAttributes.MatchString(d.Text) || slices.ContainsFunc(commentSyntaxes, inCaption) {
		s.published.markHidden(rangeOf(d.Span))
	}
}

// Values yields the start and end of each <<value …>> in a formula.
func (f *Formula) Values() iter.Seq2[int, int] { return scan.Values(f.Text) }

func (n *inlineDirective) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.write(r.Resolver.Directive(n.directive))
	}
	return ast.WalkSkipChildren
}

func (n *figureDirective) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.write(r.Resolver.Directive(n.directive))
		r.write("\n")
	}
	return ast.WalkSkipChildren
}
