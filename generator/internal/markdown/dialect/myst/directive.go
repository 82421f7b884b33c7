package myst

import (
	"cmp"
	"regexp"
	"strings"

	"urok/generator/internal/markdown"
)

var (
	optionLine  = regexp.MustCompile(`^:([a-z-]+):[ \t]*(.*)$`)
	hidingClass = regexp.MustCompile(`(?:^|[\s,])(?:hidden|content-hidden|remove[-_]cell)(?:$|[\s,])`)
)

// options are those of a directive, by their keys.
type options map[string]markdown.Span

func (o options) id() string { return cmp.Or(o["label"].Text, o["name"].Text) }

func takeOptions(opener *markdown.Opener) options {
	found := options{}
	opener.TakeLines(func(line markdown.Span) bool {
		m := optionLine.FindStringSubmatch(line.Text)
		if m != nil {
			found[m[1]] = line.Slice(len(line.Text)-len(m[2]), len(line.Text))
		}
		return m != nil
	})
	return found
}

// directiveBox reads ```{name} or :::{name}, if its content is Markdown.
func directiveBox(r *markdown.Reading, opener *markdown.Opener) *markdown.Box {
	if !opener.Braced {
		return nil
	}
	name, o := strings.TrimPrefix(opener.Name.Text, "prf:"), takeOptions(opener)
	var b *markdown.Box
	if g := newGate(name); g != nil {
		g.id, b = o.id(), &markdown.Box{Becomes: g}
	} else if markdown.CalloutKind(name) != "" || name == "admonition" || markdown.FoldedClasses[name] {
		b = admonition(r, opener, name, o)
	}
	if _, hidden := o["hidden"]; b != nil && (hidden || hidingClass.MatchString(o["class"].Text)) {
		b.Becomes = &markdown.Hidden{}
	}
	return b
}

func admonition(r *markdown.Reading, opener *markdown.Opener, name string, o options) *markdown.Box {
	kind, title, fold := markdown.CalloutKind(name), opener.Title, markdown.Fixed
	if markdown.FoldedClasses[name] || strings.Contains(o["class"].Text, "dropdown") {
		fold = markdown.Folded
	}
	if given, ok := o["title"]; ok {
		title = given
	} else if kind == "" && title.Text == "" {
		title = opener.Name
	}
	c := markdown.NewCallout(cmp.Or(kind, markdown.KindPart), fold)
	// The title of an admonition is its whole heading, but a theorem keeps its number.
	c.ID, c.Unlabelled = o.id(), title.Text != "" && !c.IsMathematical()
	return markdown.NewCalloutBox(r, c, title)
}
