package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown/scan"
)

var (
	equationRef = regexp.MustCompile(`^\\(eqref|ref)\s*\{([^{}\n]+)\}`)
	scriptURL   = regexp.MustCompile(`^(?i:javascript|vbscript|data):`)
	imageData   = regexp.MustCompile(`^(?i:data:image/)`)
)

type link struct {
	inlineNode
	link  *Link // nil if the destination was refused
	title string
	// asWritten, if set, goes around the text of a link that leads nowhere, as it may not be a link at all.
	asWritten [2]string
}

func (s *state) linkOf(n *ast.Link) ast.Node {
	l := adopt(&link{title: unescape(n.Title)}, n)
	destination, spaced := destinationOf(n.Destination)
	l.link = s.newLink(PageLink, destination, s.offsetOf(n))
	if l.link != nil {
		l.link.Empty = !l.HasChildren()
	}
	if spaced {
		l.asWritten = [2]string{"[", "](" + destination + ")"}
	}
	replace(n, l)
	return l
}

func unescape(raw []byte) string {
	return string(util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(raw))))
}

// newLink lists a link, or returns nil for one that would run a script.
func (s *state) newLink(kind LinkKind, destination string, offset int) *Link {
	if s.refusesURL(kind, destination, offset) {
		return nil
	}
	l := &Link{Kind: kind, Destination: destination, Offset: offset}
	s.doc.Links = append(s.doc.Links, l)
	return l
}

func (s *state) refusesURL(kind LinkKind, destination string, offset int) bool {
	// Browsers skip spaces and control characters in a scheme.
	url := strings.Map(func(r rune) rune {
		if r <= ' ' {
			return -1
		}
		return r
	}, destination)
	if s.doc.options.UnsafeHTML || !scriptURL.MatchString(url) || kind == ImageLink && imageData.MatchString(url) {
		return false
	}
	s.warn(offset, unsafeFix, "a %s link can run a script, so it is removed", strings.ToLower(scriptURL.FindString(url)))
	return true
}

// referenceParser reads \eqref and \ref in prose.
type referenceParser struct{}

func (referenceParser) Trigger() []byte { return []byte{'\\'} }

func (referenceParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	block, at := stateOf(pc).inline(parent, reader)
	l, length := readReference(block.Span, at)
	if l == nil || block.codeDepth > 0 {
		return nil
	}
	reader.Advance(length)
	return &link{link: l}
}

func readReference(in Span, at int) (*Link, int) {
	m := equationRef.FindStringSubmatch(scan.Head(in.Text[at:], 256))
	if m == nil {
		return nil, 0
	}
	l := &Link{Kind: EquationRef, Destination: norm.NFC.String(strings.TrimSpace(m[2])), Offset: in.Offset(at), Empty: true}
	if m[1] == "ref" {
		l.Kind = BareRef
	}
	return l, len(m[0])
}

func (n *link) render(r *renderer, entering bool) ast.WalkStatus {
	if n.link == nil {
		return ast.WalkContinue
	}
	target := r.Resolver.Link(n.link)
	if target.Missing && n.asWritten[0] != "" {
		written := n.asWritten[1]
		if entering {
			written = n.asWritten[0]
		}
		r.write(html.EscapeString(written))
		return ast.WalkContinue
	}
	_, nested := n.Parent().(*link) // an \eqref in a link's text
	linked := !target.Unlinked && !r.bare && !nested
	switch {
	case entering && linked:
		r.write(`<a href="`, html.EscapeString(target.URL), `"`, optionalAttribute("title", n.title), optionalAttribute("aria-label", n.formulaName(r.Resolver)), ">")
	case linked:
		r.write("</a>")
	}
	if entering && n.link.Empty {
		r.write(html.EscapeString(target.Text))
	}
	return ast.WalkContinue
}

// formulaName names a link that holds only a formula, since MathML gives a link no name.
func (n *link) formulaName(r PlainResolver) string {
	if math, ok := n.FirstChild().(*inlineMath); ok && n.ChildCount() == 1 {
		return r.FormulaText(math.formula)
	}
	return ""
}
