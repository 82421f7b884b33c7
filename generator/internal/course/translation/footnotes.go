package translation

import (
	"strings"
	"unicode"
)

// sourceLine is a line of a lesson's file.
type sourceLine struct {
	offset int
	text   string
}

// gatherFootnotes gives each section its own lines, and then those of its footnotes that are defined elsewhere.
func (t *Twin) gatherFootnotes() {
	footnotes := map[*Section][]sourceLine{}
	for i := range t.Sections {
		section := &t.Sections[i]
		offset := section.Offset
		for text := range strings.Lines(section.Text) {
			last := max(len(strings.TrimRightFunc(text, unicode.IsSpace))-1, 0)
			line := sourceLine{offset, strings.TrimSuffix(text, "\n") + "\n"}
			if reader := t.sectionReading(offset + last); reader == section {
				section.lines = append(section.lines, line)
			} else {
				footnotes[reader] = append(footnotes[reader], line)
			}
			offset += len(text)
		}
	}
	for section, lines := range footnotes {
		section.lines = append(section.lines, lines...)
	}
}

// withFootnotes is the Markdown that a translator of the section translates.
func (s *Section) withFootnotes() string {
	var text strings.Builder
	for _, line := range s.lines {
		text.WriteString(line.text)
	}
	return text.String()
}

// offsetOf is where an index of [Section.withFootnotes] stands in the file.
func (s *Section) offsetOf(index int) int {
	for _, line := range s.lines {
		if index < len(line.text) {
			return line.offset + index
		}
		index -= len(line.text)
	}
	return s.Offset
}
