package markdown

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/base/diag"
)

var calloutMarker = regexp.MustCompile(`^([\[［【][!！](\pL+(?:-\pL{2,})*)(?:\|[^\]\n]*)?[\]］】]([+-]?))(?:[^(\[:]|$)`)

// fold says whether a reader can fold a callout, and how it starts.
type fold int

const (
	fixed fold = iota
	unfolded
	folded
)

var foldBySign = map[string]fold{"+": unfolded, "-": folded}

// callout is a quote that starts with [!KIND], or a box of another dialect. Its first child is its title.
type callout struct {
	blockNode
	kind string
	fold fold
	id   string // from a box's attributes
	// unlabelled is set if the author's title stands in place of the kind's name and number.
	unlabelled bool
	marker     string // the line that opened it
	withheld   bool
	anchor     *Anchor
}

func newCallout(kind string, f fold) *callout {
	switch {
	case kind == kindSolution:
		f = folded
	case kind == kindProof && f == fixed:
		f = unfolded
	}
	return &callout{kind: kind, fold: f}
}

type calloutTitle struct {
	blockNode
	callout *callout
}

// newTitle returns c's title, whose Markdown is the given part of a line, if any.
func (s *state) newTitle(c *callout, words Span) *calloutTitle {
	title := &calloutTitle{callout: c}
	if repeatsLabel := !c.unlabelled && c.isMathematical() && calloutKind(words.Text) == c.kind; words.Text != "" && !repeatsLabel {
		title.Lines().Append(s.segment(words))
	}
	return title
}

type calloutParser struct{ leafParser }

func (calloutParser) Trigger() []byte { return []byte{'[', "［"[0], "【"[0]} }

func (calloutParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if parent.Kind() != ast.KindBlockquote {
		return nil, parser.NoChildren
	}
	s := stateOf(pc)
	line := s.span(currentLine(reader))
	m := calloutMarker.FindStringSubmatch(line.Text)
	if m == nil {
		return nil, parser.NoChildren
	}
	marker, name, sign := m[1], m[2], m[3]
	kind := calloutKind(name)
	if closest := diag.Closest(name, calloutKinds); kind == "" && closest != "" {
		s.warn(line.Offset(0), "did you mean [!"+strings.ToUpper(closest)+"]?", "unknown callout [!%s], shown as a quote", name)
		return nil, parser.NoChildren
	}
	if parent.HasChildren() {
		s.warn(line.Offset(0), `put an empty line, without ">", before it`, "[!%s] is not the first line of its quote, so it shows as text", name)
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	words := line.Slice(len(marker), len(line.Text)).Trimmed()
	c := newCallout(cmp.Or(kind, kindPart), foldBySign[sign])
	c.marker = marker
	if c.unlabelled = kind == ""; c.unlabelled {
		s.note(line.Offset(0), "the kinds are "+strings.ToUpper(strings.Join(calloutKinds, ", ")), "unknown callout [!%s], shown as a plain box", name)
		if words.Text == "" {
			words = line.Slice(strings.Index(marker, name), strings.Index(marker, name)+len(name))
		}
	}
	return s.newTitle(c, words), parser.NoChildren
}

func (s *state) collectQuote(quote *ast.Blockquote) {
	title, ok := quote.FirstChild().(*calloutTitle)
	if !ok {
		s.collectScope(quote)
		return
	}
	title.callout.SetPos(title.Pos())
	replace(quote, adopt(title.callout, quote))
	title.callout.collect(s, nil)
}

func (c *callout) collect(s *state, _ *openTags) {
	kind := KindPlace
	if slices.Contains(numberedCallouts, c.kind) && !c.unlabelled {
		kind = c.kind
	}
	a, _ := attributesOf(c.FirstChild())
	c.anchor = s.newAnchor(kind, cmp.Or(a.id, c.id), s.offsetOf(c))
	if c.isSolution(s.source) {
		c.anchor.Working = kindSolution
	} else if c.kind == kindProof {
		c.anchor.Working = kindProof
	}
	if c.withheld = s.withholdsCallout(c); c.withheld {
		s.collectWithheld(c)
		return
	}
	around := s.inExample
	s.inExample = around || c.kind == "example"
	s.collectScope(c)
	s.inExample = around
	if c.kind == kindProof {
		s.endProof(c)
	}
}

// isSolution is also true of a folded box of any kind that is titled as a solution.
func (c *callout) isSolution(source []byte) bool {
	return c.kind == kindSolution || c.fold != fixed && titledKind(plainText(source, formulasAs{spell: asTeX}, c.FirstChild())) == kindSolution
}

func (c *callout) render(r *renderer, entering bool) ast.WalkStatus {
	tag, open := "div", ""
	if c.fold != fixed {
		tag = "details"
		if c.fold == unfolded || r.Unfolded {
			open = " open"
		}
	}
	if entering {
		r.write("<", tag, ` class="callout `, c.kind, `"`, r.id(c.anchor), open, ">\n")
	} else {
		r.write("</", tag, ">\n")
	}
	return ast.WalkContinue
}

func (n *calloutTitle) collect(s *state, _ *openTags) { s.collectScope(n) }

func (n *calloutTitle) render(r *renderer, entering bool) ast.WalkStatus {
	c, tag := n.callout, "p"
	if c.fold != fixed {
		tag = "summary"
	}
	switch {
	case c.unlabelled && !n.HasChildren() && c.fold == fixed:
	case !entering && c.withheld:
		r.write(" ", WithheldMark(r.Locale), "</", tag, ">\n")
	case !entering:
		r.write("</", tag, ">\n")
	case c.unlabelled && n.HasChildren():
		r.write("<", tag, ` class="callout-title own-title">`)
	default:
		r.write("<", tag, ` class="callout-title"><span class="label">`, html.EscapeString(c.label(r)), "</span> ")
	}
	return ast.WalkContinue
}

func (c *callout) label(r *renderer) string {
	switch {
	case c.anchor.Kind != KindPlace:
		return r.Resolver.Label(c.anchor)
	case c.unlabelled:
		return r.Locale.T(kindPart + ".title")
	}
	return r.Locale.T(c.kind + ".title")
}
