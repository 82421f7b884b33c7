package markdown

import (
	"cmp"
	"strings"

	xhtml "golang.org/x/net/html"

	"urok/generator/internal/markdown/scan"
)

// readHTMLComment leaves an empty comment, which still parts two lists or ends a paragraph.
func readHTMLComment(c *commentScan, at int) comment {
	length := scan.CommentLength(c.origin.Text[at:])
	if length == 0 {
		return c.unclosed(at, "-->")
	}
	whole := c.origin.Slice(at, at+length)
	if strings.Contains(whole.Text[1:], "<!--") {
		c.warn(whole.Offset(0), "close each comment before the next opens",
			"another comment opens inside this one, and the first --> ends both")
	}
	if length < len("<!---->") || c.doc.options.Slides == MarpDeck && c.doc.options.SpeakerNotes {
		return comment{end: at + length, leaves: []Span{whole}}
	}
	return comment{end: at + length, leaves: []Span{whole.Slice(0, len("<!--")), whole.Slice(length-len("-->"), length)}}
}

// openingTag returns the tag that content starts with, if it has attributes.
func openingTag(content string) (name, tag string) {
	name, closing := scan.TagName(content)
	if name == "" || closing || strings.HasPrefix(content[1+len(name):], ">") {
		return "", ""
	}
	return name, scan.Tag.FindString(content)
}

func tagAttributes(tag string, offset int) attributes {
	tokenizer := xhtml.NewTokenizer(strings.NewReader(tag))
	tokenizer.Next()
	var a attributes
	for _, attribute := range tokenizer.Token().Attr {
		a.pairs = append(a.pairs, pair{attribute.Key, scan.At(attribute.Val, offset), offset})
	}
	return a
}

func opensHiddenElement(content string, at int) bool {
	name, tag := openingTag(content[at:])
	if tag == "" {
		return false
	}
	a := tagAttributes(tag, 0)
	return a.mayHide() || isSpeakerAside(name, a)
}

func isSpeakerAside(name string, a attributes) bool { return name == "aside" && a.has("notes") }

func readHiddenElement(c *commentScan, at int) comment {
	content := c.origin.Text
	name, tag := openingTag(content[at:])
	a := tagAttributes(tag, c.origin.Offset(at))
	switch {
	case !isSpeakerAside(name, a) && !c.isHidden(a):
		return comment{}
	case scan.VoidTags[name], strings.HasSuffix(tag, "/>") && !harmlessTags[name]:
		return comment{end: at + len(tag)}
	}
	closer, end := c.elementEnd(name, at+len(tag))
	switch {
	case end == 0:
		return c.unclosed(at, "</"+name+">")
	case isSpeakerAside(name, a) && c.doc.options.SpeakerNotes && scan.StartsLine(content, at) && scan.EndsLine(content, end):
		// The speaker sees them in the preview, as those of a box.
		opening, closing := scan.At("\n::: notes\n", c.origin.Offset(at)), scan.At("\n\n:::\n", c.origin.Offset(closer))
		return comment{end: end, leaves: []Span{opening, c.origin.Slice(at+len(tag), closer).Trimmed(), closing}}
	}
	return comment{end: end, keepsMacros: true}
}

// elementEnd finds the closing tag of an element whose content starts at an offset. Tags in code and comments do not count.
func (c *commentScan) elementEnd(name string, at int) (closer, end int) {
	content, ahead := c.origin.Text, *c
	for depth := 1; at < len(content); {
		if after := ahead.skipCode(at); after > at && !ahead.code[0].indented {
			at = after
			continue
		}
		switch rest := content[at:]; {
		case strings.HasPrefix(rest, "<!--"):
			at += cmp.Or(scan.CommentLength(rest), len(rest))
			continue
		case rest[0] == '`':
			line, _, _ := strings.Cut(scan.Head(rest, scan.MaxAtom), "\n")
			at += scan.CodeSpanLength(line)
			continue
		case rest[0] != '<':
		default:
			if found, closing := scan.TagName(rest); found == name && !closing {
				depth++
			} else if found == name {
				if depth--; depth == 0 {
					return at, at + max(len(scan.Tag.FindString(rest)), len("</")+len(name))
				}
			}
		}
		at++
	}
	return 0, 0
}
