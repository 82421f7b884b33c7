package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown/scan"
)

const (
	attribute     = `(?:[#.][^\s{}]+|\w[\w-]*\s*=\s*(?:"[^"\n]*"|'[^'\n]*'|[^\s{}"]+)|\bhidden\b)`
	maxAttributes = 2048
)

var (
	attributeList = regexp.MustCompile(`^\{:?[ \t]*(?:-|` + attribute + `)(?:\s+` + attribute + `)*[ \t]*\}`)
	oneAttribute  = regexp.MustCompile(attribute)
	cssLength     = regexp.MustCompile(`^\d+(?:\.\d+)?(%|px|em|rem|cm|mm|in|pt)?$`)

	// foreignKeys tell other tools how to lay a thing out. So do classes, and keys with a hyphen such as fig-align.
	foreignKeys = scan.SetOf("align alt class lightbox loading rel style target")
)

// attributes are Pandoc's {#id .class key=value}.
type attributes struct {
	id      string
	classes []string
	pairs   []pair
}

type pair struct {
	key    string
	value  Span // without its quotes
	offset int
}

func readAttributes(list Span) attributes {
	var a attributes
	for _, m := range oneAttribute.FindAllStringIndex(list.Text, -1) {
		switch item := list.Slice(m[0], m[1]); item.Text[0] {
		case '#':
			a.id = norm.NFC.String(item.Text[1:])
		case '.':
			a.classes = append(a.classes, item.Text[1:])
		default:
			key, _, hasValue := strings.Cut(item.Text, "=")
			if !hasValue {
				a.classes = append(a.classes, key)
				continue
			}
			value := unquoted(item.Slice(len(key)+1, len(item.Text)).Trimmed())
			a.pairs = append(a.pairs, pair{strings.TrimSpace(key), value, item.Offset(0)})
		}
	}
	return a
}

func unquoted(in Span) Span {
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}} {
		if inner, ok := strings.CutPrefix(in.Text, quotes[0]); ok && strings.HasSuffix(inner, quotes[1]) {
			return in.Slice(len(quotes[0]), len(in.Text)-len(quotes[1])).Trimmed()
		}
	}
	return in
}

// value is that of the first of keys that is given. Its text is "" if none is.
func (a attributes) value(keys ...string) Span {
	for _, p := range a.pairs {
		if slices.Contains(keys, p.key) {
			return p.value
		}
	}
	return Span{}
}

func (a attributes) has(class string) bool {
	return slices.Contains(a.classes, class) || slices.Contains(strings.Fields(a.value("class").Text), class)
}

func (p pair) isForeign() bool { return foreignKeys[p.key] || strings.Contains(p.key, "-") }

// isForeign reports attributes that were written for another tool. Unlike {x=1} and {.5}, they cannot be prose.
func (a attributes) isForeign() bool {
	return slices.ContainsFunc(a.pairs, pair.isForeign) || slices.ContainsFunc(a.classes, func(class string) bool { return scan.IsLatin(scan.FirstRune(class)) })
}

// withUnit is a length as CSS takes it, or "" if value is no length.
func withUnit(value string) string {
	switch m := cssLength.FindStringSubmatch(value); {
	case m == nil:
		return ""
	case m[1] == "":
		return value + "px"
	}
	return value
}

const attributesKey = "urok"

func attributesOf(n ast.Node) (attributes, bool) {
	value, _ := n.AttributeString(attributesKey)
	a, ok := value.(attributes)
	return a, ok
}

// attributesParser reads attributes right after an image or a link, or at the end of a title or a caption.
type attributesParser struct{}

func (attributesParser) Trigger() []byte { return []byte{'{'} }

func (attributesParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	s := stateOf(pc)
	block, at := s.inline(parent, reader)
	last := parent.LastChild()
	afterImage, afterLink := is[*ast.Image](last), is[*ast.Link](last)
	inTitle := is[*ast.Heading](parent) || is[*calloutTitle](parent) || is[*caption](parent)
	list := attributeList.FindString(scan.Head(block.Text[at:], maxAttributes))
	if list == "" {
		return nil
	}
	a := readAttributes(block.Slice(at, at+len(list)))
	switch {
	case a.mayHide() && block.codeDepth == 0:
		target := attributesTarget(parent, block.Text, at, at+len(list))
		if target == nil {
			return nil
		}
		if words, ok := last.(*ast.Text); ok && target != last {
			words.Segment = words.Segment.TrimRightSpace(s.source)
		}
		target.SetAttributeString(attributesKey, a)
		if s.isHidden(a) {
			hide(target)
		}
		reader.Advance(len(list))
		return ast.NewString(nil)
	case afterImage:
		last.SetAttributeString(attributesKey, a)
	case inTitle && scan.IsBlankText(block.Text[at+len(list):]) && (a.id != "" || a.isForeign() || list == "{-}"):
		if words, ok := last.(*ast.Text); ok {
			words.Segment = words.Segment.TrimRightSpace(s.source)
		}
		parent.SetAttributeString(attributesKey, a)
	case afterLink && a.isForeign():
	default:
		return nil
	}
	s.checkKeys(a, afterImage)
	reader.Advance(len(list))
	return ast.NewString(nil)
}

// checkKeys reports the keys that are likely to be slips.
func (s *state) checkKeys(a attributes, sized bool) {
	report := s.warn
	if a.isForeign() {
		report = s.note
	}
	for _, p := range a.pairs {
		switch {
		case p.isForeign():
		case !sized || p.key != "width" && p.key != "height":
			report(p.offset, "an image takes #id, width and height; a title takes #id", "the attribute %s=%s has no effect", p.key, p.value.Text)
		case withUnit(p.value.Text) == "":
			report(p.offset, "write it as 60%, 300px or 20em", "%q is not a %s", p.value.Text, p.key)
		}
	}
}

// newAnchor lists something that can be linked to.
func (s *state) newAnchor(kind, name string, offset int) *Anchor {
	anchor := &Anchor{Kind: kind, Name: name, Offset: offset}
	s.doc.Anchors = append(s.doc.Anchors, anchor)
	return anchor
}
