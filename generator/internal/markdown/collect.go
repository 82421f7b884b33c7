package markdown

import (
	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// collect finishes goldmark's tree in one pass, in reading order: it replaces the nodes that we render ourselves,
// and lists in the document its formulas, directives, links and anchors.
func (s *state) collect(root ast.Node) {
	s.readDeck(root)
	s.collectScope(root)
	s.withholdSolutions()
	s.collectFootnotes()
}

// collectScope visits a block that HTML tags cannot reach out of.
func (s *state) collectScope(n ast.Node) {
	var tags openTags
	s.scopes = append(s.scopes, &tags)
	s.collectChildren(n, &tags)
	s.scopes = s.scopes[:len(s.scopes)-1]
	s.closeTags(n, &tags)
}

func (s *state) collectChildren(parent ast.Node, tags *openTags) {
	pairBrackets(parent)
	s.gatherHTMLSolutions(parent)
	for _, n := range children(parent) {
		next := n.NextSibling()
		s.collectNode(n, tags)
		if n.Type() == ast.TypeBlock && !is[*ast.ListItem](n) && !isTablePart(n) {
			s.placeLateClosers(parent, next, tags)
		}
	}
	if first := parent.FirstChild(); parent.Type() == ast.TypeBlock && first != nil && first.Type() == ast.TypeInline {
		s.settleLineBreaks(parent)
	}
	s.gluePunctuation(parent)
}

func (s *state) collectNode(node ast.Node, tags *openTags) {
	switch n := node.(type) {
	case collector:
		n.collect(s, tags)
	case *ast.Text:
		s.noteLeftovers(n)
	case *ast.Heading:
		s.collectHeading(n, tags)
	case *ast.Blockquote:
		s.collectQuote(n)
	case *ast.ListItem:
		s.collectScope(n)
	case *east.TableCell:
		s.unescapePipes(n)
		s.collectScope(n)
	case *footnote:
		s.collectDefinition(n)
	case *ast.Paragraph, *ast.TextBlock:
		s.collectChildren(n, tags)
		s.numberImage(n)
	case *ast.ThematicBreak:
		s.noteSimpleTable(n)
	case *ast.CodeBlock:
		s.noteIndentedMath(n)
	case *ast.FencedCodeBlock:
		s.collectFence(n)
	case *ast.HTMLBlock:
		replace(n, s.readHTMLBlock(n, tags))
	case *ast.RawHTML:
		replace(n, s.readRawHTML(n, tags))
	case *ast.Link:
		if s.mayExpand(n, n.Reference, len(n.Destination)+len(n.Title)) {
			s.collectChildren(s.linkOf(n), tags)
		}
	case *ast.Image:
		if s.mayExpand(n, n.Reference, len(n.Destination)+len(n.Title)) {
			s.collectChildren(s.imageOf(n), tags)
		}
	case *ast.AutoLink:
		s.checkAutoLink(n)
	case *inlineMath:
		s.doc.Formulas = append(s.doc.Formulas, n.formula)
	case *mathBlock:
		s.doc.Formulas = append(s.doc.Formulas, n.formula)
	case *inlineDirective:
		s.doc.Directives = append(s.doc.Directives, n.directive)
	case *figureDirective:
		s.doc.Directives = append(s.doc.Directives, n.directive)
	case *link:
		s.doc.Links = append(s.doc.Links, n.link)
	case *footnoteLink:
		s.numberFootnote(n)
	default:
		s.collectChildren(n, tags)
	}
}
