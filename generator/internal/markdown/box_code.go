package markdown

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var (
	codeBoxLine   = regexp.MustCompile("^(`{3,}|~{3,})[ \t]*(?:ad-(\\pL[\\pL-]*)|\\{(?:prf:)?([a-z]+(?:-start|-end)?)\\})[ \t]*(.*)$")
	codeBoxOption = regexp.MustCompile(`^(?:(title|collapse|icon|color)|:([a-z-]+)):[ \t]*(.*)$`)
)

// codeBoxParser reads the boxes that are fenced like code: ```ad-note of Obsidian's Admonition, and ```{note} of MyST.
type codeBoxParser struct{ boxParser }

func (codeBoxParser) Trigger() []byte { return []byte{'`', '~'} }

func (codeBoxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s, start := stateOf(pc), currentLine(reader)
	line := s.span(start).Trimmed()
	m := codeBoxLine.FindStringSubmatchIndex(line.Text)
	if m == nil || strings.Contains(line.Text[m[8]:], "`") {
		return nil, parser.NoChildren
	}
	name, title := line.Slice(max(m[4], m[6]), max(m[5], m[7])), line.Slice(m[8], m[9])
	kind := calloutKind(name.Text)
	gate := newGate(name.Text)
	if inBraces := m[6] >= 0; inBraces && kind == "" && gate == nil && name.Text != "admonition" && !foldedClasses[name.Text] {
		return nil, parser.NoChildren // a language
	}
	f, id, hides := fixed, "", false
	if foldedClasses[name.Text] {
		f = folded
	}
	var options []text.Segment
	for next := range s.linesAfter(parent, start) {
		option := s.span(next).Trimmed()
		o := codeBoxOption.FindStringSubmatch(option.Text)
		if o == nil {
			break
		}
		options = append(options, next)
		switch key, value := o[1]+o[2], o[3]; {
		case key == "hidden", key == "class" && hidingClass.MatchString(value):
			hides = true
		case key == "title":
			title = option.Slice(len(option.Text)-len(value), len(option.Text))
		case key == "label", key == "name":
			id = value
		case key == "collapse" && value == "open":
			f = unfolded
		case key == "collapse" && value != "none", key == "class" && strings.Contains(value, "dropdown"):
			f = folded
		}
	}
	if kind == "" && title.Text == "" {
		title = name
	}
	c := newCallout(cmp.Or(kind, kindPart), f)
	// As in MkDocs, the title of an admonition is its whole heading. MyST numbers its theorems.
	c.id, c.unlabelled = id, title.Text != "" && (m[4] >= 0 || !c.isMathematical())
	b := s.newCalloutBox(c, title)
	if gate != nil {
		gate.id, b = id, &box{becomes: gate}
	} else if hides {
		b.becomes = &hidden{}
	}
	b.opener, b.codeFence = line, line.Text[m[2]:m[3]]
	skipLines(reader, options)
	return b, parser.HasChildren
}

func (codeBoxParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	fence, line := node.(*box).codeFence, stateOf(pc).span(currentLine(reader)).Trimmed().Text
	if !strings.HasPrefix(line, fence) || strings.Trim(line, fence[:1]) != "" {
		return parser.Continue | parser.HasChildren
	}
	node.(*box).closed = true
	reader.AdvanceToEOL()
	return parser.Close
}

func (codeBoxParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	stateOf(pc).checkClosed(node.(*box), node.(*box).codeFence)
}
