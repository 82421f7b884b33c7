package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/unicode/norm"
)

const attribute = `(?:[#.][^\s{}]+|\w+\s*=\s*(?:"[^"\n]*"|[^\s{}"]+))`

var (
	attributeList = regexp.MustCompile(`^\{:?[ \t]*` + attribute + `(?:[ \t]+` + attribute + `)*[ \t]*\}`)
	oneAttribute  = regexp.MustCompile(attribute)
	cssLength     = regexp.MustCompile(`^\d+(?:\.\d+)?(%|px|em|rem|cm|mm|in|pt)?$`)
)

// attributes is {#id width=60%} after an image, or {#id} at the end of a title.
type attributes struct {
	id    string
	style string
}

const attributesKey = "urok"

func attributesOf(n ast.Node) (attributes, bool) {
	value, _ := n.AttributeString(attributesKey)
	a, ok := value.(attributes)
	return a, ok
}

type attributesParser struct{}

func (attributesParser) Trigger() []byte { return []byte{'{'} }

func (attributesParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	s := stateOf(pc)
	block, at := s.inline(parent, reader)
	_, isCallout := parent.(*calloutTitle)
	_, afterImage := parent.LastChild().(*ast.Image)
	if !afterImage && !isCallout && parent.Kind() != ast.KindHeading {
		return nil
	}
	list := attributeList.FindString(head(block.Text[at:], 512))
	owner := parent
	switch {
	case list == "":
		return nil
	case afterImage:
		owner = parent.LastChild()
	case !strings.Contains(list, "#") || !isBlankText(block.Text[at+len(list):]):
		return nil
	default:
		if last, ok := parent.LastChild().(*ast.Text); ok {
			last.Segment = last.Segment.TrimRightSpace(s.source)
		}
	}
	owner.SetAttributeString(attributesKey, s.readAttributes(block.slice(at, at+len(list)), afterImage))
	reader.Advance(len(list))
	return ast.NewString(nil)
}

func (s *state) readAttributes(list Span, sized bool) attributes {
	var a attributes
	for _, m := range oneAttribute.FindAllStringIndex(list.Text, -1) {
		item := list.Text[m[0]:m[1]]
		name, value, _ := strings.Cut(item, "=")
		name, value = strings.TrimSpace(name), strings.Trim(value, "\" \t\n")
		switch length := cssLength.FindStringSubmatch(value); {
		case item[0] == '#':
			a.id = norm.NFC.String(item[1:])
		case !sized || name != "width" && name != "height":
			s.warn(list.Offset(m[0]), "an image takes #id, width and height; a title takes #id", "the attribute %s has no effect", item)
		case length == nil:
			s.warn(list.Offset(m[0]), "write it as 60%, 300px or 20em", "%q is not a %s", value, name)
		case length[1] == "":
			a.style += name + ":" + value + "px;"
		default:
			a.style += name + ":" + value + ";"
		}
	}
	return a
}

// newAnchor lists something that can be linked to.
func (s *state) newAnchor(kind, name string, offset int) *Anchor {
	anchor := &Anchor{Kind: kind, Name: name, Offset: offset}
	s.doc.Anchors = append(s.doc.Anchors, anchor)
	return anchor
}
