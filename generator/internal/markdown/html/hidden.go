package html

import (
	"cmp"
	"slices"
	"strings"

	xhtml "golang.org/x/net/html"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

// readComment leaves an empty comment, which still parts two lists or ends a paragraph.
func readComment(c *markdown.CommentScan, at int) markdown.Comment {
	length := scan.CommentLength(c.Origin.Text[at:])
	if length == 0 {
		return c.Unclosed(at, "-->")
	}
	whole := c.Origin.Slice(at, at+length)
	if strings.Contains(whole.Text[1:], "<!--") {
		c.Warn(whole.Offset(0), "close each comment before the next opens",
			"another comment opens inside this one, and the first --> ends both")
	}
	if length < len(scan.EmptyComment) || c.Options.Slides == markdown.MarpDeck && c.Options.SpeakerNotes {
		return markdown.Comment{End: at + length, Leaves: []markdown.Span{whole}}
	}
	if strings.HasPrefix(strings.TrimLeft(whole.Text, "<!- "), "|") {
		return markdown.Comment{End: at + length} // rows of a table, which goes on below them
	}
	return markdown.Comment{
		End: at + length, Leaves: []markdown.Span{whole.Slice(0, len("<!--")), whole.Slice(length-len("-->"), length)},
	}
}

// openingTag returns the tag that content starts with, if it has attributes.
func openingTag(content string) (name, tag string) {
	name, closing := scan.TagName(content)
	if name == "" || closing || strings.HasPrefix(content[1+len(name):], ">") {
		return "", ""
	}
	return name, scan.Tag.FindString(content)
}

func tagAttributes(tag string, offset int) scan.Attributes {
	tokenizer := xhtml.NewTokenizer(strings.NewReader(tag))
	tokenizer.Next()
	var a scan.Attributes
	for _, attribute := range tokenizer.Token().Attr {
		a.Pairs = append(a.Pairs, scan.Pair{Key: attribute.Key, Value: scan.At(attribute.Val, offset), Offset: offset})
	}
	return a
}

func opensHiddenElement(content string, at int) bool {
	if !mayHaveHidingWord(content[at:]) {
		return false
	}
	name, tag := openingTag(content[at:])
	if tag == "" {
		return false
	}
	a := tagAttributes(tag, 0)
	return a.MayHide() || isNeverShown(name, a)
}

func isNeverShown(name string, a scan.Attributes) bool {
	return isSpeakerAside(name, a) || name == "input" && a.Value("type").Text == "hidden"
}

func isSpeakerAside(name string, a scan.Attributes) bool {
	return name == "aside" && a.Has("notes")
}

func readHiddenElement(c *markdown.CommentScan, at int) markdown.Comment {
	content := c.Origin.Text
	name, tag := openingTag(content[at:])
	a := tagAttributes(tag, c.Origin.Offset(at))
	switch {
	case !isNeverShown(name, a) && !markdown.IsHidden(c.Reading, a):
		return markdown.Comment{}
	case scan.VoidTags[name], strings.HasSuffix(tag, "/>") && !harmlessTags[name]:
		return markdown.Comment{End: at + len(tag)}
	}
	closer, end := elementEnd(c, name, at+len(tag))
	switch {
	case end == 0:
		return c.Unclosed(at, "</"+name+">")
	case isSpeakerAside(name, a) && c.Options.SpeakerNotes && scan.StartsLine(content, at) &&
		scan.EndsLine(content, end):
		// The speaker sees them in the preview, as those of a box.
		opening, closing := scan.At("\n::: notes\n", c.Origin.Offset(at)), scan.At("\n\n:::\n", c.Origin.Offset(closer))
		return markdown.Comment{
			End: end, Leaves: []markdown.Span{opening, c.Origin.Slice(at+len(tag), closer).Trimmed(), closing},
		}
	}
	return markdown.Comment{End: end, KeepsMacros: true}
}

// CutElement makes a comment of the element that opens at an offset.
func CutElement(c *markdown.CommentScan, at int) markdown.Comment {
	name, tag := openingTag(c.Origin.Text[at:])
	if _, end := elementEnd(c, name, at+len(tag)); end > 0 {
		return markdown.Comment{End: end}
	}
	return c.Unclosed(at, "</"+name+">")
}

// elementEnd finds the closing tag of an element whose content starts at an offset. Tags in code and comments do not
// count.
func elementEnd(c *markdown.CommentScan, name string, at int) (closer, end int) {
	content := c.Origin.Text
	for depth := 1; at < len(content); {
		if after := c.FencedUntil(at); after > at {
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

var hidingWords = strings.Fields("hidden none collapse notes content- remove- &")

// mayHaveHidingWord rules out most tags far more quickly than a reading of their attributes would.
func mayHaveHidingWord(content string) bool {
	end := strings.IndexAny(scan.Head(content[1:], scan.MaxAtom), "<>")
	start := strings.ToLower(content[:end+1])
	mayGoOn := end < 0 || strings.Count(start, `"`)%2 == 1 || strings.Contains(start, "'") || content[end+1] == '<'
	return mayGoOn || slices.ContainsFunc(hidingWords, func(word string) bool { return strings.Contains(start, word) })
}
