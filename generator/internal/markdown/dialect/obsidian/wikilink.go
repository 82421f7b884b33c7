package obsidian

import (
	"cmp"
	"html"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

var (
	wikiLinkPattern = regexp.MustCompile(`^(!?)\[\[([^\[\]|\n]*?[^\[\]|\\\n])(?:\\?\|([^\[\]\n]*))?\]\]`)
	// blockID ends a paragraph that a wiki link can name. Obsidian makes ids of six hexadecimal digits, and authors
	// make others.
	blockID     = regexp.MustCompile(`^\^[A-Za-z0-9][A-Za-z0-9-]{2,63}$`)
	madeBlockID = regexp.MustCompile(`^\^[0-9a-f]{6}$`)
)

const maxWikiLink = 1024

// wikiLink is [[name#heading|label]], or with ! before it an embedded file.
type wikiLink struct {
	tree.InlineNode
	written     string
	embed       bool
	name, label markdown.Span
}

func readWikiLink(c markdown.Cursor) ast.Node {
	rest := c.Slice(c.At, len(c.Text))
	if !strings.HasPrefix(strings.TrimPrefix(rest.Text, "!"), "[[") || c.CodeDepth > 0 || c.Context.IsInLinkLabel() {
		return nil
	}
	m := wikiLinkPattern.FindStringSubmatchIndex(scan.Head(rest.Text, maxWikiLink))
	if m == nil {
		return nil
	}
	n := &wikiLink{
		written: rest.Text[:m[1]], embed: m[3] > 0, name: rest.Slice(m[4], m[5]).Trimmed(),
		label: rest.Slice(max(m[6], 0), max(m[7], 0)).Trimmed(),
	}
	_, isReference := c.Context.Reference(util.ToLinkReference([]byte(n.name.Text)))
	isLinkText := strings.HasPrefix(rest.Text[m[1]:], "(") && !n.embed // [[1]](address)
	// Markup between double brackets is the text of a list or a matrix, and has to be read.
	if n.name.Text == "" || isReference || isLinkText ||
		strings.ContainsAny(n.name.Text, "$`*<\\") && !strings.Contains(n.name.Text, "#") {
		return nil
	}
	previous := scan.LastRune(c.Text[:c.At])
	if !n.embed && (scan.IsLatin(previous) || scan.IsDigit(previous)) && !scan.HasWords(n.name.Text) {
		return nil // x[[1]] takes an item of a list in R
	}
	c.Reader.Advance(m[1])
	return n
}

func (n *wikiLink) Collect(r *markdown.Reading) {
	file, _, _ := strings.Cut(n.name.Text, "#")
	l := &markdown.Link{
		Kind: markdown.PageLink, Destination: n.name.Text, Offset: r.OffsetOf(n), ByName: true,
		Confidence: markdown.Probable,
	}
	r.Doc.Links = append(r.Doc.Links, l)
	if n.embed && construct.MediaTag(file) != "" {
		l.Kind, l.Confidence, l.Picture = markdown.ImageLink, markdown.Certain, construct.MediaTag(file) == "img"
		description, size := construct.CutSize("|" + n.label.Text)
		img := &construct.Image{Link: l, Size: size}
		img.AppendChild(img, ast.NewString([]byte(cmp.Or(strings.TrimPrefix(description, "|"), path.Base(file)))))
		tree.Replace(n, img)
		return
	}
	if n.embed {
		r.Warn(l.Offset, "put a note's embed on a line of its own; save a picture of anything else as PNG or SVG",
			"this cannot be embedded here, so it is shown as a link")
	}

	shown := &markdown.LinkNode{Link: l}
	content := &markdown.InlineHTML{}
	if n.label.Text != "" {
		markdown.ReadText(r, content, n.label, html.EscapeString, nil)
	} else {
		for i, part := range wikiLabel(n.name) {
			if i > 0 {
				tree.Append(content, &markdown.EscapedText{HTML: " › "})
			}
			markdown.ReadText(r, content, part, html.EscapeString, nil)
		}
	}
	shown.AppendChild(shown, content)
	// [[1,2]] and [[nodiscard]] are links only if a lesson has that name.
	isName := scan.HasWords(n.name.Text) && !strings.ContainsAny(n.name.Text, `,，="'`) &&
		!strings.HasPrefix(n.written, "[[ ")
	if isPath := strings.ContainsAny(n.name.Text, "#") || scan.HasWords(n.label.Text); !n.embed && !isName && !isPath {
		l.Confidence = markdown.Possible
		if n.label.Text != "" {
			shown.AsWritten = [2]string{"[[" + n.name.Text + "|", "]]"}
		} else {
			before, after, _ := strings.Cut(n.written, n.name.Text)
			shown.AsWritten = [2]string{before, after}
		}
	}
	tree.Replace(n, shown)
}

// wikiLabel cuts the name of a link that has no label into the parts of its text: "Урок › Раздел".
func wikiLabel(name markdown.Span) (parts []markdown.Span) {
	if strings.HasSuffix(name.Text, "#") {
		return []markdown.Span{name} // C#
	}
	start := 0
	for part := range strings.SplitSeq(name.Text, "#") {
		if part != "" {
			parts = append(parts, name.Slice(start, start+len(part)))
		}
		start += len(part) + len("#")
	}
	if last := len(parts) - 1; last > 0 && strings.HasPrefix(parts[last].Text, "^") {
		parts = parts[:last]
	}
	return parts
}

// readBlockID reads Obsidian's ^id at the end of a paragraph.
func readBlockID(c markdown.Cursor) ast.Node {
	id, before := c.Rest(), c.Text[:c.At]
	if !ast.IsParagraph(c.Parent) && !tree.Is[*ast.TextBlock](c.Parent) || !blockID.MatchString(scan.Head(id, 80)) ||
		before != "" && !scan.IsBlank(scan.LastRune(before)) {
		return nil
	}
	previous := scan.LastRune(strings.TrimRight(before, " "))
	isPower := scan.IsLatin(previous) || scan.IsDigit(previous) || previous == ')'
	if isPower && !madeBlockID.MatchString(id) {
		return nil
	}
	c.Reader.Advance(len(id))
	return &construct.StyledText{Tag: "span", ID: id}
}
