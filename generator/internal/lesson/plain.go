package lesson

import "urok/generator/internal/markdown"

// DirectiveText is what a directive shows where there can be only text: a value's number, or a figure's caption.
func (l *Lesson) DirectiveText(d *markdown.Directive) string {
	if value := l.values[d]; value != nil && !value.IsAnswer() {
		return value.Text()
	}
	if figure := l.figures[d]; figure != nil && figure.CaptionDoc != nil {
		return figure.CaptionDoc.SectionText(0, l)
	}
	return ""
}

// HeadingText is a heading, or the title, as plain text.
func (l *Lesson) HeadingText(h *markdown.Heading) string { return h.Plain(l) }

// SectionText is the prose of one of Doc.Sections.
func (l *Lesson) SectionText(i int) string {
	l.spelled.brief.Do(l.spellBriefFormulas)
	return l.Doc.SectionText(i, l)
}

// Lead is the text of the first paragraph with prose in it, or "".
func (l *Lesson) Lead() string { return l.Doc.Lead(l) }
