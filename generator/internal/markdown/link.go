package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

var (
	equationRef = regexp.MustCompile(`^\\(eqref|ref)\s*\{([^{}\n]+)\}`)
	scriptURL   = regexp.MustCompile(`^(?i:javascript|vbscript|data):`)
	imageData   = regexp.MustCompile(`^(?i:data:image/)`)
)

// LinkNode is a link in the tree. Its children are its text.
type LinkNode struct {
	tree.InlineNode
	Link  *Link // nil if the destination was refused
	Title string
	// AsWritten, if set, goes around the text of a link that leads nowhere, as it may not be a link at all.
	AsWritten [2]string
}

// Collect lists the link, and then what its text holds.
func (n *LinkNode) Collect(r *Reading) {
	r.Doc.Links = append(r.Doc.Links, n.Link)
	r.CollectChildren(n)
}

// Unescape reads the backslashes and entities of Markdown.
func Unescape(raw []byte) string {
	return string(util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(raw))))
}

// NewLink lists a link, or returns nil for one that would run a script.
func (r *Reading) NewLink(kind LinkKind, destination string, offset int) *Link {
	if RefusesURL(r, kind, destination, offset) {
		return nil
	}
	l := &Link{Kind: kind, Destination: destination, Offset: offset}
	r.Doc.Links = append(r.Doc.Links, l)
	return l
}

// UnsafeFix is the way on from HTML or an address that is refused.
const UnsafeFix = "put it in `backticks` to show it as code, or set unsafe_html: true in course.yaml to let it pass"

// RefusesURL warns of an address that would run a script, and reports whether this is one.
func RefusesURL(r *Reading, kind LinkKind, destination string, offset int) bool {
	// Browsers skip spaces and control characters in a scheme.
	url := strings.Map(func(r rune) rune {
		if r <= ' ' {
			return -1
		}
		return r
	}, destination)
	if r.Options.UnsafeHTML || !scriptURL.MatchString(url) || kind == ImageLink && imageData.MatchString(url) {
		return false
	}
	r.Warn(offset, UnsafeFix, "a %s link can run a script, so it is removed",
		strings.ToLower(scriptURL.FindString(url)))
	return true
}

// ReadReference returns the \eqref or \ref at in.Text[at], if there is one, and its length.
func ReadReference(in Span, at int) (*Link, int) {
	m := equationRef.FindStringSubmatch(scan.Head(in.Text[at:], 256))
	if m == nil {
		return nil, 0
	}
	l := &Link{
		Kind: EquationRef, Destination: norm.NFC.String(strings.TrimSpace(m[2])), Offset: in.Offset(at), Empty: true,
	}
	if m[1] == "ref" {
		l.Kind = BareRef
	}
	return l, len(m[0])
}

// Render writes the text alone if the link leads nowhere.
func (n *LinkNode) Render(w *Renderer) {
	if n.Link == nil {
		w.Children(n)
		return
	}
	target := w.Resolver.Link(n.Link)
	if target.Missing && n.AsWritten[0] != "" {
		w.Write(html.EscapeString(n.AsWritten[0]))
		w.Children(n)
		w.Write(html.EscapeString(n.AsWritten[1]))
		return
	}
	nested := tree.Is[*LinkNode](n.Parent()) // an \eqref in a link's text
	if !target.Unlinked && !w.bare && !nested {
		w.Write(`<a href="`, html.EscapeString(target.URL), `"`, OptionalAttribute("title", n.Title),
			OptionalAttribute("aria-label", n.formulaName(w.Resolver)), ">")
		defer w.Write("</a>")
	}
	if n.Link.Empty {
		w.Write(html.EscapeString(target.Text))
	}
	w.Children(n)
}

// formulaName names a link that holds only a formula, since MathML gives a link no name.
func (n *LinkNode) formulaName(r PlainResolver) string {
	if math, ok := n.FirstChild().(*InlineMath); ok && n.ChildCount() == 1 {
		return r.FormulaText(math.Formula)
	}
	return ""
}

// Plain stands in for a citation's number, which is not known here.
func (n *LinkNode) Plain(w *PlainWriter) {
	if n.Link != nil && n.Link.Kind == Citation {
		w.WriteString("…")
	}
}
