package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// namedOpener is a name, bare or in braces, with or without a title.
var namedOpener = regexp.MustCompile(`^(?:([\pL][\pL\d_-]*)(?:$|[ \t\[{])|\{([A-Za-z][A-Za-z:-]*|=html)\})`)

// Opener is the line that opens a box, for a dialect to give it a meaning.
type Opener struct {
	InCode bool // the fence is one of code, not of colons
	Braced bool // the name is in braces
	// Name and Title are empty if the line has only attributes.
	Name, Title Span
	// Attributes are set if HasAttributes is: the line is a list of them, a class or both. The class is among them.
	Attributes    scan.Attributes
	HasAttributes bool

	reading *Reading
	parent  ast.Node
	line    text.Segment
	fence   string
	taken   []text.Segment // the lines of options
}

// NewOpener reads info, which is what follows the fence.
func NewOpener(r *Reading, parent ast.Node, line text.Segment, fence string, info Span) *Opener {
	o := &Opener{InCode: fence[0] != ':', reading: r, parent: parent, line: line, fence: fence}
	m := namedOpener.FindStringSubmatchIndex(info.Text)
	if m == nil {
		if strings.HasPrefix(info.Text, "{") && strings.HasSuffix(info.Text, "}") && !o.InCode {
			o.Attributes, o.HasAttributes = scan.ReadAttributes(info), true
		}
		return o
	}
	o.Braced, o.Name = m[4] >= 0, info.Slice(max(m[2], m[4]), max(m[3], m[5]))
	o.Title = info.Slice(max(m[3], m[5]+1), len(info.Text)).Trimmed()
	isClass := o.Title.Text != "" || scan.IsLatin(scan.FirstRune(o.Name.Text))
	if isClass && !o.InCode && scan.LeadingAttributes(o.Title.Text) == o.Title.Text {
		o.Attributes, o.HasAttributes = scan.ReadAttributes(o.Title), true
		o.Attributes.Classes = append(o.Attributes.Classes, o.Name.Text)
	}
	return o
}

// TakeLines offers take the lines below the opener, trimmed, until it refuses one. Those are no part of the box's text.
func (o *Opener) TakeLines(take func(Span) bool) {
	const maxOptions = 64
	for next := range o.reading.LinesAfter(o.parent, o.line) {
		if len(o.taken) == maxOptions || !take(o.reading.Span(next).Trimmed()) {
			return
		}
		o.taken = append(o.taken, next)
	}
}

// Pass moves a reader past the opener, and the lines that were taken with it.
func (o *Opener) Pass(reader text.Reader) { tree.SkipLines(reader, o.taken) }

// Box asks the extensions what the line opens. It returns nil if none knows.
func (o *Opener) Box() *Box {
	r := o.reading
	b := privateBox(r, o)
	for _, open := range r.parser.boxes {
		if b == nil {
			o.taken = nil
			b = open(r, o)
		}
	}
	if b == nil {
		return nil
	}
	if d, ok := b.Becomes.(*Division); ok {
		b.Becomes = withCue(d, o.Attributes)
	}
	b.Opener, b.Fence = r.Span(o.line).Trimmed(), o.fence
	return b
}

// privateBox comes before any dialect, so that none can show by oversight what is hidden.
func privateBox(r *Reading, o *Opener) *Box {
	switch name := o.Name.Text; {
	case o.InCode:
	case IsHidden(r, o.Attributes), name == "hidden", name == "content-hidden" && !o.HasAttributes:
		return &Box{Becomes: &Hidden{}}
	case o.Attributes.Has("notes"), name == "notes":
		return &Box{Becomes: &speakerNotes{}}
	}
	return nil
}
