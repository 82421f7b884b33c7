package construct

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func attributeLists() markdown.Extension {
	return markdown.Extension{
		Inlines: []parser.InlineParser{markdown.Inline("{", readAttributes)},
		Leftovers: []markdown.Leftover{{
			Starts:  []string{"{"},
			Pattern: regexp.MustCompile(`^\{:? *(?:toc|(?:[#.][A-Za-z][\w-]|width=|visibility=)[^{}]*)\}`),
			Name:    "this list of attributes",
			Fix:     "put it right after an image, or at the end of a title or a caption",
		}},
	}
}

// readAttributes reads attributes right after an image or a link, or at the end of a title or a caption.
func readAttributes(c markdown.Cursor) ast.Node {
	r := c.Reading
	last := c.Parent.LastChild()
	afterImage, afterLink := tree.Is[*ast.Image](last), tree.Is[*ast.Link](last)
	list := scan.LeadingAttributes(c.Rest())
	if list == "" {
		return nil
	}
	a := scan.ReadAttributes(c.Slice(c.At, c.At+len(list)))
	mayHide, endsTitle := a.MayHide() && c.CodeDepth == 0, isTitle(c.Parent) && scan.IsBlankText(c.Text[c.At+len(list):])
	var target ast.Node
	switch {
	case mayHide:
		target = attributesTarget(c.Parent, c.Text, c.At, c.At+len(list))
	case afterImage, afterLink && a.IsForeign() && !endsTitle:
		target = last
	case endsTitle && (a.ID != "" || a.IsForeign() || list == "{-}"):
		target = c.Parent
	}
	if target == nil {
		return nil
	}
	if words, ok := last.(*ast.Text); ok {
		words.Segment = words.Segment.TrimRightSpace(r.Source)
	}
	markdown.SetAttributes(target, a)
	if !mayHide {
		checkKeys(r, a, afterImage)
	} else if markdown.IsHidden(r, a) {
		hide(target)
	}
	c.Reader.Advance(len(list))
	return ast.NewString(nil)
}

func isTitle(n ast.Node) bool {
	return tree.Is[*ast.Heading](n) || tree.Is[*markdown.CalloutTitle](n) || tree.Is[*caption](n)
}

// checkKeys reports the keys that are likely to be slips.
func checkKeys(r *markdown.Reading, a scan.Attributes, sized bool) {
	report := r.Warn
	if a.IsForeign() {
		report = r.Note
	}
	for _, p := range a.Pairs {
		switch {
		case p.IsForeign():
		case !sized || p.Key != "width" && p.Key != "height":
			report(p.Offset, "an image takes #id, width and height; a title takes #id",
				"the attribute %s=%s has no effect", p.Key, p.Value.Text)
		case scan.WithUnit(p.Value.Text) == "":
			report(p.Offset, "write it as 60%, 300px or 20em", "%q is not a %s", p.Value.Text, p.Key)
		}
	}
}

// attributesTarget is what the attributes at content[from:to] of a block belong to, or nil if that is not plain.
func attributesTarget(block ast.Node, content string, from, to int) ast.Node {
	last, ends := block.LastChild(), scan.IsBlankText(content[to:])
	switch {
	case last != nil && !scan.IsBlank(scan.LastRune(content[:from])) && (last.Kind() == tree.KindOwn ||
		tree.Is[*markdown.InlineMath](last) || tree.Is[*ast.Image](last) || tree.Is[*ast.Link](last) ||
		tree.Is[*ast.CodeSpan](last)):
		return last
	case isTitle(block) && ends:
		return block
	case tree.Is[*ast.Paragraph](block) && tree.Is[*ast.Document](block.Parent()) && scan.StartsLine(content, from) &&
		scan.EndsLine(content, to) &&
		ends != (from == 0): // kramdown's line above or below a paragraph
		return block
	}
	return nil
}

// hide leaves out a node or, for a title or a caption, what it names.
func hide(n ast.Node) {
	if tree.Is[*markdown.CalloutTitle](n) || tree.Is[*caption](n) {
		n = n.Parent()
	}
	markdown.MarkHidden(n)
}
