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
	"urok/generator/internal/markdown/tree"
)

func callouts() Extension {
	// A parser is found by the first byte of a line, which is only a part of a wide bracket.
	starts := string([]byte{'[', "［"[0], "【"[0]})
	return Extension{Blocks: []parser.BlockParser{Leaf(starts, readCallout)}, Collect: []Handler{On(collectCalloutQuote)}}
}

var calloutMarker = regexp.MustCompile(`^([\[［【][!！](\pL+(?:-\pL{2,})*)(?:\|[^\]\n]*)?[\]］】]([+-]?))(?:[^(\[:]|$)`)

// Fold says whether a reader can fold a callout, and how it starts.
type Fold int

// The ways to fold.
const (
	Fixed Fold = iota
	Unfolded
	Folded
)

var foldBySign = map[string]Fold{"+": Unfolded, "-": Folded}

// Callout is a quote that starts with [!KIND], or a box of another dialect. Its first child is its title.
type Callout struct {
	tree.BlockNode
	Class string // its kind
	Fold  Fold
	ID    string // from a box's attributes
	// Unlabelled is set if the author's title stands in place of the kind's name and number.
	Unlabelled bool
	marker     string // the line that opened it
	withheld   bool
	anchor     *Anchor
}

// NewCallout folds a solution, and makes a proof foldable, whatever f says.
func NewCallout(kind string, f Fold) *Callout {
	switch {
	case kind == KindSolution:
		f = Folded
	case kind == kindProof && f == Fixed:
		f = Unfolded
	}
	return &Callout{Class: kind, Fold: f}
}

// CalloutTitle is the first child of a callout, and holds the words that its author gave it.
type CalloutTitle struct {
	tree.BlockNode
	callout *Callout
}

// newTitle returns c's title, whose Markdown is the given part of a line, if any.
func newTitle(r *Reading, c *Callout, words Span) *CalloutTitle {
	title := &CalloutTitle{callout: c}
	repeatsLabel := !c.Unlabelled && c.IsMathematical() && CalloutKind(words.Text) == c.Class
	if words.Text != "" && !repeatsLabel {
		title.Lines().Append(r.Segment(words))
	}
	return title
}

func readCallout(c Call, segment text.Segment) ast.Node {
	if c.Parent.Kind() != ast.KindBlockquote {
		return nil
	}
	r := c.Reading
	line := r.Span(segment)
	m := calloutMarker.FindStringSubmatch(line.Text)
	if m == nil {
		return nil
	}
	marker, name, sign := m[1], m[2], m[3]
	kind := CalloutKind(name)
	if closest := diag.Closest(name, calloutKinds); kind == "" && closest != "" {
		r.Warn(line.Offset(0), "did you mean [!"+strings.ToUpper(closest)+"]?",
			"unknown callout [!%s], shown as a quote", name)
		return nil
	}
	if c.Parent.HasChildren() {
		r.Warn(line.Offset(0), `put an empty line, without ">", before it`,
			"[!%s] is not the first line of its quote, so it shows as text", name)
		return nil
	}
	c.Reader.AdvanceToEOL()
	words := line.Slice(len(marker), len(line.Text)).Trimmed()
	callout := NewCallout(cmp.Or(kind, KindPart), foldBySign[sign])
	callout.marker = marker
	if callout.Unlabelled = kind == ""; callout.Unlabelled {
		r.Note(line.Offset(0), "the kinds are "+strings.ToUpper(strings.Join(calloutKinds, ", ")),
			"unknown callout [!%s], shown as a plain box", name)
		if words.Text == "" {
			words = line.Slice(strings.Index(marker, name), strings.Index(marker, name)+len(name))
		}
	}
	return newTitle(r, callout, words)
}

func collectCalloutQuote(r *Reading, quote *ast.Blockquote) bool {
	title, ok := quote.FirstChild().(*CalloutTitle)
	if !ok {
		return false
	}
	title.callout.SetPos(title.Pos())
	tree.Replace(quote, tree.Adopt(title.callout, quote))
	title.callout.Collect(r)
	return true
}

// InCallout reports whether a node stands in a callout of one of some kinds.
func InCallout(n ast.Node, kinds ...string) bool {
	for ; n != nil; n = n.Parent() {
		if c, ok := n.(*Callout); ok && slices.Contains(kinds, c.Class) {
			return true
		}
	}
	return false
}

// Collect numbers the callout, or withholds it if it is a solution.
func (c *Callout) Collect(r *Reading) {
	kind := KindPlace
	if slices.Contains(numberedCallouts, c.Class) && !c.Unlabelled {
		kind = c.Class
	}
	a, _ := AttributesOf(c.FirstChild())
	c.anchor = r.NewAnchor(kind, cmp.Or(a.ID, c.ID), r.OffsetOf(c))
	if c.isSolution(r.Source) {
		c.anchor.Role = KindSolution
	} else if c.Class == kindProof {
		c.anchor.Role = kindProof
	}
	if c.withheld = withholdsCallout(r, c); c.withheld {
		collectWithheld(r, c)
		return
	}
	r.CollectScope(c)
	if c.Class == kindProof {
		endProof(r, c)
	}
}

// isSolution is also true of a folded box of any kind that is titled as a solution.
func (c *Callout) isSolution(source []byte) bool {
	return c.Class == KindSolution || c.Fold != Fixed &&
		titledKind(plainText(source, formulasAs{spell: asTeX}, c.FirstChild())) == KindSolution
}

// Render writes a div, or a details if it folds.
func (c *Callout) Render(w *Renderer) {
	tag, open := "div", ""
	if c.Fold != Fixed {
		tag = "details"
		if c.Fold == Unfolded || w.Unfolded {
			open = " open"
		}
	}
	class := c.Class
	if c.withheld && class != KindSolution {
		class += " " + KindSolution
	}
	w.Write("<", tag, ` class="callout `, class, `"`, w.ID(c.anchor), open, ">\n")
	w.Children(c)
	w.Write("</", tag, ">\n")
}

// Collect lists what the words hold.
func (n *CalloutTitle) Collect(r *Reading) { r.CollectScope(n) }

// Render writes the kind's name and number, and then the words.
func (n *CalloutTitle) Render(w *Renderer) {
	c, tag := n.callout, "p"
	if c.Fold != Fixed {
		tag = "summary"
	}
	switch {
	case c.Unlabelled && n.HasChildren():
		w.Write("<", tag, ` class="callout-title own-title">`)
	case c.Unlabelled && c.Fold == Fixed:
		return
	default:
		w.Write("<", tag, ` class="callout-title"><span class="label">`, html.EscapeString(c.label(w)), "</span> ")
	}
	w.Children(n)
	if c.withheld {
		w.Write(" ", WithheldMark(w.Locale))
	}
	w.Write("</", tag, ">\n")
}

func (c *Callout) label(w *Renderer) string {
	switch {
	case c.anchor.Kind != KindPlace:
		return w.Resolver.Label(c.anchor)
	case c.Unlabelled:
		return w.Locale.T(KindPart + ".title")
	}
	return w.Locale.T(c.Class + ".title")
}

// Plain writes the number.
func (n *CalloutTitle) Plain(w *PlainWriter) { WriteLabel(w, Labeller.AnchorLabel, n.callout.anchor) }

// takeHeadingAsTitle titles a callout with the heading that opens it, as Quarto does.
func (c *Callout) takeHeadingAsTitle() {
	title := c.FirstChild()
	heading := title.NextSibling()
	if !title.HasChildren() && tree.Is[*ast.Heading](heading) && !isMarkedHidden(heading) {
		title.AppendChild(title, heading)
		c.Unlabelled = !c.IsMathematical()
	}
}
