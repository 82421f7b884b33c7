package markdown

import (
	"slices"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// collect finishes goldmark's tree in one pass, in reading order: it replaces the nodes that we render ourselves,
// and lists in the document its formulas, directives, links and anchors.
func (s *state) collect(root ast.Node) {
	s.readDeck(root)
	s.collectScope(root)
	s.dropPrivateFootnotes()
	s.withholdSolutions()
	s.collectFootnotes()
	s.doc.HasDiagram = slices.ContainsFunc(s.doc.diagrams, func(offset int) bool {
		return s.doc.options.Solutions != SolutionsOmitted || !s.doc.Withholds(offset)
	})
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
	s.gatherGates(parent)
	s.gatherSections(parent)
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
	if s.dropsHidden(node) {
		return
	}
	switch n := node.(type) {
	case collector:
		n.collect(s, tags)
	case *ast.Text:
		s.warnOfLeftovers(n)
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
		s.refuseLeadIn(n)
		s.collectChildren(n, tags)
		s.numberImage(n)
	case *ast.ThematicBreak:
		s.warnOfSimpleTable(n)
	case *ast.CodeBlock:
		s.warnOfIndentedMath(n)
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
		s.listFormula(n.formula)
	case *mathBlock:
		s.listFormula(n.formula)
	case *inlineDirective:
		s.listDirective(n.directive)
	case *figureDirective:
		s.listDirective(n.directive)
	case *link:
		s.doc.Links = append(s.doc.Links, n.link)
	case *footnoteLink:
		s.numberFootnote(n)
	default:
		s.collectChildren(n, tags)
	}
}
