package myst

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

var (
	role = regexp.MustCompile("^\\{([a-z]+)(?::[pt])?\\}`([^`]+)`")
	// titledTarget is "words <target>".
	titledTarget = regexp.MustCompile(`(?s)^(.*?)\s*<([^<>]+)>$`)
	numberPlace  = regexp.MustCompile(`%s|\{number\}`)
	styles       = map[string]string{
		"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", "kbd": "kbd", "u": "u", "del": "del",
		"term": "em", "abbr": "span",
	}
)

// readRole reads {ref}`target` and the other roles.
func readRole(c markdown.Cursor) ast.Node {
	const maxRole = 1024
	m := role.FindStringSubmatch(scan.Head(c.Rest(), maxRole))
	if m == nil || c.CodeDepth > 0 || scan.IsBlankText(m[2]) || m[1] == "cite" && !c.Reading.Options.Citations {
		return nil
	}
	end := c.At + len(m[0])
	n := roleNode(m[1], c.Slice(end-1-len(m[2]), end-1).Trimmed())
	if n != nil {
		c.Reader.Advance(len(m[0]))
	}
	return n
}

func roleNode(name string, content markdown.Span) ast.Node {
	words, target := "", content.Text
	if m := titledTarget.FindStringSubmatch(content.Text); m != nil {
		words, target = m[1], strings.TrimSpace(m[2])
	}
	link := func(kind markdown.LinkKind, prefix string) *markdown.LinkNode {
		destination := prefix + norm.NFC.String(target)
		return &markdown.LinkNode{
			Link: &markdown.Link{Kind: kind, Destination: destination, Offset: content.Offset(0), Empty: true},
		}
	}
	var n *markdown.LinkNode
	switch name {
	case "math":
		return &markdown.InlineMath{Formula: &markdown.Formula{Span: content}}
	case "cite":
		return construct.NewCitationGroup(markdown.Citation, "", content, "")
	case "eq":
		return link(markdown.EquationRef, "")
	case "ref", "numref":
		n = link(markdown.PageLink, "#")
		n.Link.AnyLesson = true
	case "doc", "download":
		n = link(markdown.PageLink, "")
	default:
		if styles[name] == "" {
			return nil
		}
		return tree.Append(&construct.StyledText{Tag: styles[name]}, ast.NewString([]byte(cmp.Or(words, content.Text))))
	}
	if words == "" {
		return n
	}
	n.Link.Empty = false
	for i, part := range numberPlace.Split(words, -1) {
		if i > 0 {
			tree.Append(n, link(markdown.BareRef, ""))
		}
		tree.Append(n, ast.NewString([]byte(part)))
	}
	return n
}

var roleBeforeCode = regexp.MustCompile(`\{[a-z][a-z:-]+\}$`)

// warnOfRole finds one that readRole does not know, at the end of a run of text.
func warnOfRole(r *markdown.Reading, start, stop int) bool {
	if strings.HasPrefix(r.Origin.Text[stop:], "`") {
		name := roleBeforeCode.FindString(r.Origin.Text[start:stop])
		if name != "" && !strings.HasSuffix(r.Origin.Text[:stop-len(name)], `\`) {
			r.Warn(r.Origin.Offset(stop-len(name)), "write what it stands for in Markdown",
				"the role %s of MyST shows as text", name)
		}
	}
	return false
}
