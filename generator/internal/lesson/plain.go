package lesson

import "urok/generator/internal/markdown"

// DirectiveText is what a directive shows where there can be only text: a value's number, or a figure's caption.
func (l *Lesson) DirectiveText(d *markdown.Directive) string {
	if value := l.values[d]; value != nil && !value.IsAnswer() {
		return value.Text()
	}
	if figure := l.figures[d]; figure != nil && figure.CaptionDoc != nil {
		return figure.CaptionDoc.SectionText(0, l.DirectiveText)
	}
	return ""
}

// HeadingText is a heading, or the title, as plain text.
func (l *Lesson) HeadingText(h *markdown.Heading) string { return h.Plain(l.DirectiveText) }

// SectionText is the prose of one of Doc.Sections.
func (l *Lesson) SectionText(i int) string { return l.Doc.SectionText(i, l.DirectiveText) }

// Lead is the text of the first paragraph with prose in it, or "".
func (l *Lesson) Lead() string { return l.Doc.Lead(l.DirectiveText) }
