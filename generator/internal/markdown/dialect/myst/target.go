package myst

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

var (
	targetLine = regexp.MustCompile(`^\(([\pL\d_][\pL\d_:.+/-]*)\)=\s*$`)
	cellBreak  = regexp.MustCompile(`^\+\+\+(?: +\{.*\})?\s*$`)
	// equationName is what may follow $$…$$ as its label. "(1)" and "(MAP)" are text.
	equationName = regexp.MustCompile(`^\(([A-Za-z][\w:.-]+)\)[ \t]*(?:\n|$)`)
	equationRole = regexp.MustCompile("\\{eq\\}`([^`]+)`")
)

// target is "(name)=", which names the block after it for all lessons.
type target struct {
	tree.BlockNode
	name markdown.Span
}

// readTarget also passes over "+++", which only parts two cells of text.
func readTarget(c markdown.Call, segment text.Segment) ast.Node {
	line := c.Reading.Span(segment)
	var n ast.Node = &markdown.Division{}
	if m := targetLine.FindStringSubmatchIndex(line.Text); m != nil {
		n = &target{name: line.Slice(m[2], m[3])}
	} else if !cellBreak.MatchString(line.Text) {
		return nil
	}
	if c.InAtom(segment.Start) {
		return nil
	}
	c.Reader.AdvanceToEOL()
	return n
}

// gatherTargets gives each name to the heading, formula or box after it, or else leaves a place of that name.
func gatherTargets(_ *markdown.Reading, parent ast.Node) {
	for n := parent.LastChild(); n != nil; {
		t, ok := n.(*target)
		n = n.PreviousSibling()
		if !ok {
			continue
		}
		place := &construct.StyledText{Tag: "span", ID: norm.NFC.String(t.name.Text), Global: true}
		place.SetPos(t.Pos())
		next := t.NextSibling()
		if box, ok := next.(*markdown.Box); ok {
			next = box.Becomes
		}
		if giveName(next, t.name, place) {
			tree.Remove(t)
		} else {
			tree.Replace(t, tree.Append(ast.NewTextBlock(), place))
		}
	}
}

func giveName(to ast.Node, name markdown.Span, place *construct.StyledText) bool {
	switch n := to.(type) {
	case *ast.Heading:
		place.SetPos(n.Pos())
		n.InsertBefore(n, n.FirstChild(), place)
		return true
	case *ast.Paragraph:
		if !tree.Is[*ast.Image](n.FirstChild()) { // which is a figure only if it is alone
			n.InsertBefore(n, n.FirstChild(), place)
			return true
		}
	case *markdown.MathBlock:
		n.Formula.AddLabel(name)
		return true
	case *markdown.Callout:
		n.ID = cmp.Or(n.ID, place.ID)
		return n.ID == place.ID
	case *figure:
		if n.options.id() == "" {
			n.options.values["name"] = name
			return true
		}
	}
	return false
}

// referredEquations are the names that {eq} has in the lesson.
type referredEquations struct{ names map[string]bool }

// readEquationName reads the label in "$$…$$ (eq-name)". One that is a plain word must be referred to.
func readEquationName(c markdown.Cursor) ast.Node {
	if !strings.HasSuffix(strings.TrimRight(c.Text[:c.At], " "), "$$") {
		return nil
	}
	last := c.Parent.LastChild()
	if tree.Is[*ast.Text](last) {
		last = last.PreviousSibling()
	}
	math, ok := last.(*markdown.InlineMath)
	m := equationName.FindStringSubmatch(scan.Head(c.Rest(), 256))
	if !ok || m == nil {
		return nil
	}
	referred := markdown.StateOf[referredEquations](c.Reading)
	if referred.names == nil {
		referred.names = map[string]bool{}
		for _, use := range equationRole.FindAllStringSubmatch(c.Reading.Origin.Text, -1) {
			referred.names[use[1]] = true
		}
	}
	if !referred.names[m[1]] && !strings.ContainsAny(m[1], "_:") && !strings.HasPrefix(m[1], "eq") {
		return nil
	}
	math.Formula.AddLabel(c.Slice(c.At+1, c.At+1+len(m[1])))
	c.Reader.Advance(len(m[1]) + len("()"))
	return ast.NewString(nil)
}
